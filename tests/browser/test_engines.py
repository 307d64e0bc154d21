import os
import time
from pathlib import Path

import pytest

from tests.browser.engines import firefox, webkit
from tests.browser.thumb import NEXT_TAP
from tests.servers import eventually

WATCH = """[
    window.faults = [],
    addEventListener("error", ({message}) => faults.push(message)),
    addEventListener("unhandledrejection", ({reason}) => faults.push(`${reason}`)),
    addEventListener("securitypolicyviolation", (one) => faults.push(one.violatedDirective)),
].length"""
SPOT_OF = """[...document.querySelectorAll("button")]
    .filter((one) => one.textContent.includes("%s"))
    .map((one) => (one.scrollIntoView({block: "center"}), one.getBoundingClientRect()))
    .map(({x, y, width, height}) => ({x: x + width / 2, y: y + height / 2}))[0]"""


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_night_from_the_home_page_to_its_picture(engine, server, tmp_path):
    with engine(tmp_path) as browser:

        def tap_until(target, wanted):
            """The guard is on, so a tap may come too early."""

            def tapped():
                if browser.evaluate(wanted):
                    return True
                if spot := browser.evaluate(target):
                    browser.click(spot["x"], spot["y"])
                    time.sleep(0.45)
                return False

            eventually(tapped, 240)
            if shots := os.environ.get("NIGHTCAP_SHOTS"):
                time.sleep(1)
                Path(shots, f"{engine.__name__}-{len(wanted)}.png").write_bytes(browser.picture())

        browser.go(server.url)
        browser.evaluate(WATCH)
        tap_until(SPOT_OF % "Play the Homies", "!!document.querySelector('.pad')")
        tap_until(NEXT_TAP, "!!document.querySelector('.podium')")
        assert "The dice were checked" in browser.evaluate("document.body.textContent")
        tap_until(SPOT_OF % "Save a picture", "document.querySelector('.picture')?.naturalWidth")
        assert browser.evaluate("faults") == []
        night = browser.evaluate("location.pathname").split("/")[2]
    history = server.http.get(f"/v1/nights/{night}").json()["table"]["history"]
    assert (history[0]["orders"][0], len(history)) == ({"beer": 10}, 8)
