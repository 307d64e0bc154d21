"""Plain-text tables that stay aligned in any script."""

import unicodedata
from collections.abc import Sequence


def cells(text: str) -> int:
    """How many of a terminal's cells `text` takes."""
    return sum(map(_cells, text))


def clipped(text: str, limit: int) -> str:
    if cells(text) <= limit:
        return text
    while cells(text) > limit - 2:
        text = text[:-1]
    return text + ".."


def aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """One line a row. `sides` has a `<` or a `>` for each column."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(_padded, row, widths, sides)).rstrip() for row in rows]


def _padded(text: str, width: int, side: str) -> str:
    gap = " " * (width - cells(text))
    return text + gap if side == "<" else gap + text


def _cells(character: str) -> int:
    # Hangul's vowels and finals join the letter before them, as marks do.
    if unicodedata.category(character) in ("Mn", "Me", "Cf") or "\u1160" <= character <= "\u11ff":
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
