"""A second version of a game is its first with one number changed. Both live side by side."""

import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

from nightcap_core import Message, Night, Place, Words, find_game, review
from nightcap_core.games.beer_run import BeerRun
from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_core.testing import check_game, rules_digests
from nightcap_core.testing.random_play import random_night
from tests.core.nights import lobby, refused, send
from tests.plugins import install, use_site
from tests.servers import Guest, Server, finish, ok

SECOND = """
from nightcap_core.games.drink_exchange import DrinkExchange

class Richer(DrinkExchange):
    version = 2
    rulebook = DrinkExchange.rulebook._replace(start_coins=150)
"""


def test_two_versions_are_served_replayed_and_verified_side_by_side(tmp_path, monkeypatch):
    install(use_site(monkeypatch, tmp_path / "site"), "richer", SECOND, "Richer")
    with Server(tmp_path / "nights.db") as server:
        old, new = (
            server.table(1, game=game, homies=["hard"])[0]
            for game in ("drink-exchange/1", "drink-exchange")
        )
        for guest, rules, coins in (old, "drink-exchange/1", 100), (new, "drink-exchange/2", 150):
            assert finish([guest])["rules"] == rules
            assert ok(guest.get("/replay", step=2))["table"]["seats"][0]["coins"] == coins
            assert ok(server.http.get(f"/v1/games/{rules}"))["reference"]["start_coins"] == coins
            assert ok(guest.get("/review"))["rounds"][0]["seats"][0]["worth_before"] == coins
        rematch = Guest(server, {"night": ok(old.send({"type": "rematch"}))["rematch"]})
        assert rematch.view()["rules"] == "drink-exchange/2"
    verify = [sys.executable, "-m", "nightcap_cli", "verify", "--db", server.db]
    assert "3 of 3 nights verified" in subprocess.check_output(verify, text=True)


def changed(game, rulebook):
    return type("Second", (game,), {"version": 2, "rulebook": rulebook})


EXCHANGE, BEER_RUN = DrinkExchange.rulebook, BeerRun.rulebook
NUMBERS = {"rounds": 10, "sold_out_at": 26, "start_price": 22, "spilled_at": 3}


@pytest.mark.parametrize(
    "change", [{"rounds": 3}, {"max_demand_move": 5}, {"sold_out_at": 15}, NUMBERS]
)
def test_drink_exchange_conforms_and_is_reviewed_exactly_with_other_numbers(change):
    game = changed(DrinkExchange, EXCHANGE._replace(**change))
    check_game(game, seats=[(1, 7)])
    found = review(random_night(game(), 1, 3, random.Random(0))[-1])
    assert len(found.rounds) == game.rulebook.rounds
    for total in found.totals:
        assert 100 + total.trading + total.luck == pytest.approx(total.worth)


def test_beer_run_conforms_with_other_numbers_and_goes_by_them():
    toss = replace(BEER_RUN.minigames["coin-toss"], lanes=7, coins=12)
    minigames = {**BEER_RUN.minigames, "coin-toss": toss}
    game = changed(BeerRun, replace(BEER_RUN, beer_price=7, shop_slots=4, minigames=minigames))
    check_game(game, options={"rounds": 4}, seats=[(1, 3)])
    night = random_night(game(), 1, 3, random.Random(0), {"rounds": 4})[-1]
    events = [event for record in night.records for event in record.events]
    assert {event.price for event in events if type(event).__name__ == "BeerBought"} == {7}
    assert len(night.view().table.board.shop) == 4
    assert (game().reference["beer_price"], BeerRun().reference["beer_price"]) == (7, 20)


def test_a_card_can_be_removed_only_from_a_box_that_has_it():
    extra = replace(BEER_RUN.cards["flip-cup"], id="darts")
    game = changed(BeerRun, replace(BEER_RUN, cards={**BEER_RUN.cards, "darts": extra}))
    options = {"removed": ["darts"]}
    assert Night.open(game(), "ada", [], options=options).view().options.removed == ("darts",)
    with refused("bad_options", "no card 'darts'"):
        Night.open(BeerRun(), "ada", [], options=options)


def test_a_rematch_keeps_the_options_that_the_newest_version_takes(register):
    class Options(Message, frozen=True):
        timer: int | None = 40
        rounds: int = 8

    class Shorter(Message, frozen=True):
        timer: int | None = 40

    first = register(type("First", (DrinkExchange,), {"id": "other", "options_type": Options}))
    register(type("Second", (type(first),), {"version": 2, "options_type": Shorter}))
    night = Night.open(first, "ada", [Place("Ada", "ada")], options={"timer": 20, "rounds": 3})
    view = send(night, "ada", "end").rematch("ada").view()
    assert (view.rules, view.options) == ("other/2", Shorter(20))


def test_a_version_that_is_not_there_is_refused_with_those_that_are():
    assert find_game("drink-exchange/1") == lobby("Ada").state.game
    with refused("unknown_game", "no game 'beer-run/99'. Choose from: beer-run/1"):
        find_game("beer-run/99")


def digests_with(rulebook):
    return rules_digests(type("Other", (DrinkExchange,), {"rulebook": rulebook}))


def test_digests_leave_out_optional_words_and_the_order_of_a_set():
    class Rules(Message, frozen=True):
        lots: frozenset[int]
        motto: Words[str] | None

    one, other = Rules(frozenset([0, 8]), "Cheers"), Rules(frozenset([8, 0]), None)
    assert [*one.lots] != [*other.lots]
    assert digests_with(one) == digests_with(other) != digests_with(Rules(frozenset([0]), None))


def test_a_rulebook_of_one_number_has_a_digest():
    assert digests_with(0) != digests_with(1)
