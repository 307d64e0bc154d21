from fractions import Fraction
from math import floor

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, astuple

from nightcap_core.games.drink_exchange.rules import arithmetic
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from tests.core.drink_exchange.table import DRINKS, per_drink
from tests.core.nights import lobby, order, played_out, refused, send, started

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]


def legal_order(table, seat, rng):
    """Often extreme: everything sold, or every coin spent."""
    prices, holdings = asdict(table.prices), table.seats[seat]
    coins, units = holdings.coins, {}
    selling = rng.sample(DRINKS, rng.randint(0, 5))
    for drink in selling:
        held = getattr(holdings.stock, drink)
        units[drink] = -rng.choice([held, rng.randint(0, held)])
        coins -= units[drink] * prices[drink]
    for drink in rng.sample(DRINKS, 5):
        if drink not in selling:
            most = coins // prices[drink]
            units[drink] = rng.choice([0, most, rng.randint(0, most)])
            coins -= units[drink] * prices[drink]
    return units


def check_books(before, table):
    last = table.history[-1]
    assert all(1 <= price <= 19 for stage in last.stages for price in astuple(stage.prices))
    assert last.stages[-1].prices == table.prices
    for seat, holdings in enumerate(table.seats):
        stock = astuple(holdings.stock)
        assert min(holdings.coins, *stock) >= 0
        value = sum(map(int.__mul__, stock, astuple(table.prices)))
        assert holdings.worth == holdings.coins + value == last.stages[-1].worth[seat]
        paid = sum(stage.payouts[seat] for stage in last.stages[1:])
        assert holdings.coins == before.seats[seat].coins + paid
        fills = astuple(last.stages[1].fills[seat])
        for ordered, filled in zip(astuple(last.orders[seat]), fills, strict=True):
            assert filled == ordered if ordered <= 0 else 0 <= filled <= ordered


@pytest.mark.parametrize("seats", range(2, 9))
@settings(max_examples=8)
@given(seed=st.integers(0), rng=st.randoms(use_true_random=True))
def test_any_legal_play_keeps_the_invariants(seats, seed, rng):
    night = started(*NAMES[:seats], seed=str(seed))
    for _ in range(8):
        before = night.view().table
        for seat in rng.sample(range(seats), seats):
            night = order(night, NAMES[seat].lower(), **legal_order(before, seat, rng))
        check_books(before, night.view().table)

    view = night.view()
    events = [past.event for past in view.table.history]
    worths = [holdings.worth for holdings in view.table.seats]
    assert view.phase == "over"
    assert len(set(events)) == 8
    assert events[0] != "market_crash"
    assert all(len(past.rolls) == 2 for past in view.table.history)
    assert view.winners == tuple(seat for seat in range(seats) if worths[seat] == max(worths))


def test_demand_is_the_exact_fraction_rounded_away_from_zero():
    for seats in range(2, 9):
        for excess in range(70):
            move = min(floor(Fraction(excess, 2 * seats) + Fraction(1, 2)), 3)
            assert arithmetic.demand_move(V1, excess, seats) == move
            assert arithmetic.demand_move(V1, -excess, seats) == -move


@pytest.mark.parametrize(
    ("seats", "holders"),
    [(2, [0, 1, 0, 1, 0, 1, 0]), (3, [0, 1, 2, 0, 1, 2, 0]), (8, [0, 1, 2, 3, 4, 5, 6])],
)
def test_the_tip_goes_round_the_table_and_tells_one_seat_the_truth(seats, holders):
    night = played_out(started(*NAMES[:seats]))
    events = [past.event for past in night.view().table.history]
    for step in list(night.steps())[1:]:
        number = step.view().table.round
        holder = [*holders, None][number - 1]
        tips = [step.seat_view(seat).table.tip for seat in range(seats)]
        assert tips == [events[number] if seat == holder else None for seat in range(seats)]
        assert (step.view().table.tip_holder, step.view().table.tip) == (holder, None)


def test_another_future_looks_the_same_to_all_but_the_tips_holder():
    night = started("Ada", "Bo", "Cy")
    board = night.view("ada").table
    others = (started("Ada", "Bo", "Cy", seed=str(number)) for number in range(1000))
    twin = next(
        other
        for other in others
        if other.view().table.event == board.event and other.view("ada").table.tip != board.tip
    )
    for guest in None, "bo", "cy":
        view = night.view(guest)
        labels = {"night": view.night, "seed_hash": view.seed_hash}
        assert msgspec.structs.replace(twin.view(guest), **labels) == view


def test_an_open_order_shows_to_its_seat_and_to_all_once_the_round_is_over():
    night = order(started("Ada", "Bo"), "bo", beer=3)
    assert [(own.seat, own.units.beer) for own in night.view("bo").table.your_orders] == [(1, 3)]
    assert (night.view("ada").table.your_orders, night.view().waiting) == ((), (0,))
    history = msgspec.json.decode(msgspec.json.encode(order(night, "ada").view().table.history))
    assert history[0]["orders"] == [{}, {"beer": 3}]


def test_the_first_table_as_json():
    assert msgspec.json.decode(msgspec.json.encode(started("Ada", "Bo").view("ada").table)) == {
        "round": 1,
        "hour": "8 p.m.",
        "event": "broken_ice_machine",
        "tip_holder": 0,
        "tip": "book_reading",
        "prices": per_drink(10),
        "seats": [{"coins": 100, "stock": per_drink(0), "worth": 100}] * 2,
        "your_orders": [],
        "history": [],
    }


def test_equal_worths_share_the_win():
    night = started("Ada", "Bo", "Cy")
    for guest in ["ada", "bo", "cy"] * 8:
        night = order(night, guest)
    assert (night.view().winners, night.view().table.hour) == ((0, 1, 2), "3 a.m.")


def test_a_table_has_two_to_eight_seats():
    with refused("too_few_seats", "at least 2"):
        started("Ada")
    with refused("too_many_seats", "8 seats at most"):
        lobby(*NAMES, homies=["easy"])


def test_an_order_must_quote_its_prompt():
    with refused("prompt_needed"):
        send(started("Ada", "Bo"), "ada", "order", units={})
