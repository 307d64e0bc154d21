"""Answers and drawings that the table itself rewarded, for the end of an evening."""

from typing import Literal, TypeAlias

from msgspec import Struct

Feat: TypeAlias = Literal["fooled", "recognised", "voted"]
"""What an answer's fans did: fell for it, saw what it was, or voted for it."""


class Exhibit(Struct, frozen=True):
    """A text, a drawing, or a text about a drawing. What the host has hidden is left empty."""

    seats: tuple[int, ...]
    """Its authors."""
    feat: Feat
    fans: tuple[int, ...]
    voters: tuple[int, ...]
    """All who could have been its fans, and answered."""
    text: str = ""
    about: tuple[str | int, ...] = ()
    """Its question or its subject, in parts. A number is a seat."""
    drawing: str | None = None
    """The id by which the host can hide the `strokes`."""
    strokes: tuple[tuple[int, ...], ...] = ()
