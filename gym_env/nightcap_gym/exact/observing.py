"""A subject's rows and odds all over a graph, from one run of the script for each position."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nightcap_core.script.run.runner import Setting
from nightcap_gym.exact.arrays import Ints, Reals, distinct
from nightcap_gym.exact.building import Progress, graph_of, steps_to_walk
from nightcap_gym.exact.graph import Edge, Graph
from nightcap_gym.exact.limits import NotExact
from nightcap_gym.exact.replay import Merging, Replay
from nightcap_gym.exact.subjects import Subject
from nightcap_gym.exact.trails import News, Trail
from nightcap_gym.exact.workers import each, spans

_POSITIONS_A_PART, _ROWS_AT_ONCE = 8_000, 4_096
_ROUNDING = 1e-5


class Observed:
    """One seat's. A row is that of its position, plus a change for each slot of its trail."""

    def __init__(self, graph: Graph, subject: Subject, trail: Trail, seat: int) -> None:
        self._graph, self._subject, self._trail, self._seat = graph, subject, trail, seat
        self.counts, self.legal = graph.options(seat)
        sizes = [len(layer.form) for layer in graph.layers]
        self._places = [np.full(size, -1, np.int32) for size in sizes]
        # Most positions are never asked for, and rows that stay empty take no memory.
        self._rows = [np.empty((size, subject.width), np.float32) for size in sizes]
        self._seatings = [np.zeros(size, np.int32) for size in sizes]
        """A player's features move to another chair when someone is out."""
        self._runs: dict[tuple[bool, ...], tuple[int, Replay]] = {}
        self._changes = np.zeros((1, subject.width), np.float32)
        self._change_of = np.zeros((0, trail.slots, len(trail.values)), np.int32)

    def odds(self, step: int, positions: Ints, trails: Ints, count: int) -> Reals:
        """Of states in which the seat has `count` options."""
        odds = np.ones((len(positions), count))
        if count > 1:
            self._read(step, positions)
            forms = self._graph.layers[step].form[positions]
            for part in spans(len(positions), _ROWS_AT_ONCE):
                rows = self.rows(step, positions[part], trails[part])
                odds[part] = self._subject.odds(rows, self.legal[forms[part], :count])
        return odds

    def rows(self, step: int, positions: Ints, trails: Ints) -> Reals:
        self._read(step, positions)
        rows = self._rows[step].take(self._places[step][positions], 0)
        seatings = self._seatings[step][positions]
        for slot, values in enumerate(trails.T):
            if values.any():
                if (unknown := self._change_of[seatings, slot, values] < 0).any():
                    self._try_out(seatings[unknown], slot, values[unknown])
                rows += self._changes.take(self._change_of[seatings, slot, values], 0)
        return rows

    def _read(self, step: int, positions: Ints) -> None:
        places = self._places[step]
        if not len(missing := positions[places[positions] < 0]):
            return
        missing, known = np.unique(missing), places.max() + 1
        parts = [missing[part] for part in spans(len(missing), _POSITIONS_A_PART)]
        for part, (rows, outs) in zip(parts, each(partial(self._bare, step), parts), strict=True):
            places[part] = np.arange(known, known := known + len(part))
            self._rows[step][places[part]] = np.frombuffer(rows, np.float32).reshape(len(part), -1)
            self._seatings[step][part] = [*map(partial(self._seating, step), part.tolist(), outs)]

    def _bare(self, step: int, positions: Ints) -> tuple[bytes, list[tuple[bool, ...]]]:
        graph, rows, outs = self._graph, [], []
        for position in positions.tolist():
            run = Replay(graph.method, graph.history(step, position))
            self._trail.put(run)
            rows.append(self._subject.row(run, self._seat))
            outs.append(tuple([player.out_at is None for player in run.table.players]))
            run.close()
        return b"".join(rows), outs

    def _seating(self, step: int, position: int, outs: tuple[bool, ...]) -> int:
        if outs not in self._runs:
            run = Replay(self._graph.method, self._graph.history(step, position))
            self._runs[outs] = len(self._runs), run
            unknown = np.full((1, *self._change_of.shape[1:]), -1, np.int32)
            unknown[..., 0] = 0
            self._change_of = np.concatenate([self._change_of, unknown])
        return self._runs[outs][0]

    def _try_out(self, seatings: Ints, slot: int, values: Ints) -> None:
        runs, changes = [run for _, run in self._runs.values()], [*self._changes]
        for at in distinct(seatings, values)[0]:
            rows = []
            for value in values[at], 0:
                self._trail.put(run := runs[seatings[at]], slot, int(value))
                rows.append(np.frombuffer(self._subject.row(run, self._seat), np.float32))
            self._change_of[seatings[at], slot, values[at]] = len(changes)
            changes.append(rows[0] - rows[1])
        self._changes = np.array(changes)


def checked_graph(setting: Setting, subject: Subject, progress: Progress) -> tuple[Graph, Trail]:
    """A graph on which the subject's rows are those that it gets in real games."""
    for merging in Merging:
        graph = graph_of(setting, subject.trail is News, progress, merging)
        trail = subject.trail(graph)
        seats = [Observed(graph, subject, trail, seat) for seat in range(graph.seats)]
        progress("Checking what the subject sees against real games")
        walks = graph.walks(steps_to_walk(graph) // 12)
        if all(_agree(graph, subject, trail, seats, path) for path in walks):
            return graph, trail
    raise NotExact("What the subject observes does not follow from the positions of the game.")


def _agree(
    graph: Graph, subject: Subject, trail: Trail, seats: Sequence[Observed], path: Sequence[Edge]
) -> bool:
    run, trails = Replay(graph.method, None, graph.tape(0, path[0])), trail.start()
    for step, edge in enumerate(path):
        layer, (position, move, outcome) = graph.layers[step], np.array(edge)[:, None]
        if step:
            for seat, legal in run.legal().items():
                if len(legal) > 1:
                    real = np.frombuffer(subject.row(run, seat), np.float32)
                    if abs(seats[seat].rows(step, position, trails) - real).max() > _ROUNDING:
                        return False
            run.advance(graph.move(step, edge), graph.tape(step, edge))
        trails = trail.after_luck(layer, outcome, trail.after_moves(layer, position, move, trails))
    run.close()
    return True
