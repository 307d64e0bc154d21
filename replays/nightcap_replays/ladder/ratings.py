"""Ratings from tables of any size: Weng and Lin's Plackett-Luce model, by OpenSkill."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from openskill.models import PlackettLuce

Who = TypeVar("Who")

_MODEL = PlackettLuce()


class Rating(Struct, frozen=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        """What lists go by. A newcomer has 1000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


def rated(before: Mapping[Who, Rating], places: Sequence[tuple[Who, int]]) -> dict[Who, Rating]:
    """The new ratings of one night's players, from each seat's player and place."""
    if len({who for who, _ in places}) < 2:
        return {}
    old = [before.get(who, Rating()) for who, _ in places]
    teams = [[_MODEL.rating(one.mu, one.sigma)] for one in old]
    new = _MODEL.rate(teams, ranks=[place for _, place in places])
    return {who: Rating(one.mu, one.sigma) for (who, _), (one,) in zip(places, new, strict=True)}
