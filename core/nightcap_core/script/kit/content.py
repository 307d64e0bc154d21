"""A script's questions. A night logs those that it is dealt, so more can be added at any time."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, TypeVar
from zlib import crc32

import msgspec

from nightcap_core.luck import Luck

T = TypeVar("T")

# No pack can hold this character, so no stored question is taken for a whole sentence.
_WHOLE = "\u2068"


class Content(Sequence[T]):
    """The list `key` of a TOML file, as strings or as Structs. It is read on first use."""

    def __init__(self, kind: type[T], file: Traversable, key: str = "question") -> None:
        self.kind, self._file, self._key = kind, file, key

    @cached_property
    def _all(self) -> list[T]:
        listed = tomllib.loads(self._file.read_text(encoding="utf-8-sig"))[self._key]
        return [msgspec.convert(one, self.kind) for one in listed]

    @cached_property
    def _by_text(self) -> dict[str, T]:
        return {text_of(one): one for one in self._all}

    def find(self, text: str) -> T | None:
        """None for a question that came from a host's pack."""
        return self._by_text.get(text)

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[T]:
        return iter(self._all)

    def __getitem__(self, at: Any) -> Any:
        return self._all[at]


def kind_of(content: Sequence[Any]) -> Any:
    return content.kind if isinstance(content, Content) else type(content[0])


def text_of(question: Any) -> str:
    """A question is known by its first field, which must be what the players are shown."""
    fields = msgspec.structs.astuple(question) if isinstance(question, msgspec.Struct) else question
    return str(fields[0] if isinstance(fields, tuple) else fields)


def as_whole(question: str) -> str:
    """A host's whole sentence, as it is dealt to a script that has a `frame`."""
    return _WHOLE + question


def unmarked(question: str) -> tuple[str, bool]:
    """Its text, and whether that is a whole sentence, which takes no frame."""
    return question.removeprefix(_WHOLE), question.startswith(_WHOLE)


def checksum(question: Any) -> int:
    return crc32(text_of(question).encode())


def fresh_first(
    piles: Sequence[Sequence[Any]],
    heard: Sequence[int],
    luck: Luck,
    purpose: str,
    count: int,
    in_order: bool = False,
) -> list[Any]:
    """The first `count`. `piles` are a pack's questions and the game's own, and the pack's
    stay `in_order` or are shuffled."""
    if not (heard or piles[0]):
        first = luck.shuffled(f"{purpose}/deck", piles[1], count)
        if len({*map(text_of, first)}) == len(first):
            return first
    shuffled: dict[str, Any] = {}
    for name, pile in zip(("pack", "deck"), piles, strict=True):
        as_written = in_order and name == "pack"
        for question in pile if as_written else luck.shuffled(f"{purpose}/{name}", pile):
            shuffled.setdefault(repr(question), question)
    age = {one: when for when, one in enumerate(heard)}
    return sorted(shuffled.values(), key=lambda one: age.get(checksum(one), -1))[:count]
