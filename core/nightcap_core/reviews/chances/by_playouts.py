"""Win chances for a game without a model: its Homies play on, within a fixed amount of work."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from nightcap_core.reviews.chances.changes import Change, Estimate, Floats, shares_of_work
from nightcap_core.reviews.chances.standings import Worth

_FEWEST, _ENOUGH = 6, 600
"""Playouts from each position."""
_LITTLE_TRUST = 0.3
_LONG_NIGHT = 5
"""A night that needs it gets so many times the usual work."""


class Position(NamedTuple):
    """After a change: as it really was, or with `fresh` luck in that change too."""

    change: int
    fresh: bool


class Playout(NamedTuple):
    """One that need not be `whole` stops at its first standing, and then has no `shares`."""

    whole: bool
    standings: Sequence[Any]
    shares: Sequence[float] | None
    work: int


class Playing(ABC):
    """Plays on from the positions of one night."""

    changes: Sequence[Change]
    sides: Sequence[Sequence[int]]
    work: int
    """What a review may spend, in the unit of `Playout.work`."""
    usual_work: int
    """What a whole playout from the start takes."""

    @abstractmethod
    def lucky(self, change: int) -> bool: ...

    def forced(self, change: int) -> bool:
        return False

    @abstractmethod
    def play(self, position: Position, seed: str, whole: bool) -> Playout: ...

    @abstractmethod
    def features(self, standings: Sequence[Any]) -> Floats:
        """By [standing, side, feature]."""

    def possible(self, standings: Sequence[Any]) -> Floats | float:
        """By [standing, side], 0 for those who are known to have lost."""
        return 1.0


class _Value(NamedTuple):
    chances: Floats
    variance: Floats


def estimates(playing: Playing, seed: str, effort: float) -> list[Estimate]:
    """Of every change, or in a very long night of evenly spaced ones."""
    total, work = len(playing.changes), playing.work * effort
    lucky = [playing.lucky(change) for change in range(total)]
    needed = _FEWEST * (total + sum(lucky)) * playing.usual_work
    work = min(max(work, needed), _LONG_NIGHT * work)
    affordable = max(int(total * min(work / needed, 1)), 2)
    kept = dict.fromkeys(np.linspace(0, total - 1, affordable, dtype=int).tolist())
    # Where nobody had a choice, a change with fresh luck is just the position before it.
    before = {n: Position(n - 1, False) for n in kept if n - 1 in kept and playing.forced(n)}
    before |= {n: Position(n, True) for n in kept if n not in before and lucky[n]}
    positions = [*dict.fromkeys([*(Position(n, False) for n in kept), *before.values()])]
    values = dict(zip(positions, _values(playing, positions, seed, work), strict=True))
    # What luck did in the changes that were left out is unknown, and about as much as in the rest.
    left_out = max(sum(lucky) / max(sum(lucky[n] for n in kept), 1) - 1, 0)
    found = []
    for number in kept:
        change, real = playing.changes[number], values[Position(number, False)]
        fresh = values[before[number]] if number in before else real
        luck = real.chances - fresh.chances
        variance = left_out * luck**2
        # A position's error cancels where luck alone leads both to it and from it.
        if number in before and before.get(number + 1) != (number, False):
            variance += real.variance
        if number in before and (before[number].fresh or number - 1 not in before):
            variance += fresh.variance
        by_seat = [_by_seat(one, playing, change) for one in (real.chances, luck, variance)]
        found.append(Estimate(change, *by_seat))
    return found


def _values(
    playing: Playing, positions: Sequence[Position], seed: str, work: float
) -> list[_Value]:
    """Half of the work is spread evenly. The rest goes where the chances are least certain."""
    playouts: list[list[Playout]] = [[] for _ in positions]

    def play(counts: Iterable[int], whole: bool) -> int:
        spent = 0
        for (change, fresh), own, count in zip(positions, playouts, counts, strict=False):
            for _ in range(count):
                name = f"{seed}/{change}/{fresh:d}/{len(own)}"
                own.append(playing.play(Position(change, fresh), name, whole))
                spent += own[-1].work
        return spent

    left = work - play(repeat(2), whole=True)
    while left > work / 2 and len(playouts[0]) < _ENOUGH // 2:
        left -= play(repeat(1), whole=True)
    values, trust = _valued(playing, playouts)
    if left <= 0:
        return values
    # Where the standings tell too little, as in a game of hands, only the winners do.
    whole = trust > _LITTLE_TRUST
    left -= play(repeat(1), whole)
    spreads = np.array([one.variance.sum() ** 0.5 for one in values])
    costs = [own[-1].work for own in playouts]
    play(shares_of_work(spreads, costs, left, 0, _ENOUGH // 2), whole)
    return _valued(playing, playouts)[0]


def _valued(playing: Playing, playouts: Sequence[Sequence[Playout]]) -> tuple[list[_Value], float]:
    """The first standings' worth, corrected by the winners as far as those can be trusted."""
    flat = [one for own in playouts for one in own]
    shares = np.array([one.shares or [0.0] * len(playing.sides) for one in flat])
    near, edges = _near(playing, flat, shares), np.cumsum([len(own) for own in playouts])[:-1]
    whole = np.split(np.array([one.whole for one in flat]), edges)
    missed = [own[kept] for own, kept in zip(np.split(shares - near, edges), whole, strict=True)]
    bias, noise = _means(missed)
    beyond = (bias**2 - noise).mean(axis=1)
    # Less its own error, since trust in what is only noise costs more than too little trust.
    signal = max(float(beyond.mean() - beyond.std() / len(beyond) ** 0.5), 0)
    each = float(np.mean([own.var(axis=0, ddof=1).mean() for own in missed])) + 1e-12
    trust = np.array([[signal / (signal + each / len(own))] for own in missed])
    chances, variance = _means(np.split(near, edges))
    chances = np.maximum(chances + trust * bias, 0)
    chances /= chances.sum(axis=1, keepdims=True)
    return [*map(_Value, chances, variance + trust**2 * noise)], float(trust.mean())


def _near(playing: Playing, playouts: Sequence[Playout], shares: Floats) -> Floats:
    """What each one's first standing is worth, or if it ended before any, its shares."""
    standings = [standing for one in playouts for standing in one.standings]
    counts, near = np.array([len(one.standings) for one in playouts]), shares.copy()
    if standings:
        features, firsts = playing.features(standings), (np.cumsum(counts) - counts)[counts > 0]
        whole = np.repeat([one.whole for one in playouts], counts)
        weights = np.repeat(1 / np.maximum(counts, 1), counts)
        worth = Worth(features[whole], np.repeat(shares, counts, axis=0)[whole], weights[whole])
        odds = worth(features[firsts]) * playing.possible([standings[at] for at in firsts]) + 1e-12
        near[counts > 0] = odds / odds.sum(axis=1, keepdims=True)
    return near


def _means(groups: Sequence[Floats]) -> tuple[Floats, Floats]:
    """With the variance of each."""
    variances = [own.var(axis=0, ddof=1) / len(own) for own in groups]
    return np.array([own.mean(axis=0) for own in groups]), np.array(variances)


def _by_seat(by_side: Floats, playing: Playing, change: Change) -> Floats:
    seats = np.zeros(max(len(change.players), 1 + max(map(max, playing.sides))))
    for side, value in zip(playing.sides, by_side, strict=True):
        seats[list(side)] = value
    return seats
