"""What a script shows as a picture, beside its sentences. All of it is for everyone to see."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from .sentences import Line, Text

Kind: TypeAlias = Literal["answers", "ballot", "cards", "faces", "glass", "grid", "track"]
Mark: TypeAlias = Literal["good", "bad"] | None

MOST_MOVES = 8
MOST_VOTERS = 12
RISERS = 3


class Spot(Struct, frozen=True, omit_defaults=True, gc=False):
    """An answer, a card on the table, a glass, a square, or a line across a track."""

    label: Text = ""
    level: int | None = None
    """How full a glass is, where a line is, or how many coins lie on a square."""
    mark: Mark = None
    crowd: int = 0
    """In a crowd's spread, how many players it stands for."""
    by: tuple[int, ...] = ()
    """The seats whose entry it was in a vote."""
    drawing: str | None = None
    """The id of the drawing that it is."""


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    """`at` is the index of a spot; on a track, a position; among faces, the seat looked at."""

    seat: int
    at: int | None = None
    note: str = ""
    cards: tuple[str, ...] = ()
    mark: Mark = None
    gain: int | None = None


class Picture(Struct, frozen=True, omit_defaults=True, gc=False):
    """Its moves come to light in order, but for the first `settled`, which are old."""

    kind: Kind
    spots: tuple[Spot, ...] = ()
    moves: tuple[Move, ...] = ()
    span: tuple[int, int] | None = None
    """The ends of a track, or an empty and a full glass."""
    columns: int = 0
    settled: int = 0
    round: tuple[int, int] | None = None
    """Which round it belongs to, and of how many."""
    title: Line = ()
    """The question that it answers, unless the script gives it another."""
    step: int = 0
    """How many steps were over when it was revealed."""
    drawing: str | None = None
    """The id of the drawing that it is about."""
    headings: tuple[Line, ...] = ()
    """Of a grid, one over each of its boards, which an empty column divides."""


def picture(
    kind: Kind,
    spots: Iterable[Spot] = (),
    moves: Iterable[Move] = (),
    *,
    span: tuple[int, int] | None = None,
    columns: int = 0,
    settled: int = 0,
    drawing: str | None = None,
    headings: Iterable[Line] = (),
) -> Picture:
    return Picture(
        kind,
        tuple(spots),
        tuple(moves),
        span,
        columns,
        settled,
        drawing=drawing,
        headings=tuple(headings),
    )


def move(
    player: int,
    at: int | None = None,
    note: str = "",
    *,
    cards: Iterable[str] = (),
    good: bool | None = None,
    gain: int | None = None,
) -> Move:
    return Move(int(player), None if at is None else int(at), note, tuple(cards), mark(good), gain)


def mark(good: bool | None) -> Mark:
    return None if good is None else "good" if good else "bad"


def is_a_crowds(whole: Picture) -> bool:
    """Whether it has too many moves to show. Players' own entries come one by one, so have room."""
    if any(spot.by for spot in whole.spots):
        return len({one.seat for one in whole.moves}) > MOST_VOTERS
    return len(whole.moves) > MOST_MOVES


def spread(whole: Picture) -> Picture:
    """A crowd's picture: how many gave each answer, or else how many got each score."""
    moves = sorted(whole.moves, key=lambda one: -(one.gain or 0))
    spots: Sequence[Spot] = whole.spots
    kind: Kind = "ballot" if whole.kind == "ballot" else "answers"
    if whole.kind != kind:
        gains = sorted({one.gain or 0 for one in moves}, reverse=True)
        spots = [Spot(f"{gain:+}" if gain else "0", None, mark(gain > 0)) for gain in gains]
        moves = [replace(one, at=gains.index(one.gain or 0)) for one in moves]
    counts = Counter(one.at for one in moves)
    counted = [replace(spot, crowd=counts[at]) for at, spot in enumerate(spots)]
    return replace(whole, kind=kind, spots=tuple(counted), moves=tuple(moves))


def narrowed(whole: Picture, viewer: Sequence[int]) -> Picture:
    """Of a crowd's moves, only those that gained most, and the viewer's own."""
    if not is_a_crowds(whole):
        return whole
    risers = [one for one in whole.moves[:RISERS] if (one.gain or 0) > 0]
    own = [one for one in whole.moves[len(risers) :] if one.seat in viewer]
    return replace(whole, moves=(*risers, *own))
