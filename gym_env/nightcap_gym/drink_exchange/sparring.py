"""Scripted traders that are no Homies: odd styles to train against, and rivals to test on.

Like the Homies' traders, these run both on the core and compiled.
"""

from nightcap_core.games.drink_exchange.features.portfolios import PORTFOLIOS, portfolio_order
from nightcap_core.games.drink_exchange.pushes import PUSHES, menu_order
from nightcap_core.games.drink_exchange.rules.arithmetic import Out, Row
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders.position import Position
from nightcap_core.games.drink_exchange.traders.scripted import headline
from nightcap_core.games.drink_exchange.traders.values import (
    VALUE,
    VALUE_WITH_TIP,
    price_after_demand,
)

_HOLD, _CASH, _ALL = (PORTFOLIOS.index(name) for name in ("hold", "cash", "all_beer"))
_ACTIONS = len(PUSHES)


def chaser(at: Position, whims: Row, order: Out) -> None:
    """Puts everything on the board's event."""
    drink = headline(at, -1)
    portfolio_order(at, _CASH if drink < 0 else _ALL + drink, order)


def bargain(at: Position, whims: Row, order: Out) -> None:
    """Puts everything on the cheapest drink that is not about to fall."""
    best, best_price = -1, 11
    for step in range(DRINK_COUNT):
        drink = (whims[0] + step) % DRINK_COUNT
        price = at.prices[drink]
        if price < best_price and VALUE[at.event, drink, price] >= 0.95 * price:
            best, best_price = drink, price
    portfolio_order(at, _HOLD if best < 0 else _ALL + best, order)


def scatter(at: Position, whims: Row, order: Out) -> None:
    """Picks any action at all."""
    menu_order(at, (whims[0] + 256 * whims[1]) % _ACTIONS, order)


def spreader(at: Position, whims: Row, order: Out) -> None:
    """Invests in ten slices, each where it earns most at the price that its own order makes."""
    stock, coins, rush = at.stock[at.seat], at.coins[at.seat], headline(at, -1)
    for drink in range(DRINK_COUNT):
        sold = _price(at, drink, -stock[drink], rush)
        kept = VALUE_WITH_TIP[at.event, at.tip, drink, _price(at, drink, 0, rush)]
        order[drink] = -stock[drink] if kept < 1.04 * sold else 0
        coins -= order[drink] * at.prices[drink]
    part = coins // 10
    for _ in range(10):
        best, best_units, best_gain = -1, 0, 0.0
        for drink in range(DRINK_COUNT):
            units = min(max(part, at.prices[drink]), coins) // at.prices[drink]
            if units > 0 and order[drink] >= 0:
                added = _profit(at, drink, order[drink] + units, rush)
                gain = (added - _profit(at, drink, order[drink], rush)) / (units * at.prices[drink])
                gain += whims[drink] / 8000 - 0.016
                if gain > best_gain:
                    best, best_units, best_gain = drink, units, gain
        if best >= 0:
            order[best] += best_units
            coins -= best_units * at.prices[best]


def racer(at: Position, whims: Row, order: Out) -> None:
    """Goes all in on the best gain, and when behind late, away from what the leader holds."""
    leader, rush = 0, headline(at, -1)
    for seat in range(at.seats):
        leader = seat if at.worth[seat] > at.worth[leader] else leader
    behind = at.round > V1.rounds - 3 and 5 * at.worth[at.seat] < 4 * at.worth[leader]
    best, best_score = -1, 0.0
    for drink in range(DRINK_COUNT):
        units = at.worth[at.seat] // at.prices[drink] - at.stock[at.seat][drink]
        score = _profit(at, drink, units, rush) / max(at.worth[at.seat], 1) + whims[drink] / 5000
        if behind:
            score += 0.1 - 0.2 * at.stock[leader][drink] * at.prices[drink] / at.worth[leader]
        if score > best_score:
            best, best_score = drink, score
    portfolio_order(at, _HOLD if best < 0 else _ALL + best, order)


def planner(at: Position, whims: Row, order: Out) -> None:
    """Prices the likeliest portfolios against a table that chases the news, and takes the best."""
    rush = headline(at, -1)
    best, best_worth = _HOLD, 0.0
    for portfolio in range(_ALL + 2 * DRINK_COUNT):
        portfolio_order(at, portfolio, order)
        worth = _outlook(at, order, rush) * (1 + whims[portfolio] / 10_000)
        if worth > best_worth:
            best, best_worth = portfolio, worth
    portfolio_order(at, best, order)


def _price(at: Position, drink: int, units: int, rush: int) -> int:
    """After demand, if the others run toward good news and half of them away from bad."""
    price, others = at.prices[drink], 0
    if drink == rush:
        others = V1.max_demand_move * (2 * at.seats - 2)
    elif VALUE[at.event, drink, price] < price:
        for seat in range(at.seats):
            others -= at.stock[seat][drink] // 2 if seat != at.seat else 0
    return price_after_demand(price, units + others, at.seats)


def _profit(at: Position, drink: int, units: int, rush: int) -> float:
    """What the seat's holding of a drink should gain, if it spends on `units` more."""
    shown, price = at.prices[drink], _price(at, drink, units, rush)
    value: float = VALUE_WITH_TIP[at.event, at.tip, drink, price]
    return units * shown * (value / price - 1) + at.stock[at.seat][drink] * (value - shown)


def _outlook(at: Position, order: Row, rush: int) -> float:
    coins, held = float(at.coins[at.seat]), 0.0
    for drink in range(DRINK_COUNT):
        price, sold = _price(at, drink, order[drink], rush), max(-order[drink], 0)
        coins += sold * price
        value = VALUE_WITH_TIP[at.event, at.tip, drink, price]
        held += (at.stock[at.seat][drink] - sold) * value
    for drink in range(DRINK_COUNT):
        if order[drink] > 0:
            price = _price(at, drink, order[drink], rush)
            spent = min(float(order[drink] * price), coins)
            coins -= spent
            held += spent / price * VALUE_WITH_TIP[at.event, at.tip, drink, price]
    return coins + held
