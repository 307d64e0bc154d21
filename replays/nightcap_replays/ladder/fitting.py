"""The same model for players who never change, fitted to all their results at once.

Night by night, two policies that have met ten thousand times would be too settled for a few
hundred nights against others to move them.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nightcap_replays.ladder.ratings import (
    ELO_POINTS,
    MEAN,
    NEWCOMER_SIGMA,
    Rating,
    Side,
    Who,
    pair_weight,
)

Wins: TypeAlias = Mapping[tuple[tuple[Who, ...], tuple[Who, ...]], float]
"""How often the first side finished ahead of the second."""

_MOST_STEPS, _CLOSE_ENOUGH = 200, 1e-9


def wins_in(tables: Mapping[tuple[Side[Who], ...], int]) -> Wins[Who]:
    """From how often each table ended so. A tie is half a win each way."""
    wins = defaultdict[tuple[tuple[Who, ...], tuple[Who, ...]], float](float)
    for table, times in tables.items():
        weight = times * pair_weight(len(table))
        for (one, own), (other, theirs) in combinations(table, 2):
            share = 0.5 if own == theirs else own < theirs
            wins[one, other] += weight * share
            wins[other, one] += weight * (1 - share)
    return wins


def fitted(wins: Wins[Who], prior_sigma: float = NEWCOMER_SIGMA) -> dict[Who, Rating]:
    """The likeliest ratings, by Newton's method. Each sigma is of the lead over their mean."""
    players = list(dict.fromkeys([who for pair in wins for side in pair for who in side]))
    if not players:
        return {}
    index, size = {who: number for number, who in enumerate(players)}, len(players)
    width = max(len(ahead) + len(behind) for ahead, behind in wins)
    columns, parts = np.zeros((len(wins), width), np.intp), np.zeros((len(wins), width))
    for row, (ahead, behind) in enumerate(wins):
        own = [1 / len(ahead)] * len(ahead) + [-1 / len(behind)] * len(behind)
        columns[row, : len(own)] = [index[who] for who in (*ahead, *behind)]
        parts[row, : len(own)] = own
    counts, prior = np.array([*wins.values()]), (ELO_POINTS / prior_sigma) ** 2
    cells = (size * columns[:, :, None] + columns[:, None, :]).ravel()
    products = parts[:, :, None] * parts[:, None, :]
    strengths: NDArray[np.float64] = np.zeros(size)
    for _ in range(_MOST_STEPS):
        upset = 1 / (1 + np.exp((parts * strengths[columns]).sum(axis=1)))
        slope = np.bincount(columns.ravel(), ((counts * upset)[:, None] * parts).ravel(), size)
        bends = (counts * upset * (1 - upset))[:, None, None] * products
        summed = np.bincount(cells, bends.ravel(), size**2).reshape(size, size)
        # The last term holds the mean in place, even without a prior.
        curve = summed + prior * np.eye(size) + 1 / size
        step = np.linalg.solve(curve, slope - prior * strengths)
        strengths = strengths + step / max(1, abs(step).max())
        if abs(step).max() < _CLOSE_ENOUGH:
            break
    centred = np.eye(size) - 1 / size
    sigmas = np.sqrt(np.diag(centred @ np.linalg.solve(curve, centred)))
    return {
        who: Rating(MEAN + ELO_POINTS * strength, ELO_POINTS * sigma)
        for who, strength, sigma in zip(players, strengths.tolist(), sigmas.tolist(), strict=True)
    }
