"""What a host is shown of their file before it is used, and what they can say about it."""

from typing import Any

from msgspec import Struct

from nightcap_core.refusal import Illegal
from nightcap_core.text import printable, quoted

UNUSED = "-"
LINES = "lines"
_MOST_TOLD = 5


class Hints(Struct, frozen=True):
    """A host's answers to what a sheet leaves open."""

    game: str = ""
    """The minigame that the questions are for."""
    columns: tuple[str, ...] = ()
    """The role of each column that is not empty, or `lines` alone if the text is no table."""
    start: int = 0
    """The line of the first question."""


class Shown(Struct, frozen=True):
    """A question as players get it. One of a TOML file has no `line`."""

    line: int | None
    text: str
    answer: str = ""
    wrong: tuple[str, ...] = ()
    more: dict[str, str] = {}
    """Its other fields, in words."""


class Remark(Struct, frozen=True):
    line: int
    text: str
    why: str

    def __str__(self) -> str:
        return f"See line {self.line}, {quoted(self.text)}. {self.why}."


class Column(Struct, frozen=True):
    heading: str
    sample: str
    role: str


class Preview(Struct, frozen=True):
    """`pack` lacks the lines that have `problems`, and is only a guess while there is a `doubt`."""

    pack: Any = None
    questions: tuple[Shown, ...] = ()
    problems: tuple[Remark, ...] = ()
    skipped: tuple[Remark, ...] = ()
    """Titles and other lines that are taken for no question."""
    notes: tuple[str, ...] = ()
    doubt: str | None = None
    columns: tuple[Column, ...] = ()
    roles: tuple[str, ...] = ()
    """What a column can be."""

    def remarks(self) -> list[str]:
        """What a host should know of a pack that can be used."""
        left_out = [
            f"Line {one.line}, {quoted(one.text)}, is left out. {one.why}."
            for one in self.skipped[:_MOST_TOLD]
        ]
        more = len(self.skipped[_MOST_TOLD:])
        return [*self.notes, *left_out, *[f"Other lines that are left out: {more}."] * bool(more)]

    def settled(self) -> Struct:
        """The pack, if nothing is wrong with it or left open."""
        if self.doubt and self.columns:
            guess = ",".join(one.role for one in self.columns)
            raise bad_pack(
                f"{self.doubt} Put a row of headings on top, or give the columns, as in {guess}. "
                f"Each is one of: {', '.join(self.roles)}"
            )
        told = [self.doubt] if self.doubt else [*map(str, self.problems[:_MOST_TOLD])]
        if not self.doubt and (more := len(self.problems[_MOST_TOLD:])):
            told.append(f"There {f'are {more} more problems' if more > 1 else 'is one more'}")
        if told or self.pack is None:
            raise bad_pack(" ".join(told) or "It has no question")
        pack: Struct = self.pack
        return pack


def bad_pack(why: str) -> Illegal:
    end = "" if why.endswith((".", "?")) else "."
    return Illegal("bad_pack", f"This pack cannot be used. {printable(why)}{end}")
