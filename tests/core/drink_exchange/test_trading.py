import pytest

from tests.core.drink_exchange.table import given, per_drink
from tests.core.nights import refused


def test_a_seat_starts_with_100_coins_and_every_drink_costs_10():
    table = given(seats=3)
    assert (table.seats[2].coins, table.seats[2].worth) == (100, 100)
    assert table.prices == per_drink(10)


@pytest.mark.parametrize(
    ("seats", "excess", "move"),
    [
        *[(2, *case) for case in [(6, 2), (2, 1), (1, 0), (-2, -1), (-4, -1), (-6, -2)]],
        *[(4, *case) for case in [(3, 0), (4, 1), (8, 1), (12, 2), (20, 3), (400, 3)]],
        (4, -400, -3),
        (4, 19, 2),
        (3, -2, 0),
        (3, -3, -1),
    ],
)
def test_demand_moves_the_price(seats, excess, move):
    table = given(seats=seats).demand({"wine": excess})
    assert table.prices == per_drink(10, wine=10 + move)


def test_buyers_and_sellers_cancel_out():
    assert given().demand({"beer": -7}, {"beer": 9}).prices["beer"] == 11


def test_demand_never_sells_a_drink_out_or_spills_it():
    table = given(prices={"beer": 18, "wine": 2}).demand({"beer": 12, "wine": -12})
    assert (table.prices["beer"], table.prices["wine"]) == (19, 1)


def test_ten_beer_ordered_at_the_start_fill_seven():
    table = given().trade({"beer": 10})
    assert (table.prices["beer"], table.stock["beer"], table.coins) == (13, 7, 9)


def test_a_sale_gets_the_price_that_it_pushed_down():
    table = given(stock={"soda": 6}, coins=0).trade({"soda": -6})
    assert (table.prices["soda"], table.stock["soda"], table.coins) == (8, 0, 48)


def test_sales_go_first_and_pay_for_an_earlier_drink():
    table = given(stock={"soda": 1}, coins=0).trade({"beer": 1, "soda": -1})
    assert (table.stock, table.coins) == (per_drink(0, beer=1), 0)


def test_purchases_fill_in_drink_order():
    table = given().trade({"soda": 5, "beer": 5})
    assert (table.stock, table.coins) == (per_drink(0, beer=5, soda=4), 1)


def test_a_drink_that_falls_short_does_not_stop_a_cheaper_one():
    table = given(prices={"soda": 1}, coins=101).trade({"beer": 10, "soda": 1})
    assert (table.stock, table.coins) == (per_drink(0, beer=7, soda=1), 9)


def test_an_empty_order_sits_the_round_out():
    table = given(stock={"beer": 2}).trade({}, {"beer": 10})
    assert (table.coins, table.stock["beer"], table.worth) == (100, 2, 126)


def test_an_order_has_no_cap_but_the_coins():
    table = given(prices={"soda": 1}, coins=8000).trade({"soda": 8000})
    assert (table.stock["soda"], table.coins) == (2000, 0)


def test_a_seat_cannot_sell_more_than_it_holds():
    with refused("not_enough_stock", "cannot sell 3 wine: you hold 2"):
        given(stock={"wine": 2}).trade({"wine": -3})


def test_purchases_cannot_cost_a_coin_more_than_coins_and_sales():
    with refused("not_enough_coins", "cost 120 coins.* have 99, and 20 from your sales"):
        given(stock={"wine": 2}, coins=99).trade({"beer": 12, "wine": -2})


def test_worth_is_coins_and_stock_at_the_prices_shown():
    assert given(prices={"wine": 14}, stock={"wine": 8}, coins=40).worth == 152
