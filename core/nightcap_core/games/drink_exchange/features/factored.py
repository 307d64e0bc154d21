"""The factored actions: a target drink or none, and then one choice for each drink.

The target's choice is a size, and every other drink's is a side order. Any choices give a legal
order. This works on many positions at once.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules.constants import DRINK_COUNT
from ..traders.position import Ints, Positions

FACTORED = "factored"


class _Choice(NamedTuple):
    """A price moves by 1, 2 and 3 at 1, 3 and 5 units a seat, so the counts are those edges."""

    per_seat: int = 0
    beyond: int = 0
    halves_sold: int = 0
    quarters: int = 0
    """Of the coins that the other orders leave. With a count too, the count is a cap."""


_SIDES = {
    "hold": _Choice(),
    "sell_all": _Choice(halves_sold=2),
    "sell_half": _Choice(halves_sold=1),
    "sell_under_1": _Choice(-1, 1),
    "sell_1": _Choice(-1),
    "sell_under_2": _Choice(-3, 1),
    "sell_3": _Choice(-5),
    "buy_under_1": _Choice(1, -1),
    "buy_1": _Choice(1),
    "buy_2": _Choice(3),
    "buy_3": _Choice(5),
    "share": _Choice(quarters=4),
}
_SIZES = {
    "all": _Choice(quarters=4),
    "three_quarters": _Choice(quarters=3),
    "half": _Choice(quarters=2),
    "quarter": _Choice(quarters=1),
    "under_3": _Choice(5, -1, quarters=4),
    "under_2": _Choice(3, -1, quarters=4),
    "under_1": _Choice(1, -1, quarters=4),
}
CHOICES = (*_SIDES, *_SIZES)
SIDES = len(_SIDES)
"""The choices from here on are sizes."""
NO_TARGET = DRINK_COUNT

_PER_SEAT, _BEYOND, _HALVES_SOLD, _QUARTERS = np.array([*_SIDES.values(), *_SIZES.values()]).T
_SHARE, _ALL = CHOICES.index("share"), CHOICES.index("all")
# The least stock and the least reach at which a choice does something.
_LEAST_STOCK = np.array([0, 2, 1])[_HALVES_SOLD]
_LEAST_REACH = np.array([0, 4, 4, 4, 1])[_QUARTERS] * (np.arange(len(CHOICES)) != _ALL)


def reach(at: Positions) -> Ints:
    """By position and drink, the units that the seat could buy if it sold all else."""
    return at.own(at.worth)[:, None] // at.prices - at.own(at.stock)


def useful(at: Positions) -> Any:
    """By position, drink and choice: whether it does something that no simpler choice does."""
    counts = (_PER_SEAT * at.seats[:, None] + _BEYOND)[:, None]
    # A counted sale must leave some stock, and a cap must be below the reach.
    stock = np.maximum(_LEAST_STOCK, (counts < 0) - counts)
    units = np.maximum(_LEAST_REACH, counts + (_QUARTERS > 0) * (counts > 0))
    return np.logical_and(at.own(at.stock)[..., None] >= stock, reach(at)[..., None] >= units)


def factored_orders(at: Positions, choices: Ints) -> Ints:
    """Choices and orders are by [draw, position, drink]."""
    stock, prices, target = at.own(at.stock), at.prices, choices >= SIDES
    counts = _PER_SEAT[choices] * at.seats[:, None] + _BEYOND[choices]
    fixed = np.where(target, 0, counts) - (_HALVES_SOLD[choices] * stock >> 1)
    sold, wanted = np.clip(-fixed, 0, stock), np.maximum(fixed, 0)
    coins = at.own(at.coins)[:, None] + _total(sold * prices)
    # Side purchases are paid for in the drinks' order, as far as the coins go.
    left = coins - (wanted * prices).cumsum(axis=-1) + wanted * prices
    bought = np.clip(left // prices, 0, wanted)
    coins = coins - _total(bought * prices)
    sharers = _total(choices == _SHARE)
    parts = np.where(choices == _ALL, 4 + 4 * sharers, 4)
    main = target * coins * _QUARTERS[choices] // (parts * prices)
    main = np.where(counts > 0, np.minimum(main, counts), main)
    coins = coins - _total(main * prices)
    shared = (choices == _SHARE) * coins // (np.maximum(sharers, 1) * prices)
    orders: Ints = bought + main + shared - sold
    return orders


def _total(by_drink: NDArray[Any]) -> Any:
    # A product sums so short an axis several times faster than `sum` does.
    return by_drink @ np.ones((DRINK_COUNT, 1), np.int64)
