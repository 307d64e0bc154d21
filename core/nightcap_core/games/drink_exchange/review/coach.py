"""The coach: what the `learned` Homie would order, and how an order's chance to win compares.

It knows only what the seat knew. It takes the rivals for `learned` Homies, draws their orders many
times over, and tries each of the seat's orders against the same draws.
"""

from functools import cache
from itertools import cycle
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple

from nightcap_core import Judged
from nightcap_core.learning.networks import Floats
from nightcap_core.luck import WHIM_BYTES, Luck

from ..features.afterstates import Afterstates, after_trades, rolled_worths
from ..features.by_drink import by_drink_observation, next_events
from ..features.critic import win_chances
from ..homies import learned
from ..homies.factored_policy import drawn_parts, order_of, part_logits
from ..rules.arithmetic import Row, tip_holder
from ..rules.constants import DRINK_COUNT, NO_TIP
from ..rules.messages import Order, Units
from ..rules.rulebook import V1
from ..rules.view import ExchangeTable
from ..traders.position import Position, Positions, position
from ..traders.values import ROLL_COUNT

MARGIN = 0.01
"""An order is at fault only if it is behind by this much, beyond the error of the draws."""

_RIVAL_ORDERS = 256
_ERRORS = 2
_LIKELY, _MOST_LIKELY = 0.1, 3


class Judgement(NamedTuple):
    order: Row
    """The coach's likeliest."""
    chance_gain: float
    fault: bool
    as_good: list[Row]
    """Other orders that the coach often gives there, and finds no fault with."""
    chance: float
    """That of the seat's own order."""
    error: float


class Coach:
    """For one round. `at` is any seat's position: its tip is not read."""

    def __init__(self, at: Position) -> None:
        self._policy, count = learned.shipped(), _RIVAL_ORDERS // at.seats
        # The tip's holder may have been told any event that is still to come.
        holder = tip_holder(V1, at.round, at.seats)
        coming = next_events(at.round, at.event, NO_TIP, at.seen)
        tips = cycle(event for event in range(NO_TIP) if coming >> event & 1)
        seats = [*range(at.seats)] * count
        many = [at._replace(seat=n, tip=next(tips) if n == holder else NO_TIP) for n in seats]
        different = {(one.seat, one.tip): one for one in many}
        seen = {key: by_drink_observation(one) for key, one in different.items()}
        whims = np.frombuffer(Luck("coach").block("rivals", len(many) * WHIM_BYTES), np.uint8)
        parts = drawn_parts(
            self._policy,
            np.stack([seen[one.seat, one.tip] for one in many]),
            whims.reshape(-1, WHIM_BYTES),
        )
        orders = list(map(order_of, many, parts.tolist()))
        self._books = [orders[first : first + at.seats] for first in range(0, len(many), at.seats)]

    def judge(self, at: Position, order: Row) -> Judgement:
        known = Positions.of([at])
        likely = self._likely(at)
        chances = {one: self._chances(at, known, one) for one in {*likely, tuple(order)}}
        advised, own = chances[likely[0]], chances[tuple(order)]
        as_good: list[Row] = [one for one in likely[1:] if not _at_fault(advised - chances[one])]
        behind = advised - own
        gain, chance = float(behind.mean()), float(own.mean())
        return Judgement(likely[0], gain, _at_fault(behind), as_good, chance, _error(behind))

    def _likely(self, at: Position) -> list[tuple[int, ...]]:
        """The likeliest order for each of the likely targets, the likeliest first."""
        logits = part_logits(self._policy, by_drink_observation(at)[None].astype(np.float64))
        odds = np.exp(logits[0, -1] - logits[0, -1].max())
        ranked = np.argsort(-odds, kind="stable")[:_MOST_LIKELY]
        targets = ranked[odds[ranked] >= _LIKELY * odds.sum()]
        choices = logits[0, :-1].argmax(axis=-1).tolist()
        orders = (order_of(at, [*choices, target]) for target in targets.tolist())
        return list(dict.fromkeys(map(tuple, orders)))

    def _chances(self, at: Position, known: Positions, order: Row) -> Floats:
        """Against each draw of the rivals' orders."""
        count = len(self._books)
        prices, coins = ([[0] * size for _ in range(count)] for size in (DRINK_COUNT, at.seats))
        stock = [[[0] * DRINK_COUNT for _ in range(at.seats)] for _ in range(count)]
        for draw, book in enumerate(self._books):
            orders = [*book[: at.seat], order, *book[at.seat + 1 :]]
            after_trades(at, orders, prices[draw], coins[draw], stock[draw])
        many, learners = known.take(np.zeros(count, int)), np.ones((count, at.seats))
        after = Afterstates(many, np.array(prices), np.array(coins), np.array(stock), learners)
        return win_chances(self._policy.critic, after, _rolled())[:, at.seat]


def judged(table: ExchangeTable, seat: int, order: Order) -> Judged:
    """The same judgement, in the form that every game's coach has."""
    at = position(table, seat)
    said = Coach(at).judge(at, astuple(order.units))
    return Judged(said.chance, Order(Units(*said.order)), said.chance_gain, said.error, said.fault)


@cache
def _rolled() -> Floats:
    return rolled_worths(range(0, ROLL_COUNT, 6))


def _at_fault(behind: Floats) -> bool:
    return bool(behind.mean() - _ERRORS * _error(behind) >= MARGIN)


def _error(behind: Floats) -> float:
    return float(behind.std() / len(behind) ** 0.5)
