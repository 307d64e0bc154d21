"""Plays any game through its screens. What it taps depends only on what the screen shows."""

import time

NOW = "performance.timeOrigin + performance.now()"
NEXT_TAP = """(() => {
    const all = (what) => [...document.querySelectorAll(what)];
    const typing = document.querySelector(".controller input");
    if (typing && !typing.value) {
        typing.value = "ale";
        typing.dispatchEvent(new Event("input"));
    }
    for (const list of all(".plain-fields select").filter((one) => !one.value)) {
        list.value = [...list.options].find((one) => one.value).value;
        list.dispatchEvent(new Event("change"));
    }
    const seat = Math.max(all(".standing").findIndex((one) => one.matches(".yours")), 0);
    const ends = all(".pad .keys button:not([data-repeats]):not([aria-disabled=true])");
    const [control] = [
        ...all(".reveal .quiet, .cover button, button.strip"),
        ...all(".drink").slice(seat, seat + 1).filter((one) => one.control?.checked === false),
        ...(all(".ticket").length ? [] : ends),
        ...all(".dice-keys button").slice(all(".rolls .die").length & 6),
        ...(all(".roster [aria-pressed=true]").length ? [] : all(".roster button")),
        ...all(".starts button").filter((one) => one.textContent.includes("phones")),
        // With the least raise each time, a round of Liar's Dice would take sixty bids.
        ...all("button").filter((one) => one.textContent === "Challenge"),
        ...all(".plain-fields .segments").filter((row) => !row.querySelector(".on"))
            .map((row) => row.querySelector("label")),
        ...all(".dock:not(.pair):not(.lobby-dock) button.primary"),
        ...all(".deck button, .options button, .controller > button, .controller .pair button"),
        ...all("button.turning"),
    ].filter((one) => !one.closest("[aria-busy=true]") && !/Sending|Move on/.test(one.textContent));
    if (!control) return null;
    control.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = control.getBoundingClientRect();
    const at = performance.timeOrigin + performance.now();
    return {x: x + width / 2, y: y + height / 2, at, repeats: "repeats" in control.dataset};
})()"""

# The guard against stray taps reads this clock, and the times that taps carry.
A_SECOND_PASSES = """(window.realNow ??= performance.now.bind(performance),
    window.ahead = (window.ahead ?? 0) + 1000,
    performance.now = () => realNow() + ahead)"""


class Thumb:
    def __init__(self, device, hurried=False):
        """A `hurried` one puts the page's clock forward, rather than wait for things to settle."""
        self.page, self.taps = device.page, 0
        self.look = f"{A_SECOND_PASSES}, {NEXT_TAP}" if hurried else NEXT_TAP
        self.chromium = device.context.new_cdp_session(device.page)

    def tap(self, again_after=None):
        spot = self.page.evaluate(self.look)
        if spot:
            self.press(spot, *([0, again_after] if again_after and not spot["repeats"] else [0]))
        return bool(spot)

    def spot_of(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        return {"x": box["x"] + 9, "y": box["y"] + 9, "at": self.page.evaluate(NOW)}

    def press(self, spot, *delays):
        """Taps carry their own times, so a busy machine cannot stretch a double tap."""
        self.taps += 1
        began = time.monotonic()
        for delay in delays:
            time.sleep(max(began + delay - time.monotonic(), 0))
            event = {"x": spot["x"], "y": spot["y"], "timestamp": spot["at"] / 1000 + delay}
            for kind in "mousePressed", "mouseReleased":
                self.chromium.send(
                    "Input.dispatchMouseEvent",
                    event | {"type": kind, "button": "left", "clickCount": 1},
                )
