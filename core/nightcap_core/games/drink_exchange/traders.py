"""How the scripted Homies trade. Like the rules' arithmetic, this also runs compiled.

Each trader writes a legal order into `order`, from a position and sixteen random bytes.
"""

from nightcap_core.games.drink_exchange.arithmetic import Out, Row, after_demand, after_event
from nightcap_core.games.drink_exchange.position import Position
from nightcap_core.games.drink_exchange.tables import DRINK_COUNT
from nightcap_core.games.drink_exchange.values import VALUE, VALUE_WITH_TIP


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
        gain = VALUE[at.event, drink, price] / price * _hunch(whims[drink], 0.05)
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
    stock, coins = at.stock[at.seat], at.coins[at.seat]
    rush = _favourite(at)
    crowd = (
        _crowd(at, 0, rush),
        _crowd(at, 1, rush),
        _crowd(at, 2, rush),
        _crowd(at, 3, rush),
        _crowd(at, 4, rush),
    )
    exits = (
        _exit(at, 0, crowd[0]),
        _exit(at, 1, crowd[1]),
        _exit(at, 2, crowd[2]),
        _exit(at, 3, crowd[3]),
        _exit(at, 4, crowd[4]),
    )
    target, target_gain = -1, 1.0
    best = float(coins)
    for drink in range(DRINK_COUNT):
        best += max(exits[drink][0], exits[drink][1])
    for drink in range(DRINK_COUNT):
        spare = at.worth[at.seat] - stock[drink] * at.prices[drink]
        price = after_demand(at.prices[drink], crowd[drink] + spare // at.prices[drink], at.seats)
        value = VALUE_WITH_TIP[at.event, at.tip, drink, price]
        gain = value / price
        total = coins * gain + stock[drink] * value
        for other in range(DRINK_COUNT):
            if other != drink:
                total += max(exits[other][0] * gain, exits[other][1])
        total *= _hunch(whims[drink], 0.03)
        if total > best:
            target, target_gain, best = drink, gain, total
    for drink in range(DRINK_COUNT):
        sell = drink != target and exits[drink][0] * target_gain > exits[drink][1]
        order[drink] = -stock[drink] if sell else 0
        coins -= order[drink] * at.prices[drink]
    if target >= 0:
        order[target] = coins // at.prices[target]


def headline(at: Position, otherwise: int) -> int:
    """The drink that the board's event lifts most."""
    best, best_rise = otherwise, 0
    for drink in range(DRINK_COUNT):
        rise = after_event(at.prices[drink], at.event, drink) - at.prices[drink]
        if rise > best_rise:
            best, best_rise = drink, rise
    return best


def _hunch(whim: int, spread: float) -> float:
    """A factor near 1, which keeps equal Homies from mirroring each other."""
    return 1.0 + spread * (whim / 127.5 - 1.0)


def _favourite(at: Position) -> int:
    """The drink that looks best at the prices shown, or -1."""
    best, best_gain = -1, 1.05
    for drink in range(DRINK_COUNT):
        gain = VALUE[at.event, drink, at.prices[drink]] / at.prices[drink]
        if gain > best_gain:
            best, best_gain = drink, gain
    return best


def _crowd(at: Position, drink: int, rush: int) -> int:
    """The other seats' likely excess in one drink."""
    price = at.prices[drink]
    held = spare = 0
    for seat in range(at.seats):
        if seat != at.seat:
            held += at.stock[seat][drink]
            spare += at.coins[seat] + at.worth[seat]
    if drink == rush:
        return (spare - held * price) // (3 * price)
    return -held if VALUE[at.event, drink, price] < price else -(held // 3)


def _exit(at: Position, drink: int, crowd: int) -> tuple[float, float]:
    """What this seat's stock of a drink brings if it is sold, and if it is kept."""
    units = at.stock[at.seat][drink]
    if units == 0:
        return 0.0, 0.0
    sold = after_demand(at.prices[drink], crowd - units, at.seats)
    kept = after_demand(at.prices[drink], crowd, at.seats)
    return float(units * sold), units * VALUE_WITH_TIP[at.event, at.tip, drink, kept]
