"""Many nights in step, each with one learner. The single and the vector environment play these."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_core.night.resampling import luck_of, resampled
from nightcap_core.playouts import Contestant, Playout, seldom_collecting, settle
from nightcap_gym.envs.checks import one_of
from nightcap_gym.envs.seeds import Deals
from nightcap_gym.envs.task import Observation, Task

LEARNER = "Learner"

Shown: TypeAlias = tuple[Any, Any, int, Sequence[int], bool, float]
"""For one learner: its observation and mask as buffers, its seat, counts, `over` and share."""


class Outputs(NamedTuple):
    """`Shown`, by table. Always new arrays, since SB3 keeps the last ones while it steps."""

    observations: Observation
    masks: NDArray[np.int8] | None
    """None if they are not asked for."""
    seats: NDArray[np.int64]
    counts: NDArray[np.int64]
    """By count, and then by table."""
    over: NDArray[np.bool_]
    shares: NDArray[np.float64]


class Tables(Protocol):
    """A game's kernel gives the same results as `PlayoutTables`."""

    def advance(
        self, deals: Deals | None, rows: NDArray[np.intp], actions: NDArray[Any] | None
    ) -> Outputs:
        """Begins the `deals`, and plays at the tables of `rows`. `actions` are of all tables."""

    def begin_one(self, seed: str, seat: int) -> Shown:
        """This and `play_one` are for a batch of one."""

    def play_one(self, action: Any) -> Shown: ...

    def masks(self) -> NDArray[np.int8]: ...

    def night(self, row: int) -> Night:
        """As it stands."""

    def finished(self, row: int) -> Night | None:
        """The last that has ended."""

    def table(self, row: int) -> Any:
        """As the game shows it to the learner."""

    def state(self, row: int) -> Observation: ...

    def resampled(self, origins: NDArray[np.intp], seeds: Sequence[int]) -> Self: ...

    def close(self) -> None: ...


def tables_for(
    task: Task, rivals: Sequence[Contestant], size: int, engine: object, threads: int = 1
) -> Tables:
    """A kernel cannot call an agent, so agents play on the core whatever the `engine`."""
    on_kernel = one_of("engine", engine, ("core", "kernel")) == "kernel"
    found: Tables | None = None
    if on_kernel and not any(one.is_agent for one in rivals):
        found = task.kernel(rivals, size, threads)
    return found or PlayoutTables(task, rivals, size)


class PlayoutTables:
    def __init__(self, task: Task, rivals: Sequence[Contestant], size: int) -> None:
        self._task, self._lineup = task, task.lineup([task.learner(LEARNER), *rivals])
        self._empty(size)

    def _empty(self, size: int) -> None:
        self._playouts: list[Any] = [None] * size
        self._turns = [0] * size
        self._shown: list[Any] = [None] * size
        self._finished: list[Playout | None] = [None] * size
        self._ends: dict[int, Playout] = {}
        """By table, a night that has ended without a decision, until its idle step."""

    def advance(
        self, deals: Deals | None, rows: NDArray[np.intp], actions: NDArray[Any] | None
    ) -> Outputs:
        with seldom_collecting():
            if deals is not None:
                self._begin(deals.rows.tolist(), deals.seeds(), deals.seats.tolist())
            if actions is not None:
                self._play(rows.tolist(), actions.tolist())
            return self._outputs()

    def _outputs(self) -> Outputs:
        seen, masks, seats, counts, over, shares = zip(*self._shown, strict=True)
        size, task = len(seen), self._task
        return Outputs(
            np.frombuffer(bytearray().join(seen), np.float32).reshape(size, -1),
            _stacked(masks) if task.full_info and task.masked else None,
            np.array(seats),
            np.array(counts if task.counts else np.empty((size, 0)), np.int64).T,
            np.array(over),
            np.array(shares),
        )

    def begin_one(self, seed: str, seat: int) -> Shown:
        self._begin([0], [seed], [seat])
        return self._shown[0]  # type: ignore[no-any-return]

    def play_one(self, action: Any) -> Shown:
        self._play([0], [action])
        return self._shown[0]  # type: ignore[no-any-return]

    def masks(self) -> NDArray[np.int8]:
        return _stacked([shown[1] for shown in self._shown])

    def night(self, row: int) -> Night:
        night: Night = self._playouts[row].night()
        return night

    def finished(self, row: int) -> Night | None:
        playout = self._finished[row]
        return None if playout is None else playout.night()

    def table(self, row: int) -> Any:
        playout = self._playouts[row]
        return playout.view(playout.seats[0])

    def state(self, row: int) -> Observation:
        return self._task.state(self._playouts[row], self._turns[row])

    def resampled(self, origins: NDArray[np.intp], seeds: Sequence[int]) -> Self:
        worlds = copy.copy(self)
        worlds._empty(len(seeds))
        for row, (origin, seed) in enumerate(zip(origins.tolist(), seeds, strict=True)):
            real, turn = self._playouts[origin], self._turns[origin]
            if real.winners is not None:
                # It only waits for its reset, and must not keep the real night until then.
                playout = self._lineup.deal(luck_of(seed).seed, turn)
            else:
                playout = self._lineup.resumed(resampled(real.night(), real.seats[0], seed), real)
            if real.asked:
                playout.play_on_from(real.seats[0])
            worlds._playouts[row], worlds._turns[row] = playout, turn
        settle(worlds._playouts)
        for row, origin in enumerate(origins.tolist()):
            if self._playouts[origin].winners is None:
                worlds._show(row, worlds._playouts[row])
            else:
                worlds._shown[row] = self._shown[origin]
        return worlds

    def close(self) -> None:
        pass

    def _begin(self, rows: Sequence[int], seeds: Sequence[str], turns: Sequence[int]) -> None:
        playouts, deal, later = self._playouts, self._lineup.deal, []
        for row, seed, turn in zip(rows, seeds, turns, strict=True):
            if (last := playouts[row]) is not None:
                last.close()
            self._ends.pop(row, None)
            playouts[row], self._turns[row] = (playout := deal(seed, turn)), turn
            playout.play_on()
            if playout.asked and not playout.waiting:
                self._show(row, playout)
            else:
                later.append((row, seed, turn))
        settle([playouts[row] for row, _, _ in later])
        for row, seed, turn in later:
            if playouts[row].winners is not None:
                # A reset cannot end an episode, and skipping the night would bias the win share.
                self._ends[row], playouts[row] = playouts[row], deal(seed, turn)
            self._show(row, playouts[row])

    def _play(self, rows: Sequence[int], actions: Sequence[Any]) -> None:
        playouts, move, show, later = self._playouts, self._task.move, self._show, []
        for row in rows:
            playout = playouts[row]
            if playout.asked:
                seat = playout.seats[0]
                playout.play({seat: move(playout, seat, actions[row])})
            else:
                playout = playouts[row] = self._ended(row)
            if playout.waiting:
                later.append(row)
            else:
                # At once, while the table is in the processor's cache.
                show(row, playout)
        settle([playouts[row] for row in later])
        for row in later:
            show(row, playouts[row])

    def _ended(self, row: int) -> Playout:
        """After the idle step of a night that gives the learner no choice."""
        playout: Playout = self._playouts[row]
        if (end := self._ends.pop(row, None)) is not None:
            playout.close()
            return end
        playout.play_on()
        return playout

    def _show(self, row: int, playout: Playout) -> None:
        task, seat, share = self._task, playout.seats[0], 0.0
        if over := playout.winners is not None:
            self._finished[row], share = playout, playout.share(seat)
        counts = task.counted(playout, seat) if task.counts else ()
        seen, mask = playout.observe(seat), task.mask(playout, seat)
        self._shown[row] = seen, mask, self._turns[row], counts, over, share


def _stacked(masks: Sequence[bytes]) -> NDArray[np.int8]:
    return np.frombuffer(bytearray().join(masks), np.int8).reshape(len(masks), -1)
