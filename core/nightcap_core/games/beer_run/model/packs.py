"""A host's own table cards and drunk cards."""

import re
import tomllib
import unicodedata
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from nightcap_core import Illegal, Message
from nightcap_core.text import printable

from .cards import PILES, SUPPLIES, MinigameCard, Pile, Supply
from .components import DrunkCard

MAX_CARDS = 100
MAX_CHARACTERS = 100_000
_MAX_LINE = 2000

Title = Annotated[str, Meta(max_length=60)]


class PackCard(Message, frozen=True, omit_defaults=True):
    title: Title
    piles: Annotated[tuple[Pile, ...], Meta(min_length=1, max_length=len(PILES))]
    rules: Annotated[
        tuple[Annotated[str, Meta(max_length=300)], ...], Meta(min_length=1, max_length=8)
    ]
    supplies: Annotated[tuple[Supply, ...], Meta(max_length=len(SUPPLIES))] = ()
    complex: bool = False
    water: bool = False


class Pack(Message, frozen=True):
    name: Title = "House pack"
    card: Annotated[tuple[PackCard, ...], Meta(max_length=MAX_CARDS)] = ()
    drunk: Annotated[tuple[DrunkCard, ...], Meta(max_length=MAX_CARDS)] = ()

    def __post_init__(self) -> None:
        _check_text("The name", self.name)
        for number, card in enumerate(self.card, 1):
            _check_text(f"[[card]] number {number}", card.title, *card.rules)
        for number, drunk in enumerate(self.drunk, 1):
            _check_text(f"[[drunk]] number {number}", drunk.title, drunk.text)

    @property
    def cards(self) -> list[MinigameCard]:
        return [
            MinigameCard(
                f"pack-{number}",
                card.title,
                card.rules,
                card.piles,
                supplies=card.supplies,
                complex=card.complex,
                water=card.water,
            )
            for number, card in enumerate(self.card, 1)
        ]


def _check_text(where: str, *texts: str) -> None:
    for text in texts:
        if not text.strip(" "):
            raise ValueError(f"{where} has an empty text")
        if printable(text) != text:
            raise ValueError(f"{where} holds a control character")


def read_pack(text: str) -> Pack:
    document = _parsed(text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))
    cards = document.get("card")
    for card in cards if isinstance(cards, list) else ():
        if isinstance(card, dict) and isinstance(card.get("rules"), str):
            card["rules"] = [line for line in card["rules"].split("\n") if line.strip()]
    try:
        pack = msgspec.convert(_tidied(document), Pack)
    except msgspec.ValidationError as error:
        raise _bad(_explained(str(error))) from None
    if not pack.card and not pack.drunk:
        raise _bad("It has no [[card]] and no [[drunk]]")
    return pack


def _parsed(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise _bad(f"A pack has {MAX_CHARACTERS:,} characters at most")
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        # A long dotted key would take the parser quadratic time.
        if len(line) > _MAX_LINE:
            raise _bad(f"Line {number} has over {_MAX_LINE:,} characters")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _bad("Its brackets nest too deep") from None
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        hint = _hint(lines[int(found[1]) - 1]) if found else ""
        raise _bad(f"It is not TOML: {error}{hint}") from None


def _hint(line: str) -> str:
    if line.lstrip().startswith("```"):
        return ". Remove the lines that begin with ```"
    if re.search("[=[,] *[\u201c\u201e\u2018]", line):
        return '. Put texts in straight quotes, "like this"'
    return ""


def _tidied(value: Any, depth: int = 0) -> Any:
    """Editors differ in tabs, line breaks, spaces at the ends and how they store accents."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", " ".join(value.split()))
    if isinstance(value, list) and depth < 4:
        return [_tidied(part, depth + 1) for part in value]
    if isinstance(value, dict) and depth < 4:
        return {key: _tidied(part, depth + 1) for key, part in value.items()}
    return value


def _explained(error: str) -> str:
    found = re.fullmatch(r"(.*) - at `\$\.(card|drunk)\[(\d+)\]\.?(\w*).*`", error, re.DOTALL)
    if not found:
        return error.replace(" - at `$.", " at `")
    what, table, index, field = found.groups()
    known = {"piles": PILES, "supplies": SUPPLIES}.get(field)
    hint = f". Choose from: {', '.join(known)}" if known else ""
    return f"[[{table}]] number {int(index) + 1}{field and f', `{field}`'}: {what[:200]}{hint}"


def _bad(why: str) -> Illegal:
    return Illegal("bad_pack", f"This pack cannot be used. {printable(why[:400])}.")
