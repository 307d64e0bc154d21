"""What a store keeps beside the records: projections, and hashes of guests' secrets."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Self, TypeAlias

import msgspec
from msgspec import Struct

from nightcap_core import Night, Player
from nightcap_core.night.state import Phase
from nightcap_core.records.commands import End
from nightcap_core.records.events import Ended
from nightcap_replays.ladder.results import Result, result_of

EVENING_NIGHTS = 100
"""Of a longer evening, only so many of the newest are read."""
EVENING_HOURS = 12
"""A rematch that is played so long after the game before it begins a new evening."""
EVENING_MS = EVENING_HOURS * 3_600_000


class Summary(Struct, frozen=True):
    """A night in a list. Times are Unix milliseconds."""

    night: str
    game: str
    phase: Phase
    seq: int
    opened_at: int
    updated_at: int
    """Its last record's time, or its end's, since the host can hide an answer weeks later."""
    seats: tuple[Player, ...]
    holders: tuple[str | None, ...]
    """The guest in each seat."""
    winners: tuple[int, ...] | None
    imported: bool
    fork: bool = False
    tallies: tuple[dict[str, float], ...] = ()
    """By seat, once the night has winners, if its game has reviews."""
    places: tuple[int, ...] = ()
    """By seat, once the night has winners, if its game places everyone."""
    faces: tuple[str | None, ...] = ()
    code: str | None = None
    """Once the night is over: the code that it had."""
    chosen_seed: str | None = None
    """Once the night is over."""
    vacated: tuple[int, ...] = ()
    unplayed: bool = False
    """It was ended in the lobby."""
    first_holders: dict[int, str] = {}
    """By seat, where it has moved: the guest who sat down under its name."""
    kept_out: dict[str, str] = {}
    """By guest, the names of those whom the host removed in this night."""
    colours: tuple[int, ...] = ()
    bots: tuple[int, ...] = ()
    """The seats of guests who have said that they are programs."""
    result: Result | None = None
    """Of a night that counts for ratings."""
    abandoned_at: int | None = None
    """If the server ended it: the time of its last move, a week earlier."""

    @property
    def played_at(self) -> int:
        return self.abandoned_at or self.updated_at

    def face_and_colour(self, seat: int) -> tuple[str | None, int]:
        return self.faces[seat] if self.faces else None, self.colours[
            seat
        ] if self.colours else seat

    def goes_on_from(self, before: "Summary") -> bool:
        """Whether they are of one evening. A lobby can stand open for days, so the ends count."""
        return self.played_at - before.played_at <= EVENING_MS


def last_evening(rematches: Sequence[Summary]) -> list[Summary]:
    """Of nights that follow one another, those since the last long pause."""
    pairs = enumerate(pairwise(rematches), 1)
    begins = [at for at, (before, night) in pairs if not night.goes_on_from(before)]
    return list(rematches[max(begins, default=0) :])


class Token(Struct, frozen=True):
    hash: str
    guest: str


class Receipt(Struct, frozen=True):
    """An idempotency key that was used: for which request, and with what result."""

    hash: str
    request: str
    guest: str
    night: str
    ticket: int | None


class SeatPass(Struct, frozen=True):
    """The right to move into a seat, for as long as that seat stays in the same hands."""

    hash: str
    night: str
    ticket: int
    expires_at: int


class HistoryLink(Struct, frozen=True):
    """A guest has made or used the history code with this hash."""

    hash: str
    guest: str


class KeptReview(Struct, frozen=True):
    night: str
    version: int
    body: str


class GroupNight(Struct, frozen=True):
    """The first night of an evening that is opened for a group."""

    night: str
    evening: str
    opened_at: int
    group: str


Key: TypeAlias = Token | Receipt | SeatPass | GroupNight | HistoryLink | KeptReview


class Projection(Struct, frozen=True):
    summary: Summary
    code: str | None
    due: int | None
    rematch_of: str | None
    guests: frozenset[str]

    @classmethod
    def of(cls, night: Night, *, imported: bool = False) -> Self:
        state, records = night.state, night.history
        winners, reviewer = state.ended.winners if state.ended else None, state.game.reviewer
        tallies = reviewer.tallies(state.table) if winners and reviewer else ()
        last = _last_played(night)
        abandoned = records[last].by == "autopilot" and isinstance(records[last].command, End)
        summary = Summary(
            night=night.id,
            game=state.game.id,
            phase=state.phase,
            seq=night.seq,
            opened_at=records[0].at,
            updated_at=records[last].at,
            abandoned_at=records[last - 1].at if abandoned else None,
            seats=tuple([seat.player for seat in state.seats]),
            holders=tuple([seat.guest for seat in state.seats]),
            winners=winners,
            imported=imported,
            fork=state.opened.fork is not None,
            tallies=tallies,
            places=tuple(state.game.places(state.table)) if winners else (),
            faces=state.roster.faces if night.over else (),
            colours=state.roster.colours if night.over else (),
            code=state.opened.code if night.over and not imported else None,
            chosen_seed=state.opened.seed if night.over and state.opened.seed_chosen else None,
            vacated=state.vacated,
            bots=state.bots,
            result=None if imported else result_of(state),
            unplayed=night.over and state.table is None,
            first_holders={
                number: seat.first_guest
                for number, seat in enumerate(state.seats)
                if seat.first_guest and seat.first_guest != seat.guest
            },
            kept_out={one.guest: one.name for one in state.kept_out if one.name},
        )
        if imported:
            return cls(summary, None, None, None, frozenset())
        code = None if night.over else state.opened.code
        return cls(summary, code, night.due, state.opened.rematch_of, guests_of(night))


class Copied(Struct, frozen=True):
    nights: int
    lost: Sequence[str] = ()
    """The nights that were too damaged to copy."""
    damaged_tables: Sequence[str] = ()
    """Those beside the records, of which some rows were lost."""


class Write(Struct, frozen=True):
    """One all-or-nothing append."""

    expected_seq: int
    bodies: Sequence[bytes]
    projection: Projection
    guests_changed: bool = True
    keys: Sequence[Key] = ()
    then: "Write | None" = None
    """Another night's, which is stored after this one and stands or falls with it."""
    follows_at: int | None = None
    """The time of the last record. A store that lost commits may have another with its `seq`."""

    @classmethod
    def between(cls, before: Night | None, after: Night, keys: Sequence[Key] = ()) -> Self:
        expected_seq = before.seq if before else 0
        bodies = [msgspec.json.encode(record) for record in after.records_after(expected_seq)]
        projection = Projection.of(after)
        changed = before is None or guests_of(before) != projection.guests
        follows_at = before.history.last.at if before else None
        return cls(expected_seq, bodies, projection, changed, keys, follows_at=follows_at)


def _last_played(night: Night) -> int:
    """The index of its last record, or of the one that ended it."""
    records = ((index, night.history[index]) for index in reversed(range(night.seq)))
    return next(at for at, one in records if not night.over or Ended in map(type, one.events))


def guests_of(night: Night) -> frozenset[str]:
    return frozenset([night.state.host, *[seat.guest for seat in night.state.seats if seat.guest]])
