"""Reading a card pack's text, and telling its host what is wrong with it."""

import re
import unicodedata
from typing import Any

import msgspec
import rtoml

from nightcap_core import Illegal
from nightcap_core.text import printable, quoted

from .model.cards import PILES, SUPPLIES
from .model.packs import QUESTION_GAMES, Pack

MAX_CHARACTERS = 100_000

# U+0A00 is no character, but a line break in UTF-16 that was read back to front.
_NOT_PLAIN = re.compile(r"\A(\{\\rtf|%PDF|<)|[\x00\u0a00]")
_HEADINGS = "[[card]], [[drunk]] or [[question]]"
_DOUBLE = f"A card begins with double brackets: {_HEADINGS}"
# The parser stumbles only some lines after these.
_EARLY_SLIP = re.compile(r"(?m)^[ \t]*(\[ *(card|drunk|question) *\]|\w+ *= *[«»\u2018-\u201f])")
# Tried in order, on the faulty line with the parser's complaint below it.
_ADVICE = {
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
    "Expected `array`, got `object`": _DOUBLE,
    "`int` ([<>]=)": r"\1",
    " <= ": " at most ",
    " >= ": " at least ",
    "`int`": "a whole number",
    "`str`": "a text in quotes",
    "`bool`": "true or false",
    "`array`": "a list in [brackets]",
    "`object`": "a card",
}
_CHOICES = {"piles": PILES, "supplies": SUPPLIES, "game": QUESTION_GAMES}


def read_pack(text: str) -> Pack:
    text = re.sub("\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")
    if _NOT_PLAIN.search(text):
        raise _bad("Its format cannot be read. Save it as plain text, in UTF-8")
    if len(text) > MAX_CHARACTERS:
        raise _bad(f"A pack has {MAX_CHARACTERS:,} characters at most")
    try:
        # The parser limits dotted keys and brackets, but the two together overflow its stack.
        # A pack has dots in its texts alone, so it must parse without them first.
        rtoml.loads(text.replace(".", "!"))
        pack = msgspec.convert(_tidied(rtoml.loads(text)), Pack)
    except msgspec.ValidationError as error:
        raise _bad(_wrong_field(text, str(error))) from None
    except ValueError as error:
        raise _bad(_not_toml(text, str(error))) from None
    if not (pack.card or pack.drunk or pack.question):
        raise _bad(f"It has no {_HEADINGS}")
    return pack


def _tidied(value: Any, field: str = "") -> Any:
    """Editors differ in tabs, line breaks, spaces at the ends and how they store accents."""
    if isinstance(value, str) and field == "rules":
        return [_tidied(line) for line in value.split("\n") if line.strip()]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", " ".join(value.split()))
    if isinstance(value, list):
        return [_tidied(part) for part in value]
    if isinstance(value, dict):
        return {key: _tidied(part, key) for key, part in value.items()}
    return value


def _not_toml(text: str, error: str) -> str:
    found = re.search(r"at line (\d+)", error)
    at = len("\n".join(text.split("\n")[: int(found[1]) if found else 1]))
    if early := _EARLY_SLIP.search(text, 0, at):
        at = early.start()
    elif "multi-line" in error:
        at = max(text.rfind('"""', 0, at), 0)
    clues = f"{_line(text, at)}\n{error}"
    return _place(text, at) + next(say for clue, say in _ADVICE.items() if re.search(clue, clues))


def _wrong_field(text: str, error: str) -> str:
    what, _, path = error.partition(" - at `$.")
    table, index, field = [*re.findall(r"\w+", path), "", "", ""][:3]
    headings = [found.start() for found in re.finditer(rf"(?m)^[ \t]*\[\[ *{table} *\]\]", text)]
    at = headings[int(index)] if index and int(index) < len(headings) else None
    unknown = re.search("unknown field `(.*)`", what)
    key = unknown[1] if unknown else field if index else table
    if key and (found := re.compile(rf"(?m)^[ \t[]*{re.escape(key[:60])}\b").search(text, at or 0)):
        at = found.start()
    for jargon, plain in _PLAIN_WORDS.items():
        what = re.sub(jargon, plain, what[:200])
    choices = f". Choose from: {', '.join(_CHOICES[field])}" if field in _CHOICES else ""
    return f"{'' if at is None else _place(text, at)}{what}{choices}"


def _line(text: str, at: int) -> str:
    return text.split("\n")[text.count("\n", 0, at)].strip()


def _place(text: str, at: int) -> str:
    number = text.count("\n", 0, at) + 1
    return f"See line {number}, {quoted(_line(text, at))}. "


def _bad(why: str) -> Illegal:
    return Illegal("bad_pack", f"This pack cannot be used. {printable(why)}.")
