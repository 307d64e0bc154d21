"""The standings of an evening: a night, and the nights that led to it."""

from collections.abc import Iterable

from msgspec import Struct

from nightcap_replays.store.points import points_of
from nightcap_replays.store.rows import Summary


class Standing(Struct):
    """`seat` is the player's in the newest night, if they have one."""

    name: str
    homie: str | None
    face: str | None = None
    colour: int = 0
    nights: int = 0
    wins: int = 0
    points: int = 0
    place: int = 1
    seat: int | None = None


def standings(nights: Iterable[Summary]) -> list[Standing]:
    """The people, best first: by points and then by wins. Only nights with winners count."""
    return standings_and_seats(nights)[0]


def standings_and_seats(nights: Iterable[Summary]) -> tuple[list[Standing], list[dict[int, int]]]:
    """The standings, and for each night, by seat, the index of its person among them.

    A player is a name on a guest's device, and stays the same when a pass moves their seat.
    """
    everyone: list[Standing] = []
    seated: list[dict[int, Standing]] = []
    known: dict[tuple[str, str | None], Standing] = {}
    for night in nights:
        for standing in everyone:
            standing.seat = None
        points = points_of(night)
        seated.append({})
        for seat, (player, holder) in enumerate(zip(night.seats, night.holders, strict=True)):
            if holder is None:
                continue
            first = player.name, night.first_holders.get(seat, holder)
            if first not in known:
                everyone.append(known.setdefault(first, Standing(player.name, player.homie)))
            standing = known[player.name, holder] = known[first]
            standing.seat, seated[-1][seat] = seat, standing
            if night.winners and not night.fork:
                standing.face, standing.colour = night.face_and_colour(seat)
                standing.nights += 1
                standing.wins += seat in night.winners
                standing.points += points.get(seat, 0)
    ranked = sorted(
        [one for one in everyone if one.nights], key=lambda one: (-one.points, -one.wins)
    )
    scores = [(one.points, one.wins) for one in ranked]
    for standing, score in zip(ranked, scores, strict=True):
        standing.place = 1 + scores.index(score)
    rank = {id(standing): at for at, standing in enumerate(ranked)}
    return ranked, [
        {seat: rank[id(one)] for seat, one in night.items() if one.nights} for night in seated
    ]
