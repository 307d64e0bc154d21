"""A position as numbers in -1..1, laid out alike for every table size. This also runs compiled.

Only the four basic operations are used, so every machine gets the same bits.
"""

import numpy as np
from numpy.typing import NDArray

from ..rules.arithmetic import after_event, per_drink, tip_holder
from ..rules.constants import DRINK_COUNT, DRINKS, EVENT_COUNT, EVENTS, MAX_SEATS, NO_TIP
from ..rules.rulebook import V1
from ..traders.position import Position
from ..traders.values import VALUE, VALUE_WITH_TIP

OBSERVATION_VERSION = 1

_NIGHT = ("round", "last_round", "seats", "tip", "next_tip", "worth", "cash_share", "lead")
_DRINK = ("price", "event", "tip", "gain", "rushed_gain", "share", "own_weight", "crowd_weight")
_RIVAL = ("seated", "lead", "tip", *(f"{drink}_share" for drink in DRINKS))

FEATURES = (
    *_NIGHT,
    *(f"{drink}.{feature}" for drink in DRINKS for feature in _DRINK),
    *(f"seen.{event}" for event in EVENTS),
    *(f"rival{rank}.{feature}" for rank in range(1, MAX_SEATS) for feature in _RIVAL),
)
OBSERVATION_SIZE = len(FEATURES)

_DRINK_SIZE, _RIVAL_SIZE = len(_DRINK), len(_RIVAL)
_DRINKS_AT = len(_NIGHT)
_SEEN_AT = _DRINKS_AT + DRINK_COUNT * _DRINK_SIZE
_RIVALS_AT = _SEEN_AT + EVENT_COUNT

_PRICES = np.maximum(np.arange(V1.sold_out_at), 1)
_RUSHED = np.minimum(_PRICES + V1.max_demand_move, V1.sold_out_at - 1)
_RUSHED_VALUE = VALUE_WITH_TIP[..., _RUSHED]
_GAIN = np.clip(3 * (VALUE - _PRICES) / (VALUE + _PRICES), -1, 1).astype(np.float32, "C")
_RUSHED_GAIN = np.clip(3 * (_RUSHED_VALUE - _RUSHED) / (_RUSHED_VALUE + _RUSHED), -1, 1)
_RUSHED_GAIN = _RUSHED_GAIN.astype(np.float32, "C")
_RISE = np.zeros((NO_TIP + 1, DRINK_COUNT, V1.sold_out_at), np.float32)
_RISE[:NO_TIP] = [
    [
        [
            max((after_event(V1, price, event, drink) - price) * 0.2, -1)
            for price in range(V1.sold_out_at)
        ]
        for drink in range(DRINK_COUNT)
    ]
    for event in range(EVENT_COUNT)
]


def observation(at: Position) -> NDArray[np.float32]:
    out = np.empty(OBSERVATION_SIZE, np.float32)
    observe(at, out)
    return out


def observe(at: Position, out: NDArray[np.float32]) -> None:
    worth = at.worth[at.seat]
    out[0] = at.round / V1.rounds
    out[1] = at.round == V1.rounds
    out[2] = at.seats / MAX_SEATS
    out[3] = at.tip != NO_TIP
    out[4] = tip_holder(V1, at.round + 1, at.seats) == at.seat
    out[5] = worth / (worth + 200)
    out[6] = at.coins[at.seat] / max(worth, 1)
    _observe_drinks(at, out)
    for event in range(EVENT_COUNT):
        out[_SEEN_AT + event] = at.seen >> event & 1
    _observe_rivals(at, out)
    out[7] = -out[_RIVALS_AT + 1]


def _observe_drinks(at: Position, out: NDArray[np.float32]) -> None:
    per_worth = 1.0 / max(at.worth[at.seat], 1)
    # This many units move a price as far as demand can.
    per_full_move = 1.0 / ((2 * V1.max_demand_move - 1) * at.seats)
    held = per_drink(at.stock, at.seats)
    for drink in range(DRINK_COUNT):
        price, units = at.prices[drink], at.stock[at.seat][drink]
        first = _DRINKS_AT + drink * _DRINK_SIZE
        out[first] = price * 0.05
        out[first + 1] = _RISE[at.event, drink, price]
        out[first + 2] = _RISE[at.tip, drink, price]
        out[first + 3] = _GAIN[at.event, drink, price]
        out[first + 4] = _RUSHED_GAIN[at.event, at.tip, drink, price]
        out[first + 5] = units * price * per_worth
        out[first + 6] = min(units * per_full_move, 1.0)
        out[first + 7] = min((held[drink] - units) * per_full_move * 0.5, 1.0)


def _observe_rivals(at: Position, out: NDArray[np.float32]) -> None:
    """Richest first, and equals by seat number."""
    mine, holder = at.worth[at.seat], tip_holder(V1, at.round, at.seats)
    for feature in range(_RIVALS_AT, OBSERVATION_SIZE):
        out[feature] = 0.0
    for rival in range(at.seats - 1):
        seat = rival + (rival >= at.seat)
        worth, rank = at.worth[seat], 0
        for other in range(at.seats):
            rank += (other != at.seat) & (at.worth[other] + (other < seat) > worth)
        first = _RIVALS_AT + rank * _RIVAL_SIZE
        out[first] = 1.0
        out[first + 1] = min(max(2 * (worth - mine) / max(worth + mine, 1), -1.0), 1.0)
        out[first + 2] = seat == holder
        per_worth = 1.0 / max(worth, 1)
        for drink in range(DRINK_COUNT):
            out[first + 3 + drink] = at.stock[seat][drink] * at.prices[drink] * per_worth
