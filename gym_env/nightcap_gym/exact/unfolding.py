"""A graph whose positions are told apart by their trails."""

from dataclasses import replace

import numpy as np

from nightcap_gym.exact import limits
from nightcap_gym.exact.arrays import Ints, edges_of, spread
from nightcap_gym.exact.graph import Graph, Layer
from nightcap_gym.exact.trails import Trail


def unfolded(graph: Graph, trail: Trail) -> tuple[Graph, list[tuple[Ints, Ints]]]:
    """With each layer's states: their positions in the first graph, and their trails."""
    layers, edges, nothing = [], 0, np.zeros(0, np.int32)
    states: list[tuple[Ints, Ints]] = [(np.zeros(1, np.intp), trail.start())]
    for layer in graph.layers:
        positions, trails = states[-1]
        counts = np.diff(layer.moves)[positions]
        fans = np.diff(layer.outcomes).mean() if len(layer.fan) else 0
        limits.require_edges(edges + counts.sum() * fans)
        whose, moves = spread(layer.moves, positions)
        on = trail.onward(layer, positions[whose], moves, trails[whose])
        edges += len(moves) + len(on.to)
        seen = layer.seen[on.outcome] if len(layer.seen) else layer.seen
        outcomes = edges_of(np.bincount(on.whose)), on.to, layer.chance[on.outcome]
        rest = nothing, seen, nothing, nothing
        layers.append(Layer(layer.form[positions], edges_of(counts), on.fan, *outcomes, *rest))
        states.append((on.positions, on.trails))
    return replace(graph, layers=layers, arrivals=[]), states
