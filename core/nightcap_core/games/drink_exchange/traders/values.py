"""What one unit of a drink is expected to be worth after a round, counted over all rolls."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ..rules import arithmetic as rule
from ..rules.constants import DRINK_COUNT, EVENT_COUNT, MAX_DEMAND_MOVE, ROLLS, SOLD_OUT_AT

Floats = NDArray[np.float64]

_PRICES = np.arange(SOLD_OUT_AT)
_ROLLS = Counter(rule.dice(word) for word in range(216))

PAIRS: int = len(_ROLLS) ** ROLLS
"""The ways in which a round's rolls can fall. All are equally likely."""


def _step(outcomes: list[list[tuple[int, int, float]]]) -> tuple[Floats, Floats]:
    """From each price's (new price, pour-out, chance): where a unit ends up, and what it earns."""
    moves, earnings = np.zeros((SOLD_OUT_AT, SOLD_OUT_AT)), np.zeros(SOLD_OUT_AT)
    for price, possible in enumerate(outcomes):
        for moved, pour, chance in possible:
            new_price, sale, gone = rule.after_limits(moved)
            earnings[price] += chance * (pour + sale)
            moves[price, new_price] += 0 if gone else chance
    return moves, earnings


def _rounds() -> tuple[Floats, Floats]:
    """`_step` for a whole round, by event and drink, from the price after demand."""
    moves = np.zeros((EVENT_COUNT, DRINK_COUNT, SOLD_OUT_AT, SOLD_OUT_AT))
    earnings = np.zeros((EVENT_COUNT, DRINK_COUNT, SOLD_OUT_AT))
    prices = range(SOLD_OUT_AT)
    for drink in range(DRINK_COUNT):
        roll_moves, roll_earns = _step(
            [
                [(*rule.after_roll(p, drink, *roll), n / 216) for roll, n in _ROLLS.items()]
                for p in prices
            ]
        )
        for event in range(EVENT_COUNT):
            move, earn = _step([[(rule.after_event(p, event, drink), 0, 1.0)] for p in prices])
            for _ in range(ROLLS):
                move, earn = move @ roll_moves, earn + move @ roll_earns
            moves[event, drink], earnings[event, drink] = move, earn
    return moves, earnings


def _tables() -> tuple[Floats, Floats, list[list[list[int]]]]:
    moves, earnings = _rounds()
    value = earnings + moves @ _PRICES
    # A round ahead, the crowd runs toward good news and away from bad, and holders ride along.
    rushed = np.where(value > _PRICES + 1.5, MAX_DEMAND_MOVE, np.where(value < _PRICES - 1, -2, 0))
    next_price = np.clip(_PRICES + rushed, 1, SOLD_OUT_AT - 1)
    next_value = np.maximum(np.take_along_axis(value, next_price, axis=2), next_price)
    # Coins would not lie idle next round either.
    held_on = next_value / 1.12
    tipped = earnings[:, None] + np.einsum("edpq,tdq->etdp", moves, held_on)
    with_tip = np.concatenate([tipped, value[:, None]], axis=1)  # the last tip is NO_TIP
    # Rounded, so that the last bits of another machine's matrix product decide no order.
    return np.round(value, 4), np.round(with_tip, 4), np.rint(PAIRS * value).astype(int).tolist()


VALUE, VALUE_WITH_TIP, VALUE_OVER_PAIRS = _tables()
"""By [event, drink, price after demand]; the second by [event, tip, drink, price after demand].

The third is the first's exact sum over all `PAIRS`.
"""
