"""Observation version 3, for a network that treats the drinks alike: their features, then the rest.

This also runs compiled. Sums are of integers, and floats meet only the four basic operations, so
every machine gets the same bits.
"""

from typing import Any, TypeAlias

import numpy as np

from nightcap_core.learning.networks import Floats

from ..rules.arithmetic import per_drink, tip_holder
from ..rules.constants import DRINK_COUNT, DRINKS, EVENT_COUNT, MARKET_CRASH, MAX_SEATS, NO_TIP
from ..rules.rulebook import V1
from ..traders.position import Position
from ..traders.values import VALUE, VALUE_WITH_TIP, VARIANCE, as_tuples
from .factored import CHOICES, LEAST_REACH, LEAST_STOCK

BY_DRINK_VERSION = 3
BOUND = 3
"""No feature is farther from 0."""

_Seen: TypeAlias = list[Any] | Floats
"""Python fills a list faster than an array."""

_PUSHES = range(-V1.max_demand_move, V1.max_demand_move + 1)
_EXTREME_PUSHES = _PUSHES[:: V1.max_demand_move]
_RIVALS = ("rival1", "rival2", "rival3")
_RANKED = ("own", *_RIVALS)
_MARKET_FEATURES = (
    *(f"is_{drink}" for drink in DRINKS),
    *("price", "cheapness"),
    *(f"{unit}_gain{push:+}" for unit in ("held", "bought") for push in _PUSHES),
    *(f"spread{push:+}" for push in _EXTREME_PUSHES),
)
_DRINK = (
    *_MARKET_FEATURES,
    *(f"outlook{push:+}" for push in _EXTREME_PUSHES),
    *(
        f"{holder}_{feature}"
        for feature in ("share", "weight", "lever", "reach")
        for holder in (*_RANKED, "rivals")
    ),
    "cash_reach",
    *(f"useful.{choice}" for choice in ("target", *CHOICES)),
)
_COMMON = (
    *(f"round{number + 1}" for number in range(V1.rounds)),
    *("seats", "few_seats", "crash", "tips_left", "worth", "wealth", "place", "lead"),
    *(f"{seat}.{feature}" for feature in ("tip", "next_tip", "cash_share") for seat in _RANKED),
    *(
        f"{rival}.{feature}"
        for feature in ("seated", "lead", "held_lead", "close_lead", "close_held_lead")
        for rival in _RIVALS
    ),
)
BY_DRINK_FEATURES = (*(f"{drink}.{feature}" for drink in DRINKS for feature in _DRINK), *_COMMON)
DRINK_SIZE, COMMON_SIZE, BY_DRINK_SIZE = len(_DRINK), len(_COMMON), len(BY_DRINK_FEATURES)
USEFUL_AT = _DRINK.index("useful.target")
"""From here on among a drink's features: 1 if it can be the target, and for each useful choice."""

_OUTLOOK_AT, _SHARE_AT = len(_MARKET_FEATURES), _DRINK.index("own_share")
_NIGHT_AT, _TIP_AT, _SEATED_AT = map(BY_DRINK_FEATURES.index, ("seats", "own.tip", "rival1.seated"))
_RANKS, _CHOICES = len(_RANKED), len(CHOICES)
_NOBODY = -1
_EVENTS = (1 << EVENT_COUNT) - 1

_PRICES = np.maximum(np.arange(V1.sold_out_at), 1)
_PUSHED = np.clip(_PRICES[:, None] + np.array(_PUSHES, np.int64), 1, V1.sold_out_at - 1)
_EXTREMES = _PUSHED[:, :: V1.max_demand_move]
_LOWEST, _, _HIGHEST = as_tuples(_EXTREMES.T)
_FLOAT32 = tuple(np.arange(3 * MAX_SEATS + 1, dtype=np.float32))
# By [event, drink, tip, price]. Without a tip, it is a unit's value after this round.
_CENTS = as_tuples(np.rint(100 * VALUE_WITH_TIP).astype(int).swapaxes(1, 2))

HOLDERS = np.array(
    [
        [
            [tip_holder(V1, number, seats or 1) == seat for seat in range(MAX_SEATS)]
            for number in range(V1.rounds + 2)
        ]
        for seats in range(MAX_SEATS + 1)
    ]
)
"""By [seats, round, seat]: whether it holds that round's tip."""
TIPS_LEFT = HOLDERS[:, ::-1].cumsum(axis=1)[:, ::-1] - HOLDERS


def _ratio(one: float, other: float) -> float:
    """Near the logarithm of their quotient, and within ±3."""
    return 3 * (one - other) / max(one + other, 1)


def _market() -> Floats:
    """By [event, drink, price]: what a unit held, and a unit bought, gain at each push."""
    prices, values, ratios = _PRICES[:, None], VALUE[..., _PUSHED], np.vectorize(_ratio)
    parts = [
        np.eye(DRINK_COUNT)[:, None],
        prices / 10 - 1,
        3 / (2 + prices),
        ratios(values, prices),
        ratios(values, _PUSHED),
        np.sqrt(VARIANCE[..., _EXTREMES]) / (VALUE[..., _EXTREMES] + 1),
    ]
    whole = [np.broadcast_to(part, (*VALUE.shape, part.shape[-1])) for part in parts]
    return np.concatenate(whole, -1)


_MARKET = as_tuples(_market())


def next_events(number: Any, event: Any, tip: Any, seen: Any) -> Any:
    """A bit for each event that may come next, or for `NO_TIP` after the last round.

    It takes a position's numbers, or arrays of them.
    """
    known = (tip != NO_TIP) | (number == V1.rounds)
    return known * (1 << tip) + (1 - known) * (_EVENTS & ~(seen | 1 << event))


def by_drink_observation(at: Position) -> Floats:
    out = [0.0] * BY_DRINK_SIZE
    observe_by_drink(at, out)
    return np.fromiter(out, np.float32, BY_DRINK_SIZE)


def observe_by_drink(at: Position, out: _Seen) -> None:
    coming, count, total = next_events(at.round, at.event, at.tip, at.seen), 0, 0
    for event in range(NO_TIP + 1):
        count += coming >> event & 1
    for seat in range(at.seats):
        total += at.worth[seat]
    held, own = per_drink(at.stock, at.seats), at.stock[at.seat]
    for drink in range(DRINK_COUNT):
        _observe_market(at, drink, coming, count, out)
        _observe_choices(at, drink, out)
        # All the rivals together count as one more.
        _observe_stock(at, drink, _RANKS, held[drink] - own[drink], total - at.worth[at.seat], out)
    _observe_night(at, (coming >> MARKET_CRASH & 1) / count, total, out)
    seat = at.seat
    for rank in range(_RANKS):
        _observe_seat(at, rank, seat, out)
        seat = _next_richest(at, seat)


def _observe_market(at: Position, drink: int, coming: int, count: int, out: _Seen) -> None:
    first, price, cents = drink * DRINK_SIZE, at.prices[drink], _CENTS[at.event][drink]
    market = _MARKET[at.event][drink][price]
    for feature in range(_OUTLOOK_AT):
        out[first + feature] = market[feature]
    low, high, after_low, after_none, after_high = _LOWEST[price], _HIGHEST[price], 0, 0, 0
    for event in range(NO_TIP + 1):
        if coming >> event & 1:
            later = cents[event]
            after_low, after_high = after_low + later[low], after_high + later[high]
            after_none += later[price]
    first, now = first + _OUTLOOK_AT, cents[NO_TIP]
    out[first] = _ratio(after_low / count, now[low])
    out[first + 1] = _ratio(after_none / count, now[price])
    out[first + 2] = _ratio(after_high / count, now[high])


def _observe_choices(at: Position, drink: int, out: _Seen) -> None:
    first, price, units = drink * DRINK_SIZE + USEFUL_AT, at.prices[drink], at.stock[at.seat][drink]
    cash, reach = at.coins[at.seat] / price, at.worth[at.seat] // price - units
    out[first - 1] = cash / (cash + 3 * at.seats)
    out[first] = reach > 0
    least_stock, least_reach = LEAST_STOCK[at.seats], LEAST_REACH[at.seats]
    for choice in range(_CHOICES):
        out[first + 1 + choice] = (units >= least_stock[choice]) & (reach >= least_reach[choice])


def _observe_stock(at: Position, drink: int, rank: int, held: int, has: int, out: _Seen) -> None:
    units, worth = np.float32(held), np.float32(max(has, 1))
    price, step = _FLOAT32[at.prices[drink]], _FLOAT32[3 * at.seats]
    first, reach = drink * DRINK_SIZE + _SHARE_AT + rank, worth / price - units
    out[first] = units * price / worth
    out[first + _RANKS + 1] = units / (units + step)
    out[first + 2 * (_RANKS + 1)] = _FLOAT32[6] * units / (_FLOAT32[3] * units + worth)
    out[first + 3 * (_RANKS + 1)] = reach / (reach + step)


def _observe_night(at: Position, crash: float, total: int, out: _Seen) -> None:
    mine, richer = at.worth[at.seat], 0
    for seat in range(at.seats):
        richer += at.worth[seat] > mine
    for number in range(V1.rounds):
        out[_NIGHT_AT - V1.rounds + number] = at.round == number + 1
    out[_NIGHT_AT] = at.seats / 4 - 1
    out[_NIGHT_AT + 1] = 4 / at.seats - 1
    out[_NIGHT_AT + 2] = crash
    out[_NIGHT_AT + 3] = TIPS_LEFT[at.seats, at.round, at.seat] / 2
    out[_NIGHT_AT + 4] = mine / (mine + 100)
    out[_NIGHT_AT + 5] = mine / (mine + 500)
    out[_NIGHT_AT + 6] = richer / at.seats
    out[_NIGHT_AT + 7] = _ratio(mine * at.seats, total)


def _observe_seat(at: Position, rank: int, seat: int, out: _Seen) -> None:
    """The seat itself has rank 0. At a small table, the last ranks are nobody's."""
    seated = seat != _NOBODY
    worth = seated * at.worth[seat]
    for drink in range(DRINK_COUNT):
        _observe_stock(at, drink, rank, seated * at.stock[seat][drink], worth, out)
    out[_TIP_AT + rank] = seated & (seat == tip_holder(V1, at.round, at.seats))
    out[_TIP_AT + _RANKS + rank] = seated & (seat == tip_holder(V1, at.round + 1, at.seats))
    out[_TIP_AT + 2 * _RANKS + rank] = seated * at.coins[seat] / max(worth, 1)
    if rank:
        first, rivals = _SEATED_AT + rank - 1, _RANKS - 1
        lead = _ratio(at.worth[at.seat], worth) if seated else 0.0
        held_lead = _ratio(_held_on(at, at.seat), _held_on(at, seat)) if seated else 0.0
        out[first] = seated
        out[first + rivals] = lead
        out[first + 2 * rivals] = held_lead
        out[first + 3 * rivals] = lead / (abs(lead) + 0.1)
        out[first + 4 * rivals] = held_lead / (abs(held_lead) + 0.1)


def _held_on(at: Position, seat: int) -> int:
    """In cents, what the seat should be worth after the round if nobody trades."""
    cents = 100 * at.coins[seat]
    for drink in range(DRINK_COUNT):
        cents += at.stock[seat][drink] * _CENTS[at.event][drink][NO_TIP][at.prices[drink]]
    return cents


def _next_richest(at: Position, last: int) -> int:
    """The rival that follows `last`, or the richest after the seat itself. Equals go by number."""
    limit = 2**62 if last == at.seat else at.worth[last] * MAX_SEATS - last
    found, best = _NOBODY, -MAX_SEATS
    for seat in range(0 if last == _NOBODY else at.seats):
        standing = at.worth[seat] * MAX_SEATS - seat
        if (seat != at.seat) & (best < standing) & (standing < limit):
            found, best = seat, standing
    return found
