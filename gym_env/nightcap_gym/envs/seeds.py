"""Which night each episode plays, and from which seat."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nightcap_core.text import MAX_SEED, check_typed
from nightcap_gym.envs.checks import as_value_error, one_of, whole_number

# Leaves room in a night's seed for any episode number.
_MAX_BASE_BITS = 512
_NARROW = 2**62
_UNSEEDED = -1


class Episode(NamedTuple):
    """The `number`th episode since a reset with the seed `base`. No two bases share a night."""

    base: int
    number: int = 0

    @classmethod
    def following(cls, last: Self | None, seed: object, draw: np.random.Generator) -> Self:
        if seed is not None:
            return cls(checked_seed(seed))
        return cls(int(draw.integers(_NARROW))) if last is None else cls(last.base, last.number + 1)

    @property
    def night_seed(self) -> str:
        return f"{self.base}/{self.number}" if self.number else str(self.base)

    def seat(self, players: int) -> int:
        return (self.base + self.number) % players


class Deals(NamedTuple):
    """The nights that some tables begin. `bases` and `numbers` are of all tables."""

    rows: NDArray[np.intp]
    seats: NDArray[np.int64]
    bases: NDArray[np.int64]
    numbers: NDArray[np.int64]
    spelled: Mapping[int, str]
    """By table, the seeds that its base and number do not give."""

    def seeds(self) -> list[str]:
        bases, numbers = self.bases[self.rows].tolist(), self.numbers[self.rows].tolist()
        return [
            self.spelled.get(row) or Episode(base, number).night_seed
            for row, base, number in zip(self.rows.tolist(), bases, numbers, strict=True)
        ]


class Episodes:
    """An `Episode` for each of many tables."""

    def __init__(self, size: int, players: int, seat: int | None) -> None:
        self._players, self._seat = players, seat
        self._bases, self._next = np.full(size, _UNSEEDED), np.zeros(size, np.int64)
        self._wide: dict[int, int] = {}
        """By table, the bases that do not fit an int64."""

    def reseed(self, rows: Any, seeds: Sequence[int | None], draw: np.random.Generator) -> None:
        for row in rows.tolist() if seeds else ():
            if (base := seeds[row]) is not None:
                self._wide.pop(row, None)
                if base >= _NARROW:
                    self._wide[row], base = base, base % self._players
                self._bases[row], self._next[row] = base, 0
        fresh = rows[self._bases[rows] == _UNSEEDED]
        self._bases[fresh] = draw.integers(_NARROW, size=len(fresh))

    def deal(self, rows: NDArray[np.intp], chosen: str | None = None) -> Deals:
        at = slice(None) if len(rows) == len(self._next) else rows
        numbers = self._next.copy()
        turns = (self._bases[at] + numbers[at]) % self._players
        self._next[at] += 1
        spelled = {
            row: chosen or Episode(self._wide[row], int(numbers[row])).night_seed
            for row in (rows.tolist() if chosen or self._wide else ())
            if chosen or row in self._wide
        }
        seats = turns if self._seat is None else np.full(len(rows), self._seat)
        return Deals(rows, seats, self._bases, numbers, spelled)


def checked_seed(seed: object) -> int:
    base = whole_number("seed", seed)
    if base.bit_length() > _MAX_BASE_BITS:
        raise ValueError(f"seed must fit in {_MAX_BASE_BITS} bits.")
    return base


def checked_seeds(seed: object, size: int) -> Sequence[int | None]:
    """One for each environment. A single number counts up from the first environment."""
    seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
    if not isinstance(seed, list | tuple | range):
        first = checked_seed(seed)
        return range(first, first + size)
    if len(seed) != size:
        raise ValueError(f"seed must be one number or {size}, not {reprlib.repr(seed)}.")
    return [None if one is None else checked_seed(one) for one in seed]


def chosen_seed(options: object) -> str | None:
    """The night's seed that `reset`'s options ask for, if they do."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise ValueError(f"options must be a dict, not {reprlib.repr(options)}.")
    for name in options:
        one_of("An option", name, ["seed"])
    seed = options.get("seed")
    if seed is None:
        return None
    if not isinstance(seed, str):
        raise ValueError(f"options['seed'] must be a string, not {reprlib.repr(seed)}.")
    with as_value_error():
        check_typed("seed", seed, MAX_SEED)
    return str(seed)
