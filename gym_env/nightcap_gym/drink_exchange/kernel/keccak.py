"""SHAKE-256's permutation, for many short messages at once.

hashlib would cost a Python call for each block of luck, and hold the GIL. Here word `w` of
message `m` lies at `w * LANES + m`, so the compiler handles several messages an instruction.
A test holds the results equal to hashlib's.
"""

from typing import Any

import numpy as np

from nightcap_gym.drink_exchange.kernel.jit import inlined

LANES = 32
WORDS = 25
RATE_WORDS = 17
HALF = WORDS * LANES
"""A state array has two halves. Messages go into the first, and their output comes back there."""


def _round_constants() -> Any:
    constants, register = [], 1
    for _ in range(24):
        constant = 0
        for bit in range(7):
            constant |= (register & 1) << (2**bit - 1)
            register = (register << 1) ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return np.array(constants, np.uint64)


_CONSTANTS = _round_constants()


@inlined
def put(state: Any, lane: int, position: int, word: Any) -> None:
    """Writes up to eight bytes, the first of them lowest, from any byte position."""
    at, shift = (position >> 3) * LANES + lane, np.uint64(8 * (position & 7))
    state[at] ^= word << shift
    state[at + LANES] ^= word >> np.uint64(1) >> np.uint64(63) - shift


@inlined
def pad(state: Any, lane: int, length: int) -> None:
    """Ends a message of `length` bytes, which must be under `8 * RATE_WORDS`."""
    put(state, lane, length, np.uint64(0x1F))
    put(state, lane, 8 * RATE_WORDS - 1, np.uint64(0x80))


@inlined
def permute(state: Any) -> None:
    for pair in range(12):
        for lane in range(LANES):
            _round(state, lane, HALF + lane, _CONSTANTS[2 * pair])
        for lane in range(LANES):
            _round(state, HALF + lane, lane, _CONSTANTS[2 * pair + 1])


@inlined
def _round(s: Any, at: int, to: int, constant: Any) -> None:
    c0, c1, c2 = _column(s, at, 0), _column(s, at, 1), _column(s, at, 2)
    c3, c4 = _column(s, at, 3), _column(s, at, 4)
    d = (
        c4 ^ _rotated(c1, 1),
        c0 ^ _rotated(c2, 1),
        c1 ^ _rotated(c3, 1),
        c2 ^ _rotated(c4, 1),
        c3 ^ _rotated(c0, 1),
    )
    # Each new row takes five old words, each rotated by its own offset.
    _row(s, to, 0, _taken(s, at, d, (0, 6, 12, 18, 24), (0, 44, 43, 21, 14)))
    _row(s, to, 5, _taken(s, at, d, (3, 9, 10, 16, 22), (28, 20, 3, 45, 61)))
    _row(s, to, 10, _taken(s, at, d, (1, 7, 13, 19, 20), (1, 6, 25, 8, 18)))
    _row(s, to, 15, _taken(s, at, d, (4, 5, 11, 17, 23), (27, 36, 10, 15, 56)))
    _row(s, to, 20, _taken(s, at, d, (2, 8, 14, 15, 21), (62, 55, 39, 41, 2)))
    s[to] ^= constant


@inlined
def _column(s: Any, at: int, x: int) -> Any:
    at += x * LANES
    return s[at] ^ s[at + 5 * LANES] ^ s[at + 10 * LANES] ^ s[at + 15 * LANES] ^ s[at + 20 * LANES]


@inlined
def _taken(s: Any, at: int, d: Any, words: Any, offsets: Any) -> Any:
    return (
        _rotated(s[at + words[0] * LANES] ^ d[words[0] % 5], offsets[0]),
        _rotated(s[at + words[1] * LANES] ^ d[words[1] % 5], offsets[1]),
        _rotated(s[at + words[2] * LANES] ^ d[words[2] % 5], offsets[2]),
        _rotated(s[at + words[3] * LANES] ^ d[words[3] % 5], offsets[3]),
        _rotated(s[at + words[4] * LANES] ^ d[words[4] % 5], offsets[4]),
    )


@inlined
def _row(s: Any, to: int, first: int, b: Any) -> None:
    to += first * LANES
    s[to] = b[0] ^ (~b[1] & b[2])
    s[to + LANES] = b[1] ^ (~b[2] & b[3])
    s[to + 2 * LANES] = b[2] ^ (~b[3] & b[4])
    s[to + 3 * LANES] = b[3] ^ (~b[4] & b[0])
    s[to + 4 * LANES] = b[4] ^ (~b[0] & b[1])


@inlined
def _rotated(word: Any, bits: int) -> Any:
    return word << np.uint64(bits) | word >> np.uint64(-bits & 63)
