from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightcap_core import Refusal
from nightcap_core.games.beer_run.model import events as e
from nightcap_core.games.beer_run.rulebooks.v1 import V1
from tests.core.beer_run.tables import Table, board


def test_the_set_up():
    table = Table(board="loop")
    assert (table.each("coins"), table.each("space")) == ([10] * 4, [0] * 4)
    assert (len(set(table.run.beers)), len(table.view.board.shop)) == (3, 3)
    assert Counter(table.run.deck) == dict.fromkeys(V1.items, 3)
    assert (len(V1.items), len(V1.drunk_cards), len(set(V1.board.sites))) == (8, 20, 6)
    assert {V1.board.spaces[space] for space in V1.board.sites} == {"blue", "red"}
    assert [V1.board.spaces.count(space) for space in ("start", "swap_a", "swap_b")] == [1, 2, 2]


@pytest.mark.parametrize(
    ("space", "coins", "after", "colour"),
    [
        ("blue", 10, 13, "blue"),
        ("red", 10, 7, "red"),
        ("red", 2, 0, "red"),
        ("start", 10, 10, "green"),
    ],
)
def test_plain_spaces(space, coins, after, colour):
    table = board("blue", space).given(coins=[coins] * 4).roll(2)
    assert (table.each("coins")[0], table.run.colours) == (after, (colour,))
    assert (table.prompt.kind, table.prompt.seats) == ("turn", (1,))


def test_the_loop_goes_round():
    assert board().given(space=[34, 0, 0, 0]).roll(5).each("space")[0] == 3


def test_a_beer_stops_the_team_which_then_goes_on():
    table = board(sites=(2, 20, 22, 24, 26, 28)).given(coins=[25] * 4).roll(5)
    assert (table.each("space")[0], table.view.board.steps_left) == (2, 3)
    table.answer("buy_beer")
    assert (table.each("space")[0], table.each("beers")[0], table.each("coins")[0]) == (5, 1, 8)
    assert table.run.beers in [(2, 3, site) for site in (4, 5, 6)]
    assert all(roll in (1, 2, 3) for roll in table.events(e.BeerPlaced)[0].rolls[:-1])


def test_a_beer_may_be_left():
    table = board(sites=(2, 20, 22, 24, 26, 28)).given(coins=[25] * 4).roll(5).answer("pass")
    assert (table.each("space")[0], table.each("beers")[0], table.run.beers) == (5, 0, (1, 2, 3))


def test_a_team_under_twenty_coins_is_told_before_the_space_pays():
    table = board(sites=(2, 20, 22, 24, 26, 28)).given(coins=[19] * 4).roll(2)
    assert table.events(e.BeerReached) == [e.BeerReached(0, 1, affordable=False)]
    assert (table.each("coins")[0], table.prompt.seats) == (22, (1,))


def test_on_landing_the_offer_comes_before_the_space():
    table = board("red", sites=(1, 20, 22, 24, 26, 28)).given(coins=[20] * 4).roll(1)
    assert table.answer("buy_beer").each("coins")[0] == 0


def test_a_beer_that_lands_ahead_can_be_bought_in_the_same_move():
    table = board(sites=(1, 20, 22, 2, 3, 4)).given(coins=[40] * 4).roll(6)
    assert table.answer("buy_beer").answer("buy_beer").each("beers")[0] == 2


def test_a_team_that_stands_on_a_beer_is_not_offered_it_again():
    table = board().given(space=[20, 0, 0, 0], coins=[30] * 4).roll(1)
    assert table.events(e.BeerReached) == []


@pytest.mark.parametrize("letter", ["swap_a", "swap_b"])
@pytest.mark.parametrize(("start", "end"), [(0, 6), (5, 1)])
def test_a_swap_goes_either_way_once_and_passes_no_beer(letter, start, end):
    table = board(letter, *["red"] * 4, letter, sites=(3, 20, 22, 24, 26, 28))
    table.given(space=[start, 0, 0, 0], coins=[30] * 4).roll(1)
    assert (table.each("space")[0], table.each("distance")[0]) == (end, 1)
    assert (table.events(e.BeerReached), table.run.colours) == ([], ("green",))


DECK = ("taxi", "double", "tip_jar", "showdown", "moving_day")


def test_the_shop_sells_one_item_and_refills_its_slot():
    table = board("shop").given(deck=DECK, prices=dict.fromkeys(DECK, 4) | {"taxi": 11}).roll(1)
    with pytest.raises(Refusal, match="not one of"):
        table.answer("buy_item", item="taxi")
    table.answer("buy_item", item="double")
    assert (table.each("items")[0], table.each("coins")[0]) == (("double",), 6)
    assert table.run.deck == ("taxi", "showdown", "tip_jar", "moving_day")
    assert table.prompt.kind == "turn"


def test_the_shop_does_not_ask_a_team_that_can_buy_nothing():
    assert board("shop").given(coins=[0] * 4).roll(1).prompt.kind == "turn"


def test_a_fourth_item_means_discarding_one_under_the_deck():
    table = board("item").given(deck=DECK, items=[("taxi", "taxi", "double"), (), (), ()]).roll(1)
    assert [choice.item for choice in table.prompt.choices] == ["taxi", "double", "showdown"]
    table.answer("discard", item="taxi")
    assert table.each("items")[0] == ("taxi", "double", "showdown")
    assert table.run.deck == ("taxi", "double", "tip_jar", "moving_day", "taxi")


def test_the_coin_space_pays_what_is_caught():
    table = board("coin").roll(1).answer("play", form="table")
    assert [choice.coins for choice in table.prompt.choices] == list(range(11))
    table.answer("caught", coins=7)
    assert (table.each("coins")[0], table.each("wins")[0], table.run.colours) == (17, 0, ("green",))


@pytest.mark.parametrize("options", [{"people": 1}, {"remote": True}, {"supplies": ["balls"]}])
def test_the_coin_space_is_on_the_phone_when_nobody_can_toss(options):
    table = board("coin", **options).roll(1)
    assert table.view.minigame.forms == ("phone",)
    table.answer("play", form="phone").answer("pick", option=1)
    assert 0 <= table.events(e.Decided)[0].gains[0].coins <= 10


@settings(max_examples=40)
@given(
    st.lists(st.integers(0, 14), min_size=4, max_size=4),
    st.permutations(range(4)),
    st.integers(1, 6),
)
def test_a_battles_pot_always_balances(coins, order, face):
    table = board(*["battle"] * 6).given(coins=list(coins)).roll(face)
    (called,) = table.events(e.MinigameCalled)
    stake = 5 if called.dice[0] <= 3 else 10
    first, second, *losers = order
    after = table.won_by([first], [second]).each("coins")
    assert sum(after) == sum(coins)
    assert [after[team] for team in losers] == [max(coins[team] - stake, 0) for team in losers]
    assert (after[second], table.each("wins")[first], sum(table.each("wins"))) == (
        coins[second],
        1,
        1,
    )


def test_the_rounds_minigame_follows_a_battle_and_pays_each_winner_ten():
    table = board("battle", "blue", "red").given(coins=[20] * 4).roll(1).won_by([0], [1])
    assert table.each("coins")[0] in (30, 40)
    table.given(coins=[20] * 4).roll(2).roll(2).roll(3)
    assert (table.view.minigame.pile, table.view.minigame.sides) == ("two-vs-two", ((0, 3), (1, 2)))
    assert table.won_by([1, 2]).each("coins") == [20, 33, 33, 17]
    assert (table.run.round, table.prompt.seats) == (2, (0,))


def drunk(options=None, **effects):
    pack = {"drunk": [{"title": "Ours", "text": "Something happens.", **effects}]}
    table = board("blue", "blue", "drunk", pack=pack, **options or {})
    table.given(drunk_used=tuple(range(len(V1.drunk_cards))), coins=[4, 1, 10, 10], deck=DECK)
    return table.given(items=[("taxi",), (), (), ()]).roll(3)


@pytest.mark.parametrize(
    ("effects", "score", "after"),
    [
        ({"coins": 5}, "coins", [9, 1, 10, 10]),
        ({"coins": -6}, "coins", [0, 1, 10, 10]),
        ({"each": 2}, "coins", [9, 0, 8, 8]),
        ({"each": -2}, "coins", [0, 3, 12, 10]),
        ({"steps": -5}, "space", [34, 0, 0, 0]),
        ({"items": 1}, "items", [("taxi", "showdown"), (), (), ()]),
        ({"items": -1}, "items", [(), (), (), ()]),
    ],
)
def test_drunk_cards(effects, score, after):
    assert drunk(**effects).each(score) == after


def test_a_teams_colour_is_where_its_turn_ends():
    table = drunk(steps=-1)
    assert (table.run.colours, table.each("coins")[0]) == (("blue",), 4)


def test_a_dare_pays_only_if_it_is_done():
    assert drunk(dare=True, coins=5).answer("dare_done").each("coins")[0] == 9
    assert drunk(dare=True, coins=5).answer("pass").each("coins")[0] == 4


@pytest.mark.parametrize("options", [{"people": 3}, {"remote": True}])
def test_no_dare_comes_up_with_a_homie_or_in_remote_play(options):
    drawn = drunk(options, dare=True, coins=5).events(e.DrunkCardDrawn)[0]
    assert (drawn.reshuffled, drawn.card.dare) == (True, False)
