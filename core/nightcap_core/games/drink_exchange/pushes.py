"""The portfolios, and after them small exact orders that push a price or stop just short of it.

Every one is legal in every position. This also runs compiled.
"""

from itertools import permutations

from nightcap_core.games.drink_exchange.arithmetic import Out, cut_down
from nightcap_core.games.drink_exchange.portfolios import PORTFOLIOS, portfolio_order
from nightcap_core.games.drink_exchange.position import Position
from nightcap_core.games.drink_exchange.tables import DRINK_COUNT, DRINKS

# A price moves by 1, 2 and 3 at an excess of 1, 3 and 5 units a seat.
# Each entry: the portfolio to start from, units a seat, and units beyond those.
_SIZES = {
    "raise_{}_1": ("hold", 1, 0),
    "raise_{}_2": ("hold", 3, 0),
    "raise_{}_3": ("hold", 5, 0),
    "lower_{}_0": ("hold", -1, 1),
    "lower_{}_1": ("hold", -1, 0),
    "lower_{}_2": ("hold", -3, 0),
    "lower_{}_3": ("hold", -5, 0),
    "cash_and_{}_0": ("cash", 1, -1),
    "cash_and_{}_1": ("cash", 3, -1),
    "cash_and_{}_2": ("cash", 5, -1),
}
_ENTRIES = {
    **{name.format(drink): (drink, *size) for name, size in _SIZES.items() for drink in DRINKS},
    **{f"all_{a}_raise_{b}": (b, f"all_{a}", 1, 0) for a, b in permutations(DRINKS, 2)},
}
_DRINK = tuple(DRINKS.index(entry[0]) for entry in _ENTRIES.values())
_START = tuple(PORTFOLIOS.index(entry[1]) for entry in _ENTRIES.values())
_PER_SEAT = tuple(entry[2] for entry in _ENTRIES.values())
_BEYOND = tuple(entry[3] for entry in _ENTRIES.values())
_FIRST_PUSH = len(PORTFOLIOS)
_FIRST_ALL = PORTFOLIOS.index(f"all_{DRINKS[0]}")

PUSHES = (*PORTFOLIOS, *_ENTRIES)
MENUS = {"portfolios": PORTFOLIOS, "pushes": PUSHES}
"""Each menu begins with the one before it, so an action means the same in both."""


def menu_order(at: Position, action: int, order: Out) -> None:
    push = action - _FIRST_PUSH
    start = action if push < 0 else _START[push]
    portfolio_order(at, start, order)
    if push < 0:
        return
    order[_DRINK[push]] = _PER_SEAT[push] * at.seats + _BEYOND[push]
    if start >= _FIRST_ALL:
        # The main drink gives way, so that the push is paid for.
        main, short = start - _FIRST_ALL, -at.coins[at.seat]
        for drink in range(DRINK_COUNT):
            short += order[drink] * at.prices[drink]
        order[main] += -max(short, 0) // at.prices[main]
    cut_down(at.coins[at.seat], at.stock[at.seat], at.prices, order)
