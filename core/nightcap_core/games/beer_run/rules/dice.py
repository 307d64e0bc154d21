"""Dice, by what they are rolled for."""

from collections.abc import Iterator
from itertools import count

from nightcap_core import Luck

_A_BLOCK, _AT_FIRST = 16, 4


def rolled(luck: Luck, purpose: str, dice: int = 1, faces: int = 6, block: int = 0) -> list[int]:
    return [word % faces + 1 for word in luck.words(f"{purpose}/{block}", dice)]


def endless(luck: Luck, purpose: str, faces: int = 6) -> Iterator[int]:
    """As many rolls as are needed, which is seldom more than the first few."""
    yield from rolled(luck, purpose, _AT_FIRST, faces)
    for block in count():
        yield from rolled(luck, purpose, _A_BLOCK, faces, block)[0 if block else _AT_FIRST :]
