"""What one unit of a drink is expected to be worth after a round, counted over all rolls."""

from collections import Counter
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules import arithmetic as rule
from ..rules.constants import DRINK_COUNT, EVENT_COUNT, MAX_SEATS, ROLLS
from ..rules.rulebook import V1, Rulebook

Floats = NDArray[np.float64]

DICE = Counter(rule.dice(word) for word in range(216))
"""How many of the three dice's 216 faces make each roll."""

ROLL_COUNT = len(DICE)
PAIRS: int = ROLL_COUNT**ROLLS
"""The ways in which a round's rolls can fall. All are equally likely."""


def as_tuples(table: Any) -> Any:
    """Python reads nested tuples much faster than an array."""
    return tuple(map(as_tuples, table)) if table.ndim > 1 else tuple(table.tolist())


def _step(rules: Rulebook, outcomes: list[list[tuple[int, int, float]]]) -> tuple[Floats, Floats]:
    """From each price's (new price, pour-out, chance): where a unit ends up, and what it earns."""
    moves, earnings = np.zeros((rules.sold_out_at, rules.sold_out_at)), np.zeros(rules.sold_out_at)
    for price, possible in enumerate(outcomes):
        for moved, pour, chance in possible:
            new_price, sale, gone = rule.after_limits(rules, moved)
            earnings[price] += chance * (pour + sale)
            moves[price, new_price] += 0 if gone else chance
    return moves, earnings


def whole_rounds(rules: Rulebook) -> tuple[Floats, Floats]:
    """`_step` for a whole round, by event and drink, from the price after demand."""
    moves = np.zeros((EVENT_COUNT, DRINK_COUNT, rules.sold_out_at, rules.sold_out_at))
    earnings = np.zeros((EVENT_COUNT, DRINK_COUNT, rules.sold_out_at))
    prices = range(rules.sold_out_at)
    for drink in range(DRINK_COUNT):
        roll_moves, roll_earns = _step(
            rules,
            [
                [(*rule.after_roll(rules, p, drink, *roll), n / 216) for roll, n in DICE.items()]
                for p in prices
            ],
        )
        for event in range(EVENT_COUNT):
            move, earn = _step(
                rules, [[(rule.after_event(rules, p, event, drink), 0, 1.0)] for p in prices]
            )
            for _ in range(ROLLS):
                move, earn = move @ roll_moves, earn + move @ roll_earns
            moves[event, drink], earnings[event, drink] = move, earn
    return moves, earnings


@cache
def value_over_pairs(rules: Rulebook) -> list[list[list[int]]]:
    """By [event, drink, price after demand]: the exact sum over all `PAIRS`."""
    moves, earnings = whole_rounds(rules)
    exact = np.rint(PAIRS * (earnings + moves @ np.arange(rules.sold_out_at)))
    sums: list[list[list[int]]] = exact.astype(int).tolist()
    return sums


class Unit(NamedTuple):
    """What becomes of one unit of a drink."""

    price: NDArray[np.int64]
    paid: NDArray[np.int64]
    kept: NDArray[np.int64]
    """0 once it is sold out or spilled."""


def _moved(moves: list[Any]) -> Unit:
    """From nested lists of (price before the limits are checked, pour-out)."""
    moved, pour = np.moveaxis(np.array(moves), -1, 0)
    price, sale, gone = np.vectorize(partial(rule.after_limits, V1))(moved)
    return Unit(price, pour + sale, 1 - gone)


_DRINKS, _PRICES = np.arange(DRINK_COUNT), range(V1.sold_out_at)
# By [event, drink, price], and by [drink, price, roll].
AFTER_EVENT = _moved(
    [
        [
            [(rule.after_event(V1, price, event, drink), 0) for price in _PRICES]
            for drink in range(DRINK_COUNT)
        ]
        for event in range(EVENT_COUNT)
    ]
)
AFTER_ROLL = _moved(
    [
        [[rule.after_roll(V1, price, drink, *roll) for roll in DICE] for price in _PRICES]
        for drink in range(DRINK_COUNT)
    ]
)


def _after_dice(pairs: NDArray[np.int64]) -> NDArray[np.int64]:
    """By [drink, price after the event, pair]."""
    first, second = np.divmod(pairs, ROLL_COUNT)
    once = Unit(*(part[..., first] for part in AFTER_ROLL))
    twice = Unit(*(part[_DRINKS[:, None, None], once.price, second] for part in AFTER_ROLL))
    return once.paid + once.kept * (twice.paid + twice.kept * twice.price)


def unit_worths(pairs: NDArray[np.int64]) -> NDArray[np.int64]:
    """In version 1, by [event, drink, price after demand, pair], for those of the `PAIRS`."""
    rolled: NDArray[np.int64] = _after_dice(pairs)[_DRINKS[:, None], AFTER_EVENT.price]
    return AFTER_EVENT.paid[..., None] + AFTER_EVENT.kept[..., None] * rolled


def _tables() -> tuple[Floats, Floats]:
    (moves, earnings), prices = whole_rounds(V1), np.arange(V1.sold_out_at)
    value = earnings + moves @ prices
    # A round ahead, the crowd runs toward good news and away from bad, and holders ride along.
    rushed = np.where(value > prices + 1.5, V1.max_demand_move, np.where(value < prices - 1, -2, 0))
    next_price = np.clip(prices + rushed, 1, V1.sold_out_at - 1)
    next_value = np.maximum(np.take_along_axis(value, next_price, axis=2), next_price)
    # Coins would not lie idle next round either.
    held_on = next_value / 1.12
    tipped = earnings[:, None] + np.einsum("edpq,tdq->etdp", moves, held_on)
    with_tip = np.concatenate([tipped, value[:, None]], axis=1)  # the last tip is NO_TIP
    # Rounded, so that the last bits of another machine's matrix product decide no order.
    return np.round(value, 4), np.round(with_tip, 4)


VALUE, VALUE_WITH_TIP = _tables()
"""In version 1, by [event, drink, price after demand], and by [event, tip, drink, that price]."""
VARIANCE = (
    np.round(_after_dice(np.arange(PAIRS)).var(axis=-1), 4)[_DRINKS[:, None], AFTER_EVENT.price]
    * AFTER_EVENT.kept
)
"""Of what `VALUE` is the mean of."""

# Traders try many orders a round, so the answers are worked out once.
FULL_EXCESS = (2 * V1.max_demand_move - 1) * MAX_SEATS
_EXCESSES = range(-FULL_EXCESS, FULL_EXCESS + 1)
AFTER_DEMAND = tuple(
    tuple(
        tuple([rule.after_demand(V1, price, excess, seats) for excess in _EXCESSES])
        for price in range(V1.sold_out_at)
    )
    for seats in range(MAX_SEATS + 1)
)


def price_after_demand(price: int, excess: int, seats: int) -> int:
    place = excess + FULL_EXCESS if excess < FULL_EXCESS else 2 * FULL_EXCESS
    return AFTER_DEMAND[seats][price][place if place > 0 else 0]
