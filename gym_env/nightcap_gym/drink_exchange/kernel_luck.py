"""The luck of the seeds "BASE" and "BASE/NUMBER", hashed inside the kernel."""

from typing import Any

import numpy as np

from nightcap_gym import keccak
from nightcap_gym.drink_exchange.tables import BLOCK_WORDS, FIRST_WHIMS_BLOCK, LEARNER, PURPOSES
from nightcap_gym.jit import called, inlined
from nightcap_gym.keccak import HALF, LANES

_ENDINGS = np.array([f"\n{purpose}" for purpose in PURPOSES], "S16").view(np.uint8).reshape(-1, 16)
_SLASH, _ZERO = b"/0"


def scratch() -> tuple[Any, Any, Any]:
    """Room for `hash_luck`: the hash state, whose block each lane is, and a seed's text."""
    return np.zeros(2 * HALF, np.uint64), np.zeros((LANES, 2), np.int64), np.zeros(48, np.uint8)


def hash_luck(tables: Any, rows: Any, bases: Any, numbers: Any, room: Any) -> None:
    state, owners, text = room
    lane = 0
    for row in rows:
        length = _put_digits(text, 0, bases[row])
        if numbers[row]:
            text[length] = _SLASH
            length = _put_digits(text, length + 1, numbers[row])
        for block in range(FIRST_WHIMS_BLOCK + tables[row].seats):
            seat = block - FIRST_WHIMS_BLOCK
            if seat < 0 or tables[row].trader[seat] != LEARNER:
                _put_message(state, lane, text, length, _ENDINGS[block])
                owners[lane, 0], owners[lane, 1] = row, block
                lane += 1
                if lane == LANES:
                    _squeeze(tables, state, owners, lane)
                    lane = 0
    if lane:
        _squeeze(tables, state, owners, lane)


@inlined
def _put_digits(text: Any, start: int, number: int) -> int:
    end, rest = start + 1, number // 10
    while rest:
        end, rest = end + 1, rest // 10
    for position in range(end - 1, start - 1, -1):
        text[position] = _ZERO + number % 10
        number //= 10
    return end


@inlined
def _put_message(state: Any, lane: int, text: Any, length: int, ending: Any) -> None:
    for position in range(length):
        keccak.put_byte(state, lane, position, text[position])
    for byte in ending:
        if not byte:
            break
        keccak.put_byte(state, lane, length, byte)
        length += 1
    keccak.pad(state, lane, length)


@called
def _squeeze(tables: Any, state: Any, owners: Any, lanes: int) -> None:
    keccak.permute(state)
    for lane in range(lanes):
        block = tables[owners[lane, 0]].luck[owners[lane, 1]]
        for word in range(BLOCK_WORDS):
            block[word] = state[word * LANES + lane]
    for word in range(HALF):
        state[word] = 0
