"""Observation version 2: version 1, and then how the round would go if the rivals traded as `hard`.

It is worked out from the seat's position alone, and with no knowledge of who the rivals are. This
also runs compiled, and like version 1 uses only operations that give every machine the same bits.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nightcap_core.luck import WHIM_BYTES

from .features import observation as plain
from .features.portfolios import PORTFOLIOS, portfolio_order
from .rules import arithmetic as rule
from .rules.arithmetic import Out
from .rules.constants import DRINK_COUNT, DRINKS, EVENT_COUNT, MAX_SEATS, NO_TIP
from .rules.rulebook import V1
from .traders.position import Position
from .traders.scripted import hard
from .traders.values import VALUE, VALUE_WITH_TIP, VARIANCE, price_after_demand

FORECAST_VERSION = 2

_TRIAL = ("gain", "lead", "chance")
_DRINK = (
    *("crowd", "sale", "reach", "cash_reach", "cheapness", "spread"),
    *("kept_gain", "pushed_gain", "small_gain", "large_gain", "outlook"),
    *("leader_share", "rivals_share"),
    *(f"{order}_{feature}" for order in ("all", "add") for feature in _TRIAL),
)
FORECAST_FEATURES = (
    *plain.FEATURES,
    *(f"{order}_{feature}" for order in ("hold", "cash") for feature in _TRIAL),
    *(f"{drink}.{feature}" for drink in DRINKS for feature in _DRINK),
)
FORECAST_SIZE = len(FORECAST_FEATURES)

_TRIAL_SIZE, _DRINK_SIZE = len(_TRIAL), len(_DRINK)
_TRIALS_AT = plain.OBSERVATION_SIZE
_DRINKS_AT = _TRIALS_AT + 2 * _TRIAL_SIZE
_SHARES, _TRIALS = _DRINK.index("leader_share"), _DRINK.index("all_gain")
_HOLD, _CASH, _ALL, _ADD = map(PORTFOLIOS.index, ("hold", "cash", "all_beer", "add_beer"))
_NO_HUNCH = 128
# How far two seats' worths drift apart in each later round, as a variance of their ratio.
_DRIFT = 0.04


class Room(NamedTuple):
    """Space to work in, since compiled code allocates nothing."""

    orders: Sequence[Out]
    stock: Sequence[Out]
    crowd: Out
    prices: Out
    worth: Out
    whims: Out


def forecast_observation(at: Position) -> NDArray[np.float32]:
    orders, stock = ([[0] * DRINK_COUNT for _ in range(at.seats)] for _ in range(2))
    room = Room(
        orders, stock, [0] * DRINK_COUNT, [0] * DRINK_COUNT, [0] * MAX_SEATS, [0] * WHIM_BYTES
    )
    out = np.empty(FORECAST_SIZE, np.float32)
    out[:_TRIALS_AT] = plain.observation(at)
    forecast(at, room, out)
    return out


def forecast(at: Position, room: Room, out: NDArray[np.float32]) -> None:
    """Fills the part of `out` that follows version 1."""
    _guess_orders(at, room)
    for drink in range(DRINK_COUNT):
        _describe_drink(at, drink, room.crowd[drink], out)
    for trial in range(2 * DRINK_COUNT + 2):
        drink, kind = trial // 2, trial % 2
        if drink < DRINK_COUNT:
            portfolio = (_ADD if kind else _ALL) + drink
            first = _DRINKS_AT + drink * _DRINK_SIZE + _TRIALS + kind * _TRIAL_SIZE
        else:
            portfolio = _HOLD if kind else _CASH
            first = _TRIALS_AT + (1 - kind) * _TRIAL_SIZE
        _try(at, portfolio, room)
        _judge(at, room, out, first)
    # The last trial was holding, so `room` shows the rivals as they would be if left alone.
    _describe_rivals(at, room, out)


def _guess_orders(at: Position, room: Room) -> None:
    for byte in range(WHIM_BYTES):
        room.whims[byte] = _NO_HUNCH
    for drink in range(DRINK_COUNT):
        room.crowd[drink] = 0
    for seat in range(at.seats):
        if seat != at.seat:
            rival = Position(
                seat,
                at.seats,
                at.round,
                at.event,
                NO_TIP,
                at.seen,
                at.prices,
                at.coins,
                at.worth,
                at.stock,
            )
            hard(rival, room.whims, room.orders[seat])
            for drink in range(DRINK_COUNT):
                room.crowd[drink] += room.orders[seat][drink]


def _describe_drink(at: Position, drink: int, crowd: int, out: NDArray[np.float32]) -> None:
    price, units = at.prices[drink], at.stock[at.seat][drink]
    affordable, full_move = (
        at.worth[at.seat] // price - units,
        (2 * V1.max_demand_move - 1) * at.seats,
    )
    kept = price_after_demand(price, crowd, at.seats)
    pushed = price_after_demand(price, crowd + affordable, at.seats)
    value, first = VALUE[at.event, drink, pushed], _DRINKS_AT + drink * _DRINK_SIZE
    out[first] = crowd / (abs(crowd) + full_move)
    out[first + 1] = _ratio(price_after_demand(price, crowd - units, at.seats), price)
    out[first + 2] = affordable / (affordable + full_move)
    out[first + 3] = min(at.coins[at.seat] / (price * full_move), 1.0)
    out[first + 4] = 3 / (3 + value)
    out[first + 5] = min(sqrt(VARIANCE[at.event, drink, pushed]) / pushed, 1.0)
    out[first + 6] = _ratio(VALUE[at.event, drink, kept], price)
    out[first + 7] = _ratio(value, price)
    out[first + 8] = _ratio(VALUE[at.event, drink, kept], kept)
    out[first + 9] = _ratio(value, pushed)
    out[first + 10] = _ratio(_outlook(at, drink, pushed), value)


def _outlook(at: Position, drink: int, price: int) -> float:
    """A unit's value if it is held through the next round too, over the events that may come."""
    if at.tip != NO_TIP or at.round == V1.rounds:
        return float(VALUE_WITH_TIP[at.event, at.tip, drink, price])
    total, gone = 0.0, at.seen | 1 << at.event
    for event in range(EVENT_COUNT):
        total += (1 - (gone >> event & 1)) * VALUE_WITH_TIP[at.event, event, drink, price]
    return total / (EVENT_COUNT - at.round)


def _try(at: Position, portfolio: int, room: Room) -> None:
    """Leaves in `room` the prices after demand, and each seat's stock and expected worth."""
    portfolio_order(at, portfolio, room.orders[at.seat])
    for drink in range(DRINK_COUNT):
        excess = room.crowd[drink] + room.orders[at.seat][drink]
        room.prices[drink] = price_after_demand(at.prices[drink], excess, at.seats)
    for seat in range(at.seats):
        stock = room.stock[seat]
        worth = float(rule.trade(at.coins[seat], room.orders[seat], room.prices, stock))
        for drink in range(DRINK_COUNT):
            stock[drink] += at.stock[seat][drink]
            worth += stock[drink] * VALUE[at.event, drink, room.prices[drink]]
        room.worth[seat] = int(worth)


def _judge(at: Position, room: Room, out: NDArray[np.float32], first: int) -> None:
    mine, best, odds_against = room.worth[at.seat], 0, 0.0
    for seat in range(at.seats):
        if seat != at.seat:
            theirs = room.worth[seat]
            variance = 1.0 + _DRIFT * (V1.rounds - at.round) * mine * theirs
            for drink in range(DRINK_COUNT):
                apart = float(room.stock[at.seat][drink] - room.stock[seat][drink])
                variance += apart * apart * VARIANCE[at.event, drink, room.prices[drink]]
            # Like exp(-lead), but from operations that are rounded alike everywhere.
            lead = (mine - theirs) / sqrt(variance)
            odds = sqrt(1.0 + lead * lead) - lead
            best, odds_against = max(best, theirs), odds_against + odds * odds
    out[first] = _ratio(mine, at.worth[at.seat])
    out[first + 1] = _ratio(mine, best)
    out[first + 2] = 1.0 / (1.0 + odds_against)


def _describe_rivals(at: Position, room: Room, out: NDArray[np.float32]) -> None:
    leader, total = -1, 1
    for seat in range(at.seats):
        if seat != at.seat:
            total += room.worth[seat]
            leader = seat if leader < 0 or room.worth[seat] > room.worth[leader] else leader
    for drink in range(DRINK_COUNT):
        value, units = VALUE[at.event, drink, room.prices[drink]], -room.stock[at.seat][drink]
        for seat in range(at.seats):
            units += room.stock[seat][drink]
        first = _DRINKS_AT + drink * _DRINK_SIZE + _SHARES
        out[first] = min(room.stock[leader][drink] * value / (room.worth[leader] + 1), 1.0)
        out[first + 1] = min(units * value / total, 1.0)


def _ratio(one: float, other: float) -> float:
    """0 for equals, and ±1 from double or half on."""
    return min(max(3 * (one - other) / max(one + other, 1.0), -1.0), 1.0)
