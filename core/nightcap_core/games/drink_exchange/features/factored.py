"""The factored actions: a side order and a size for each drink, and a target drink or none.

The target gets its size, and every other drink its side order. Any parts give a legal order. This
also runs compiled.
"""

from typing import NamedTuple

from ..rules.arithmetic import Out, Row, affordable
from ..rules.constants import DRINK_COUNT, DRINKS, MAX_SEATS
from ..traders.position import Position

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
SIDES, SIZES = len(_SIDES), len(_SIZES)
"""How many there are. Among the `CHOICES`, the sizes follow the side orders."""
NO_TARGET = DRINK_COUNT

PARTS: dict[str, tuple[str, ...]] = {
    **{f"{drink}.side": tuple(_SIDES) for drink in DRINKS},
    **{f"{drink}.size": tuple(_SIZES) for drink in DRINKS},
    "target": (*DRINKS, "none"),
}
"""An action is one of its options for each."""
TARGET = len(PARTS) - 1

_ALL_CHOICES = (*_SIDES.values(), *_SIZES.values())
_, _, _HALVES_SOLD, _QUARTERS = zip(*_ALL_CHOICES, strict=True)
_SHARE, _ALL = CHOICES.index("share"), CHOICES.index("all")
# These three are by seats and choice.
_COUNTS = tuple(
    tuple(one.per_seat * seats + one.beyond for one in _ALL_CHOICES)
    for seats in range(MAX_SEATS + 1)
)
LEAST_STOCK = tuple(
    tuple(
        max((0, 2, 1)[one.halves_sold], (count < 0) - count)
        for one, count in zip(_ALL_CHOICES, counts, strict=True)
    )
    for counts in _COUNTS
)
"""With less, a choice does nothing that a simpler one does not: a counted sale must leave some."""
LEAST_REACH = tuple(
    tuple(
        max((0, 4, 4, 4, 1)[one.quarters] * (name != "all"), count + (one.quarters * count > 0))
        for name, one, count in zip(CHOICES, _ALL_CHOICES, counts, strict=True)
    )
    for counts in _COUNTS
)
"""The same, of the units that the seat could buy if it sold all else: a cap must be below them."""


def factored_order(at: Position, parts: Row, order: Out) -> None:
    stock, coins, prices, counts = (
        at.stock[at.seat],
        at.coins[at.seat],
        at.prices,
        _COUNTS[at.seats],
    )
    target, sharers = parts[TARGET], 0
    for drink in range(DRINK_COUNT):
        side = 0 if drink == target else parts[drink]
        order[drink] = max(counts[side] - (_HALVES_SOLD[side] * stock[drink] >> 1), -stock[drink])
        coins -= min(order[drink], 0) * prices[drink]
        sharers += side == _SHARE
    # Side purchases are paid for in the drinks' order, and none after one that is cut short.
    left = coins
    for drink in range(DRINK_COUNT):
        wanted, price = order[drink], prices[drink]
        if wanted > 0:
            order[drink] = units = min(affordable(max(left, 0), price), wanted)
            left -= wanted * price
            coins -= units * price
    if target != NO_TARGET:
        size = SIDES + parts[DRINK_COUNT + target]
        quarters = 4 + 4 * sharers if size == _ALL else 4
        units = affordable(coins * _QUARTERS[size], quarters * prices[target])
        order[target] = min(units, counts[size]) if counts[size] > 0 else units
        coins -= order[target] * prices[target]
    for drink in range(DRINK_COUNT):
        if drink != target and parts[drink] == _SHARE:
            order[drink] = affordable(coins, sharers * prices[drink])
