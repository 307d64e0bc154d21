"""The kernel as an environment's `Tables`. For a view or a log, the core plays the night again."""

import copy
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_core.games.drink_exchange import Order, Units
from nightcap_core.games.drink_exchange.features.by_drink import BY_DRINK_VERSION
from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS
from nightcap_core.games.drink_exchange.traders.position import Ints
from nightcap_core.night.resampling import no_log, resampled
from nightcap_core.playouts import Contestant, Playout, settle
from nightcap_gym.drink_exchange.kernel import rounds
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.kernel.layout import LEARNER as NO_OPPONENT
from nightcap_gym.drink_exchange.opponents import opponent
from nightcap_gym.drink_exchange.parts import FIRST_OPTIONS, PartsEncoding, masks_of
from nightcap_gym.envs.seeds import Deals, Episode
from nightcap_gym.envs.tables import LEARNER, Outputs, Shown
from nightcap_gym.envs.task import Observation, Task

_NONE, _A_WORLD = -1, -2
_SHARES = np.append(0, 1 / np.arange(1, MAX_SEATS + 1))
"""By the number of those who share the learner's win."""


class KernelTables:
    def __init__(self, task: Task, rivals: Sequence[Contestant], size: int, threads: int) -> None:
        self._task, self._lineup = task, task.lineup([task.learner(LEARNER), *rivals])
        opponents = [opponent(one.policy or one.level, one.level) for one in rivals]
        self._version = task.variant["observation"]
        players = self._players = len(rivals) + 1
        turns = (np.arange(MAX_SEATS) - np.arange(players)[:, None]) % players - 1
        self._lineups = np.where(np.arange(MAX_SEATS) < players, turns, NO_OPPONENT)
        self._host(TableBatch(size, opponents, threads))

    def _host(self, tables: TableBatch) -> None:
        self.batch, size = tables, len(tables.tables)
        # By table: the base, number and seat of its night, and those of the one before it.
        self._dealt = np.full((2, 3, size), _NONE)
        self._spelled: tuple[dict[int, str], dict[int, str]] = {}, {}
        self._world: Playout | None = None
        self._replayed: tuple[int, Playout] | None = None

    def advance(self, deals: Deals | None, rows: Ints, actions: NDArray[Any] | None) -> Outputs:
        tables = self.batch
        if deals is not None:
            self._deal(deals)
        if actions is not None and len(rows):
            tables.play(tables.everyone if len(rows) == len(tables.tables) else rows, actions)
        reports = tables.reports.copy()
        return Outputs(
            tables.shown(self._version),
            self.masks() if self._task.full_info and self._task.masked else None,
            reports[rounds.SEAT],
            reports[rounds.ROUND : rounds.WORTH + 1],
            reports[rounds.OVER].astype(bool),
            _SHARES.take(reports[rounds.WINNERS]),
        )

    def begin_one(self, seed: str, seat: int) -> Shown:
        zero = np.zeros(1, np.int64)
        self._deal(Deals(zero, zero + seat, zero, zero, {0: seed}))
        return self._one()

    def play_one(self, action: Any) -> Shown:
        self.batch.play(self.batch.everyone, np.array([action]))
        return self._one()

    def masks(self) -> NDArray[np.int8]:
        tables, task = self.batch, self._task
        masks = np.ones((len(tables.tables), len(task.actions)), np.int8)
        if factored := isinstance(task.encoding, PartsEncoding):
            masks = masks_of(tables.shown(BY_DRINK_VERSION))
        masks[self.batch.reports[rounds.OVER].astype(bool)] = task.mask_of(
            FIRST_OPTIONS.tolist() if factored else [0]
        )
        return masks

    def night(self, row: int) -> Night:
        return self._playout(row).night()

    def finished(self, row: int) -> Night | None:
        table = self.batch.tables[row]
        if table["over"]:
            return self.night(row)
        if self._dealt[1, 0, row] == _NONE:
            return None
        return _played(self._opened(row, 1), table["orders"][1 - table["book"]]).night()

    def table(self, row: int) -> Any:
        playout = self._playout(row)
        return playout.view(playout.seats[0])

    def state(self, row: int) -> Observation:
        rows, seats = np.full(self._players, row), np.arange(self._players)
        return self.batch.observe(rows, seats, self._version).ravel()

    def resampled(self, origins: Ints, seeds: Sequence[int]) -> Self:
        worlds = copy.copy(self)
        worlds._host(self.batch.resampled(origins, seeds))
        worlds._dealt[0] = _A_WORLD
        if len(self.batch.tables) == len(seeds) == 1 and not self.batch.reports[rounds.OVER, 0]:
            # Now, since a world must not keep the real night.
            real = self._playout(0)
            world = resampled(real.night(), real.seats[0], seeds[0])
            worlds._world = self._lineup.resumed(world, real)
        return worlds

    def close(self) -> None:
        self.batch.close()

    def _deal(self, deals: Deals) -> None:
        tables, (now, last) = self.batch, self._dealt
        rows = tables.everyone if len(deals.rows) == len(tables.tables) else deals.rows
        at, over = tables.index(rows), self.batch.reports[rounds.OVER].astype(bool)
        last[:, at] = np.where(over[at], now[:, at], last[:, at])
        now[:, at] = deals.bases[at], deals.numbers[at], deals.seats
        for row in rows.tolist() if any(self._spelled) else ():
            spelled = self._spelled[0].pop(row, "")
            if over[row]:
                self._spelled[1][row] = spelled
        self._spelled[0].update(deals.spelled)
        self._replayed = None
        tables.seat(rows, self._lineups.take(deals.seats, axis=0), self._players, deals.seats)
        if len(deals.spelled) < len(rows):
            tables.deal(rows, deals.bases, deals.numbers)
        if deals.spelled:
            tables.deal_seeds(np.array(list(deals.spelled)), list(deals.spelled.values()))
        tables.begin(rows)

    def _one(self) -> Shown:
        seat, number, worth, winners, over = self.batch.reports.ravel().tolist()
        seen, mask = self.batch.shown(self._version)[0], self._task.full_info and self.masks()[0]
        return seen, mask, seat, (number, worth), bool(over), 1 / winners if winners else 0.0

    def _playout(self, row: int) -> Playout:
        if self._replayed is None or self._replayed[0] != row:
            self._replayed = row, self._opened(row, 0)
        table = self.batch.tables[row]
        orders = table["orders"][
            table["book"] ^ table["over"], : table["round"] - 1 + table["over"]
        ]
        return _played(self._replayed[1], orders)

    def _opened(self, row: int, age: int) -> Playout:
        base, number, seat = self._dealt[age, :, row].tolist()
        if base == _A_WORLD:
            return self._world or no_log()
        seed = self._spelled[age].get(row) or Episode(base, number).night_seed
        return self._lineup.deal(seed, seat)


def _played(playout: Playout, orders: Ints) -> Playout:
    """Plays on with the learner's own of the orders by round and seat."""
    seat = playout.seats[0]
    playout.play_on()
    settle([playout])
    while playout.winners is None and (number := playout.state.board.round) <= len(orders):
        playout.play({seat: Order(Units(*orders[number - 1, seat].tolist()))})
        settle([playout])
    return playout
