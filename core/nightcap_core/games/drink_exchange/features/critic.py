"""Each seat's chance to win from an afterstate, and the features that a critic reads for it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from nightcap_core.learning.networks import Floats, Layer, Seats, shares_of

from ..rules.constants import DRINK_COUNT, EVENT_COUNT, MARKET_CRASH, NO_TIP
from ..rules.rulebook import V1
from ..traders.values import ROLL_COUNT, VALUE, VALUE_WITH_TIP, whole_rounds
from .afterstates import Afterstates, rolled_worths
from .by_drink import HOLDERS, TIPS_LEFT, next_events

SEAT_SIZE, TABLE_SIZE = 46, 19

# Of the spreads of pairs, this one's means and deviations are nearest to those of all pairs.
_TYPICAL = 35
_KNOTS = (1, 3, 6, 9, 12, 15, 19)
_AT_KNOTS = slice(1, 1 + len(_KNOTS))
# Keeps a ruined seat's worth above nothing.
_CRUMB = 3
# By round: the power of its worth that a seat's chance roughly goes with, as a count of squarings.
_SQUARINGS = (0, 1, 1, 2, 2, 2, 2, 3)


def win_chances(critic: Sequence[Layer], after: Afterstates, rolled: Floats) -> Floats:
    """By table and seat. The last round needs no critic: it is counted over `rolled_worths`."""
    if after.at.round[0] < V1.rounds:
        return shares_of(critic, features(after))
    worths = after.worths(rolled)
    won = (worths == worths.max(axis=0)).astype(np.float32)
    chances: Floats = (won / won.sum(axis=0)).mean(axis=2).T
    return chances


@cache
def _units() -> list[Floats]:
    """Three tables by [event, drink, price after demand], of what one unit comes to.

    By pair of rolls. Its value: whole, by the knot near its last price, and by drink. Its gain in
    the next round, by that round's event: left alone, pushed, and as `hard` reckons.
    """
    prices, moves = np.arange(V1.sold_out_at), whole_rounds(V1)[0]
    rolled = rolled_worths([_TYPICAL]).astype(float)
    rolled *= (VALUE / np.maximum(rolled.mean(axis=-1), 0.01))[..., None]
    knots = np.array([np.interp(prices, _KNOTS, one) for one in np.eye(len(_KNOTS))]).T
    kinds = VALUE[..., None] * np.eye(DRINK_COUNT)[:, None]
    ends = np.concatenate([VALUE[..., None], moves @ (knots * prices[:, None]), kinds], axis=-1)
    pushed = VALUE[..., np.minimum(prices + V1.max_demand_move, prices[-1])]
    later = [np.einsum("edpq,tdq->edpt", moves, one - prices) for one in (VALUE, pushed)]
    later.append(VALUE_WITH_TIP[:, :NO_TIP].transpose(0, 2, 3, 1) - VALUE[..., None])
    return [table.astype(np.float32, "C") for table in (rolled, ends, np.stack(later, axis=3))]


def features(after: Afterstates) -> Seats:
    """Of any round but the last."""
    (count, seats), number = after.coins.shape, int(after.at.round[0])
    rolled, *tables = _units()
    ends, by_event = map(after.by_drink, tables)
    bits = next_events(number, after.at.event, after.at.tip, after.at.seen)
    coming = (bits[:, None] >> np.arange(EVENT_COUNT) & 1).astype(np.float32)
    coming /= coming.sum(axis=1, keepdims=True)
    later = by_event.reshape(count, -1, EVENT_COUNT) @ coming[..., None]
    later = later.reshape(count, DRINK_COUNT, -1)

    coins = after.coins.T.astype(np.float32, "C")[..., None] + _CRUMB
    held = after.held(np.concatenate([ends, later], axis=2))
    worth = coins + held[..., :1]
    rough, sharp = _rough_chances(after.worths(rolled) + _CRUMB, _SQUARINGS[number])
    tips = [HOLDERS[seats, number], HOLDERS[seats, number + 1], TIPS_LEFT[seats, number] / 2]
    by_seat = [
        np.log(rough + 1e-4),
        np.log(sharp + 1e-2) / 2 + 1,
        rough,
        sharp,
        2 * np.log(worth / (rough * worth).sum(axis=0)),
        np.log(worth) - 5,
        held / worth,
        _holdings(after, worth[..., 0], rough[..., 0], ends, later),
        _push(coins / (V1.start_price * _full_push(seats))),
        np.broadcast_to(np.column_stack(tips)[:seats, None], (seats, count, len(tips))),
        after.learners.T[..., None],
    ]
    night = [*(np.arange(1, V1.rounds) == number), seats / 4 - 1, 4 / seats - 1]
    market = np.concatenate([ends[..., _AT_KNOTS], later[..., :1]], axis=2)
    common = [
        np.broadcast_to(night, (count, len(night))),
        (after.at.tip != NO_TIP)[:, None],
        coming[:, MARKET_CRASH, None],
        (np.full((1, DRINK_COUNT), 0.05, np.float32) @ market)[:, 0],
    ]
    return Seats(*(np.concatenate(part, axis=-1, dtype=np.float32) for part in (by_seat, common)))


def _rough_chances(worths: Floats, squarings: int) -> list[Floats]:
    """As if chances went with a power of the worths after the dice, and with its fourth power."""
    mean, guesses = np.full((ROLL_COUNT, 1), 1 / ROLL_COUNT, np.float32), []
    for count in squarings, 2:
        worths /= worths.max(axis=0)
        # Tiny floats are slow, and count for nothing.
        np.maximum(worths, 1e-3, out=worths)
        for _ in range(count):
            worths *= worths
        worths /= worths.sum(axis=0)
        guesses.append((worths.reshape(-1, ROLL_COUNT) @ mean).reshape(len(worths), -1, 1))
    return guesses


def _holdings(after: Afterstates, worth: Floats, rough: Floats, ends: Any, later: Any) -> Floats:
    """How the seats' stock overlaps, and who could move its prices in the next round."""
    # By [drink, seat, table], since NumPy is slow on a short last axis.
    units = after.stock.T.astype(np.float32, "C")
    last_price = np.maximum(ends[..., _AT_KNOTS] @ np.ones(len(_KNOTS), np.float32), 1)
    by_drink = ends[..., 0], last_price, later[..., 0], later[..., 1] - later[..., 0]
    value, price, rise, pushed = (one.T.copy()[:, None] for one in by_drink)
    per_worth, full = units / worth, _full_push(len(worth))
    # A lever is the part of its worth that a seat gains when the price makes a full move.
    shares, lever = per_worth * value, V1.max_demand_move * per_worth
    crowd, ahead = _of_all(rough * shares), lever - _of_all(rough * lever)
    # How far the price moves if the seat sells, if its rivals do, if it buys, and if they do.
    sale, dump = _push(units / full), _push((_of_all(units) - units) / full)
    pump = _push((worth - units * value) / (price * full))
    joined = np.minimum(_of_all(pump * shares) - pump * shares, 1)
    weights = [
        (shares, (shares, crowd, sale, dump, pump, np.minimum(shares, crowd) / (shares + 0.01))),
        (lever, (pump, sale, dump, joined, pump * (1 - dump), sale * dump)),
        (ahead, (pump, sale)),
        (per_worth, (pushed * pump, rise * sale, rise * dump)),
    ]
    sums = [np.einsum("dsn,dsn->sn", held, one) for held, some in weights for one in some]
    return np.stack([*sums, (lever * pump).max(0), (ahead * pump).max(0)], axis=-1)


def _of_all(by_seat: Any) -> Any:
    return by_seat.sum(1, keepdims=True)


def _full_push(seats: int) -> int:
    return (2 * V1.max_demand_move - 1) * seats


def _push(part: Any) -> Floats:
    """Roughly the part of a full price move that this part of its units makes."""
    cut: Floats = np.clip(part, 0, 1)
    return cut * (2 - cut)
