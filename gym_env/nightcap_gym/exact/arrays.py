"""What the passes over a graph do with arrays again and again."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Reals: TypeAlias = NDArray[np.floating[Any]]


def distinct(first: Ints, *more: Ints) -> tuple[Ints, Ints]:
    """Of rows given as columns: where each distinct one first stands, and which of them each is."""
    code = first
    for column in more:
        code, column = _small(code, 2**40), _small(column, 2**22)
        code = code.astype(np.int64) * (int(column.max(initial=0)) + 1) + column
    _, firsts, which = np.unique(code, return_index=True, return_inverse=True)
    return firsts, which


def _small(column: Ints, most: int) -> Ints:
    if column.min(initial=0) >= 0 and column.max(initial=0) < most:
        return column
    return np.unique(column, return_inverse=True)[1]


def as_met(first: Ints, *more: Ints) -> tuple[Ints, Ints]:
    """The same, numbered as they come. Hashes differ from run to run, and a result must not."""
    firsts, which = distinct(first, *more)
    order = np.argsort(firsts)
    return firsts[order], np.argsort(order).astype(np.int32)[which]


def edges_of(counts: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(counts)]).astype(np.int64)


def spread(edges: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """Each number from `edges[n]` up to `edges[n + 1]` for the chosen `n`, after whose it is."""
    counts = edges[chosen + 1] - edges[chosen]
    whose = np.repeat(np.arange(len(chosen)), counts)
    return whose, np.arange(len(whose)) + (edges[chosen] - edges_of(counts)[:-1])[whose]


def summed(at: Ints, weights: Reals, size: int) -> Reals:
    return np.bincount(at, weights, size).astype(np.float64, copy=False)


def together(odds: Sequence[Reals]) -> Reals:
    """From each seat's odds by [game, option], those of each way that they can all answer."""
    joint = odds[0]
    for own in odds[1:]:
        joint = (joint[:, :, None] * own[:, None, :]).reshape(len(own), -1)
    return joint
