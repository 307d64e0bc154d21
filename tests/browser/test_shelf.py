import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nightcap_core.registry import is_plugin, newest_games
from tests.browser.devices import TV
from tests.servers import eventually, ok, refusal

ROOT = Path(__file__).parents[2]
GAMES = {game.id: game for game in newest_games().values() if not is_plugin(game)}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is needed.")
def test_from_a_podium_a_tile_and_start_run_every_game_that_the_table_can_play(server):
    """With "Next game", those are three taps. A table is so many people plus so many Homies."""
    tables = "1+0", "3+1", "5+0", "9+0"
    node = ["node", "--import", "./tests/client/setup.js", "--no-warnings"]
    script = [*node, "tests/client/three-taps.js", server.url, *tables]
    lines = subprocess.check_output(script, cwd=ROOT, text=True).splitlines()
    tried = [one for one in map(json.loads, lines) if one["game"] in GAMES]
    assert len(tried) == len(tables) * len(GAMES)
    for one in tried:
        game, people = GAMES[one["game"]], int(one["table"].partition("+")[0])
        fewest = game.min_seats if game.reference.get("people_only") else 1
        most = 1 if game.id == "drink-exchange-table" else game.max_seats
        assert one["running"] == (fewest <= people <= most) == (not one["why"]), one


def test_three_taps_start_the_next_game_and_nobody_is_left_at_the_podium(device, server):
    ada, bo, _ = server.table(3, game="high-roll")
    host, guest = device().sit_as(ada), device()
    # Its seconds at the podium never pass, so only the start can take it along.
    guest.context.add_init_script("{ const now = Date.now(); Date.now = () => now }")
    guest.sit_as(bo).page.wait_for_function("() => localStorage['nightcap.tonight']")
    tv = device(size=TV).go(f"/n/{ada.night}/tv")
    tv.page.wait_for_function("() => localStorage['nightcap.tonight-on-tv']")
    assert refusal(ada.post("/choosing", {"on": True})) == (409, "not_over")
    ok(ada.send({"type": "end"}))
    assert refusal(bo.post("/choosing", {"on": True})) == (403, "not_host")
    host.tap("Next game")
    tv.sees("What next?")
    tv.fits_a_tv("choosing")
    host.tap("Close")
    tv.sees("Closed early")
    host.tap("Next game")
    expect(host.page.locator(".suited .box").first).to_contain_text("3\u2013")
    host.check("next-game")
    host.pick_game("Beer Run for a large party")
    guest.sees("The next game is ready")
    host.sees("Start with 1 Homie")
    host.check("lobby-of-too-few")
    host.tap("Start with 1 Homie")
    eventually(lambda: host.guest.view()["phase"] == "playing")
    guest.page.wait_for_url(host.page.url)
    tv.page.wait_for_url(f"{host.page.url}/tv")


def test_the_home_page_sorts_for_the_table_and_takes_a_link_as_the_code(device, server):
    ada, tv = server.open(), device(size=TV).go("/")
    expect(tv.page.locator("button.box")).to_have_count(len(newest_games()))
    tv.fits("home", laptop={"width": 1366, "height": 650}, small={"width": 960, "height": 540})
    tv.page.get_by_label("How many are you?").select_option("A crowd")
    expect(tv.game_tile("Mia")).to_contain_text("For 8 at most")
    tv.tap("Surprise us")
    expect(tv.page.locator(".counter .facts")).to_contain_text("99")

    tv.page.emulate_media(forced_colors="active")
    expect(tv.page.locator(".box[aria-current=true]")).to_have_css("outline-style", "solid")
    tv.fits("home-high-contrast", tv=TV)
    tv.page.emulate_media(forced_colors="none")

    link = f"{tv.origin}/n/{ada.night}"
    tv.page.get_by_label("Or join with a code").focus()
    tv.page.keyboard.insert_text(f"Come and play: {link}.")
    tv.tap("Join")
    tv.sees("Take a seat")
    tv.page.goto(f"{link}.")
    tv.sees("Take a seat")
    assert tv.page.url == link


@pytest.mark.parametrize(
    ("game", "people"),
    [
        ("beer-run", 8),
        ("claps", 7),
        ("pub-quiz", 20),
        ("beer-run-party", 99),
    ],
)
def test_a_tvs_lobby_has_the_code_the_game_and_everyone_in_sight(device, server, game, people):
    ada = server.open(game=game)
    for number in range(1, people):
        ada.invite(f"{number} Maximiliane Wolkenstein")
    tv = device(size=TV).go(f"/n/{ada.night}/tv")
    expect(tv.page.locator(".qr path")).to_have_attribute("d", re.compile("M"))
    expect(tv.page.locator(".at-the-table .seat-row bdi")).to_have_count(people)
    assert tv.page.locator(".big-code").inner_text().replace(" ", "") == ada.code
    tv.fits_a_tv(f"lobby-{game}")
