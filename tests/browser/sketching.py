"""Drawing on a device's pad, as a hand does."""

from nightcap_core.script.drawings import GRID

COLOURS = "Black", "Red", "Yellow", "Green", "Blue", "Brown"


def sketch(device, strokes, finger=True):
    page, chromium = device.page, device.context.new_cdp_session(device.page)
    for colour, *numbers in strokes:
        device.tap(COLOURS[colour])
        pad = page.locator(".drawing-pad").bounding_box()
        scale = pad["width"] / GRID
        points = [
            {"x": pad["x"] + x * scale, "y": pad["y"] + y * scale}
            for x, y in zip(numbers[::2], numbers[1::2], strict=True)
        ]
        for at, point in enumerate(points):
            if finger:
                touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [point]}
                chromium.send("Input.dispatchTouchEvent", touch)
            else:
                page.mouse.move(**point)
                page.mouse.down() if at == 0 else None
        if finger:
            chromium.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            page.mouse.up()


def paths(device):
    """The strokes of the drawing that is on show, as their numbers."""
    drawn = device.page.locator(".beside-drawing .inked path").evaluate_all(
        "paths => paths.map(path => path.classList[0].slice(4) + ' ' + path.getAttribute('d'))"
    )
    return tuple(tuple(map(int, one.split("h")[0].replace("M", "").split())) for one in drawn)
