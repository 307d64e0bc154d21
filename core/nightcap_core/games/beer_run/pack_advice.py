"""Telling a host where a card pack is wrong, and why, in words that need no knowledge of TOML."""

import re

from nightcap_core.text import quoted

from .model.cards import PILES, SUPPLIES
from .model.components import DrunkCard
from .model.packs import QUESTION_GAMES, PackCard, Question

_FIELDS = {
    "card": PackCard.__struct_fields__,
    "drunk": DrunkCard.__struct_fields__,
    "question": Question.__struct_fields__,
}
_HEADINGS = "[[card]], [[drunk]] or [[question]]"
_DOUBLE = f"A card begins with double brackets: {_HEADINGS}"
_BELOW = 'on a line of its own, with its fields below it, as in text = "Wash up"'
_NO_DOTS = f"A heading or a field has no dot in its name. Write {_HEADINGS} {_BELOW}"
_NAME = 'The pack\'s name stands above the first heading, as in name = "Friday"'
_DOTTED = r"^\[* *[\w-]+ *\.[\w. -]+[]=]"
# The parser stumbles only some lines after these.
_EARLY_SLIP = re.compile(r"(?m)^[ \t]*(\[ *(card|drunk|question) *\]|\w+ *= *[«»\u2018-\u201f])")
# Tried in order, on the faulty line with the parser's complaint below it.
_ADVICE = {
    r"^(\{\\rtf|%PDF|<)|\x00": "Save it as plain text, in UTF-8",
    '^{( *"|\n)': "This is JSON, and a pack is TOML, as the lobby saves it",
    _DOTTED: _NO_DOTS,
    "^```": "Remove the lines that begin with ```",
    r"^\[ *(card|drunk|question) *\]": _DOUBLE,
    "[=[,] *[«»\u2018-\u201f]|[«»\u2018-\u201f][], ]*\n": 'Use straight quotes, "like this"',
    "= *[\u2010-\u2015\u2212]": "Type a plain hyphen as the minus sign, as in -4",
    "\n.*recurs": "Its brackets nest too deep",
    "\nduplicate": f"This is given twice. Begin each card with a line {_HEADINGS}",
    "\n.*multi-line": 'A text that begins with """ must end with """, in straight quotes',
    "^(coins|each|steps|items|gamble|rival) *=": "Write a whole number alone, such as 3 or -4",
    "^(dare|complex|water) *=": "Write true or false alone, in small letters",
    "\n.*escape": "Type a backslash twice, or leave it out",
    "\n.*array": f'Write a list as ["one", "two"], and a heading as {_HEADINGS}',
    r'^(\w+ *=|")': 'Put a text in quotes, "like this", and type \\" for a quote inside it',
    "": 'Write a field as title = "Dishes", a note after #, and several lines between """ and """',
}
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
CHOICES = {"piles": PILES, "supplies": SUPPLIES, "game": QUESTION_GAMES}


def dotted_key(text: str, at: int) -> str:
    return _place(text, at) + _NO_DOTS


def no_cards(text: str) -> str:
    if note := re.search(r"(?m)^[ \t]*#+ *\[\[", text):
        return f"{_place(text, note.start())}It has no card, since a line after # is only a note"
    return f"It has no {_HEADINGS}"


def not_toml(text: str, error: str) -> str:
    found = re.search(r"at line (\d+)", error)
    at = len("\n".join(text.split("\n")[: int(found[1]) if found else 1]))
    if early := _EARLY_SLIP.search(text, 0, at):
        at = early.start()
    elif "multi-line" in error:
        at = max(text.rfind('"""', 0, at), 0)
    clues = f"{_line(text, at)}\n{error}"
    return _place(text, at) + next(say for clue, say in _ADVICE.items() if re.search(clue, clues))


def wrong_field(text: str, error: str) -> str:
    what, _, path = error.partition(" - at `$.")
    table, index, field = [*re.findall(r"\w+", path), "", "", ""][:3]
    unknown = re.search("unknown field `(.*)`", what)
    headings = [found.start() for found in re.finditer(rf"(?m)^[ \t]*\[\[ *{table} *\]\]", text)]
    if index and int(index) < len(headings):
        at = headings[int(index)]
        at = _find(text, table, unknown[1] if unknown else field, at) or at
        where = _place(text, at)
    elif (top := _find(text, "", table or (unknown[1] if unknown else ""), 0)) is not None:
        at = top
        where = _place(text, at) + (f"Look at entry {int(index) + 1} of it. " if index else "")
    else:
        return _plain(what)
    if re.search(_DOTTED, _line(text, at)):
        return where + _NO_DOTS
    if unknown:
        return where + _misplaced(table, unknown[1], _plain(what))
    if table == "name" and "got `" in what and _line(text, at).startswith("["):
        return where + _NAME
    if table in _FIELDS and not field and ", got `" in what:
        return f"{where}A card begins with double brackets. Write [[{table}]] {_BELOW}"
    choices = f". Choose from: {', '.join(CHOICES[field])}" if field in CHOICES else ""
    return where + _plain(what) + choices


def _misplaced(table: str, key: str, no_such_field: str) -> str:
    if key == "name":
        return f"{_NAME}. A [[{table}]] has: {', '.join(_FIELDS[table])}"
    if table:
        return f"{no_such_field}. A [[{table}]] has: {', '.join(_FIELDS[table])}"
    if homes := [f"[[{kind}]]" for kind, fields in _FIELDS.items() if key in fields]:
        return f"It has no heading. Put a line {' or '.join(homes)} above it"
    return f"{no_such_field}. A pack has a name, and then any of {_HEADINGS}, in small letters"


def _plain(what: str) -> str:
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
