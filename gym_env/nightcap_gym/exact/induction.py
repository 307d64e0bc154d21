"""A duel that hides nothing, solved step by step from its end."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nightcap_core.learning.book import Book, keys_of
from nightcap_core.script.features.layout import is_an_answer
from nightcap_gym.exact.arrays import Ints, Reals, distinct
from nightcap_gym.exact.building import Progress
from nightcap_gym.exact.graph import Graph, grid
from nightcap_gym.exact.matrix_games import safest
from nightcap_gym.exact.pages import Pages
from nightcap_gym.exact.replay import Replay
from nightcap_gym.exact.subjects import ByStrategy, OnFeatures
from nightcap_gym.exact.workers import each, spans

_SEATS = 0, 1
_POSITIONS_A_PART = 4_000
_SAME = 1e-9


class _Choices(NamedTuple):
    """Some positions of one layer, in which a seat plays by the book."""

    positions: Ints
    keys: Ints
    ruled_out: Ints
    """The moves that it never makes there."""


class Induction:
    """With a `rival`, it counts on meeting that one with the odds `lean`, and else the worst."""

    def __init__(
        self, graph: Graph, subject: OnFeatures, rival: ByStrategy | None, lean: float
    ) -> None:
        self._graph, self._subject, self._rival, self._lean = graph, subject, rival, lean
        features = subject.observer.features
        columns = np.array([not is_an_answer(name) for name in features], np.uint8)
        self._pages = Pages(columns, subject.policy.outputs)
        self._legal = [graph.options(seat)[1] for seat in _SEATS]
        self._choices: dict[tuple[int, int], list[_Choices]] = {}

    def book(self, progress: Progress) -> Book | None:
        graph = self._graph
        # By seat, what the book is sure of, and what it gets from the rival.
        values: Reals = np.zeros((2, 2, 0))
        for step, layer in reversed([*enumerate(graph.layers)]):
            progress(f"Solving step {step}")
            moves = np.array([[layer.of_moves(one) for one in seat] for seat in values])
            values = np.array([[graph.shares(seat)[layer.form]] * 2 for seat in _SEATS])
            for counts, at in graph.alike(layer.form):
                values[:, :, at] = self._solved(step, counts, at, moves)
        return self._pages.book(np.concatenate([np.zeros(0, np.uint64), *self._reached()]))

    def _solved(self, step: int, counts: tuple[int, ...], at: Ints, moves: Reals) -> Reals:
        layer = self._graph.layers[step]
        blocks = [layer.moves[at, None, None] + grid(counts, [seat]) for seat in _SEATS]
        games = [moves[seat][: 1 + bool(self._rival), blocks[seat]] for seat in _SEATS]
        chooses = [_varies(game, axis=2) for game in games]
        read = chooses[0] | chooses[1]
        if self._rival:
            read |= _varies(games[0], axis=3) | _varies(games[1], axis=3)
        keys, habits = self._read(step, counts, at, read)
        values = np.zeros((2, 2, len(at)))
        for seat, game, own in zip(_SEATS, games, chooses, strict=True):
            met = np.einsum("nab,nb->na", game[-1], habits[1 - seat])
            odds = np.full(met.shape, 1 / counts[seat])
            if own.any():
                legal = self._legal[seat][layer.form[at[own]], : counts[seat]]
                aim = (1 - self._lean) * game[0][own] + self._lean * met[own, :, None]
                odds[own] = self._looked_up(keys[seat, own], legal, aim)
                choices = _Choices(at[own], keys[seat, own], blocks[seat][odds == 0].ravel())
                self._choices.setdefault((step, seat), []).append(choices)
            values[seat] = np.einsum("na,nab->nb", odds, game[0]).min(axis=1), (odds * met).sum(1)
        return values

    def _looked_up(self, keys: Ints, legal: Ints, games: Reals) -> Reals:
        """Positions that look alike to the seat share one answer, which is for their mean."""
        if len(new := np.flatnonzero(~self._pages.has(keys))):
            firsts, which = distinct(keys[new])
            sums = np.zeros((len(firsts), *games.shape[1:]))
            np.add.at(sums, which, games[new])
            odds = safest(sums / np.bincount(which)[:, None, None])
            self._pages.add(keys[new[firsts]], legal[new[firsts]], odds)
        return self._pages.odds(keys, legal)

    def _read(
        self, step: int, counts: tuple[int, ...], at: Ints, read: NDArray[np.bool_]
    ) -> tuple[Ints, list[Reals]]:
        """By seat, each position's key, and the rival's odds there. Only those to `read` count."""
        keys = np.zeros((2, len(at)), np.uint64)
        habits: list[Reals] = [np.full((len(at), count), 1 / count) for count in counts]
        places, seats = np.flatnonzero(read), [seat for seat in _SEATS if counts[seat] > 1]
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
        """The keys that a seat can meet while it plays by the book, whatever its rival does."""
        layers = self._graph.layers
        for seat in _SEATS:
            reached = np.ones(1, bool)
            for step, layer in enumerate(layers[:-1]):
                made = np.repeat(reached, np.diff(layer.moves)).astype(float)
                for choices in self._choices.get((step, seat), ()):
                    yield choices.keys[reached[choices.positions]]
                    made[choices.ruled_out] = 0
                reached = layer.onward(made, len(layers[step + 1].form)) > 0


def _varies(games: Reals, axis: int) -> NDArray[np.bool_]:
    """By position, from payoffs by [kind, position, own option, rival's option]."""
    return np.asarray((abs(np.diff(games, axis=axis)) > _SAME).any(axis=(0, 2, 3)))
