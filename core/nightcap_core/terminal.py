"""A game as plain text: what a terminal shows, what a person may type, and a replay's captions."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from nightcap_core.messages import SeatPrompt
from nightcap_core.moves import entry_of, name_in
from nightcap_core.refusal import Malformed
from nightcap_core.telling import Caption, Happening, News
from nightcap_core.text import printable, quoted

Table = TypeVar("Table")

_MOST_LISTED = 30
_MOST_SEATS = 4


class Chart(Struct, frozen=True):
    """Series that share a scale from 0 to `top`. By the end, each has `length` values."""

    title: str
    series: Mapping[str, Sequence[int]]
    top: int
    length: int


class Terminal(Generic[Table]):
    """It sees views alone. As it stands, it serves any game whose prompts carry `choices`."""

    shows_next_round = False
    """On the step that ends a round, a replay shows the next one, and not the result."""
    news_has_figures = False
    """Its `news` is more than its captions tell, so a replay prints both."""

    def table_lines(self, table: Table, names: Sequence[str]) -> list[str]:
        """The table, with a heading as its first line."""
        return ["The table", *_outline(msgspec.to_builtins(table), names)]

    def news(self, before: Table, after: Table, names: Sequence[str]) -> list[str]:
        """What happened between two tables, under a heading, if there is anything to tell."""
        return []

    def caption(self, step: Happening[Table]) -> Caption:
        """A step of a replay, on the web too. Without a `did`, the move is told by `move_words`."""
        lines = self.news(step.before, step.after, step.names)[1:]
        return Caption(news=[News(line.strip()) for line in lines if line.strip()])

    def standing(self, before: Table, after: Table, seat: int, names: Sequence[str]) -> str:
        """A sentence on how a seat has fared between two tables. It ends a moment's caption."""
        now = [_numbers(one) for one in _by_seat(after, names)]
        moved = [field for _, field, _, _ in _changed(before, after, names)]
        if not moved or not all(moved[0] in one for one in now):
            return ""
        first = sorted(range(len(now)), key=lambda one: (one != seat, -now[one][moved[0]]))
        told = ", ".join(f"{names[one]} {now[one][moved[0]]}" for one in first[:_MOST_SEATS])
        return f"{moved[0].capitalize()}: {told}."

    def round_name(self, number: int) -> str:
        """A few letters for a replay's button."""
        return str(number)

    def question(self, table: Table, prompt: SeatPrompt) -> list[str]:
        """What stands above the cursor."""
        choices = prompt.choices or ()
        if len(choices) > _MOST_LISTED:
            return [f"  {form}" for form in _forms(choices)]
        return [f"{number:>3}  {self.describe(one)}" for number, one in enumerate(choices, 1)]

    def help_lines(self) -> list[str]:
        return ["Type a choice, by its number or its words, or a command as JSON."]

    def parse(self, text: str, table: Table, prompt: SeatPrompt) -> object:
        """The command that `text` means. Raises a `Refusal` that says what to type instead."""
        choices, words = prompt.choices or (), text.casefold().split()
        for number, choice in enumerate(choices, 1):
            if text == str(number) or words == _words(choice):
                return choice
        wanted = f"a number from 1 to {len(choices)}" if choices else "a command as JSON"
        if len(choices) > _MOST_LISTED:
            wanted = f"a choice, such as: {' '.join(_words(choices[-1]))}"
        raise Malformed("bad_answer", f"{quoted(text)} is no answer here. Type {wanted}.")

    def describe(self, command: Any) -> str:
        """A command, in a few words."""
        fields = dict(msgspec.to_builtins(command))
        kind = str(fields.pop("type", "")).replace("_", " ")
        return " ".join([kind, *(f"{name}={_json(value)}" for name, value in fields.items())])

    def pack_lines(self, pack: Any) -> list[str]:
        """What `Game.read_pack` found, under a heading."""
        return ["The pack", *_outline(msgspec.to_builtins(pack), ())]

    def chart(self, table: Table) -> Chart | None:
        return None


def changes(before: Any, after: Any, names: Sequence[str]) -> list[News]:
    """For a game that tells nothing: the numbers that have changed in its table's `seats`."""
    return [
        News(f"{names[seat]}: {field} {old} → {new}.", 2, (seat,))
        for seat, field, old, new in _changed(before, after, names)
    ][:_MOST_SEATS]


def _changed(before: Any, after: Any, names: Sequence[str]) -> Iterator[tuple[int, str, int, int]]:
    pairs = zip(_by_seat(before, names), _by_seat(after, names), strict=False)
    for seat, (old, new) in enumerate(pairs):
        was = _numbers(old)
        for field, number in _numbers(new).items():
            if was.get(field, number) != number:
                yield seat, field, was[field], number


def _by_seat(table: Any, names: Sequence[str]) -> Sequence[Any]:
    seats = getattr(table, "seats", ())
    return seats if isinstance(seats, list | tuple) and len(seats) == len(names) else ()


def _numbers(seat: Any) -> dict[str, int]:
    fields = msgspec.structs.asdict(seat) if isinstance(seat, Struct) else {}
    return {name.replace("_", " "): one for name, one in fields.items() if type(one) is int}


def _words(command: object) -> list[str]:
    return " ".join(map(str, msgspec.to_builtins(command).values())).casefold().split()


def _forms(choices: Sequence[object]) -> Iterator[str]:
    """One line for each type of command, such as `bid COUNT FACE`, with its first and last."""
    for _, same in groupby(choices, type):
        first, *rest = same
        kind, *fields = msgspec.to_builtins(first).items()
        ends = f"    from {' '.join(_words(first))} to {' '.join(_words(rest[-1]))}" if rest else ""
        yield (
            " ".join([kind[1], *(name.upper() if rest else str(one) for name, one in fields)])
            + ends
        )


def _outline(fields: Mapping[str, Any], names: Sequence[str]) -> Iterator[str]:
    """A line for each field, and for each entry of a list of objects."""
    for name, value in fields.items():
        if isinstance(value, list | tuple) and any(isinstance(part, dict) for part in value):
            by_seat = name == "seats" and len(value) == len(names)
            yield f"{name.replace('_', ' ')}:"
            for label, part in zip(names if by_seat else count(1), value, strict=False):
                yield printable(f"  {label}: {_text(part, names)}")
        elif value is not None:
            yield printable(_text({name: value}, names))


def _text(value: Any, names: Sequence[str], field: str = "") -> str:
    if isinstance(value, dict):
        known = [(str(name), part) for name, part in value.items() if part is not None]
        parts = [
            f"{name.replace('_', ' ')}: {_text(part, names, name)}"
            for name, part in known
            if name != "type"
        ]
        return f"({', '.join(parts)})" if field else ", ".join(parts)
    if isinstance(value, list | tuple):
        return " ".join(_text(part, names, entry_of(field)) for part in value)
    return name_in(field, value, names) or str(value)


def _json(value: object) -> str:
    return printable(msgspec.json.encode(value).decode())
