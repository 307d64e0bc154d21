"""All chance in a night: one SHAKE-256 block for each purpose, read by position."""

import hashlib
import secrets
import struct
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

WHIM_BYTES = 16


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

    def shuffled(self, purpose: str, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(word % len(left)) for word in self.words(purpose, len(items))]

    def whims(self, seat: int, turn: int) -> bytes:
        """The random bytes of whichever Homie answers for `seat` on that turn."""
        return self.block(whims_purpose(seat), WHIM_BYTES * (turn + 1))[-WHIM_BYTES:]
