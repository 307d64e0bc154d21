"""A drawing as an answer: strokes of whole numbers on a square grid."""

from functools import cached_property
from hashlib import blake2b
from typing import TypeAlias

from msgspec import Struct

from nightcap_core.refusal import Illegal

GRID = 400
COLOURS = 6
MAX_POINTS = 6000

Strokes: TypeAlias = tuple[tuple[int, ...], ...]
"""Each is a colour, and then the x and y of each of its points, from the top left."""


class Drawing(tuple[tuple[int, ...], ...]):
    """What a person drew, as its strokes. It is empty if they drew nothing."""

    @cached_property
    def id(self) -> str:
        """What pictures know it by. It follows from the strokes, and so names no player."""
        return blake2b(repr(self).encode(), digest_size=8).hexdigest()

    def __str__(self) -> str:
        return "(a drawing)" if self else "(no drawing)"


class ShownDrawing(Struct, frozen=True):
    """One that the host has hidden has no strokes."""

    id: str
    strokes: Strokes
    hidden: bool = False


def check_strokes(strokes: Strokes) -> None:
    """All that a schema cannot say."""
    for number, stroke in enumerate(strokes, 1):
        if len(stroke) % 2 == 0:
            raise Illegal("bad_drawing", f"Stroke {number} ends in an x without its y.")
        if stroke[0] >= COLOURS:
            why = f"Stroke {number} must begin with a colour from 0 to {COLOURS - 1}."
            raise Illegal("bad_drawing", why)
    if (points := sum([len(stroke) // 2 for stroke in strokes])) > MAX_POINTS:
        why = f"A drawing has up to {MAX_POINTS:,} points, and this has {points:,}."
        raise Illegal("bad_drawing", why)
