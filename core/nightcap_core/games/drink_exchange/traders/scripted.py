"""How the scripted Homies trade. Like the rules' arithmetic, this also runs compiled.

Each trader writes a legal order into `order`, from a position and sixteen random bytes.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ..rules.arithmetic import Out, Row, affordable, after_event, per_drink
from ..rules.constants import DRINK_COUNT, DRINKS, MAX_SEATS
from ..rules.rulebook import V1
from .position import Position
from .values import VALUE, VALUE_WITH_TIP, as_tuples, price_after_demand

_VALUE = as_tuples(VALUE_WITH_TIP)
_GAIN = as_tuples(VALUE / np.maximum(np.arange(V1.sold_out_at), 1))
"""What a coin becomes, by event, drink and the price that it is spent at."""
_HUNCH, _SMALL_HUNCH = (
    tuple(1.0 + spread * (whim / 127.5 - 1.0) for whim in range(256)) for spread in (0.05, 0.03)
)
"""By whim, a factor near 1, which keeps equal Homies from mirroring each other."""

_Values: TypeAlias = Sequence[float]
"""What a unit of one drink will be worth, by its price after demand."""
_Plan: TypeAlias = tuple[float, float]
"""The worth to expect from moving into one drink, and what each coin spent on it becomes."""


class _Leaning(NamedTuple):
    """One seat's way of playing `normal`. Shares are percentages of the coins still unspent."""

    sells_below: float
    """At a table of four. Selling sooner is stronger, so this evens out the leanings' strength."""
    sooner_per_seat: float = 0.0
    """A careful seat seldom comes first at a large table, and this makes up for it."""
    buys_above: float = 1.02
    kept_share: int = 0
    favourite: int = -1
    second_within: float = 0.1
    second_share: int = 33


_LEANINGS = (
    _Leaning(0.993, favourite=DRINKS.index("beer")),
    _Leaning(1.008, sooner_per_seat=0.003, kept_share=45),
    _Leaning(0.998, sooner_per_seat=0.0025, second_within=np.inf, second_share=45),
    _Leaning(1.007, favourite=DRINKS.index("wine")),
    _Leaning(0.999, favourite=DRINKS.index("shots")),
    _Leaning(0.992, favourite=DRINKS.index("cocktails")),
    _Leaning(1.005, favourite=DRINKS.index("soda")),
    _Leaning(0.955, buys_above=1.25, second_within=0.0),
)
"""By seat. A rush lifts a price before the bank fills an order, so small differences fill alike."""
# Compiled code reads a table of one type of number, so each trait has its own.
_, _, _BUYS_ABOVE, _KEPT, _FAVOURITE, _SECOND_WITHIN, _SECOND_SHARE = zip(*_LEANINGS, strict=True)
_SELLS_BELOW = tuple(
    tuple(one.sells_below + one.sooner_per_seat * (seats - 4) for one in _LEANINGS)
    for seats in range(MAX_SEATS + 1)
)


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
    """Values each drink at the price shown, sells the losers and buys the best, in its own way."""
    seat, prices, gains = at.seat, at.prices, _GAIN[at.event]
    stock, coins, sells_below = at.stock[seat], at.coins[seat], _SELLS_BELOW[at.seats][seat]
    best, second, best_gain, second_gain = -1, -1, _BUYS_ABOVE[seat], _BUYS_ABOVE[seat]
    for drink in range(DRINK_COUNT):
        price = prices[drink]
        gain = gains[drink][price] * _HUNCH[whims[drink]]
        order[drink] = -stock[drink] if gain < sells_below else 0
        coins -= order[drink] * price
        if gain > best_gain:
            best, second, best_gain, second_gain = drink, best, gain, best_gain
        elif gain > second_gain:
            second, second_gain = drink, gain
    coins -= coins * _KEPT[seat] // 100
    liked = _FAVOURITE[seat]
    if liked >= 0 and gains[liked][prices[liked]] * _HUNCH[whims[liked]] >= sells_below:
        order[liked] = affordable(coins // 2, prices[liked])
        coins -= order[liked] * prices[liked]
    if second >= 0 and second_gain > best_gain - _SECOND_WITHIN[seat]:
        units = affordable(coins * _SECOND_SHARE[seat] // 100, prices[second])
        order[second] += units
        coins -= units * prices[second]
    if best >= 0:
        order[best] += affordable(coins, prices[best])


def hard(at: Position, whims: Row, order: Out) -> None:
    """Tries each drink as the place for its coins, at the prices that the crowd will make."""
    seat, seats, prices, values = at.seat, at.seats, at.prices, _VALUE[at.event][at.tip]
    stock, coins, worth, crowd = at.stock[seat], at.coins[seat], at.worth[seat], _crowd(at)
    # Compiled code has no lists, and is fastest with each drink written out.
    plans = (
        _plan(values[0], prices[0], stock[0], crowd[0], coins, worth, seats),
        _plan(values[1], prices[1], stock[1], crowd[1], coins, worth, seats),
        _plan(values[2], prices[2], stock[2], crowd[2], coins, worth, seats),
        _plan(values[3], prices[3], stock[3], crowd[3], coins, worth, seats),
        _plan(values[4], prices[4], stock[4], crowd[4], coins, worth, seats),
    )
    target, target_gain, best = -1, 1.0, float(coins)
    for drink in range(DRINK_COUNT):
        if stock[drink]:
            sold, kept = _exit(values[drink], prices[drink], stock[drink], crowd[drink], seats)
            best += sold if sold > kept else kept
            plans = (
                _with_exit(plans[0], drink != 0, sold, kept),
                _with_exit(plans[1], drink != 1, sold, kept),
                _with_exit(plans[2], drink != 2, sold, kept),
                _with_exit(plans[3], drink != 3, sold, kept),
                _with_exit(plans[4], drink != 4, sold, kept),
            )
    for drink in range(DRINK_COUNT):
        total = plans[drink][0] * _SMALL_HUNCH[whims[drink]]
        if total > best:
            target, target_gain, best = drink, plans[drink][1], total
    for drink in range(DRINK_COUNT):
        order[drink] = 0
        if stock[drink]:
            sold, kept = _exit(values[drink], prices[drink], stock[drink], crowd[drink], seats)
            order[drink] = -stock[drink] * ((drink != target) & (sold * target_gain > kept))
            coins -= order[drink] * prices[drink]
    if target >= 0:
        order[target] = affordable(coins, prices[target])


def headline(at: Position, otherwise: int) -> int:
    """The drink that the board's event lifts most."""
    best, best_rise = otherwise, 0
    for drink in range(DRINK_COUNT):
        rise = after_event(V1, at.prices[drink], at.event, drink) - at.prices[drink]
        if rise > best_rise:
            best, best_rise = drink, rise
    return best


def _crowd(at: Position) -> tuple[int, int, int, int, int]:
    """The other seats' likely excess in each drink. They rush into the one that looks best."""
    prices, by_drink, own = at.prices, _GAIN[at.event], at.stock[at.seat]
    gains = (
        by_drink[0][prices[0]],
        by_drink[1][prices[1]],
        by_drink[2][prices[2]],
        by_drink[3][prices[3]],
        by_drink[4][prices[4]],
    )
    held, rush, best_gain, rushed = per_drink(at.stock, at.seats), -1, 1.05, 0
    for drink in range(DRINK_COUNT):
        if gains[drink] > best_gain:
            rush, best_gain, rushed = drink, gains[drink], held[drink]
    bought = _rush(at, rush, rushed - own[rush]) if rush >= 0 else 0
    return (
        bought if rush == 0 else _sale(held[0] - own[0], gains[0]),
        bought if rush == 1 else _sale(held[1] - own[1], gains[1]),
        bought if rush == 2 else _sale(held[2] - own[2], gains[2]),
        bought if rush == 3 else _sale(held[3] - own[3], gains[3]),
        bought if rush == 4 else _sale(held[4] - own[4], gains[4]),
    )


def _rush(at: Position, drink: int, held: int) -> int:
    price, coins, worth = at.prices[drink], at.coins, at.worth
    spare = -held * price - coins[at.seat] - worth[at.seat]
    for seat in range(at.seats):
        spare += coins[seat] + worth[seat]
    return affordable(spare, 3 * price)


def _sale(held: int, gain: float) -> int:
    """They sell all that they hold of a drink that should fall, and a third of any other."""
    return -(held * (3 if gain < 1.0 else 1) // 3)


def _exit(values: _Values, price: int, units: int, crowd: int, seats: int) -> tuple[float, float]:
    """What this seat's stock of a drink brings if it is sold, and if it is kept."""
    sold = price_after_demand(price, crowd - units, seats)
    return 1.0 * (units * sold), units * values[price_after_demand(price, crowd, seats)]


def _plan(
    values: _Values, price: int, units: int, crowd: int, coins: int, worth: int, seats: int
) -> _Plan:
    """So far with the coins and the stock of this drink alone."""
    price = price_after_demand(price, crowd + affordable(worth, price) - units, seats)
    gain = values[price] / price
    return coins * gain + units * values[price], gain


def _with_exit(plan: _Plan, other: bool, sold: float, kept: float) -> _Plan:
    """Adds the better of keeping another drink, and selling it to buy more."""
    total, gain = plan
    return (total + (sold * gain if sold * gain > kept else kept) if other else total), gain
