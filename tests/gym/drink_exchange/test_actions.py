import copy
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from nightcap_core.games.drink_exchange import DrinkExchange, Units
from nightcap_core.games.drink_exchange.rules.constants import DRINKS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.rules.settle import check_order
from nightcap_core.games.drink_exchange.rules.state import first_state
from nightcap_core.games.drink_exchange.traders.position import position
from nightcap_gym.drink_exchange import PORTFOLIOS
from nightcap_gym.drink_exchange.exact import exact_action, exact_units
from nightcap_gym.drink_exchange.task import ExchangeTask
from tests.gym.differential import menu_units
from tests.gym.episodes import bare, last_order

EXACT = ExchangeTask("exact").action_space()


def five(values):
    return st.tuples(*[values] * 5)


@st.composite
def tables(draw, most):
    """A state of the exchange, and seat 0's position in it."""
    counts = st.integers(0, 20) | st.integers(0, most)
    state = first_state(V1, None, 2)
    state = replace(
        state,
        prices=draw(five(st.integers(1, 19))),
        coins=(draw(counts), 100),
        stock=(draw(five(counts)), (0,) * 5),
        board=replace(state.board, round=1),
    )
    return state, position(DrinkExchange().view(state, (0,)), 0)


def legal_order(data, at):
    units = [-data.draw(st.integers(0, held)) for held in at.stock[0]]
    buying = data.draw(st.lists(st.sampled_from(range(5)), unique=True))
    for drink in buying:
        units[drink] = 0
    left = at.coins[0] - sum(map(int.__mul__, units, at.prices))
    for drink in buying:
        most = left // at.prices[drink]
        units[drink] = data.draw(st.just(most) | st.integers(0, most))
        left -= units[drink] * at.prices[drink]
    return units


@settings(deadline=None)
@given(tables(10**9), five(st.floats(-1, 1, width=32)))
def test_every_action_is_legal_in_any_position(table, shares):
    state, at = table
    orders = [menu_units(at, action) for action in range(len(PORTFOLIOS))]
    for units in [*orders, exact_units(at, shares)]:
        check_order(state, 0, Units(*units))
        assert {type(count) for count in units} == {int}


@settings(deadline=None)
@given(tables(10_000), st.data())
def test_any_legal_order_has_an_action_in_the_exact_space(table, data):
    _, at = table
    units = legal_order(data, at)
    action = exact_action(at, dict(zip(DRINKS, units, strict=True)))
    assert action in EXACT
    assert exact_units(at, action) == units


@settings(deadline=None)
@given(tables(10**12), st.data())
def test_orders_too_large_for_float32_are_exact_too(table, data):
    _, at = table
    units = legal_order(data, at)
    assert exact_units(at, exact_action(at, dict(zip(DRINKS, units, strict=True)))) == units


@pytest.mark.parametrize(
    ("portfolio", "order"),
    [
        ("hold", {}),
        ("cash", {}),
        ("all_wine", {"wine": 10}),
        ("half_soda", {"soda": 5}),
        ("beer_and_shots", {"beer": 5, "shots": 5}),
        ("add_cocktails", {"cocktails": 10}),
    ],
)
def test_a_portfolio_orders_what_its_name_says(portfolio, order):
    env = bare()
    env.reset(seed=0)
    env.step(np.array(PORTFOLIOS.index(portfolio)))
    assert last_order(env) == order


@pytest.mark.parametrize(
    ("shares", "order"),
    [
        ([0, 0, 0, 0, 0], {}),
        ([0.3, 0, 0, 0, 0.1], {"beer": 3, "soda": 1}),
        ([-1, 1, 0, 0, 0], {"wine": 10}),
        ([1, 1, 1, 1, 1], dict.fromkeys(DRINKS, 2)),
    ],
)
def test_shares_divide_the_first_hundred_coins(shares, order):
    env = bare(actions="exact")
    env.reset(seed=0)
    env.step(shares)
    assert last_order(env) == order


def test_an_order_in_units_reaches_the_table():
    env = bare(actions="exact")
    env.reset(seed=0)
    for order in [{"beer": 3}, {"beer": -2, "soda": np.int64(1)}, {}]:
        env.step(env.action_for(order))
        assert last_order(env) == order


def test_every_corner_of_the_exact_space_plays():
    env = bare(actions="exact")
    env.reset(seed=1)
    env.step([0.2] * 5)
    held = astuple(env.view().table.seats[1].stock)
    for corner in product([-1, 1], repeat=5):
        twin = copy.deepcopy(env)
        twin.step(corner)
        order = last_order(twin)
        for drink, share, units in zip(DRINKS, corner, held, strict=True):
            assert order.get(drink, 0) == -units if share < 0 else order.get(drink, 0) >= 0
