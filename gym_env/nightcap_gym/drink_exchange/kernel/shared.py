"""The core's functions that kernels call. Four have a stand-in, which compiles to faster code."""

from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange import forecast, pushes
from nightcap_core.games.drink_exchange.features import (
    afterstates,
    by_drink,
    factored,
    observation,
    portfolios,
)
from nightcap_core.games.drink_exchange.rules import arithmetic as rule
from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS
from nightcap_core.games.drink_exchange.traders import scripted, values
from nightcap_gym.drink_exchange import exact, sparring
from nightcap_gym.drink_exchange.kernel import jit
from nightcap_gym.drink_exchange.kernel.jit import inlined

_AFTER_DEMAND = np.array(values.AFTER_DEMAND, np.uint8)


def _affordable(coins: int, price: int) -> int:
    """Exact below 2**53, which is a hundred times what eight perfect rounds could earn."""
    return int(coins / price)


def _price_after_demand(price: int, excess: int, seats: int) -> Any:
    """Unsigned indices spare the tests for a negative one."""
    place = min(max(excess + values.FULL_EXCESS, 0), 2 * values.FULL_EXCESS)
    return np.int64(_AFTER_DEMAND[np.uint64(seats), np.uint64(price), place])


def _sale(held: int, gain: float) -> int:
    """Without a sign, the division is one product."""
    return -held if gain < 1.0 else -(max(held, 0) // 3)


def _per_drink(rows: Any, seats: int) -> tuple[int, int, int, int, int]:
    """A loop of unknown length would be vectorised, which over so few seats is slower."""
    a = b = c = d = e = 0
    for seat in range(MAX_SEATS):
        row = rows[seat]
        a, b, c, d, e = a + row[0], b + row[1], c + row[2], d + row[3], e + row[4]
        if seat + 1 == seats:
            break
    return a, b, c, d, e


jit.inline_all(rule, affordable=_affordable, per_drink=_per_drink)
inlined(values.price_after_demand, _price_after_demand)
jit.inline_all(observation, forecast, by_drink, portfolios, pushes, factored, sparring)
jit.inline_all(scripted, _sale=_sale)
inlined(exact.exact_order)
inlined(afterstates.after_trades)
