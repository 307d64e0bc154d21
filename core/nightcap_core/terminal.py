"""A game as plain text: what a terminal shows, and what a person may type."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from nightcap_core.refusal import Malformed
from nightcap_core.text import printable, quoted

if TYPE_CHECKING:
    from nightcap_core.game import SeatPrompt

Table = TypeVar("Table")


class Chart(Struct, frozen=True):
    """Series that share a scale from 0 to `top`. By the end, each has `length` values."""

    title: str
    series: Mapping[str, Sequence[int]]
    top: int
    length: int


class Terminal(Generic[Table]):
    """It sees views alone. As it stands, it serves any game whose prompts carry `choices`."""

    def table_lines(self, table: Table, names: Sequence[str]) -> list[str]:
        """The table, with a heading as its first line."""
        return ["The table", *_outline(msgspec.to_builtins(table), "")]

    def news(self, before: Table, after: Table, names: Sequence[str]) -> list[str]:
        """What happened between two tables, under a heading, if there is anything to tell."""
        return []

    def question(self, table: Table, prompt: "SeatPrompt") -> list[str]:
        """What stands above the cursor."""
        numbered = enumerate(prompt.choices or (), start=1)
        return [f"{number:>3}  {self.describe(choice)}" for number, choice in numbered]

    def help_lines(self) -> list[str]:
        return ["Type the number of a choice, or a command as JSON."]

    def parse(self, text: str, table: Table, prompt: "SeatPrompt") -> object:
        """The command that `text` means. Raises a `Refusal` that says what to type instead."""
        choices = {str(number): choice for number, choice in enumerate(prompt.choices or (), 1)}
        if text in choices:
            return choices[text]
        wanted = f"a number from 1 to {len(choices)}" if choices else "a command as JSON"
        raise Malformed("bad_answer", f"{quoted(text)} is no answer here. Type {wanted}.")

    def describe(self, command: Any) -> str:
        """A command, in a few words."""
        fields = dict(msgspec.to_builtins(command))
        kind = str(fields.pop("type", "")).replace("_", " ")
        return " ".join([kind, *(f"{name}={_json(value)}" for name, value in fields.items())])

    def chart(self, table: Table) -> Chart | None:
        return None


def _outline(fields: Mapping[str, Any], indent: str) -> Iterator[str]:
    for name, value in fields.items():
        label = f"{indent}{printable(str(name))}:"
        if isinstance(value, list | tuple) and any(isinstance(part, dict) for part in value):
            yield label
            yield from _outline({str(n): part for n, part in enumerate(value)}, indent + "  ")
        else:
            yield f"{label} {_json(value)}"


def _json(value: object) -> str:
    return printable(msgspec.json.encode(value).decode())
