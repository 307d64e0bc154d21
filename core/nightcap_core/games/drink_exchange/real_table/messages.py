"""What a real table adds to Drink Exchange's options, commands, events and view."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from nightcap_core import Message, Words

from ..rules import messages as m
from ..rules.constants import EventId
from ..rules.view import ExchangeTable

Face: TypeAlias = Annotated[int, Meta(ge=1, le=6)]
Faces: TypeAlias = Annotated[tuple[Face, ...], Meta(min_length=3, max_length=3)]
Step: TypeAlias = Literal["card", "order", "dice", "over"]
Entry: TypeAlias = Literal["card", "order", "dice"]


class RealTableOptions(Message, frozen=True):
    """With `confirm`, the night ends only when the books are closed. There is no timer."""

    confirm: bool = False


class Card(Message, frozen=True, tag="card"):
    """At a real table: the event card that was turned up."""

    event: EventId


class Dice(Message, frozen=True, tag="dice"):
    """At a real table: the round's two rolls, each as the pips on its three dice."""

    first: Faces
    second: Faces


class RubOut(Message, frozen=True, tag="rub_out"):
    """At a real table, the host: take back a round's card, orders or dice, and all since."""

    round: int
    what: Entry


class CloseBooks(Message, frozen=True, tag="close_books"):
    """At a real table: all entries are right, and the night can end."""


class TypedIn(Message, frozen=True, tag="typed_in", omit_defaults=True):
    """The rest of this record follows from what someone typed, and not from the seed."""

    what: Literal["card", "dice"]
    made_up: Words[bool] = False
    """A Homie or the autopilot gave it, and no person."""


class RubbedOut(Message, frozen=True, tag="rubbed_out"):
    round: int
    what: Entry


class BooksClosed(Message, frozen=True, tag="books_closed"):
    pass


class Mark(Struct, frozen=True):
    round: int
    what: Entry


class RealTableView(ExchangeTable, frozen=True):
    """`event` is null until the round's card is typed in. `tip` always is: its holder peeks."""

    event: EventId | None  # type: ignore[assignment]
    step: Step
    made_up: tuple[Mark, ...] = ()
    """The cards and dice that no person typed in."""


Command: TypeAlias = m.Order | Card | Dice | RubOut | CloseBooks
Event: TypeAlias = m.ExchangeEvent | TypedIn | RubbedOut | BooksClosed
