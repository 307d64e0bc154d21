"""CFR+ over a graph. A seat tells apart what its features do, since a policy has no more."""

import numpy as np
from numpy.typing import NDArray

from nightcap_core.learning.book import Book, keys_of
from nightcap_gym.exact.arrays import Ints, Reals, distinct, summed
from nightcap_gym.exact.building import Progress
from nightcap_gym.exact.graph import Graph, grid
from nightcap_gym.exact.observing import Observed
from nightcap_gym.exact.solvers.pages import Pages
from nightcap_gym.exact.subjects import OnFeatures
from nightcap_gym.exact.trails import Trail
from nightcap_gym.exact.unfolding import unfolded
from nightcap_gym.exact.workers import spans

_ROWS_AT_ONCE = 8_192


class Regrets:
    """Its tables have a row for each key, and a column for each legal option."""

    def __init__(
        self, graph: Graph, trail: Trail, subject: OnFeatures, columns: NDArray[np.uint8]
    ) -> None:
        self._pages = Pages(columns, subject.policy.outputs)
        self._graph, states = unfolded(graph, trail)
        layers, width = self._graph.layers, subject.policy.outputs
        asked, keys = [], [np.zeros(0, np.uint64)]
        legal: list[Ints] = [np.zeros((1, width), np.intp)]
        counts = [np.ones(1, np.intp)]
        for seat in range(graph.seats):
            observed = Observed(graph, subject, trail, seat)
            listed = np.pad(observed.legal, [(0, 0), (0, width)])[:, :width]
            for step, (layer, (positions, trails)) in enumerate(zip(layers, states, strict=False)):
                for shape, chosen in graph.alike(layer.form):
                    for part in spans(len(chosen) * (shape[seat] > 1), _ROWS_AT_ONCE):
                        at = chosen[part]
                        rows = observed.rows(step, positions[at], trails[at])
                        asked.append((seat, step, at, grid(shape, [seat])))
                        keys.append(keys_of(rows, self._pages.columns))
                        legal.append(listed[layer.form[at]])
                        counts.append(np.full(len(at), shape[seat]))
        # The first row is for every seat that has no choice.
        firsts, which = distinct(every := np.concatenate(keys))
        self._keys, firsts = every[firsts], np.concatenate([[0], firsts + 1])
        self._legal, self._counts = np.concatenate(legal)[firsts], np.concatenate(counts)[firsts]
        self._cells = [np.zeros((graph.seats, len(layer.fan)), np.int32) for layer in layers]
        """By layer, seat and move, the cell of what the seat picks."""
        for seat, step, at, moves in asked:
            own, which = which[: len(at), None, None] + 1, which[len(at) :]
            cells = own * width + np.arange(len(moves))[:, None]
            self._cells[step][seat, layers[step].moves[at, None, None] + moves] = cells
        self._owners = [np.repeat(np.arange(len(one.form)), np.diff(one.moves)) for one in layers]

    def book(self, iterations: int, progress: Progress) -> Book | None:
        allowed = np.arange(self._legal.shape[1]) < self._counts[:, None]
        regrets, total = np.zeros(allowed.shape), np.zeros(allowed.shape)
        sides = self._graph.method.setting.sides
        for iteration in range(1, iterations + 1):
            progress(f"CFR+, {iteration / iterations:.0%}")
            for seat, side in [(seat, side) for side, own in enumerate(sides) for seat in own]:
                odds = np.where(regrets.any(axis=1, keepdims=True), regrets, allowed)
                odds /= odds.sum(axis=1, keepdims=True)
                worth, played = (one.reshape(odds.shape) for one in self._pass(odds, seat, side))
                gain = worth - (worth * odds).sum(axis=1, keepdims=True)
                regrets = np.maximum(regrets + gain * allowed, 0)
                total += iteration**2 * played
        for count in np.unique(self._counts[1:]):
            rows = np.flatnonzero(self._counts == count)
            self._pages.add(self._keys[rows - 1], self._legal[rows, :count], total[rows, :count])
        return self._pages.book()

    def _pass(self, table: Reals, seat: int, side: int) -> tuple[Reals, Reals]:
        """By cell: its counterfactual value, and how often the seat itself plays for it."""
        graph, flat = self._graph, table.ravel()
        others = [one for one in range(graph.seats) if one != seat]
        worth, played, steps = np.zeros(len(flat)), np.zeros(len(flat)), []
        theirs: Reals = np.ones(1)
        mine = theirs
        for step, layer in enumerate(graph.layers[:-1]):
            cells: Ints = self._cells[step]
            owner, size = self._owners[step], len(graph.layers[step + 1].form)
            own, rest = flat[cells[seat]], flat[cells[others]].prod(axis=0)
            theirs, mine = theirs[owner] * rest, mine[owner] * own
            played += summed(cells[seat], mine, len(flat))
            steps.append((layer, owner, cells[seat], theirs, own * rest))
            theirs, mine = layer.onward(theirs, size), layer.onward(mine, size)
        shares = graph.shares(side)
        values = shares[graph.layers[-1].form]
        for layer, owner, cells, theirs, odds in steps[::-1]:
            by_move = layer.of_moves(values)
            worth += summed(cells, theirs * by_move, len(flat))
            values = shares[layer.form] + summed(owner, odds * by_move, len(layer.form))
        return worth, played
