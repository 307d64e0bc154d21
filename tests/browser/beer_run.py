"""Playing Beer Run through its screens, whatever the dice and the cards bring."""

import re
from contextlib import suppress

from playwright.sync_api import TimeoutError as TooSlow

from tests.servers import eventually, ok

SKIP = """() => {
    const skip = document.querySelector(".run > .dock > .strip");
    skip?.click();
    return !skip;
}"""
CONTROLS = {
    "turn": re.compile("^Roll$"),
    "beer": re.compile("^Buy the beer$"),
    "dare": re.compile("^Done it$"),
    "confirm": re.compile("^Confirm the score$"),
}


def catch_up(device):
    """Skips what is still being told."""
    device.page.wait_for_function(SKIP, polling=30)


def answer(device, prompt, form="phones"):
    """Taps the first thing on offer until the server has the answer."""
    page, guest = device.page, device.guest
    dock = page.locator(".dock")
    name = CONTROLS.get(prompt["kind"])
    if prompt["kind"] == "intro":
        wanted = {"type": "play", "form": form.rstrip("s")} in prompt["choices"]
        name = re.compile(f"^Play .*{form if wanted else ''}$")
    anything = page.locator(".touched button, .dock .controller button")
    control = dock.get_by_role("button", name=name) if name else anything

    def answered():
        page.evaluate(SKIP)
        with suppress(TooSlow):
            if prompt["kind"] == "say" and page.get_by_label("Your answer").count():
                page.get_by_label("Your answer").fill("<b>ale</b>")
            if control.count():
                control.first.click(timeout=2000)
        return prompt["key"] not in [one["key"] for one in guest.view()["prompts"]]

    eventually(answered)


def play_until(devices, done, form="phones", each=lambda device, view: None):
    """`done` and `each` get the view of the device that is asked."""
    guests = [device.guest for device in devices]
    while True:
        views = (guest.view() for guest in guests)
        device, view = next(pair for pair in zip(devices, views, strict=True) if pair[1]["prompts"])
        if done(view):
            return device, view
        each(device, view)
        answer(device, view["prompts"][0], form)


def move_on(host):
    ok(host.send({"type": "move_on", "question": host.view()["table"]["question"]}))


def asks(*kinds):
    return lambda view: view["prompts"][0]["kind"] in kinds


def fast_forward(guests, done):
    """Lets the autopilot answer, with no screen."""
    while True:
        guest, view = next((one, view) for one in guests if (view := one.view())["prompts"])
        if done(view):
            return view
        ok(guest.send({"type": "autopilot"}, view["prompts"][0]["key"]))
