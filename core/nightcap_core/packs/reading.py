"""Reading a card pack's text."""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from typing import Any, TypeVar

import msgspec
import rtoml

from nightcap_core.refusal import Illegal
from nightcap_core.text import printable

from .advice import Advice

Pack = TypeVar("Pack", bound=msgspec.Struct)

MAX_CHARACTERS = 100_000

# The parser limits a key's dots and the depth of brackets, but the two together overflow its stack.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{4}}\s*+[=#]")
# A pack, its cards, a card, and its rules.
_DEPTH = 4
# Inspecting a type leaves cycles for the collector, so it is done once.
_advice_for = cache(Advice)


def read_pack(text: str, kind: type[Pack]) -> Pack:
    advice = _advice_for(kind)
    text = plain_text(text)
    if not text.strip():
        raise _bad("The file is empty")
    if len(text) > MAX_CHARACTERS:
        raise _bad(f"A pack has {MAX_CHARACTERS:,} characters at most")
    if long_key := LONG_KEY.search(text):
        raise _bad(advice.dotted_key(text, long_key.start()))
    try:
        pack = msgspec.convert(_tidied(rtoml.loads(text), advice.choices), kind)
    except msgspec.ValidationError as error:
        raise _bad(advice.wrong_field(text, str(error))) from None
    except ValueError as error:
        raise _bad(advice.not_toml(text, str(error))) from None
    if not any(part for name, part in msgspec.structs.asdict(pack).items() if name != "name"):
        raise _bad(advice.no_cards(text))
    return pack


def plain_text(text: str) -> str:
    """Without what editors add, and TOML refuses."""
    return re.sub("\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")


def check_texts(where: str, *texts: str) -> None:
    for text in texts:
        if not text.strip(" "):
            raise ValueError(f"{where} has an empty text")
        if printable(text) != text:
            raise ValueError(f"{where} holds a control character")


def _tidied(value: Any, choices: Container[str], field: str = "", depth: int = _DEPTH) -> Any:
    """Editors differ in tabs, line breaks, spaces at the ends and how they store accents."""
    if isinstance(value, str) and field == "rules":
        return [_tidied(line, ()) for line in value.split("\n") if line.strip()]
    if isinstance(value, str) and field in choices:
        return "-".join(unicodedata.normalize("NFKC", value).lower().split()).rstrip(".")
    if isinstance(value, str):
        return unicodedata.normalize("NFC", " ".join(value.split()))
    if isinstance(value, list) and depth:
        return [
            _tidied(part, choices, "" if field == "rules" else field, depth - 1) for part in value
        ]
    if isinstance(value, dict) and depth:
        return {key: _tidied(part, choices, key, depth - 1) for key, part in value.items()}
    return value


def _bad(why: str) -> Illegal:
    return Illegal("bad_pack", f"This pack cannot be used. {printable(why)}.")
