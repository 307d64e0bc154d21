"""What a subject's observation holds of the way to a position, beside the position itself.

It has a few *slots*, each with the number of a value or 0. To keep it out of the graph's keys
saves nine positions in ten, and for a reader of the news nearly all.
"""

from typing import Any, NamedTuple

import numpy as np

from nightcap_core.script.memo import exact
from nightcap_core.script.run.runner import Runner
from nightcap_core.script.run.views import NEWS_LINES
from nightcap_core.script.sentences import Sentence
from nightcap_gym.exact.arrays import Ints, distinct, edges_of, spread
from nightcap_gym.exact.graph import Graph, Layer


class Arrival(NamedTuple):
    """Where some moves lead. A *state* is a position with a trail."""

    fan: Ints
    """By move. Here a fan is one of the layer's, with a trail."""
    whose: Ints
    outcome: Ints
    to: Ints
    """For each outcome of those fans: its fan, its place in the layer, and its state."""
    positions: Ints
    trails: Ints


class Trail:
    """This one is of a subject that remembers nothing."""

    merges = True
    """Whether many ways lead to one state, so that it pays to look for them."""

    def __init__(self, graph: Graph) -> None:
        self.slots = 0
        self.values: list[Any] = [None]

    def start(self) -> Ints:
        return np.zeros((1, self.slots), np.int32)

    def after_moves(self, layer: Layer, positions: Ints, moves: Ints, trails: Ints) -> Ints:
        return trails

    def after_luck(self, layer: Layer, outcomes: Ints, trails: Ints) -> Ints:
        return trails

    def put(self, run: Runner, slot: int = 0, value: int = 0) -> None:
        """Makes the run forget all but that one value."""

    def onward(self, layer: Layer, positions: Ints, moves: Ints, trails: Ints) -> Arrival:
        """Each argument is by move."""
        fans, trails, fan = self._merged(
            layer.fan[moves], self.after_moves(layer, positions, moves, trails)
        )
        whose, outcomes = spread(layer.outcomes, fans)
        reached, trails, to = self._merged(
            layer.to[outcomes], self.after_luck(layer, outcomes, trails[whose])
        )
        return Arrival(fan, whose, outcomes, to, reached, trails)

    def _merged(self, places: Ints, trails: Ints) -> tuple[Ints, Ints, Ints]:
        if not self.merges:
            return places, trails, np.arange(len(places))
        firsts, which = distinct(places, *trails.T)
        return places[firsts], trails[firsts], which


class Answers(Trail):
    """A slot for each seat, with its latest answer that everyone has learnt."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self.slots, numbers = graph.seats, dict[tuple[type, bytes], int]()
        given = [move for form in graph.forms for move in form.moves]
        self._given = np.zeros((len(given), self.slots), np.int32)
        self._first = edges_of(np.array([len(form.moves) for form in graph.forms]))
        for form, first in zip(graph.forms, self._first, strict=False):
            for seat, options in form.aloud.items():
                own = []
                for value in options:
                    if (key := (type(value), exact(value))) not in numbers:
                        numbers[key] = len(self.values)
                        self.values.append(value)
                    own.append(numbers[key])
                rows = self._given[first : first + len(form.moves)]
                rows[:, seat] = [own[move[seat]] for move in form.moves]

    def after_moves(self, layer: Layer, positions: Ints, moves: Ints, trails: Ints) -> Ints:
        given = self._given[self._first[layer.form[positions]] + moves - layer.moves[positions]]
        return np.where(given, given, trails)

    def put(self, run: Runner, slot: int = 0, value: int = 0) -> None:
        run.answers = {run.table.players[slot]: self.values[value]} if value else {}


class News(Trail):
    """A slot for each line of the news, the latest first."""

    merges = False

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self._counts = np.array([*map(len, graph.news)])
        lines = np.zeros(1, int)
        for layer, after in zip(graph.layers, graph.layers[1:], strict=False):
            by_fan = np.zeros(len(layer.outcomes) - 1, int)
            by_move = np.repeat(lines, np.diff(layer.moves)) + self._counts[layer.said]
            np.maximum.at(by_fan, layer.fan, by_move)
            by_outcome = np.repeat(by_fan, np.diff(layer.outcomes)) + self._counts[layer.said_after]
            np.maximum.at(lines := np.zeros(len(after.form), int), layer.to, by_outcome)
            self.slots = min(max(self.slots, int(lines.max())), NEWS_LINES)
        self._lines = np.zeros((len(graph.news), self.slots), np.int32)
        for row, said in zip(self._lines, graph.news, strict=True):
            for slot, line in enumerate(said[::-1][: self.slots]):
                row[slot] = len(self.values)
                self.values.append(line)

    def after_moves(self, layer: Layer, positions: Ints, moves: Ints, trails: Ints) -> Ints:
        return self._pushed(layer.said[moves], trails)

    def after_luck(self, layer: Layer, outcomes: Ints, trails: Ints) -> Ints:
        return self._pushed(layer.said_after[outcomes], trails)

    def _pushed(self, said: Ints, trails: Ints) -> Ints:
        if not said.any():
            return trails
        pushed, counts = self._lines[said], self._counts[said]
        for count in np.flatnonzero(np.bincount(counts)[: self.slots]):
            rows = counts == count
            pushed[rows, count:] = trails[rows, : self.slots - count]
        return pushed

    def put(self, run: Runner, slot: int = 0, value: int = 0) -> None:
        run.table.news = [self.values[value]] * bool(value) + [Sentence("", {})] * slot
