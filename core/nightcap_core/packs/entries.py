"""A question as it stands in a sheet or a list, before its game has checked it."""

import re
from collections.abc import Sequence

from msgspec import Struct

from .preview import Column, Remark

BULLET = re.compile(r"[•◦▪‣●■·・]\s*|[-*+\u2013\u2014]\s+")
NUMBER = re.compile(
    r"(?i)(?:q|question|#)? ?\(?\d{1,4} ?(?:[.):]\s+|[.)](?=[^\W\d])|[、\uff0e\uff09]|- |\t)"
)


class Entry(Struct):
    line: int
    source: str
    parts: dict[str, list[str]]
    """By role. An empty option keeps its place."""
    problem: str = ""

    def first(self, role: str) -> str:
        return next(iter(self.parts.get(role, ())), "")


class Sheet(Struct):
    entries: list[Entry] = []
    skipped: list[Remark] = []
    notes: list[str] = []
    doubt: str | None = None
    columns: tuple[Column, ...] = ()

    def skip(self, line: int, text: str, why: str = "It looks like a title") -> None:
        self.skipped.append(Remark(line, tidy(text), why))


def tidy(text: str) -> str:
    return " ".join(text.split())


def most(found: Sequence[object]) -> bool:
    return 2 * sum(map(bool, found)) > len(found)


def unnumbered(texts: Sequence[str]) -> list[str]:
    """A number is taken off only where most have one, since "1. FC Köln" can begin a question."""
    texts = [re.sub(r"(?s)^\*\*(.+)\*\*$", r"\1", text) for text in texts]
    texts = [text[found.end() :] if (found := BULLET.match(text)) else text for text in texts]
    numbers = [NUMBER.match(text) for text in texts]
    if not most(numbers):
        return texts
    return [text[found.end() if found else 0 :] for text, found in zip(texts, numbers, strict=True)]
