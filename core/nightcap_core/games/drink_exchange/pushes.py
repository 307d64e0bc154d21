"""The longer menus: after the portfolios, orders that give one drink an exact number of units.

Every one is legal in every position. This also runs compiled.
"""

from itertools import permutations
from typing import NamedTuple

from .features.portfolios import PORTFOLIOS, portfolio_order
from .rules.arithmetic import Out, cut_down
from .rules.constants import DRINK_COUNT, DRINKS
from .traders.position import Position


class _Entry(NamedTuple):
    """A portfolio, but for one drink. A price moves by 1, 2 and 3 at 1, 3 and 5 units a seat."""

    start: str
    per_seat: int
    beyond: int = 0
    quarters: int = 0
    """Of the portfolio's own order of that drink."""


def _listed(entries: dict[str, _Entry]) -> dict[str, tuple[int, ...]]:
    """`{d}` stands for the drink of the exact order, and `{main}` for each other drink."""
    return {
        name.format(d=drink, main=main): (
            DRINKS.index(drink),
            PORTFOLIOS.index(entry.start.format(d=drink, main=main)),
            *entry[1:],
        )
        for name, entry in entries.items()
        for main, drink in (permutations(DRINKS, 2) if "{main}" in name else enumerate(DRINKS))
    }


_PUSHES = _listed(
    {
        "raise_{d}_1": _Entry("hold", 1),
        "raise_{d}_2": _Entry("hold", 3),
        "raise_{d}_3": _Entry("hold", 5),
        "lower_{d}_0": _Entry("hold", -1, 1),
        "lower_{d}_1": _Entry("hold", -1),
        "lower_{d}_2": _Entry("hold", -3),
        "lower_{d}_3": _Entry("hold", -5),
        "cash_and_{d}_0": _Entry("cash", 1, -1),
        "cash_and_{d}_1": _Entry("cash", 3, -1),
        "cash_and_{d}_2": _Entry("cash", 5, -1),
        "all_{main}_raise_{d}": _Entry("all_{main}", 1),
    }
)
_SWITCHES = _listed(
    {
        "only_{d}_0": _Entry("cash", 0),
        "only_{d}_1": _Entry("cash", 1),
        "only_{d}_2": _Entry("cash", 3),
        "only_{d}_3": _Entry("cash", 5),
        "most_{d}": _Entry("all_{d}", 0, quarters=3),
        "all_{main}_keep_{d}": _Entry("all_{main}", 0),
        "all_{main}_trim_{d}": _Entry("all_{main}", -1, 1),
        "all_{main}_lift_{d}": _Entry("all_{main}", 5),
    }
)
_DRINK, _START, _PER_SEAT, _BEYOND, _QUARTERS = zip(
    *_PUSHES.values(), *_SWITCHES.values(), strict=True
)
_FIRST_PUSH = len(PORTFOLIOS)
_FIRST_ALL = PORTFOLIOS.index(f"all_{DRINKS[0]}")

PUSHES = (*PORTFOLIOS, *_PUSHES)
MENUS = {"portfolios": PORTFOLIOS, "pushes": PUSHES, "switches": (*PUSHES, *_SWITCHES)}
"""Each menu begins with the one before it, so an action means the same in all."""
ACTION_COUNT = max(map(len, MENUS.values()))


def menu_order(at: Position, action: int, order: Out) -> None:
    push = action - _FIRST_PUSH
    start = action if push < 0 else _START[push]
    portfolio_order(at, start, order)
    if push < 0:
        return
    drink, main, stock = _DRINK[push], start - _FIRST_ALL, at.stock[at.seat]
    units = _PER_SEAT[push] * at.seats + _BEYOND[push] + _QUARTERS[push] * order[drink] // 4
    order[drink] = max(units, -stock[drink])
    if main >= 0 and main != drink:
        # The main drink gives way, so that the exact order is paid for.
        short = -at.coins[at.seat]
        for other in range(DRINK_COUNT):
            short += order[other] * at.prices[other]
        order[main] += -max(short, 0) // at.prices[main]
    cut_down(at.coins[at.seat], stock, at.prices, order)
