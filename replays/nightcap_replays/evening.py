"""The standings of an evening: a night, and the nights that led to it."""

from collections.abc import Iterable

from msgspec import Struct

from nightcap_replays.store.rows import Summary

POINTS = {1: 3, 2: 2, 3: 1}
"""By place."""


class Standing(Struct):
    """A player is known by name, which stays when their seat moves to another device."""

    name: str
    homie: str | None
    face: str | None = None
    nights: int = 0
    wins: int = 0
    points: int = 0
    place: int = 1


def standings(nights: Iterable[Summary]) -> list[Standing]:
    """Best first, by points and then by wins. Only nights with winners count."""
    found: dict[tuple[str, bool], Standing] = {}
    for night in nights:
        for seat, player in enumerate(night.seats if night.winners else ()):
            if seat in night.vacated:
                continue
            won = seat in (night.winners or ())
            key = player.name, player.homie is None
            standing = found.setdefault(key, Standing(player.name, player.homie))
            standing.face = night.faces[seat] if night.faces else None
            standing.nights += 1
            standing.wins += won
            standing.points += POINTS.get(night.places[seat] if night.places else int(won), 0)
    ranked = sorted(found.values(), key=lambda one: (-one.points, -one.wins))
    scores = [(one.points, one.wins) for one in ranked]
    for standing, score in zip(ranked, scores, strict=True):
        standing.place = 1 + scores.index(score)
    return ranked
