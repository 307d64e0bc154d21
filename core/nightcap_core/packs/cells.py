"""Whether a text is a table, and its cells if it is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from .headings import QUESTION_MARKS, asks, ends_as_a_sentence, known_headings
from .shape import Shape

MAX_ROWS = 2000
_HEADINGS_WITHIN = 20
_SAMPLE = 100
_SEPARATORS = "\t", "|", ";", ","
_DASHES = " - ", " \u2013 ", " \u2014 ", " = ", " / ", " -> ", " → "
# What chats, web pages and exports leave in a text, and nobody can see.
_UNSEEN = re.compile("[\x00\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_NO_CONTENT = re.compile(r"(?m)^(?:```\w*|\"?sep=.\"?[,;\t]*|[-=|:, ;\t]++) *$")
_IS_PROSE = re.compile(rf"[{QUESTION_MARKS}]|[.!)] *$")


class Row(Struct, frozen=True):
    line: int
    cells: list[str]
    """They keep their line breaks."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def cleaned(text: str) -> str:
    """With as many lines as before."""
    return _NO_CONTENT.sub("", unicodedata.normalize("NFC", _UNSEEN.sub("", text)))


def named_separator(text: str) -> str | None:
    found = re.match(r'\s*"?sep=([^\w"\n])', text)
    return found[1] if found else None


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Not by `csv`, which drops the quotes of a pasted cell such as: "Jolene" is by whom?"""
    gap = re.escape(separator)
    in_quotes = re.compile(rf' *+"((?:[^"]|"")*+)" *+(?={gap}|\n|\Z)')
    bare = re.compile(rf"[^\n]*?(?={gap}|\n|\Z)")
    at, line = 0, 1
    while at < len(text):
        cells, start = [], at
        while True:
            found = in_quotes.match(text, at)
            # A stray quote in pasted cells must not swallow the rows below it.
            if found and not (separator == "\t" and {"\t", "\n"} <= {*found[1]}):
                cells.append(found[1].replace('""', '"').strip())
            elif found := bare.match(text, at):
                cells.append(found[0].strip())
            at = found.end() if found else len(text)
            if not text.startswith(separator, at):
                break
            at += len(separator)
        if any(cells):
            yield Row(line, cells)
        at += 1
        line += text.count("\n", start, at)


def heading_row(rows: Sequence[Row], shape: Shape) -> int | None:
    """The best of those above the first question."""
    scores = [0]
    for row in rows[:_HEADINGS_WITHIN]:
        known = known_headings(row.cells, shape)
        if not known and len(row.filled) > 1 and any(map(asks, row.filled)):
            break
        scores.append(known)
    return scores.index(max(scores)) - 1 if max(scores) else None


def separator_of(text: str, shape: Shape) -> str | None:
    """None for a list, whatever commas its questions hold."""
    tried = [one for one in (*_SEPARATORS, *_DASHES * bool(shape.needed)) if one in text]
    samples = {one: [*islice(rows_of(text, one), _SAMPLE)] for one in tried}
    for separator, rows in samples.items():
        at = heading_row(rows, shape)
        if at is not None and 2 * sum(len(r.cells) > 1 for r in rows[at:]) > len(rows[at:]):
            return separator
    lines = text.split("\n")
    signs = {one: _signs(rows, lines, one, shape) for one, rows in samples.items()}
    best = max(signs, key=signs.__getitem__, default=None)
    return best if best and any(signs[best]) else None


def _signs(rows: list[Row], lines: list[str], separator: str, shape: Shape) -> tuple[int, ...]:
    """Counts of the rows that look like a table's, the surest sign first, or 0 for too few."""
    wide = [row for row in rows if len(row.filled) > 1]
    # People type a space after a comma, except within a number.
    gap = re.escape(separator)
    unspaced = re.compile(rf'{gap}[^\s\d]|\D{gap}\d|"{gap}')
    tight = [row for row in wide if unspaced.search(lines[row.line - 1])]
    closed = [row for row in rows if any(map(ends_as_a_sentence, row.cells[:-1]))]
    if separator in _SEPARATORS[:2]:
        counts = [len(wide), 0, 0, 0]
    elif shape.needed:
        loose = [row for row in wide if not _IS_PROSE.search(lines[row.line - 1])]
        counts = [0, len(closed), len(tight), _alike(loose)]
    else:
        counts = [0, _alike(closed), _alike(tight), 0]
    return tuple([count * (2 * count >= len(rows) + (not shape.needed)) for count in counts])


def _alike(rows: list[Row]) -> int:
    """How many have the most usual number of cells."""
    return max(Counter(len(row.cells) for row in rows).values(), default=0)
