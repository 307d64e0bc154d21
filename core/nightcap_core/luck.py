"""All chance in a night: one SHAKE-256 block for each purpose, read by position."""

import hashlib
import secrets
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

WHIM_BYTES = 16
_FIRST_TURNS, _TURNS_A_PAGE = 8, 256


def new_seed() -> str:
    return secrets.token_hex(16)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def whims_purpose(seat: int) -> str:
    return f"whims/{seat}"


class Luck(Struct, frozen=True):
    seed: str

    def block(self, purpose: str, size: int) -> bytes:
        # A seed holds no line break, so no two pairs of seed and purpose share a message.
        return hashlib.shake_256(f"{self.seed}\n{purpose}".encode()).digest(size)

    def words(self, purpose: str, count: int) -> tuple[int, ...]:
        """The block as 63-bit numbers: wide enough to hide modulo bias, and fit for an int64."""
        unsigned = struct.unpack(f"<{count}Q", self.block(purpose, 8 * count))
        return tuple([word >> 1 for word in unsigned])

    def shuffled(self, purpose: str, items: Sequence[T], first: int | None = None) -> list[T]:
        """All of them, or only the `first` few of that same order."""
        left = list(items)
        count = len(left) if first is None else min(first, len(left))
        return [left.pop(word % len(left)) for word in self.words(purpose, count)]

    def whims(self, seat: int, turn: int) -> bytes:
        """The random bytes of whichever Homie answers for `seat` on that turn."""
        page, place = divmod(turn, _TURNS_A_PAGE)
        turns = _FIRST_TURNS if turn < _FIRST_TURNS else _TURNS_A_PAGE
        whims = _whims(self.seed, seat, page, turns)
        return whims[WHIM_BYTES * place : WHIM_BYTES * (place + 1)]


@lru_cache(512)
def _whims(seed: str, seat: int, page: int, turns: int) -> bytes:
    """A block can only be read from its start, which each turn of a long night must not pay for."""
    size = WHIM_BYTES * turns
    return Luck(seed).block(whims_purpose(seat), size * (page + 1))[-size:]
