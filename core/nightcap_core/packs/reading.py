"""Reading what a host brings: a pack in TOML, or a sheet or a list of questions."""

import re
import unicodedata
from collections.abc import Container, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
import rtoml
from msgspec import Struct

from nightcap_core.text import printable

from .advice import Advice
from .preview import Hints, Preview, bad_pack
from .shape import shape_of
from .sheets import read_sheet, shown

Pack = TypeVar("Pack", bound=Struct)

MAX_CHARACTERS = 100_000

# The parser limits a key's dots and the depth of brackets, but the two together overflow its stack.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{4}}\s*+[=#]")
# A pack, its cards, a card, and its rules.
_DEPTH = 4
# Inspecting a type leaves cycles for the collector, so it is done once.
_advice_for = cache(Advice)
# A faulty pack counts too, and so does a document, since the advice on TOML names them.
_NOT_A_SHEET = re.compile(
    r"""(?m)^[ \t#]*+\[\[ *+[\w.]++ *+\]|^\[(?:card|drunk|question|\w++\.[\w.]++)\]$"""
    r"""|^[ \t]*+(["']?)(?:name|text|title|(?:card|drunk|question)[\w.]*+)\1[ \t]*+="""
    r"""(?:[ \t]*+[^\w ]| *+\d{9}|$)"""
    r"""|\A(?:\s*+\{\s*+"|\{\\rtf|%PDF|<[!?h]|[\w."'\\ ]++= ?\{)"""
)


def preview_pack(
    text: str, kind: type[Struct], hints: Hints, fixed: Mapping[str, Any] | None = None
) -> Preview:
    """`kind` has a `name` and a list `question`. Those of a sheet get the `fixed` fields."""
    text = plain_text(text)
    if not text.strip():
        raise bad_pack("The file is empty")
    if len(text) > MAX_CHARACTERS:
        raise bad_pack(f"A pack has {MAX_CHARACTERS:,} characters at most")
    if not _NOT_A_SHEET.search(text):
        return read_sheet(text, kind, hints, fixed or {})
    pack: Any = _read_toml(text, kind)
    shape = shape_of(kind, tuple(fixed or ()))
    return Preview(pack, tuple([shown(one, shape) for one in pack.question]))


def _read_toml(text: str, kind: type[Pack]) -> Pack:
    advice = _advice_for(kind)
    if long_key := LONG_KEY.search(text):
        raise bad_pack(advice.dotted_key(text, long_key.start()))
    try:
        pack = msgspec.convert(_tidied(rtoml.loads(text), advice.choices), kind)
    except msgspec.ValidationError as error:
        raise bad_pack(advice.wrong_field(text, str(error))) from None
    except ValueError as error:
        raise bad_pack(advice.not_toml(text, str(error))) from None
    if not any(part for name, part in msgspec.structs.asdict(pack).items() if name != "name"):
        raise bad_pack(advice.no_cards(text))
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
