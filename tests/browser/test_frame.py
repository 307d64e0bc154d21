"""What the shell does for a plug-in's own screens, and for a long list of games."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import TV
from tests.plugins import install, install_liars_dice, use_site
from tests.servers import Server, finish, ok
from tests.test_manual import blocks

LISTING = {
    "picture": "cup.svg",
    "minutes": 12,
    "options": {"timer": 30},
    "pages": ["odds", "health"],
}
SCREENS = {
    "slots/index.js": blocks("docs/authors/screens.md", "js")[1],
    "whole/index.js": """import { h } from "/web/js/kit.js";
        export default {
          play: (session) => ({ render: () => h("p", null, `Round ${session.view.table.round}`) }),
          pages: { odds: (game) => ({ title: "Odds", render: () => h("main", null, game.pitch) }) },
        };""",
    "whole/listing.json": json.dumps({"whole": LISTING}),
    "whole/cup.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>',
}
GAMES = """
from pathlib import Path
from liars_dice import LiarsDice

class Slots(LiarsDice):
    id, title, screens = "slots", "Slotted Dice", Path(__file__).with_name("slots")

class Whole(LiarsDice):
    id, title, screens = "whole", "Whole Dice", Path(__file__).with_name("whole")

class Duel(LiarsDice):
    id, title, max_seats = "duel", "Duel of Dice", 2
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install_liars_dice(site)
    install(site, "framed_games", GAMES, "Slots", "Whole", "Duel")
    for name, text in SCREENS.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_text(text, encoding="utf-8")
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_site(monkeypatch, site)
        with Server(site / "nights.db") as running:
            yield running


def test_the_manuals_slots_and_beats_on_a_shared_phone_and_a_tv(device, server):
    ada = server.open(game="slots", options={"timer": 600})
    ok(ada.post("/seats", {"name": "Bo"}), 201)
    cy = ada.invite("Cy")
    ok(ada.send({"type": "start"}))
    phone, tv = device().sit_as(ada), device(size=TV).go(f"/n/{ada.night}/tv")
    tv.sees("No bid yet")
    phone.sees("Pass this to \u2068Ada")
    phone.tap(re.compile("^I am"))
    expect(phone.page.locator(".stage .die")).to_have_count(5)
    expect(tv.page.locator(".stage .die")).to_have_count(0)
    phone.check("slots")
    phone.tap(re.compile("^1 . 2$"), re.compile("^I am \u2068Bo"), "Liar!")
    for screen in tv, phone:
        screen.sees("loses a die")
    expect(phone.page.locator(".stage .die")).to_have_count(0)
    tv.fits("slots-beat", tv=TV)
    tv.sees("has 4 dice")
    finish([ada, cy])
    expect(tv.page.locator(".podium")).to_be_visible()


def test_a_whole_screen_keeps_the_menu_the_timer_the_podium_and_the_next_game(device, server):
    guests = server.table(3, game="whole")
    phone = device().sit_as(guests[0])
    phone.sees("Round 1")
    expect(phone.page.get_by_role("timer")).to_be_visible()
    phone.tap("Menu", "Pause", "Resume")
    view = finish(guests)
    expect(phone.page.locator(".podium")).to_contain_text(view["seats"][view["winners"][0]]["name"])
    phone.tap("Next game")
    expect(phone.game_tile("Whole Dice")).to_contain_text("Played")
    expect(phone.game_tile("Duel of Dice")).to_contain_text("For 2 at most")
    phone.check("next-game")
    phone.pick_game("Slotted Dice")
    phone.sees("At the table · 3 of 6")


def test_a_listing_gives_a_picture_options_and_a_page(device, server):
    phone = device().go("/")
    expect(phone.game_tile("Slotted Dice").locator(".coaster")).to_have_text("SD")
    phone.pick_game("Whole Dice")
    expect(phone.page.locator(".counter")).to_contain_text("1\u20136 players 12 minBid on dice")
    phone.page.wait_for_function("() => document.querySelector('.counter img')?.naturalWidth")
    phone.check("home-with-more")
    phone.tap("Play the Homies")
    assert phone.guest.view()["options"]["timer"] == 30
    phone.go("/odds").sees("Bid on dice")
    assert server.http.get("/health").json()
