import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len

from nightcap_cli.terminal.chart import chart_lines
from nightcap_core import Refusal, find_game
from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_core.games.drink_exchange.rules import messages as m
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.rules.settle import settle
from nightcap_core.games.drink_exchange.rules.state import Round, first_state
from nightcap_core.games.drink_exchange.rules.view import view
from nightcap_core.games.drink_exchange.terminal.typed_orders import order_text, parse_order
from nightcap_core.terminal import Chart

STATE = replace(
    first_state(V1, None, 2),
    coins=(50, 100),
    stock=((0, 4, 0, 0, 0), (0, 0, 0, 5, 0)),
    board=m.RoundOpened(1, "stag_party", "rain"),
)
TABLE = view(STATE, (0,))


@pytest.mark.parametrize(
    ("typed", "units"),
    [
        ("buy 3 beer, sell all wine", {"beer": 3, "wine": -4}),
        ("  BUY 2 Beers and 1 shot ", {"beer": 2, "shots": 1}),
        ("beer 3 wine -2", {"beer": 3, "wine": -2}),
        ("+3b,-2w", {"beer": 3, "wine": -2}),
        ("\uff13 beer \u22122 wine", {"beer": 3, "wine": -2}),
        ("sell 1 wine, 2 soda", {"wine": -1, "soda": -2}),
        ("sell 1 wine, max soda", {"wine": -1, "soda": 6}),
        ("max soda, 2 beer", {"beer": 2, "soda": 3}),
        ("sell max wine", {"wine": -4}),
        ("sell everything", {"wine": -4}),
        ("hold", {}),
    ],
)
def test_orders_as_people_type_them(typed, units):
    assert parse_order(typed, TABLE, 0).units == m.Units(**units)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("beer", "How many beer?"),
        ("beer wine", "How many beer?"),
        ("3", "which drink"),
        ("max", "which drink"),
        ("buy", "needs an amount"),
        ("3 s", "shots or soda"),
        ("1.5 beer", "whole number"),
        ("1,000 beer", "whole number"),
        ("9" * 400 + " beer", "more than the bar"),
        ("1 beer 2 beer", "beer twice"),
        ("5 beer, max soda", "no coins for soda"),
        ("sell all beer", "hold none"),
    ],
)
def test_a_doubtful_order_is_never_guessed(typed, cause):
    with pytest.raises(Refusal) as refused:
        parse_order(typed, TABLE, 0)
    assert cause in refused.value.detail


@given(st.tuples(*[st.integers(-5000, 5000)] * 5))
def test_an_order_reads_back_as_it_is_shown(amounts):
    units = m.Units(*amounts)
    assert parse_order(order_text(units), TABLE, 0).units == units


@pytest.mark.parametrize("name", ["李白", "e\u0301e\u0301", "🍺🍺", "김" * 64])
def test_columns_line_up_in_any_script(name):
    heading, _, *seats = DrinkExchange().terminal.table_lines(TABLE, [name, "Gus"])[-4:]
    assert {cell_len(line) for line in seats} == {len(heading)}
    assert len(heading) < 80


def test_a_reveal_tells_each_move_and_payout():
    orders = (m.Units(beer=5), m.Units())
    rolls = (m.Roll("shots", "up", 3), m.Roll("wine", "pour_out", 2))
    past = Round("stag_party", orders, (1,), rolls, tuple(settle(STATE, orders, rolls)))
    after = replace(TABLE, history=(past,))
    lines = find_game("drink-exchange").terminal.news(TABLE, after, ["Ada", "Gus"])
    assert [" ".join(line.split()) for line in lines] == [
        "Round 1: what happened",
        "Ada buy 5 beer (got 4 beer)",
        "Gus pass (autopilot)",
        "",
        "beer wine cocktails shots soda",
        "Demand (trades fill here) +1 = 11 . . . .",
        "Stag party +1 = 12 . . +4 = 14 .",
        "Dice: shots up 3 . . . sold out .",
        "Dice: wine pour-out 2 . . . . .",
        "Sold out of shots, at 25 a unit: Gus +125",
        "Pour-out on wine: Ada +8",
    ]


def test_bars_are_as_high_as_their_values():
    lines = chart_lines(Chart("Prices", {"beer": (5, 10, 20), "wine": (10, 15)}, 20, 3))
    assert [line.plain for line in lines] == [
        "Prices",
        "20    █",
        "      █        █",
        "     ██       ██",
        " 0  ███       ██",
        "    beer 20   wine 15",
    ]
