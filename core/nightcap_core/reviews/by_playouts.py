"""Win chances for a game without a model: its Homies play on, within a fixed amount of work."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nightcap_core.reviews.changes import Change, Estimate, Floats
from nightcap_core.reviews.standings import Worth

_FEWEST, _ENOUGH = 6, 600
"""Playouts from each position."""
_LONG_NIGHT = 5
"""A night that needs it gets so many times the usual work."""


class Position(NamedTuple):
    """After a change: as it really was, or with `fresh` luck in that change too."""

    change: int
    fresh: bool


class Playout(NamedTuple):
    """One that is cut short has its first standing alone, and no `shares` of the win."""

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
    playouts: list[list[Playout]] = [[] for _ in positions]

    def play(budget: float, most: int, whole: bool) -> float:
        while budget > 0 and len(playouts[0]) < most:
            for position, own in zip(positions, playouts, strict=True):
                name = f"{seed}/{position.change}/{position.fresh:d}/{len(own)}"
                own.append(playing.play(position, name, whole))
                budget -= own[-1].work
        return budget

    rest = work / 2 + play(work / 2, _ENOUGH, whole=True)
    play(float("inf"), 2, whole=True)
    values, trust = _valued(playing, playouts, len(playouts[0]))
    whole = len(playouts[0])
    if rest <= 0 or whole >= _ENOUGH:
        return values
    # Where the standings tell too little, as in a game of hands, only the winners do.
    play(rest, _ENOUGH, whole=trust > 0.3)
    return _valued(playing, playouts, len(playouts[0]) if trust > 0.3 else whole)[0]


def _valued(
    playing: Playing, playouts: Sequence[Sequence[Playout]], whole: int
) -> tuple[list[_Value], float]:
    """The first standings' worth, corrected by the winners as far as those can be trusted."""
    sides = len(playing.sides)
    flat = [one for own in playouts for one in own]
    standings = [standing for one in flat for standing in one.standings]
    counts = np.array([len(one.standings) for one in flat])
    shares = np.array([one.shares or [0.0] * sides for one in flat])
    near = shares.copy()
    if standings:
        features, firsts = playing.features(standings), (np.cumsum(counts) - counts)[counts > 0]
        ended = np.repeat([one.shares is not None for one in flat], counts)
        weights = np.repeat(1 / np.maximum(counts, 1), counts)
        worth = Worth(features[ended], np.repeat(shares, counts, axis=0)[ended], weights[ended])
        odds = worth(features[firsts]) * playing.possible([standings[at] for at in firsts]) + 1e-12
        near[counts > 0] = odds / odds.sum(axis=1, keepdims=True)
    near = near.reshape(len(playouts), -1, sides)
    missed = shares.reshape(near.shape)[:, :whole] - near[:, :whole]
    noise = missed.var(axis=1, ddof=1) / whole
    beyond = (missed.mean(axis=1) ** 2 - noise).mean(axis=1)
    # Less its own error, since trust in what is only noise costs more than too little trust.
    signal = max(float(beyond.mean() - beyond.std() / len(beyond) ** 0.5), 0)
    trust = signal / (signal + float(noise.mean()) + 1e-12)
    chances = np.maximum(near.mean(axis=1) + trust * missed.mean(axis=1), 0)
    variance = near.var(axis=1, ddof=1) / near.shape[1] + trust**2 * noise
    return [*map(_Value, chances / chances.sum(axis=1, keepdims=True), variance)], trust


def _by_seat(by_side: Floats, playing: Playing, change: Change) -> Floats:
    seats = np.zeros(max(len(change.players), 1 + max(map(max, playing.sides))))
    for side, value in zip(playing.sides, by_side, strict=True):
        seats[list(side)] = value
    return seats
