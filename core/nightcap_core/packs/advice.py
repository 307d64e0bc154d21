"""Telling a host where a card pack is wrong, and why, in words that need no knowledge of TOML."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, inspect

from nightcap_core.text import quoted

_BELOW = 'on a line of its own, with its fields below it, as in text = "Wash up"'
_ANY_FIELD = 'Write a field as {} = "Dishes", a note after #, and several lines between """ and """'
_NAME = 'The pack\'s name stands above the first heading, as in name = "Friday"'
_STRAIGHT = 'Use straight quotes, "like this"'
_DOTTED = r"^\[* *[\w-]+ *\.[\w. -]+[]=]"
_PLAIN_WORDS = {
    "Object missing required field": "It has no",
    "Object contains unknown field": "There is no such field as",
    "Invalid enum value": "There is no",
    r"`str` of length <= (\d+)": r"at most \1 characters",
    r"`array` of length ([<>]=) (\d+)": r"\1 \2 in the list",
    "`int` ([<>]=)": r"\1",
    " <= ": " at most ",
    " >= ": " at least ",
    "`int`": "a whole number",
    "`str`": "a text in quotes",
    "`bool`": "true or false",
    "`array`": "a list in [brackets]",
    "`object`": "fields of its own",
    "`float`": "a number with a point",
    "`(date|time|datetime)`": "a date or a time",
}


class Advice:
    """For a pack that has a `name`, and lists of Structs."""

    def __init__(self, pack: type[Struct]) -> None:
        lists = [field for field in fields_of(inspect.type_info(pack)) if field.name != "name"]
        tables = {field.name: fields_of(field.type) for field in lists}
        self._fields = {name: [one.name for one in own] for name, own in tables.items()}
        kinds = {field.name: [*kinds_of(field.type)] for own in tables.values() for field in own}
        self.choices = {
            name: [*map(str, kind.values)]
            for name, own in kinds.items()
            for kind in own
            if isinstance(kind, inspect.LiteralType)
        }
        *others, last = [f"[[{name}]]" for name in tables]
        self._headings = headings = " or ".join(filter(None, [", ".join(others), last]))
        self._no_dots = f"A heading or a field has no dot in its name. Write {headings} {_BELOW}"
        single = rf"^\[ *({'|'.join(tables)}) *\]"
        # The parser stumbles only some lines after these.
        self._early_slip = re.compile(rf"(?m)^[ \t]*({single[1:]}|\w+ *= *[«»\u2018-\u201f])")

        def named(kind: type) -> str:
            return "|".join([name for name, own in kinds.items() if type(own[-1]) is kind] or "$")

        # Tried in order, on the faulty line with the parser's complaint below it.
        self._advice = {
            r"^(\{\\rtf|%PDF|<)|\x00": "Save it as plain text, in UTF-8",
            '^{( *"|\n)': "This is JSON, and a pack is TOML, as the lobby saves it",
            _DOTTED: self._no_dots,
            "^```": "Remove the lines that begin with ```",
            single: f"A card begins with double brackets: {headings}",
            "[=[,] *[«»\u2018-\u201f]|[«»\u2018-\u201f][], ]*\n": _STRAIGHT,
            "= *[\u2010-\u2015\u2212]": "Type a plain hyphen as the minus sign, as in -4",
            "\n.*recurs": "Its brackets nest too deep",
            "\nduplicate": f"This is given twice. Begin each card with a line {headings}",
            "\n.*multi-line": 'A text that begins with """ must end with """, in straight quotes',
            f"^({named(inspect.IntType)}) *=": "Write a whole number alone, such as 3 or -4",
            f"^({named(inspect.BoolType)}) *=": "Write true or false alone, in small letters",
            "\n.*escape": "Type a backslash twice, or leave it out",
            "\n.*array": f'Write a list as ["one", "two"], and a heading as {headings}',
            r'^(\w+ *=|")': 'Put a text in quotes, "like this", and type \\" for a quote inside it',
            "": _ANY_FIELD.format(next(iter(kinds))),
        }

    def dotted_key(self, text: str, at: int) -> str:
        return _place(text, at) + self._no_dots

    def no_cards(self, text: str) -> str:
        if note := re.search(r"(?m)^[ \t]*#+ *\[\[", text):
            return (
                f"{_place(text, note.start())}It has no card, since a line after # is only a note"
            )
        return f"It has no {self._headings}"

    def not_toml(self, text: str, error: str) -> str:
        found = re.search(r"at line (\d+)", error)
        at = len("\n".join(text.split("\n")[: int(found[1]) if found else 1]))
        if early := self._early_slip.search(text, 0, at):
            at = early.start()
        elif "multi-line" in error:
            at = max(text.rfind('"""', 0, at), 0)
        clues = f"{_line(text, at)}\n{error}"
        return _place(text, at) + next(
            say for clue, say in self._advice.items() if re.search(clue, clues)
        )

    def wrong_field(self, text: str, error: str) -> str:
        what, _, path = error.partition(" - at `$.")
        table, index, field = [*re.findall(r"\w+", path), "", "", ""][:3]
        unknown = re.search("unknown field `(.*)`", what)
        headings = [
            found.start() for found in re.finditer(rf"(?m)^[ \t]*\[\[ *{table} *\]\]", text)
        ]
        if index and int(index) < len(headings):
            at = headings[int(index)]
            at = _find(text, table, unknown[1] if unknown else field, at) or at
            where = _place(text, at)
        elif (top := _find(text, "", table or (unknown[1] if unknown else ""), 0)) is not None:
            at = top
            where = _place(text, at) + (f"Look at entry {int(index) + 1} of it. " if index else "")
        else:
            return in_plain_words(what)
        if re.search(_DOTTED, _line(text, at)):
            return where + self._no_dots
        if unknown:
            return where + self._misplaced(table, unknown[1], in_plain_words(what))
        if table == "name" and "got `" in what and _line(text, at).startswith("["):
            return where + _NAME
        if table in self._fields and not field and ", got `" in what:
            return f"{where}A card begins with double brackets. Write [[{table}]] {_BELOW}"
        choices = (
            f". Choose from: {', '.join(self.choices[field])}" if field in self.choices else ""
        )
        return where + in_plain_words(what) + choices

    def _misplaced(self, table: str, key: str, no_such_field: str) -> str:
        if key == "name":
            return f"{_NAME}. A [[{table}]] has: {', '.join(self._fields[table])}"
        if table:
            return f"{no_such_field}. A [[{table}]] has: {', '.join(self._fields[table])}"
        if homes := [f"[[{kind}]]" for kind, fields in self._fields.items() if key in fields]:
            return f"It has no heading. Put a line {' or '.join(homes)} above it"
        parts = f"a name, and then any of {self._headings}, in small letters"
        return f"{no_such_field}. A pack has {parts}"


def kinds_of(kind: inspect.Type) -> Iterator[Any]:
    """The type, and those of its items, without their notes."""
    inner = getattr(kind, "type", None) or getattr(kind, "item_type", None)
    if not isinstance(kind, inspect.Metadata):
        yield kind
    if inner is not None:
        yield from kinds_of(inner)


def fields_of(kind: inspect.Type) -> Any:
    return [*kinds_of(kind)][-1].fields


def in_plain_words(what: str) -> str:
    for jargon, plain in _PLAIN_WORDS.items():
        what = re.sub(jargon, plain, what[:200])
    return what


def _find(text: str, table: str, key: str, start: int) -> int | None:
    """The first line from `start` that sets `key`, as a field or as a heading."""
    name = re.escape(key[:60])
    setting = rf"""(?m)^[ \t]*(\[+ *{table} *\. *|\[+ *(?!{table} *\]\]))?["']?{name}(?!\w)"""
    found = re.compile(setting).search(text, start) if key else None
    return found.start() if found else None


def _line(text: str, at: int) -> str:
    return text.split("\n")[text.count("\n", 0, at)].strip()


def _place(text: str, at: int) -> str:
    number = text.count("\n", 0, at) + 1
    return f"See line {number}, {quoted(_line(text, at))}. "
