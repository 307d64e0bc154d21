import hashlib

import numpy as np
import pytest

from nightcap_core.games.drink_exchange.forecast import FORECAST_FEATURES, forecast_observation
from nightcap_core.games.drink_exchange.pushes import ACTION_COUNT, MENUS, menu_order
from nightcap_core.games.drink_exchange.traders.position import position
from tests.core.drink_exchange.positions import at_table, extreme_positions
from tests.gym.episodes import bare, many

PINNED = "a4ad3b12b56f1f5a"


def extended(batch):
    return batch.observe(batch.everyone, batch.tables["learner"], version=2)


@pytest.mark.parametrize("players", range(2, 9))
def test_the_kernel_gives_the_cores_bits(players):
    arguments = {"opponents": ["hard", "scatter", "easy", "learned-1"] * 2, "actions": "switches"}
    arguments["opponents"] = arguments["opponents"][: players - 1]
    single, vector = bare(**arguments), many(1, **arguments)
    for seed in range(3):
        single.reset(seed=seed)
        vector.reset(seed=seed)
        for action in np.random.default_rng([players, seed]).integers(ACTION_COUNT, size=8):
            view = single.view()
            expected = forecast_observation(position(view.table, view.yours[0]))
            assert extended(vector.tables.batch)[0].tobytes() == expected.tobytes()
            single.step(action)
            vector.step(np.array([action]))


def test_no_secret_changes_a_forecast():
    envs = many(40, opponents="hard", actions="pushes")
    envs.reset(seed=0)
    envs.step(np.arange(40))
    batch = envs.tables.batch
    before, tipped = extended(batch), batch.tables["learner"] == 1
    batch.tables["deck"][:, 2:] = batch.tables["deck"][:, :1:-1].copy()
    batch.tables["luck"] ^= np.uint64(2**64 - 1)
    batch.tables["orders"] += 7
    changed = (extended(batch) != before).any(axis=1)
    assert changed[tipped].any()
    assert not changed[~tipped].any()


def test_forecasts_stay_in_bounds_and_as_released_policies_learned_them():
    """If this fails after a change to `hard`, the forecast needs its own copy of the old one."""
    seen = np.array([forecast_observation(at) for at in extreme_positions(200)])
    assert np.abs(seen).max() <= 1
    assert hashlib.sha256(seen.astype("<f4").tobytes()).hexdigest()[:16] == PINNED


def test_the_forecast_sees_the_rush_for_an_empty_keg():
    at = at_table([100] * 4, [[0] * 5] * 4)
    seen = dict(zip(FORECAST_FEATURES, forecast_observation(at), strict=True))
    # Three rivals order 10 beer each, and 20 units are a full move.
    assert seen["beer.crowd"] == pytest.approx(30 / 50)
    assert seen["wine.crowd"] == seen["cash_gain"] == seen["beer.all_lead"] == 0
    assert seen["beer.all_chance"] == pytest.approx(1 / 4)


def test_every_action_is_legal_everywhere():
    for at in extreme_positions(60):
        for action in range(ACTION_COUNT):
            order = [0] * 5
            menu_order(at, action, order)
            assert min(np.add(order, at.stock[0])) >= 0
            assert np.dot(order, at.prices) <= at.coins[0]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("raise_wine_2", [0, 12, 0, 0, 0]),
        ("lower_beer_0", [-3, 0, 0, 0, 0]),
        ("lower_beer_3", [-10, 0, 0, 0, 0]),
        ("cash_and_wine_1", [-10, 11, 0, 0, -5]),
        ("all_wine_raise_beer", [4, 16, 0, 0, -5]),
        ("only_beer_3", [20, 0, 0, 0, -5]),
        ("most_wine", [-10, 22, 0, 0, -5]),
        ("all_wine_keep_soda", [-10, 25, 0, 0, 0]),
        ("all_wine_trim_beer", [-3, 23, 0, 0, -5]),
        ("all_wine_lift_soda", [-10, 5, 0, 0, 20]),
    ],
)
def test_what_an_action_orders(name, expected):
    order = [0] * 5
    at = at_table([150] * 4, [[10, 0, 0, 0, 5]] * 4)
    menu_order(at, MENUS["switches"].index(name), order)
    assert order == expected
