from collections import Counter
from itertools import product

import pytest

from nightcap_core.games.drink_exchange.rules import arithmetic
from nightcap_core.games.drink_exchange.rules.constants import DIRECTIONS
from nightcap_core.games.drink_exchange.rules.words import TITLES
from tests.core.drink_exchange.table import DRINKS, given, per_drink

CARDS = {
    "football": ("Football on TV", {"beer": 13, "soda": 11}),
    "heatwave": ("Heatwave", {"soda": 13, "cocktails": 12, "wine": 9}),
    "wine_tasting": ("Wine tasting next door", {"wine": 7}),
    "stag_party": ("Stag party", {"shots": 14, "beer": 11}),
    "happy_hour": ("Happy hour", per_drink(8)),
    "police_check": ("Police check", {"shots": 7, "soda": 12}),
    "dj": ("DJ set", {"cocktails": 13, "shots": 11}),
    "rain": ("Rain", {"beer": 8, "wine": 12}),
    "book_reading": ("Book reading", {"wine": 13, "shots": 8}),
    "regulars": ("Regulars are in", {"beer": 12, "shots": 11}),
    "influencer": ("Influencer visit", {"cocktails": 14, "beer": 9}),
    "empty_keg": ("Empty keg", {"beer": 14}),
    "broken_ice_machine": ("Broken ice machine", {"cocktails": 7, "soda": 8}),
    "market_crash": ("Market crash", per_drink(5)),
}


def test_the_deck_is_these_fourteen_cards():
    assert {event: title for event, (title, _) in CARDS.items()} == TITLES


@pytest.mark.parametrize("event", CARDS)
def test_each_card_moves_prices_from_ten_to(event):
    assert given().event(event).prices == per_drink(10, **CARDS[event][1])


def test_a_crash_rounds_down_and_spills_nothing():
    table = given(prices={"beer": 15, "wine": 3, "soda": 1}, stock={"soda": 4})
    table = table.event("market_crash")
    assert table.prices == per_drink(5, beer=7, wine=1, soda=1)
    assert table.stock["soda"] == 4


def test_one_event_can_sell_out_one_drink_and_spill_another():
    table = given(prices={"beer": 2, "wine": 18}, stock={"beer": 9, "wine": 2}, coins=0)
    table = table.event("rain")
    assert (table.coins, table.stock, table.prices) == (50, per_drink(0), per_drink(10))


def test_the_dice_have_the_faces_of_the_rules():
    directions = ["up", "up", "down", "down", "pour_out", "pour_out"]
    faces = Counter(product([*DRINKS, "all"], directions, [1, 1, 2, 2, 3, 3]))
    rolled = Counter(
        ([*DRINKS, "all"][drink], DIRECTIONS[direction], amount)
        for drink, direction, amount in map(arithmetic.dice, range(216))
    )
    assert rolled == faces


@pytest.mark.parametrize("amount", [1, 2, 3])
@pytest.mark.parametrize(
    ("drink", "reach"), [("beer", 1), ("wine", 1), ("cocktails", 2), ("shots", 2), ("soda", 1)]
)
def test_each_face_touches_its_own_drink_alone(drink, reach, amount):
    table = given(stock=per_drink(1, **{drink: 4}), coins=0)
    for direction, move, coins in ("up", reach, 0), ("down", -reach, 0), ("pour_out", 0, 4):
        after = table.roll(drink, direction, amount)
        assert after.prices == per_drink(10, **{drink: 10 + move * amount})
        assert (after.coins, after.stock) == (coins * amount, table.stock)


@pytest.mark.parametrize(("price", "coins"), [(13, 12), (10, 12), (9, 0)])
def test_a_pour_out_pays_from_ten_up(price, coins):
    table = given(prices={"wine": price}, stock={"wine": 6}, coins=0).roll("wine", "pour_out", 2)
    assert (table.coins, table.stock["wine"], table.prices["wine"]) == (coins, 6, price)


def test_all_up_two_moves_cocktails_and_shots_by_four():
    assert given().roll("all", "up", 2).prices == per_drink(12, cocktails=14, shots=14)


def test_all_down_three_moves_cocktails_and_shots_by_six():
    assert given().roll("all", "down", 3).prices == per_drink(7, cocktails=4, shots=4)


def test_all_pour_out_judges_each_drink_by_its_own_price():
    table = given(prices={"wine": 9}, stock={"beer": 1, "wine": 50, "shots": 2}, coins=0)
    assert table.roll("all", "pour_out", 3).coins == 9


def test_shots_sell_out_at_twenty():
    table = given(prices={"shots": 16}, stock={"shots": 5}, coins=0).roll("shots", "up", 2)
    assert (table.coins, table.stock["shots"], table.prices["shots"]) == (125, 0, 10)


def test_cocktails_spill_at_zero():
    table = given(prices={"cocktails": 6}, stock={"cocktails": 5}, coins=0)
    table = table.roll("cocktails", "down", 3)
    assert (table.coins, table.stock["cocktails"], table.prices["cocktails"]) == (0, 0, 10)


@pytest.mark.parametrize(("price", "direction", "after"), [(18, "up", 19), (2, "down", 1)])
def test_one_short_of_a_limit_keeps_the_stock(price, direction, after):
    table = given(prices={"beer": price}, stock={"beer": 3}).roll("beer", direction, 1)
    assert (table.prices["beer"], table.stock["beer"]) == (after, 3)


def test_the_second_roll_finds_a_sold_out_drink_at_ten():
    table = given(prices={"shots": 19}, stock={"shots": 1}, coins=0)
    table = table.round({}, "empty_keg", ("shots", "up", 3), ("shots", "down", 1))
    assert (table.coins, table.prices["shots"]) == (25, 8)


def test_a_round_runs_demand_trades_event_dice():
    # Seven beer at 13 leave 9 coins. The keg makes 17, which pours 14, and then sells out for 175.
    table = given().round({"beer": 10}, "empty_keg", ("beer", "pour_out", 2), ("beer", "up", 3))
    assert (table.coins, table.stock["beer"], table.prices["beer"]) == (198, 0, 10)
