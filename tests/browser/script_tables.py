"""Opening a script's room, answering in it, and following it on a TV or a phone."""

import pytest

from nightcap_replays import open_store
from tests.browser.devices import PHONE, TV
from tests.servers import ok

LONG_NAME = "Maximiliane Wolkenstein-Hohenzollern"
CUT_OFF = """() => [...document.querySelectorAll(".fitted")]
    .filter(frame => frame.firstElementChild.offsetHeight > frame.clientHeight + 1)
    .map(frame => frame.className)"""


def room(server, game, *names, **options):
    host = server.open(names[0], game=game, options={"timer": None, **options})
    return [host, *map(host.invite, names[1:])]


def tv_of(device, guest):
    """Its clock stands still, so a reveal stays up until the test moves on."""
    tv = device(size=TV)
    tv.page.clock.install()
    tv.go(f"/n/{guest.night}/tv").sees("At the table")
    tv.page.clock.pause_at(tv.page.evaluate("Date.now() / 1000 + 1"))
    return tv


def until(tv, text):
    """Lets the TV tell on."""
    for _ in range(240):
        if tv.page.get_by_text(text).locator("visible=true").count():
            return
        tv.page.clock.run_for(500)
    pytest.fail(f"The TV never showed {text}.")


def fits(device, name):
    is_a_tv = device.page.viewport_size == TV
    device.fits(name, **({"tv": TV} if is_a_tv else {"phone": PHONE}))
    assert device.page.evaluate(CUT_OFF) == [], name


def past_the_reveal(phone, then):
    phone.page.wait_for_function(
        """text => {
            const skip = [...document.querySelectorAll("button")]
                .find(one => one.textContent.startsWith("Skip ahead"));
            skip?.click();
            return !skip && document.body.innerText.includes(text);
        }""",
        arg=then,
    )


def ask_of(guest):
    return guest.view()["table"]["scene"]["yours"][0]["ask"]


def pick(guest, value):
    option = ask_of(guest)["values"].index(value)
    ok(guest.send({"type": "pick", "option": option}, guest.prompt()))


def say(guest, text):
    ok(guest.send({"type": "say", "text": text}, guest.prompt()))


def verify(guest):
    with open_store(guest.server.db) as store:
        assert store.verify(guest.night).over


def replay(phone, step, viewer="all"):
    return phone.go(f"/n/{phone.guest.night}/replay?step={step}&seat={viewer}")
