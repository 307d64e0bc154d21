"""What a column's heading says that it holds, in many languages."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from .preview import UNUSED
from .shape import ANSWER, GAME, OPTION, Shape

_UNSPACED = "\u0900-\u0e7f\u1100-\u11ff\u3040-\ud7af"
_LABEL = re.compile(rf"(?:^|(?<=\D)(?=\d)|[ {_UNSPACED}])(\d\d?|[^\W\d_{_UNSPACED}])$")
_MOST_WORDS = 4
_LONGEST = 120
_MOST_CELLS = 100
ALPHABETS = "abcdefgh", "абвгде", "αβγδεζ", "אבגדהו", "أبجد", "アイウエオ"
FROM_ONE = "12345678"
QUESTION_MARKS = "?\uff1f؟"
_ASKS = re.compile(rf"[{QUESTION_MARKS}][\"'”»」)*]*$|__|\uff3f")
_ENDS = re.compile(r"[.!:…。\uff01][\"'”»」)*]*$")


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))


def ends_as_a_sentence(text: str) -> bool:
    """Which "Jr." and "1." do not."""
    long_enough = text.count(" ") > 1 or "。" in text
    return asks(text[-4:].replace("_", "")) or (long_enough and bool(_ENDS.search(text[-9:])))


def is_sentence(text: str) -> bool:
    return asks(text) or ends_as_a_sentence(text)


def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f\u064b-\u0655]", "", unicodedata.normalize("NFKD", text).lower())


def _words(text: str) -> str:
    return " ".join(re.findall(rf"(?:[^\W_]|[{_UNSPACED}])+", _folded(text)))


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads((files(__package__) / "headings.toml").read_text("utf-8"))


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    words = _folded(_lists()[kind]).split()
    anywhere = [word for word in words if re.search(f"[{_UNSPACED}]", word)]
    whole = "|".join(word.replace("*", r"\w*") for word in words if word not in anywhere)
    return re.compile("|".join([rf"\b(?:{whole})(?![^\W\d])", *anywhere]))


def opposite(answer: str) -> str | None:
    """The other one of a pair such as true and false, in the same case."""
    for pair in [one.split("/") for one in _lists()["pairs"].split()]:
        if answer.lower() in pair:
            other = pair[1 - pair.index(answer.lower())]
            return (
                other.upper() if answer.isupper() else other.title() if answer.istitle() else other
            )
    return None


def _without_remarks(heading: str) -> str:
    return re.split(r"(?<=.)(?:\(| [-\u2013] )", heading[:_LONGEST])[0]


def label_of(heading: str) -> str:
    """The number or the letter that tells it from its like, as in "Option B"."""
    found = _LABEL.search(_words(_without_remarks(heading)))
    return found[1] if found else ""


def role_of(heading: str, shape: Shape) -> str | None:
    """None if it is no known heading."""
    words, label = _words(_without_remarks(heading)), label_of(heading)
    if heading in ("#", "№"):
        return UNUSED
    if words.count(" ") >= _MOST_WORDS or (asks(heading) and (" " in words or len(words) > 10)):
        return None
    stem = words.removesuffix(label).strip()
    for name in shape.text, *shape.others:
        if _words(name).rstrip("s") == stem.rstrip("s") and name != ANSWER:
            return name

    def says(kind: str, where: str = words) -> bool:
        return bool(_pattern(kind).search(where))

    if re.search(f"[{_UNSPACED}]", words) and len(unicodedata.normalize("NFC", words)) > 12:
        return None
    in_full = _words(heading[:_LONGEST]) if says("answer") or says("option") else words
    is_label = len(words) == 1 and any(words in one for one in (*ALPHABETS, FROM_ONE))
    other_spelling = says("also") or (words.startswith("alternat") and says("answer"))
    roles = [
        (shape.wrong, says("wrong", in_full)),
        ("also", "also" in shape.others and (other_spelling or stem.startswith("alternat"))),
        (UNUSED, other_spelling and not label),
        (ANSWER, says("right", in_full) and not says("text")),
        (UNUSED, says("unused")),
        (OPTION, says("option") or (label != "" and says("answer")) or is_label),
        (ANSWER, says("answer")),
        (shape.text, says("text")),
        (GAME, says("game")),
    ]
    for role, fits in roles:
        if fits:
            return role if role in (*shape.roles, GAME) else UNUSED
    return None


def known_headings(cells: Sequence[str], shape: Shape) -> int:
    """How many known headings the row has, or 0 if it is no row of headings."""
    roles = {cell: role_of(cell, shape) for cell in cells[:_MOST_CELLS] if cell}
    unknown = [cell for cell, role in roles.items() if role is None]
    known = len(roles) - len(unknown)
    if len(roles) < 2 or any(asks(cell) and " " in cell for cell in unknown):
        return 0
    if named := [cell for cell, role in roles.items() if role == shape.text]:
        alone = " " not in named[0] and not label_of(named[0]) and not any(map(asks, named))
        return known * (known > 1 or alone)
    worded = [cell for cell, role in roles.items() if role and len(cell) > 2]
    # An answer can be a word such as "False", or a number, so the first cell has to be known too.
    lettered = {"a", "b", "c"} <= {cell.lower() for cell in roles}
    first_known = next(role and cell.count(" ") < 2 for cell, role in roles.items()) or False
    return known * (known > len(unknown) and first_known and (len(worded) > 1 or lettered))
