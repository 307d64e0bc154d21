"""How the scripted Homies trade. Like the rules' arithmetic, this also runs compiled.

Each trader writes a legal order into `order`, from a position and sixteen random bytes.
"""

from typing import TypeAlias

import numpy as np

from ..rules.arithmetic import Out, Row, affordable, after_event, per_drink
from ..rules.constants import DRINK_COUNT
from ..rules.rulebook import V1
from .position import Position
from .values import VALUE, VALUE_WITH_TIP, price_after_demand

_GAIN = VALUE / np.maximum(np.arange(V1.sold_out_at), 1)
"""What a coin becomes, by event, drink and the price that it is spent at."""
_LEANING = tuple(whim / 127.5 - 1.0 for whim in range(256))

_Plan: TypeAlias = tuple[float, float]
"""The worth to expect from moving into one drink, and what each coin spent on it becomes."""


def easy(at: Position, whims: Row, order: Out) -> None:
    """Dumps stock on a whim, and throws coins at whatever catches the eye."""
    stock, coins = at.stock[at.seat], at.coins[at.seat]
    fancy = whims[5] % DRINK_COUNT
    if whims[6] < 80:
        fancy = headline(at, fancy)
    for drink in range(DRINK_COUNT):
        order[drink] = -stock[drink] if drink != fancy and whims[drink] < 100 else 0
        coins -= order[drink] * at.prices[drink]
    order[fancy] = coins * (64 + whims[7]) // 319 // at.prices[fancy]


def normal(at: Position, whims: Row, order: Out) -> None:
    """Values each drink at the price shown, sells the losers and buys the two best."""
    stock, coins = at.stock[at.seat], at.coins[at.seat]
    best, second, best_gain, second_gain = -1, -1, 1.02, 1.02
    for drink in range(DRINK_COUNT):
        price = at.prices[drink]
        gain = _GAIN[at.event, drink, price] * _hunch(whims[drink], 0.05)
        order[drink] = -stock[drink] if gain < 1.0 else 0
        coins -= order[drink] * price
        if gain > best_gain:
            best, second, best_gain, second_gain = drink, best, gain, best_gain
        elif gain > second_gain:
            second, second_gain = drink, gain
    if second >= 0 and second_gain > best_gain - 0.1:
        order[second] = coins // 3 // at.prices[second]
        coins -= order[second] * at.prices[second]
    if best >= 0:
        order[best] = coins // at.prices[best]


def hard(at: Position, whims: Row, order: Out) -> None:
    """Tries each drink as the place for its coins, at the prices that the crowd will make."""
    stock, coins, crowd = at.stock[at.seat], at.coins[at.seat], _crowd(at)
    # Compiled code has no lists, and is fastest with each drink written out.
    plans = (
        _plan(at, 0, crowd[0]),
        _plan(at, 1, crowd[1]),
        _plan(at, 2, crowd[2]),
        _plan(at, 3, crowd[3]),
        _plan(at, 4, crowd[4]),
    )
    target, target_gain, best = -1, 1.0, float(coins)
    for drink in range(DRINK_COUNT):
        if stock[drink]:
            sold, kept = _exit(at, drink, crowd[drink])
            best += max(sold, kept)
            plans = (
                _with_exit(plans[0], drink != 0, sold, kept),
                _with_exit(plans[1], drink != 1, sold, kept),
                _with_exit(plans[2], drink != 2, sold, kept),
                _with_exit(plans[3], drink != 3, sold, kept),
                _with_exit(plans[4], drink != 4, sold, kept),
            )
    for drink in range(DRINK_COUNT):
        total = plans[drink][0] * _hunch(whims[drink], 0.03)
        if total > best:
            target, target_gain, best = drink, plans[drink][1], total
    for drink in range(DRINK_COUNT):
        order[drink] = 0
        if stock[drink]:
            sold, kept = _exit(at, drink, crowd[drink])
            order[drink] = -stock[drink] * ((drink != target) & (sold * target_gain > kept))
            coins -= order[drink] * at.prices[drink]
    if target >= 0:
        order[target] = affordable(coins, at.prices[target])


def headline(at: Position, otherwise: int) -> int:
    """The drink that the board's event lifts most."""
    best, best_rise = otherwise, 0
    for drink in range(DRINK_COUNT):
        rise = after_event(V1, at.prices[drink], at.event, drink) - at.prices[drink]
        if rise > best_rise:
            best, best_rise = drink, rise
    return best


def _hunch(whim: int, spread: float) -> float:
    """A factor near 1, which keeps equal Homies from mirroring each other."""
    return 1.0 + spread * _LEANING[whim]


def _favourite(at: Position) -> int:
    """The drink that looks best at the prices shown, or -1."""
    best, best_gain = -1, 1.05
    for drink in range(DRINK_COUNT):
        gain = _GAIN[at.event, drink, at.prices[drink]]
        if gain > best_gain:
            best, best_gain = drink, gain
    return best


def _crowd(at: Position) -> tuple[int, int, int, int, int]:
    """The other seats' likely excess in each drink. They rush into the one that looks best."""
    rush, held = _favourite(at), per_drink(at.stock, at.seats)
    bought = _rush(at, rush) if rush >= 0 else 0
    return (
        _excess(at, 0, held[0], rush, bought),
        _excess(at, 1, held[1], rush, bought),
        _excess(at, 2, held[2], rush, bought),
        _excess(at, 3, held[3], rush, bought),
        _excess(at, 4, held[4], rush, bought),
    )


def _rush(at: Position, drink: int) -> int:
    price = at.prices[drink]
    spare = at.stock[at.seat][drink] * price - at.coins[at.seat] - at.worth[at.seat]
    for seat in range(at.seats):
        spare += at.coins[seat] + at.worth[seat] - at.stock[seat][drink] * price
    return affordable(spare, 3 * price)


def _excess(at: Position, drink: int, held: int, rush: int, bought: int) -> int:
    """They sell all that they hold of a drink that should fall, and a third of any other."""
    thirds = 1 + 2 * bool(_GAIN[at.event, drink, at.prices[drink]] < 1.0)
    sold = max((held - at.stock[at.seat][drink]) * thirds, 0) // 3
    return bought if drink == rush else -sold


def _exit(at: Position, drink: int, crowd: int) -> tuple[float, float]:
    """What this seat's stock of a drink brings if it is sold, and if it is kept."""
    units = at.stock[at.seat][drink]
    sold = price_after_demand(at.prices[drink], crowd - units, at.seats)
    kept = price_after_demand(at.prices[drink], crowd, at.seats)
    return float(units * sold), units * float(VALUE_WITH_TIP[at.event, at.tip, drink, kept])


def _plan(at: Position, drink: int, crowd: int) -> _Plan:
    """So far with the coins and the stock of this drink alone."""
    units = at.stock[at.seat][drink]
    bought = affordable(at.worth[at.seat], at.prices[drink]) - units
    price = price_after_demand(at.prices[drink], crowd + bought, at.seats)
    value = float(VALUE_WITH_TIP[at.event, at.tip, drink, price])
    gain = value / price
    return at.coins[at.seat] * gain + units * value, gain


def _with_exit(plan: _Plan, other: bool, sold: float, kept: float) -> _Plan:
    """Adds the better of keeping another drink, and selling it to buy more."""
    total, gain = plan
    return (total + max(sold * gain, kept) if other else total), gain
