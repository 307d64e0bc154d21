"""A script's positions, merged, in one layer for each step.

A position has a *move* for each way that its players can answer. A move leads to a *fan* of
*outcomes*, one for each way that the luck can then fall, and each of those to the next layer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import prod
from random import Random
from typing import Any, NamedTuple

import numpy as np

from nightcap_core.script.sentences import Sentence
from nightcap_gym.exact.arrays import Ints, Reals, summed
from nightcap_gym.exact.luck import Tape
from nightcap_gym.exact.replay import History, Method, Move


class Form(NamedTuple):
    """Who is asked to pick among what, or else how the game has ended."""

    legal: dict[int, Sequence[int]]
    moves: list[Move]
    aloud: dict[int, Sequence[Any]]
    """By seat, what its options stand for, unless its answer is a secret."""
    shares: Sequence[float] = ()


@dataclass
class Layer:
    form: Ints
    """By position."""
    moves: Ints
    """Where each position's moves begin, and the last one's end."""
    fan: Ints
    """By move."""
    outcomes: Ints
    """Where each fan's outcomes begin, and the last one's end."""
    to: Ints
    chance: Reals
    luck: Ints
    """By outcome, its place in the graph's `tapes`."""
    seen: Ints
    """By outcome and seat, a key for what the seat sees. Empty if nothing is hidden."""
    said: Ints
    said_after: Ints
    """By move and by outcome, places in the graph's `news`. Empty unless it notes that."""

    def of_moves(self, values: Reals) -> Reals:
        """What each move is worth, from what the next layer's positions are."""
        if not len(self.fan):
            return np.zeros(0)
        worth: Reals = np.add.reduceat(self.chance * values[self.to], self.outcomes[:-1])
        return worth[self.fan]

    def onward(self, by_move: Reals, positions: int, by_chance: bool = True) -> Reals:
        """What arrives at the next layer's positions, of an amount that takes each move."""
        by_fan = summed(self.fan, by_move, len(self.outcomes) - 1)
        by_outcome = np.repeat(by_fan, np.diff(self.outcomes))
        return summed(self.to, by_outcome * self.chance if by_chance else by_outcome, positions)


class Edge(NamedTuple):
    position: int
    move: int
    outcome: int


@dataclass
class Graph:
    """Its first layer has one position with one empty move, whose fan is the opening luck."""

    method: Method
    layers: list[Layer] = field(default_factory=list)
    forms: list[Form] = field(default_factory=lambda: [Form({}, [{}], {})])
    tapes: list[Tape] = field(default_factory=list)
    news: list[Sequence[Sentence]] = field(default_factory=lambda: [()])
    arrivals: list[Ints] = field(default_factory=list)
    """For each layer but the first, by position, one `Edge` that leads to it."""

    @property
    def seats(self) -> int:
        return sum(map(len, self.method.setting.sides))

    @property
    def positions(self) -> int:
        return sum([len(layer.form) for layer in self.layers[1:]])

    def move(self, step: int, edge: Edge) -> Move:
        layer = self.layers[step]
        moves = self.forms[layer.form.item(edge.position)].moves
        return moves[edge.move - layer.moves.item(edge.position)]

    def tape(self, step: int, edge: Edge) -> Tape:
        tape: Tape = self.tapes[self.layers[step].luck.item(edge.outcome)]
        return tape

    def path(self, step: int, position: int) -> list[Edge]:
        path = []
        for arrivals in self.arrivals[:step][::-1]:
            path.append(edge := Edge(*arrivals[position].tolist()))
            position = edge.position
        return path[::-1]

    def history(self, step: int, position: int) -> History:
        if not step:
            return None
        moves, tape = list[Move](), list[int]()
        for number, edge in enumerate(self.path(step, position)):
            moves.append(self.move(number, edge))
            tape += self.tape(number, edge)
        return tuple(filter(None, moves)), tuple(tape)

    def walks(self, steps: int) -> Iterator[list[Edge]]:
        """Every game, if they have no more steps than that in all, and else a sample."""
        ways: Reals = np.ones(1)
        games = 0.0
        for layer, after in zip(self.layers, self.layers[1:], strict=False):
            ways = layer.onward(np.repeat(ways, np.diff(layer.moves)), len(after.form), False)
            games += ways[np.diff(after.moves) == 0].sum()
        return self._every_walk([], 0) if games * len(self.layers) <= steps else self._sample(steps)

    def _every_walk(self, path: list[Edge], position: int) -> Iterator[list[Edge]]:
        layer = self.layers[len(path)]
        if not (moves := range(*layer.moves[position : position + 2])):
            yield path
        for move in moves:
            for outcome in range(*layer.outcomes[layer.fan[move] :][:2]):
                edge = Edge(position, move, outcome)
                yield from self._every_walk([*path, edge], layer.to.item(outcome))

    def _sample(self, steps: int) -> Iterator[list[Edge]]:
        """Half go through a position that is drawn from all alike, since a best response steers
        for those that chance seldom finds.
        """
        rng, games = Random(1), 0
        sizes = [len(layer.form) for layer in self.layers]
        while steps > 0:
            games += 1
            (step,) = rng.choices(range(len(sizes)), sizes) if games % 2 else (0,)
            step = max(step - games % 4 // 2, 0)
            position = rng.randrange(sizes[step])
            path = self.path(step, position)
            for layer in self.layers[step:]:
                moves = range(layer.moves.item(position), layer.moves.item(position + 1))
                if not moves:
                    break
                fan = layer.fan.item(move := rng.choice(moves))
                outcome = rng.randrange(layer.outcomes.item(fan), layer.outcomes.item(fan + 1))
                path.append(Edge(position, move, outcome))
                position = layer.to.item(outcome)
            steps -= len(path)
            yield path

    def alike(self, forms: Ints) -> Iterator[tuple[tuple[int, ...], Ints]]:
        """The places of those that have as many options for each seat, with these counts."""
        by_counts: dict[tuple[int, ...], list[int]] = {}
        for number in np.flatnonzero(np.bincount(forms)).tolist():
            if (form := self.forms[number]).moves:
                counts = tuple([len(form.legal.get(seat, "-")) for seat in range(self.seats)])
                by_counts.setdefault(counts, []).append(number)
        for counts, numbers in by_counts.items():
            yield counts, np.flatnonzero(np.isin(forms, numbers, kind="table"))

    def shares(self, side: int) -> Reals:
        """By form, the side's share of the win, or 0 while the game goes on."""
        return np.array([form.shares[side] if form.shares else 0 for form in self.forms], float)

    def options(self, seat: int) -> tuple[Ints, Ints]:
        """By form, how many options the seat may pick, and those options, padded with zeros."""
        own = [form.legal.get(seat, ()) for form in self.forms]
        counts = np.array([*map(len, own)])
        listed = np.zeros((len(own), max(counts.max(), 1)), np.intp)
        for row, legal in zip(listed, own, strict=True):
            row[: len(legal)] = legal
        return counts, listed


def grid(counts: Sequence[int], own: Sequence[int]) -> Ints:
    """A position's moves, counted from its first, by what these seats pick and what others do."""
    others = [seat for seat in range(len(counts)) if seat not in own]
    moves = np.arange(prod(counts)).reshape(counts).transpose([*own, *others])
    return moves.reshape(prod([counts[seat] for seat in own]), -1)
