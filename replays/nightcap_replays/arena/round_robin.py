"""Every pair of entrants at a table of their own, and ratings from the results."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations

import numpy as np
from msgspec import Struct

from nightcap_replays.agents.contestants import Contestant
from nightcap_replays.arena.matches import Entrant, Shares, standings
from nightcap_replays.ladder.fitting import fitted

# Half a win each way keeps the rating of an unbeaten entrant finite.
_PRIOR_WINS = 0.5


class Rated(Entrant, frozen=True):
    rating: float


class Pair(Struct, frozen=True):
    """The share and its interval are those of the first."""

    homies: tuple[str, str]
    win_share: float
    interval: tuple[float, float]


class RoundRobin(Struct, frozen=True):
    entrants: list[Rated]
    pairs: list[Pair]


def tables(entrants: Sequence[Contestant], seats: int) -> list[list[Contestant]]:
    """Each of a pair takes half of the seats."""
    half = seats // 2
    return [[first] * half + [second] * half for first, second in combinations(entrants, 2)]


def rated(labels: Sequence[str], nights: int, results: Iterable[Shares]) -> RoundRobin:
    """`results` are those of `tables`, in order."""
    wins = _PRIOR_WINS * (1 - np.eye(len(labels)))
    # Added up night by night, since all pairs meet the same deals.
    overall = np.zeros((nights, len(labels)))
    pairs, seats = [], 0
    for (first, second), shares in zip(combinations(range(len(labels)), 2), results, strict=True):
        seats = shares.shape[1]
        sides = shares.reshape(nights, 2, -1).sum(axis=2)
        overall[:, [first, second]] += sides
        wins[[first, second], [second, first]] += sides.sum(axis=0)
        names = labels[first], labels[second]
        ahead = standings(names, sides, seats)[0]
        pairs.append(Pair(names, ahead.win_share, ahead.interval))
    overall /= len(labels) - 1
    met = permutations(range(len(labels)), 2)
    ratings = fitted({((one,), (other,)): wins[one, other] for one, other in met}, math.inf)
    entrants = [
        Rated(one.homie, one.win_share, one.interval, round(ratings[number].mu, 1))
        for number, one in enumerate(standings(labels, overall, seats))
    ]
    return RoundRobin(entrants, pairs)
