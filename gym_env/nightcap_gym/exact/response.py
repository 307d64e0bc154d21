"""The best response in a game that hides nothing, by going back from the end."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nightcap_gym.exact import limits
from nightcap_gym.exact.arrays import Ints, Reals, summed, together
from nightcap_gym.exact.graph import Graph, grid
from nightcap_gym.exact.observing import Observed
from nightcap_gym.exact.trails import Trail

_OUTCOMES_AT_ONCE = 2_000_000
_SAME = 1e-12


class _Bounds(NamedTuple):
    """What the side can be sure of, and what it can hope for, whatever the subject does."""

    least: Reals
    most: Reals


class Response:
    """It asks for the subject's odds only where they can change the result."""

    def __init__(
        self, graph: Graph, trail: Trail, side: int, subject: Mapping[int, Observed]
    ) -> None:
        self._graph, self._trail, self._subject = graph, trail, subject
        self._own = graph.method.setting.sides[side]
        self._positions: list[_Bounds] = []
        self._moves: list[_Bounds] = []
        shares, after = graph.shares(side), _Bounds(np.zeros(0), np.zeros(0))
        for layer in graph.layers[::-1]:
            moves = _Bounds(*map(layer.of_moves, after))
            after = _Bounds(shares[layer.form], shares[layer.form])
            for counts, at in graph.alike(layer.form):
                block = layer.moves[at, None, None] + grid(counts, self._own)
                after.least[at] = moves.least[block].min(axis=2).max(axis=1)
                after.most[at] = moves.most[block].max(axis=(1, 2))
            self._positions.insert(0, after)
            self._moves.insert(0, moves)

    def share(self) -> float:
        if not self._trail.merges:
            limits.require_within(
                self._histories(), limits.MOST_HISTORIES, "histories that the policy tells apart"
            )
        return float(self._values(0, np.zeros(1, np.intp), self._trail.start())[0])

    def _histories(self) -> float:
        ways: Reals = np.ones(1)
        total = 0.0
        for step, layer in enumerate(self._graph.layers[:-1]):
            ways *= np.subtract(*self._positions[step]) < -_SAME
            total += ways.sum()
            by_move = np.repeat(ways, np.diff(layer.moves))
            ways = layer.onward(by_move, len(self._graph.layers[step + 1].form), by_chance=False)
        return total

    def _values(self, step: int, positions: Ints, trails: Ints) -> Reals:
        layer, (least, most) = self._graph.layers[step], self._positions[step]
        values = least[positions]
        undecided = np.flatnonzero(most[positions] - values > _SAME)
        if len(undecided):
            at = positions[undecided]
            moves = np.cumsum(layer.moves[at + 1] - layer.moves[at])
            parts = moves * (len(layer.to) / (len(layer.outcomes) - 1)) // _OUTCOMES_AT_ONCE
            for part in np.split(undecided, np.flatnonzero(np.diff(parts)) + 1):
                values[part] = self._best(step, positions[part], trails[part])
        return values

    def _best(self, step: int, positions: Ints, trails: Ints) -> Reals:
        layer, bounds = self._graph.layers[step], self._moves[step]
        groups, states, moves = [], [], []
        for counts, at in self._graph.alike(layer.form[positions]):
            odds = joint_odds(self._subject, step, positions[at], trails[at], counts)
            block = layer.moves[positions[at], None, None] + grid(counts, self._own)
            least, most = bounds.least[block], bounds.most[block]
            sure, hoped = (np.einsum("nab,nb->na", one, odds) for one in (least, most))
            may_be_best = hoped > sure.max(axis=1, keepdims=True) + _SAME
            wanted = may_be_best[:, :, None] & (odds[:, None] > 0) & (most - least > _SAME)
            groups.append((at, odds, least, wanted))
            states.append(at[np.nonzero(wanted)[0]])
            moves.append(block[wanted])
        whose = np.concatenate(states)
        found: Reals = np.zeros(0)
        if len(whose):
            on = self._trail.onward(layer, positions[whose], np.concatenate(moves), trails[whose])
            later = self._values(step + 1, on.positions, on.trails)
            found = summed(on.whose, layer.chance[on.outcome] * later[on.to], 0)[on.fan]
        values = np.zeros(len(positions))
        for (at, odds, worth, wanted), own in zip(groups, states, strict=True):
            worth[wanted], found = found[: len(own)], found[len(own) :]
            values[at] = np.einsum("nab,nb->an", worth, odds, order="C").max(axis=0)
        return values


def joint_odds(
    subject: Mapping[int, Observed], step: int, positions: Ints, trails: Ints, counts: Sequence[int]
) -> Reals:
    """By state, for each way that the subject's seats can answer."""
    seats = sorted(subject.items())
    return together([own.odds(step, positions, trails, counts[seat]) for seat, own in seats])
