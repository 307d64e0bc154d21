"""Judging a round of training: each order's value for the actor, and lessons for the critic.

All of a seat's draws meet the same orders from its rivals, and are judged before the dice. So their
differences hold none of the round's luck, which is far larger than what an order changes.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nightcap_core.games.drink_exchange.features.afterstates import Afterstates, rolled_worths
from nightcap_core.games.drink_exchange.features.critic import features, win_chances
from nightcap_core.games.drink_exchange.rules.constants import NO_TIP
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders.position import Ints, Positions
from nightcap_core.learning.networks import Floats, Layer, Seats, shares_of
from nightcap_gym.drink_exchange.kernel import seats as by_seat
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.learning.critic import Lesson

# The odds to win go roughly with this power of a seat's worth plus a cushion.
_LEVERAGE, _CUSHION = 6, 30
# So many afterstates at a time stay in the processor's cache.
_CHUNK = 768


class _Round(NamedTuple):
    """Of one size of table. Chances are by table and seat, as the tip's holder knew them."""

    chances: Floats
    expected: Floats
    """The mean chances over all the draws, of which only the first was played."""
    luck: Floats
    views: list[Seats]
    """With and without the tip."""


class Judge:
    def __init__(
        self,
        batch: TableBatch,
        learners: NDArray[np.bool_],
        critic: Sequence[Layer],
        spreads: Sequence[int],
        thrift: float,
    ) -> None:
        self._batch, self._learners, self._critic = batch, learners, critic
        self._before = TableBatch(len(learners), [])
        self._rolled, self._thrift = rolled_worths(spreads), thrift
        sizes = batch.tables["seats"]
        self._groups = [np.flatnonzero(sizes == size) for size in np.unique(sizes)]
        self._rounds: list[list[_Round]] = []

    def remember(self) -> None:
        """Call before each round. All tables must be in the same one."""
        self._before.tables.view(np.uint8)[:] = self._batch.tables.view(np.uint8)

    def values(self, orders: Ints) -> Floats:
        """Call after the round. `orders` are by draw and learner, and so are their values."""
        rows, seats = np.nonzero(self._learners)
        values, rounds = np.empty(orders.shape[:2], np.float32), []
        for group in self._groups:
            members = np.flatnonzero(np.isin(rows, group))
            books = np.tile(self._played(group), (len(orders), 1, 1, 1))
            books[:, group.searchsorted(rows[members]), seats[members]] = orders[:, members]
            rounds.append(self._round(group, books))
            draws, some, places = _distinct(orders[:, members])
            trials = rows[members[some]], seats[members[some]], orders[draws, members[some]]
            found = [self._values(*(one[part] for one in trials)) for part in _chunks(len(some))]
            values[:, members] = np.concatenate(found)[places]
        self._rounds.append(rounds)
        return values

    def lessons(self, td_lambda: float) -> Iterator[Lesson]:
        """Call after the night. A round's target is a lambda-return, less the noise that is known.

        That noise is the dice's luck, and how the orders played differ from the other draws.
        """
        for rounds in zip(*self._rounds, strict=True):
            seen: list[Seats] = []
            targets: list[Floats] = []
            missed = np.zeros_like(rounds[0].chances)
            for later, one in pairwise(reversed(rounds)):
                target = later.expected + td_lambda * missed - one.luck
                missed = target - one.chances
                seen += one.views
                targets += [target] * len(one.views)
            own, common = zip(*seen, strict=True)
            joined = Seats(np.concatenate(own, axis=1), np.concatenate(common))
            yield Lesson(joined, np.concatenate(targets))

    def _round(self, rows: Ints, books: Ints) -> _Round:
        """`books` are by draw and table, and hold every seat's order. The first draw was played."""
        at = self._before.positions(rows, self._before.tables["holder"][rows])
        played = self._traded(rows, at, books[0])
        if last := at.round[0] == V1.rounds:
            views, found = [], [win_chances(self._critic, played, self._rolled)]
        else:
            untipped = played._replace(at=at._replace(tip=np.full_like(at.tip, NO_TIP)))
            views = [features(played), features(untipped)]
            found = [shares_of(self._critic, views[0])]
        draws, tables, places = _distinct(books)
        for part in _chunks(len(tables), start=len(rows)):
            some = tables[part]
            drawn = self._traded(rows[some], at.take(some), books[draws[part], some])
            found.append(win_chances(self._critic, drawn, self._rolled))
        chances = np.concatenate(found)[places]
        luck = 0 * chances[0] if last else self._luck(rows, played, chances[0])
        return _Round(chances[0], chances.mean(axis=0), luck, views)

    def _luck(self, rows: Ints, after: Afterstates, chances: Floats) -> Floats:
        """Roughly what the real dice did to the chances. However rough, it is 0 on average."""
        real = self._batch.tables["worth"][rows, : chances.shape[1]].T[..., None]
        worths = np.concatenate([after.worths(self._rolled), real], 2, dtype=np.float32)
        typical = np.log(after.expected_worths().T[..., None] + _CUSHION, dtype=np.float32)
        odds = chances.T[..., None] * np.exp(_LEVERAGE * (np.log(worths + _CUSHION) - typical))
        odds /= odds.sum(axis=0)
        luck: Floats = (odds[..., -1] - odds[..., :-1].mean(axis=2)).T
        return luck

    def _values(self, rows: Ints, seats: Ints, orders: Ints) -> NDArray[Any]:
        trial = np.arange(len(rows))
        books = self._played(rows)
        books[trial, seats] = orders
        after = self._traded(rows, self._before.positions(rows, seats), books)
        chances = win_chances(self._critic, after, self._rolled)
        thrift = self._thrift * np.log2(after.expected_worths()[trial, seats] + 10)
        values: NDArray[Any] = chances[trial, seats] + thrift
        return values

    def _played(self, rows: Ints) -> Ints:
        table = self._before.tables[rows[0]]
        turn, seats = table["round"] - 1, table["seats"]
        books: Ints = self._batch.tables["orders"][rows, table["book"], turn, :seats]
        return books

    def _traded(self, rows: Ints, at: Positions, books: Ints) -> Afterstates:
        prices, coins, stock = map(np.empty_like, (at.prices, books[..., 0], books))
        by_seat.after_trades(self._before.tables, rows, books, prices, coins, stock)
        return Afterstates(at, prices, coins, stock, self._learners[rows, : books.shape[1]])


def _distinct(drawn: Ints) -> tuple[Ints, Ints, Ints]:
    """Of orders by draw and owner, the draws and owners of those that repeat no earlier draw.

    Then, by draw and owner, the place of its equal among those. The first draws come first.
    """
    flat = drawn.reshape(*drawn.shape[:2], -1)
    first = (flat[:, None] == flat).all(axis=-1).argmax(axis=0)
    new = first == np.arange(len(drawn))[:, None]
    draws, owners = np.nonzero(new)
    return draws, owners, np.take_along_axis(new.cumsum().reshape(new.shape) - 1, first, axis=0)


def _chunks(end: int, start: int = 0) -> list[slice]:
    return [slice(first, first + _CHUNK) for first in range(start, end, _CHUNK)]
