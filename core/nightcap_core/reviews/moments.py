"""The swings that a night turned on."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from nightcap_core.reviews.chances.changes import Floats
from nightcap_core.reviews.findings import Moment

MOST_MOMENTS = 6
_LONGEST = 4
"""So many changes in a row can be one moment, such as a claim, a doubt and a life lost."""
_CHANGES_FOR_EACH = 10
"""In a night of few changes, each is a whole round and a moment of its own."""
_COST_OF_A_CHANGE = 0.1
_LEAST_SWING, _LEAST_OF_THE_LARGEST = 0.08, 0.25
_FALL_OVER_RISE = 1.5
_ALIKE = 0.6


class Swing(NamedTuple):
    """Between two rows of the chances."""

    first: int
    last: int
    seat: int


def swings(chances: Floats, rounds: Sequence[int], winners: Collection[int]) -> list[Swing]:
    """From chances by [row, seat]. The first is a winner's largest rise, or else anyone's.

    `rounds` has the round of the change that led to each row. A swing keeps to one.
    """
    # By [length - 1, first row, seat]. A longer one must earn its length.
    rises = np.zeros((_LONGEST, *chances.shape))
    for extra in range(min(_LONGEST, -(-(len(chances) - 1) // _CHANGES_FOR_EACH))):
        rise = chances[extra + 1 :] - chances[: -extra - 1]
        rise[np.not_equal(rounds[extra + 1 :], rounds[1 : len(rise) + 1])] = 0
        rises[extra, : len(rise)] = rise * (1 - _COST_OF_A_CHANGE * extra)
    seats: Sequence[int] = sorted(winners) or range(chances.shape[1])
    extra, first, seat = _largest(rises[..., seats])
    if rises[extra, first, seats[seat]] <= 0:
        return []
    found = [Swing(first, first + extra + 1, seats[seat])]
    sizes = np.maximum(rises, -rises / _FALL_OVER_RISE)
    least = max(_LEAST_SWING, _LEAST_OF_THE_LARGEST * float(sizes.max()))
    while len(found) < MOST_MOMENTS:
        for extra in range(_LONGEST):
            sizes[extra, max(found[-1].first - extra, 0) : found[-1].last] = 0
        extra, first, seat = _largest(sizes)
        if sizes[extra, first, seat] < least:
            break
        found.append(Swing(first, first + extra + 1, seat))
    return found


def without_twins(moments: Sequence[Moment]) -> list[Moment]:
    """A move and its reveal can both be swings, and are told as one. The earlier listed stays."""

    def twins(one: Moment, other: Moment) -> bool:
        near = max(one.since - other.step, other.since - one.step) <= _LONGEST
        said, again = ({*re.split(r"(?<=[.!?]) ", it.caption)} for it in (one, other))
        return near and len(said & again) > _ALIKE * len(said)

    kept: list[Moment] = []
    for moment in moments:
        kept += [moment] * (not any(twins(moment, other) for other in kept))
    return kept


def _largest(sizes: Floats) -> list[int]:
    return [int(at) for at in np.unravel_index(sizes.argmax(), sizes.shape)]
