import pytest
from playwright.sync_api import expect

from nightcap_core import find_game
from tests.browser.devices import PHONE, SIDEWAYS, TV
from tests.browser.openings import dealt, frames, open_on, stop_clock
from tests.servers import eventually, ok

pytestmark = pytest.mark.slow


def test_the_lobby_shows_how_to_win_and_the_start_button_opens_with_it(device, server):
    host = server.open(game="medusa", homies=["easy"] * 2)
    phone, tv = device().sit_as(host), device(size=TV).go(f"/n/{host.night}/tv")
    for one in phone, tv:
        one.sees(find_game("medusa").script.opening)
        one.sees("Example")
        one.lacks("Two who look at each other")
    phone.check("opening-lobby-hand")
    tv.fits_a_tv("opening-lobby")
    phone.tap("Menu")
    phone.page.get_by_label("Open each game with how to win").check()
    phone.tap("Close", "Start")
    assert eventually(lambda: host.view()["opening"])["brief"] is False


def test_a_guest_skips_on_their_phone_and_the_host_for_the_table(device):
    tv = device(size=TV)
    stop_clock(tv)
    ada, bo, _ = open_on(tv, "tall-tales")
    host, guest = device().sit_as(ada), device().sit_as(bo)
    for number in frames(tv):
        if number % 2:
            tv.fits_a_tv(f"opening-tall-tales-{number}")
    tv.sees("with TANGLE")
    host.sees("with TANGLE")
    host.fits("opening", phone=PHONE, sideways=SIDEWAYS)
    host.check("opening")
    guest.tap("The rules")
    guest.sees("Everyone fills the blank")
    guest.tap("Close", "Got it")
    expect(guest.page.get_by_label("Your answer")).to_be_visible()
    tv.sees("Example")
    host.tap("Skip for everyone")
    tv.lacks("Example")


@pytest.mark.parametrize(
    ("game", "goal", "slides"),
    [
        ("drink-exchange", "The richest after 8 rounds wins", 4),
        ("beer-run", "Most beers", 4),
        ("beer-run-party", "minigames", 3),
    ],
)
def test_a_big_game_opens_with_its_goal(device, game, goal, slides):
    tv = device(size=TV)
    stop_clock(tv)
    open_on(tv, game, players=4)
    sentence, said = tv.page.locator(".game-opening .how-to-win"), set()
    expect(sentence).to_contain_text(goal)
    for number in range(slides):
        said.add(sentence.inner_text())
        tv.fits_a_tv(f"opening-{game}-{number}")
        # To let the time pass would count as silence from the server.
        tv.page.clock.set_system_time(tv.page.evaluate("Date.now()") / 1000 + 120 / slides + 1)
        tv.page.clock.run_for(300)
    # A stamp is meant to lie on its glass.
    tv.faults[:] = [one for one in tv.faults if not one.endswith("covered by span.stamp")]
    assert len(said) == slides
    assert max(len(one.split()) for one in said) <= 20
    expect(sentence).to_have_count(0)


def test_a_long_sentence_stays_inside_its_cards_border(device, server):
    tv = device(size=TV).go(f"/n/{dealt(server, 'bobsled').night}/tv")
    tv.sees("most points wins")
    tv.fits_a_tv("opening-long-card")


def test_a_card_opens_with_its_sentence_and_has_its_rules_a_tap_away(device, server):
    host = dealt(server, "coin-slide")
    phone, tv = device().sit_as(host), device(size=TV).go(f"/n/{host.night}/tv")
    for one in phone, tv:
        one.sees(find_game("coin-slide").script.opening)
        one.sees("scores 5")
        one.lacks("Coins stay on the table")
    tv.fits_a_tv("opening-card")
    phone.check("opening-card-hand")
    phone.tap("The rules")
    phone.sees("Coins stay on the table")
    phone.tap("Close")
    ok(host.send({"type": "play", "form": "table"}, host.view()["prompts"][0]["key"]))
    tv.sees("nearest the far edge wins")
    phone.sees("Mark your best slide")
    tv.fits_a_tv("opening-table-card")
    phone.check("opening-table-card-hand")
    tv.tap("The rules")
    tv.sees("Mark your best slide")
    tv.fits_a_tv("opening-table-card-rules")
