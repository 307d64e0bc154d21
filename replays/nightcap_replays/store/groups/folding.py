"""A group's standings, as a fold over the nights that count. It knows members by id alone."""

import zlib
from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import astuple

from nightcap_replays.ladder.ratings import Rating, rated
from nightcap_replays.store.points import places_of, points_of
from nightcap_replays.store.rows import Summary


class Score(Struct, frozen=True, array_like=True):
    member: str
    seat: int
    place: int
    won: bool
    points: int
    rating: int
    rating_change: int


class Result(Struct, frozen=True):
    game: str
    ended_at: int
    season: int
    players: int
    scores: list[Score]


class Tally(Struct, array_like=True):
    points: int = 0
    wins: int = 0
    games: int = 0

    @property
    def rank(self) -> tuple[int, int]:
        """Lower is better."""
        return -self.points, -self.wins


class Totals(Struct):
    """Of an evening, or of a season."""

    began_at: int
    games: int = 0
    members: dict[str, Tally] = {}

    def add(self, result: Result) -> None:
        self.games += 1
        for score in result.scores:
            tally = self.members.setdefault(score.member, Tally())
            tally.points += score.points
            tally.wins += score.won
            tally.games += 1

    def champions(self) -> list[str]:
        best = min([tally.rank for tally in self.members.values() if tally.points], default=None)
        return [member for member, tally in self.members.items() if tally.rank == best]


class Form(Struct):
    rating: Rating = Rating()
    games: int = 0
    wins: int = 0


class Career(Struct):
    form: Form = field(default_factory=Form)
    evenings: int = 0
    titles: int = 0
    played_at: int = 0
    face: str | None = None
    colour: int = 0


class Details(Struct):
    """What only the member's own page needs."""

    games: dict[str, Form] = {}
    rivals: dict[str, list[int]] = {}
    """By member: how often this one was ahead of them, behind, and level."""


# Raise this when a figure comes to be worked out differently. New fields are noticed without it.
_REVISION = 2
_PARTS = Score, Result, Tally, Totals, Form, Career, Details, Rating
SHAPE = zlib.crc32(repr([_REVISION, *[part.__struct_fields__ for part in _PARTS]]).encode())


def people_of(night: Summary) -> list[int]:
    return [seat for seat, holder in enumerate(night.holders) if holder and seat not in night.bots]


def counts(night: Summary) -> bool:
    """Its luck was unknown, and two people or more finished it: nobody earns points alone."""
    known = night.fork or night.imported or night.chosen_seed is not None
    return bool(night.winners) and not known and len(people_of(night)) >= 2


class Counted(Struct, frozen=True):
    """A night that counts, with what was decided about it. `members` are by seat."""

    night: Summary
    evening: str
    season: int
    members: dict[int, str]


class Ledger:
    """All of a group's projections, or as many as the next night touches."""

    def __init__(self) -> None:
        self.results: dict[str, Result] = {}
        self.evenings: dict[str, Totals] = {}
        self.seasons: dict[int, Totals] = {}
        self.careers = defaultdict[str, Career](Career)
        self.details = defaultdict[str, Details](Details)

    def add(self, counted: Counted) -> None:
        night, evening, season, members = astuple(counted)
        places, points = _places_among_people(night), points_of(night)
        seats: dict[str, int] = {}
        # Two who shared a table may have been merged since. Then the better seat counts.
        for seat in sorted(members.keys() & places.keys(), key=lambda one: (places[one], one)):
            seats.setdefault(members[seat], seat)
        if not seats:
            return
        placed = {member: places[seat] for member, seat in seats.items()}
        before = {member: self.careers[member].form.rating.shown for member in seats}
        _rate({member: self.careers[member].form for member in seats}, seats, night)
        in_game = {one: self.details[one].games.setdefault(night.game, Form()) for one in seats}
        _rate(in_game, seats, night)
        self._meet(placed)
        scores = []
        for member, seat in seats.items():
            career = self.careers[member]
            career.played_at = max(career.played_at, night.updated_at)
            career.face, career.colour = night.face_and_colour(seat)
            won, rating = seat in (night.winners or ()), career.form.rating.shown
            change = rating - before[member]
            scores.append(Score(member, seat, places[seat], won, points[seat], rating, change))
        result = Result(night.game, night.updated_at, season, len(places), scores)
        self.results[night.night] = result
        self.seasons.setdefault(season, Totals(result.ended_at)).add(result)
        self._add_to_evening(self.evenings.setdefault(evening, Totals(result.ended_at)), result)

    def _meet(self, placed: Mapping[str, int]) -> None:
        for member, place in placed.items():
            rivals = self.details[member].rivals
            for rival, theirs in placed.items():
                if rival != member:
                    outcome = 0 if place < theirs else 1 if place > theirs else 2
                    rivals.setdefault(rival, [0, 0, 0])[outcome] += 1

    def _add_to_evening(self, evening: Totals, result: Result) -> None:
        for score in result.scores:
            self.careers[score.member].evenings += score.member not in evening.members
        for member in evening.champions():
            self.careers[member].titles -= 1
        evening.add(result)
        for member in evening.champions():
            self.careers[member].titles += 1


def _places_among_people(night: Summary) -> dict[int, int]:
    places, people = places_of(night), people_of(night)
    in_order = sorted(places[seat] for seat in people)
    return {seat: 1 + in_order.index(places[seat]) for seat in people}


def _rate(forms: Mapping[str, Form], seats: Mapping[str, int], night: Summary) -> None:
    members, places = {seat: member for member, seat in seats.items()}, places_of(night)
    table = [(members.get(seat), places.get(seat, 0)) for seat in range(len(night.seats))]
    sides = night.result.sides if night.result else ()
    # A side's place is read from its first seat, which may be a Homie's.
    sides = tuple(filter(None, [tuple([n for n in side if n in members]) for side in sides]))
    new = rated({member: form.rating for member, form in forms.items()}, table, sides)
    for member, form in forms.items():
        form.rating = new.get(member, form.rating)
        form.games += 1
        form.wins += seats[member] in (night.winners or ())
