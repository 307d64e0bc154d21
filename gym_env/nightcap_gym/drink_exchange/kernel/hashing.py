"""The luck of the seeds "BASE" and "BASE/NUMBER", after any prefix, hashed inside the kernel."""

from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS
from nightcap_gym.drink_exchange.kernel import keccak
from nightcap_gym.drink_exchange.kernel.jit import aligned, borrowed, called, inlined, kernel
from nightcap_gym.drink_exchange.kernel.keccak import HALF, LANES
from nightcap_gym.drink_exchange.kernel.layout import (
    BLOCK_WORDS,
    FIRST_WHIMS_BLOCK,
    LEARNER,
    PURPOSES,
)

# What follows the seed in each block's message. Each fits one word.
_ENDINGS = np.array([int.from_bytes(f"\n{one}".encode(), "little") for one in PURPOSES], np.uint64)
_ENDING_SIZES = tuple(1 + len(purpose) for purpose in PURPOSES)
_SEED_WORDS = 7
_MAX_PREFIX = 16
_SLASH, _ZERO = b"/0"


def hash_luck(tables: Any, rows: Any, bases: Any, numbers: Any, prefix: bytes) -> None:
    # The hash state, whose block each lane is, and a seed's text.
    state = aligned(np.zeros(2 * HALF, np.uint64))
    room = state, np.zeros((LANES, 2), np.int64), np.zeros(_SEED_WORDS, np.uint64)
    _hash(tables, rows, bases, numbers, np.frombuffer(prefix, np.uint8), room)


def _hash_all(tables: Any, rows: Any, bases: Any, numbers: Any, prefix: Any, room: Any) -> None:
    tables, state = borrowed(tables), borrowed(room[0])
    owners, text = borrowed(room[1]), borrowed(room[2])
    if len(prefix) > _MAX_PREFIX:
        raise ValueError("The prefix is too long.")
    lane = 0
    for row in rows:
        if not 0 <= row < min(len(tables), len(bases), len(numbers)):
            raise IndexError("There is no such table.")
        if bases[row] < 0 or numbers[row] < 0:
            raise ValueError("A seed's numbers cannot be negative.")
        for word in range(_SEED_WORDS):
            text[word] = 0
        for position in range(len(prefix)):
            _put_letter(text, position, prefix[position])
        length = _put_digits(text, len(prefix), bases[row])
        if numbers[row]:
            _put_letter(text, length, _SLASH)
            length = _put_digits(text, length + 1, numbers[row])
        for block in range(FIRST_WHIMS_BLOCK + min(tables[row].seats, MAX_SEATS)):
            seat = block - FIRST_WHIMS_BLOCK
            if seat < 0 or tables[row].trader[seat] != LEARNER:
                _put_message(state, lane, text, length, block)
                owners[lane, 0], owners[lane, 1] = row, block
                lane += 1
                if lane == LANES:
                    _squeeze(tables, state, owners, lane)
                    lane = 0
    if lane:
        _squeeze(tables, state, owners, lane)


@inlined
def _put_digits(text: Any, start: int, number: int) -> int:
    number = max(number, 0)  # Knowing this, the compiler divides faster.
    end, rest = start + 1, number // 10
    while rest:
        end, rest = end + 1, rest // 10
    for position in range(end - 1, start - 1, -1):
        _put_letter(text, position, _ZERO + number % 10)
        number //= 10
    return end


@inlined
def _put_letter(text: Any, position: int, letter: int) -> None:
    text[position >> 3] |= np.uint64(letter) << np.uint64(8 * (position & 7))


@inlined
def _put_message(state: Any, lane: int, text: Any, length: int, block: int) -> None:
    for word in range(_SEED_WORDS):
        state[word * LANES + lane] = text[word]
    keccak.put(state, lane, length, _ENDINGS[block])
    keccak.pad(state, lane, length + _ENDING_SIZES[block])


@called
def _squeeze(tables: Any, state: Any, owners: Any, lanes: int) -> None:
    keccak.permute(state)
    for lane in range(lanes):
        block = tables[owners[lane, 0]].luck[owners[lane, 1]]
        for word in range(BLOCK_WORDS):
            block[word] = state[word * LANES + lane]
    for word in range(HALF):
        state[word] = 0


_hash = kernel(_hash_all)
