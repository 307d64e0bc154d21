"""Which night each table of a vector environment plays, with whom, and what it played last."""

import reprlib
from collections.abc import Sequence

import numpy as np

from nightcap_core import Night
from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS
from nightcap_gym.drink_exchange.kernel import rounds
from nightcap_gym.drink_exchange.kernel.batch import Batch, Ints, Sight
from nightcap_gym.drink_exchange.kernel.layout import LEARNER
from nightcap_gym.drink_exchange.nights import replayed
from nightcap_gym.envs.seeds import Episode

_UNSEEDED = -1


class Episodes:
    """`Episode`, for a whole batch."""

    def __init__(self, batch: Batch, seat: int | None) -> None:
        self._batch, self._seat = batch, seat
        size = len(batch.tables)
        self._bases = np.full(size, _UNSEEDED)
        self._next = np.zeros(size, np.int64)
        # The kernel hashes bases that fit an int64. Any other night's seed is kept as text.
        self._wide: dict[int, int] = {}
        self._spelled: dict[int, str] = {}
        self._last = np.full((3, size), _UNSEEDED)
        self._last_spelled: dict[int, str] = {}
        players = len(batch.opponents) + 1
        turns = (np.arange(MAX_SEATS) - np.arange(players)[:, None]) % players - 1
        self._lineups = np.where(np.arange(MAX_SEATS) < players, turns, LEARNER)

    def reseed(self, rows: Ints, seed: object, generator: np.random.Generator) -> None:
        seeds = self._seeds(seed)
        for row in rows.tolist() if seeds else ():
            if (base := seeds[row]) is not None:
                self._wide.pop(row, None)
                if base >= 2**62:
                    self._wide[row] = base
                # 840 is a multiple of every table size, so a wide base keeps its seats.
                self._bases[row], self._next[row] = base % 840 if row in self._wide else base, 0
        fresh = rows[self._bases[rows] == _UNSEEDED]
        self._bases[fresh] = generator.integers(2**62, size=len(fresh))

    def begin(self, rows: Ints, sight: Sight, chosen: str | None = None) -> None:
        at = self._batch.index(rows)
        self.seat(rows, self._bases[at] + self._next[at])
        self._batch.deal(rows, self._bases, self._next)
        if chosen is not None or self._wide or self._spelled:
            self._deal_spelled(rows, chosen)
        self._next[at] += 1
        self._batch.begin(rows, sight)

    def seat(self, rows: Ints, turns: Ints) -> None:
        players = len(self._lineups)
        seats = turns % players if self._seat is None else np.full(len(rows), self._seat)
        self._batch.seat(rows, self._lineups.take(seats, axis=0), players, seats)

    def sight(self) -> Sight:
        """Of every table as it stands, for a reset of some of them."""
        tables, sight = self._batch.tables, Sight.blank(len(self._bases))
        sight.observations[:] = self._batch.observe(self._batch.everyone, tables["learner"])[0]
        sight.reports[rounds.OVER] = tables["over"]
        return sight

    def finish(self, rows: Ints) -> None:
        at, (bases, numbers, seats) = self._batch.index(rows), self._last
        bases[at], numbers[at] = self._bases[at], self._next[at] - 1
        seats[at] = self._batch.tables["learner"][at]
        for row in rows.tolist() if self._spelled or self._last_spelled else ():
            self._last_spelled.pop(row, None)
            if row in self._spelled:
                self._last_spelled[row] = self._spelled[row]

    def finished(self, row: int) -> Night:
        base, number, seat = self._last[:, row].tolist()
        if base == _UNSEEDED:
            raise RuntimeError(f"Environment {row} has not finished a night yet.")
        table, opponents = self._batch.tables[row], self._batch.opponents
        orders = table["orders"][1 - table["book"], :, : len(opponents) + 1].tolist()
        seed = self._last_spelled.get(row) or Episode(base, number).night_seed
        return replayed(seed, seat, opponents, orders)

    def _deal_spelled(self, rows: Ints, chosen: str | None) -> None:
        for row in rows.tolist():
            self._spelled.pop(row, None)
            if chosen is not None or row in self._wide:
                episode = Episode(self._wide.get(row, 0), int(self._next[row]))
                self._spelled[row] = chosen or episode.night_seed
        spelled = [row for row in rows.tolist() if row in self._spelled]
        self._batch.deal_seeds(np.array(spelled, int), [self._spelled[row] for row in spelled])

    def _seeds(self, seed: object) -> Sequence[int | None]:
        size = len(self._bases)
        if seed is None:
            return ()
        seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
        if not isinstance(seed, list | tuple | range):
            first = Episode.seeded(seed).base
            return range(first, first + size)
        if len(seed) != size:
            raise ValueError(f"seed must be one number or {size}, not {reprlib.repr(seed)}.")
        return [None if one is None else Episode.seeded(one).base for one in seed]
