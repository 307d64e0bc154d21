"""Digests of a game's rulebook, by which a night notices that its rules have been changed."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import msgspec
from msgspec import Struct

from nightcap_core.game import AnyGame
from nightcap_core.words import ruled_parts, without_words


def digest(part: object) -> str:
    return hashlib.sha256(msgspec.json.encode(without_words(part))).hexdigest()[:8]


@cache
def rulebook_digests(game: AnyGame) -> dict[str, str]:
    """By part, without its words. A part that is no data, such as a function, has none."""
    rulebook, digests = game.rulebook, {}
    parts: Mapping[str, object] = {} if rulebook is None else {"rulebook": rulebook}
    if isinstance(rulebook, Struct):
        parts = ruled_parts(rulebook)
    elif hasattr(rulebook, "_asdict"):
        parts = rulebook._asdict()
    elif isinstance(rulebook, Mapping):
        parts = rulebook
    for name, part in parts.items():
        with suppress(TypeError):
            digests[str(name)] = digest(part)
    return digests


def changed_parts(game: AnyGame, logged: Mapping[str, str]) -> list[str]:
    """A part that only one side has does not count: a rulebook may gain one for a later version."""
    today = rulebook_digests(game)
    return [name for name, one in logged.items() if today.get(name, one) != one]
