"""Ratings night by night, at any table: Weng and Lin's Bradley-Terry model, by OpenSkill.

Each side meets each other side, so a lead means the same at a table of 2 and of 99. In the
library's Plackett-Luce model, the scale grows with the table.
"""

import math
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar

from msgspec import Struct
from openskill.models import BradleyTerryFull

Who = TypeVar("Who")
Side: TypeAlias = tuple[tuple[Who, ...], int]
"""Those who win or lose together, and their place."""

MEAN = 1500
NEWCOMER_SIGMA = 200
ELO_POINTS = 400 / math.log(10)
"""A lead of 400 stands for odds of 10 to 1 of finishing ahead."""
_FORM = 5
"""How much a person's skill may change from one night to the next."""
_SETTLED_SIGMA = 100


class Rating(Struct, frozen=True):
    mu: float = MEAN
    sigma: float = NEWCOMER_SIGMA

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def margin(self) -> int:
        """Half of the 95% interval."""
        return round(1.96 * self.sigma)

    @property
    def provisional(self) -> bool:
        return self.sigma > _SETTLED_SIGMA


def pair_weight(sides: int) -> float:
    """A side's results against all others come from one performance, so each counts for less.

    This is their variance if they were independent, over that of a random place.
    """
    return 3 / (sides + 1)


_MODEL = BradleyTerryFull(
    beta=ELO_POINTS / math.sqrt(2), tau=0, gamma=lambda _, sides, *__: pair_weight(sides)
)


def sides_of(
    places: Iterable[tuple[Who | None, int]], partners: Sequence[Sequence[int]] = ()
) -> list[Side[Who]]:
    """Without the sides in which nobody is rated. None at all, unless two of them differ."""
    seats = list(places)
    found: list[Side[Who]] = []
    for side in partners or [(seat,) for seat in range(len(seats))]:
        if players := tuple([who for seat in side if (who := seats[seat][0]) is not None]):
            found.append((players, seats[side[0]][1]))
    return found if len({frozenset(players) for players, _ in found}) > 1 else []


def rated(
    before: Mapping[Who, Rating],
    places: Iterable[tuple[Who | None, int]],
    sides: Sequence[Sequence[int]] = (),
    steady: Container[Who] = (),
) -> dict[Who, Rating]:
    """The new ratings of one night's players, from each seat's player and place.

    `sides` are the seats that play together, and a side is as strong as its mean. A seat without
    a player, or in no side, is left out. The skill of those who are `steady` never changes.
    """
    if not (table := sides_of(places, sides)):
        return {}
    old = {who: before.get(who, Rating()) for players, _ in table for who in players}
    doubt = {who: one.sigma**2 + _FORM**2 * (who not in steady) for who, one in old.items()}
    shares = [{who: players.count(who) / len(players) for who in players} for players, _ in table]
    means = [sum([part * old[who].mu for who, part in own.items()]) for own in shares]
    doubts = [sum([part**2 * doubt[who] for who, part in own.items()]) for own in shares]
    teams = [[_MODEL.rating(mu, math.sqrt(one))] for mu, one in zip(means, doubts, strict=True)]
    after = _MODEL.rate(teams, ranks=[place for _, place in table])
    weight, alike = pair_weight(len(table)), Counter([players for players, _ in table])
    pull, learnt = dict.fromkeys(old, 0.0), dict.fromkeys(old, 0.0)
    for (players, _), own, mu, variance, (new,) in zip(
        table, shares, means, doubts, after, strict=True
    ):
        # Nothing is learnt from a Homie's result against its own level.
        rivals = (len(table) - alike[players]) / (len(table) - 1)
        for who, part in own.items():
            pull[who] += part * weight * (new.mu - mu) / variance
            learnt[who] += part**2 * rivals * (1 / new.sigma**2 - 1 / variance)
    ratings = {}
    for who, one in old.items():
        # The steps of a player in many seats would add up to far more than closes the gap.
        step = pull[who] / max(1 / doubt[who], 2 * learnt[who])
        ratings[who] = Rating(one.mu + step, (1 / doubt[who] + learnt[who]) ** -0.5)
    return ratings
