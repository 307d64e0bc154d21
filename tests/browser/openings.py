"""Every opening as a TV shows it, for a reader who has never seen the game.

`python -m tests.browser.openings FOLDER [GAME...]` writes FOLDER/GAME.png, a strip of the
example's frames, and FOLDER-truth.json, with each game's rules to judge the reader by. It prints
whatever does not fit a TV.
"""

import base64
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from nightcap_core import find_game
from nightcap_core.registry import all_games
from nightcap_core.script.game.options import table_sizes
from tests.browser.beer_run import fast_forward
from tests.browser.devices import Device
from tests.servers import Server, ok

MINI = "beer-run-mini"
SMALL_TV = {"width": 960, "height": 540}
FRAME = """() => [
    document.querySelectorAll(".example figcaption .on").length,
    document.querySelectorAll(".example figcaption i").length,
    document.querySelector(".example").getAttribute("aria-busy") === "true",
]"""


def forms():
    """A name, a game, its options, its table's size and its rules, for each way to be won."""
    for game in all_games():
        script, newest = getattr(game, "script", None), find_game(game.id)
        if script and (game == newest or script.opening != newest.script.opening):
            name = game.id if game == newest else f"{game.id}-{game.version}"
            teams = next(iter(script.teams))
            sizes = table_sizes(script, teams)
            players = next((size for size in sizes if size >= 3), sizes[-1])
            options = {"teams": teams} if len(script.teams) > 1 else {}
            yield name, game.rules, options, players, script.rules
            if script.crowd_rules:
                yield f"{name}-crowd", game.rules, {}, script.crowd_from, script.crowd_rules


def table_cards():
    """Those that Mini deals, and that are only played in the room. They have a sentence alone."""
    cards = find_game(MINI).reference["cards"]
    return {
        card.id: card.table for card in cards if not card.phone and card.piles != ("one-vs-one",)
    }


def dealt(server, card):
    """The host of a night of Mini in which this card has just come up."""
    cards = find_game(MINI).reference["cards"]
    options = {"removed": [one.id for one in cards if one.id != card], "complex": True}
    guests = server.table(4, game=MINI, seed="cards", options=options | {"rounds": 50})
    fast_forward(guests, lambda view: view["table"]["minigame"]["card"]["id"] == card)
    return guests[0]


def frames(device):
    """Stops the device's clock on each frame of its example, once that frame has been told."""
    page, seen = device.page, 0
    page.locator(".example").wait_for()
    while True:
        at, count, moving = page.evaluate(FRAME)
        if at > seen and not moving:
            yield (seen := at)
            if at == count:
                return
        page.clock.run_for(200)


def stop_clock(device):
    device.page.clock.install(time=time.time())
    device.page.clock.pause_at(time.time() + 1)


def open_on(tv, game, options=None, players=3):
    """The guests of a game whose opening is on the TV, and lasts two minutes."""
    host = tv.server.open(game=game, options=options or {})
    guests = [host, *(host.invite(f"Guest {number}") for number in range(1, players))]
    ok(host.send({"type": "start", "opening": 120}))
    tv.page.clock.set_system_time(time.time())
    tv.go(f"/n/{host.night}/tv")
    return guests


def strip(tv, game, options, players):
    open_on(tv, game, options, players)
    for _ in frames(tv):
        yield tv.page.screenshot(animations="disabled")
        tv.fits_a_tv(game)


def main(folder, *only):
    Path(folder).mkdir(parents=True, exist_ok=True)
    truth = {name: rules for name, *_, rules in forms()} | table_cards()
    Path(f"{folder}-truth.json").write_text(json.dumps(truth, indent=2, ensure_ascii=False))
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home, "nights.db")) as server,
        sync_playwright() as playwright,
    ):
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        tv = Device(browser, server, size=SMALL_TV, host="127.0.0.1")
        stop_clock(tv)
        sheet = browser.new_page(viewport={"width": 2 * SMALL_TV["width"] + 16, "height": 100})
        for name, game, options, players, _ in forms():
            if name in only or not only:
                shots = [
                    base64.b64encode(one).decode() for one in strip(tv, game, options, players)
                ]
                images = "".join(f"<img src='data:image/png;base64,{one}'>" for one in shots)
                sheet.set_content(
                    f"<body style='margin:0;display:flex;flex-wrap:wrap;gap:16px'>{images}"
                )
                sheet.screenshot(path=f"{folder}/{name}.png", full_page=True)
        for card in table_cards():
            if card in only or not only:
                tv.page.clock.set_system_time(time.time())
                tv.go(f"/n/{dealt(server, card).night}/tv").page.locator(".how-to-win").wait_for()
                tv.fits_a_tv(card)
                tv.page.screenshot(path=f"{folder}/{card}.png", animations="disabled")
        print(*tv.faults, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
