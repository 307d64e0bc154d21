"""A game of two sides that hides nothing, solved step by step from its end."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nightcap_core.learning.book import Book, keys_of
from nightcap_gym.exact.arrays import Ints, Reals, distinct, together
from nightcap_gym.exact.building import Progress
from nightcap_gym.exact.graph import Graph, grid
from nightcap_gym.exact.replay import Replay
from nightcap_gym.exact.solvers.matrix_games import safest_apart
from nightcap_gym.exact.solvers.pages import Pages
from nightcap_gym.exact.subjects import ByStrategy, OnFeatures
from nightcap_gym.exact.workers import each, spans

_SIDES = 0, 1
_POSITIONS_A_PART = 4_000
_SAME = 1e-9


class _Choices(NamedTuple):
    """Some positions of one layer, in which a side plays by the book."""

    positions: Ints
    keys: Ints
    """By seat that has a choice, and position."""
    ruled_out: Ints
    """The moves that it never makes there."""


class Induction:
    """With a `rival`, it counts on meeting that one with the odds `lean`, and else the worst."""

    def __init__(
        self,
        graph: Graph,
        subject: OnFeatures,
        columns: NDArray[np.uint8],
        rival: ByStrategy | None = None,
        lean: float = 0,
    ) -> None:
        self._graph, self._subject, self._rival, self._lean = graph, subject, rival, lean
        self._sides = [sorted(side) for side in graph.method.setting.sides]
        self._pages = Pages(columns, subject.policy.outputs)
        self._legal = [graph.options(seat)[1] for seat in range(graph.seats)]
        self._choices: dict[tuple[int, int], list[_Choices]] = {}
        self.sure: Sequence[float] = ()
        """By side, the share that the book wins whatever its rivals do, once it is written."""

    def book(self, progress: Progress) -> Book | None:
        graph = self._graph
        # By side: what the book is sure of, and with a rival, what it gets from that.
        values: Reals = np.zeros((2, 1 + bool(self._rival), 0))
        for step, layer in reversed([*enumerate(graph.layers)]):
            progress(f"Solving step {step}")
            moves = [[*map(layer.of_moves, side)] for side in values]
            values = np.array([[graph.shares(n)[layer.form]] * len(moves[n]) for n in _SIDES])
            for counts, at in graph.alike(layer.form):
                values[:, :, at] = self._solved(step, counts, at, moves)
        self.sure = values[:, 0, 0].tolist()
        return self._pages.book(np.concatenate([np.zeros(0, np.uint64), *self._reached()]))

    def _solved(
        self, step: int, counts: tuple[int, ...], at: Ints, moves: Sequence[Sequence[Reals]]
    ) -> Reals:
        layer = self._graph.layers[step]
        blocks = [layer.moves[at, None, None] + grid(counts, side) for side in self._sides]
        games = [np.array([one[blocks[side]] for one in moves[side]]) for side in _SIDES]
        chooses = [_varies(game, axis=2) for game in games]
        read = chooses[0] | chooses[1]
        if self._rival:
            read |= _varies(games[0], axis=3) | _varies(games[1], axis=3)
        keys, habits = self._read(step, counts, at, read)
        values = np.zeros((2, len(games[0]), len(at)))
        for side, game, own in zip(_SIDES, games, chooses, strict=True):
            rivals = together([habits[seat] for seat in self._sides[1 - side]])
            met = np.einsum("nab,nb->na", game[-1], rivals)
            odds = np.full(met.shape, 1 / met.shape[1])
            if own.any():
                seats = [seat for seat in self._sides[side] if counts[seat] > 1]
                legal = [self._legal[seat][layer.form[at[own]], : counts[seat]] for seat in seats]
                aim = (1 - self._lean) * game[0][own] + self._lean * met[own, :, None]
                odds[own] = self._looked_up(theirs := keys[seats][:, own], legal, aim)
                choices = _Choices(at[own], theirs, blocks[side][odds == 0].ravel())
                self._choices.setdefault((step, side), []).append(choices)
            values[side, -1] = (odds * met).sum(axis=1)
            values[side, 0] = np.einsum("na,nab->nb", odds, game[0]).min(axis=1)
        return values

    def _looked_up(self, keys: Ints, legal: Sequence[Ints], games: Reals) -> Reals:
        """Positions that look alike to the side share one answer, which is for their mean."""
        if len(new := np.flatnonzero(~self._pages.has(keys).all(axis=0))):
            firsts, which = distinct(*keys[:, new])
            sums = np.zeros((len(firsts), *games.shape[1:]))
            np.add.at(sums, which, games[new])
            sums /= np.bincount(which)[:, None, None]
            found = safest_apart(sums, [own.shape[1] for own in legal])
            for own, options, odds in zip(keys, legal, found, strict=True):
                self._pages.add(own[new[firsts]], options[new[firsts]], odds)
        return together([*map(self._pages.odds, keys, legal)])

    def _read(
        self, step: int, counts: tuple[int, ...], at: Ints, read: NDArray[np.bool_]
    ) -> tuple[Ints, list[Reals]]:
        """By seat, each position's key, and the rival's odds there. Only those to `read` count."""
        keys = np.zeros((len(counts), len(at)), np.uint64)
        habits: list[Reals] = [np.full((len(at), count), 1 / count) for count in counts]
        places, seats = np.flatnonzero(read), [n for n, count in enumerate(counts) if count > 1]
        parts = [places[part] for part in spans(len(places), _POSITIONS_A_PART)]
        found = each(partial(self._of_runs, step, seats), [at[part] for part in parts])
        for part, (own, theirs) in zip(parts, found, strict=True):
            forms = self._graph.layers[step].form[at[part]]
            for number, seat in enumerate(seats):
                keys[seat, part] = own[:, number]
                if self._rival:
                    legal = self._legal[seat][forms, : counts[seat]]
                    habits[seat][part] = self._rival.odds(theirs[:, number], legal)
        return keys, habits

    def _of_runs(self, step: int, seats: list[int], positions: Ints) -> tuple[Ints, Reals]:
        graph, own, theirs = self._graph, list[bytes](), list[bytes]()
        for position in positions.tolist():
            run = Replay(graph.method, graph.history(step, position))
            own += [self._subject.row(run, seat) for seat in seats]
            theirs += [self._rival.row(run, seat) for seat in seats] if self._rival else ()
            run.close()
        rows, habits = (
            np.frombuffer(b"".join(one), np.float32).reshape(len(positions), len(seats), -1)
            for one in (own, theirs)
        )
        return keys_of(rows, self._pages.columns), habits

    def _reached(self) -> Iterator[Ints]:
        """The keys that a side can meet while it plays by the book, whatever its rivals do."""
        layers = self._graph.layers
        for side in _SIDES:
            reached = np.ones(1, bool)
            for step, layer in enumerate(layers[:-1]):
                made = np.repeat(reached, np.diff(layer.moves)).astype(float)
                for choices in self._choices.get((step, side), ()):
                    yield choices.keys[:, reached[choices.positions]].ravel()
                    made[choices.ruled_out] = 0
                reached = layer.onward(made, len(layers[step + 1].form)) > 0


def _varies(games: Reals, axis: int) -> NDArray[np.bool_]:
    """By position, from payoffs by [kind, position, own option, rival's option]."""
    return np.asarray((abs(np.diff(games, axis=axis)) > _SAME).any(axis=(0, 2, 3)))
