"""What a review holds. A `step` is a record's `seq`, and chances run from 0 to 1."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from nightcap_core.messages import Player


class Point(Struct, frozen=True):
    """By seat, the chance to win after a step. Partners have the same."""

    step: int
    round: int
    chances: tuple[float, ...]


class Moment(Struct, frozen=True):
    """A swing of one seat's chance, in the steps after `since` and up to `step`."""

    step: int
    since: int
    round: int
    seat: int
    before: float
    after: float
    cause: Literal["luck", "choice"]
    caption: str


class Apart(Struct, frozen=True):
    """A seat's luck and choice again, with the minigames as one figure that needs no playouts.

    `luck`, `choice` and `error` are those of the moves between the minigames.
    """

    minigames: float
    luck: float
    choice: float
    error: float


class Split(Struct, frozen=True):
    """`start + luck + choice` is a seat's last chance. `choice` is all that the table chose."""

    start: float
    luck: float
    choice: float
    error: float
    """The standard error of `luck`, and so of `choice`."""
    apart: Apart | None = None
    """Where there is play between the minigames, as on a board."""


class Review(Struct, frozen=True):
    """`rounds` and `totals` are a game's own figures, if it has any. `totals` is by seat."""

    night: str
    game: str
    seats: tuple[Player, ...]
    winners: tuple[int, ...]
    forkable: bool
    rounds: Sequence[Any]
    totals: Sequence[Any]
    turning_point: Any
    """The game's own, or else the `Moment` in which a winner's chance rose most, if any."""
    method: Literal["model", "playouts"]
    chances: tuple[Point, ...]
    moments: tuple[Moment, ...]
    """In the order of play."""
    splits: tuple[Split, ...]
    """By seat."""
