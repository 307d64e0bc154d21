"""A record is one accepted command with its events."""

from collections.abc import Sequence
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from nightcap_core.messages import By, Message

C = TypeVar("C")
E = TypeVar("E")

Millis = Annotated[int, Meta(ge=0, lt=253_370_764_800_000)]
"""Unix time in milliseconds, before the year 9999."""


class Move(Struct, frozen=True, gc=False):
    """What was said, by whom and when: all the input that deciding a record takes."""

    at: int
    by: By
    guest: str | None
    command: Any
    seat: int | None = None
    prompt: str | None = None


class Record(Message, Generic[C, E], frozen=True):
    seq: int
    at: Millis
    by: By
    guest: str | None
    seat: int | None
    prompt: str | None
    command: C
    events: tuple[E, ...]

    @property
    def move(self) -> Move:
        return Move(self.at, self.by, self.guest, self.command, self.seat, self.prompt)


AnyRecord = Record[Any, Any]


def record_of(seq: int, move: Move, events: Sequence[Any]) -> AnyRecord:
    return Record(
        seq, move.at, move.by, move.guest, move.seat, move.prompt, move.command, tuple(events)
    )
