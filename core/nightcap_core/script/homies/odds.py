"""How a strategy's pick follows from its whims: its odds, exactly, and a table to look it up in."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from ..kit.script import Ask, Script

_WEIGHED_BYTES = 4
"""Those that `weighted` reads."""
_CARELESS_BYTES = 7
"""Those with which a Homie picks where there is no strategy."""
CERTAIN = 256 ** (_WEIGHED_BYTES + 1 + _CARELESS_BYTES)

_UNCOUNTABLE = "Its strategy compares random bytes, in too many ways to count."


class _Fork(BaseException):
    """The strategy reads what has no value yet. Holds its name, and the weight of each value."""


class _Fixed:
    """Whims with one outcome of `weighted`, and one later byte. Any other use of them fails."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, values: dict[int, int]) -> None:
        self._values, self._weights = values, list[int]()

    def weighted(self, weights: Sequence[int]) -> int:
        if 0 not in self._values:
            raise _Fork(0, weights)
        if self._weights not in ([], listed := list(weights)):
            raise ValueError(_UNCOUNTABLE)
        self._weights = listed
        return self._values[0]

    def __getitem__(self, place: Any) -> int:
        if not isinstance(place, int) or place < _WEIGHED_BYTES or {*self._values} - {0, place}:
            raise ValueError(_UNCOUNTABLE)
        if place not in self._values:
            raise _Fork(place, [1] * 256)
        return self._values[place]

    def __str__(self) -> str:
        raise ValueError(_UNCOUNTABLE)

    __repr__ = __str__


def _tried(script: Script, asked: Ask, values: dict[int, int]) -> Any:
    whims: Any = _Fixed(values)
    try:
        return script.strategy(asked, whims)
    except (TypeError, AttributeError) as error:
        raise ValueError(_UNCOUNTABLE) from error


def tabled(script: Script, asked: Ask) -> tuple[list[int], list[Any]] | None:
    """The weights' rising sums, and the pick for each. None unless only `weighted` decides."""
    try:
        try:
            return [1], [_tried(script, asked, {})]
        except _Fork as fork:
            name, weights = fork.args
        picks = [_tried(script, asked, {0: n}) if one else None for n, one in enumerate(weights)]
    except (_Fork, ValueError):
        return None
    return None if name else (list(accumulate(weights)), picks)


def counted(script: Script, asked: Ask) -> list[int]:
    """Each option's odds in `CERTAIN`. It runs the strategy for each way its whims can fall."""
    found = [0] * len(asked.options)
    ways: list[tuple[dict[int, int], int]] = [({}, CERTAIN)]
    while ways:
        values, chance = ways.pop()
        try:
            pick = _tried(script, asked, values)
        except _Fork as fork:
            name, weights = fork.args
            parts = _parts(chance, weights, 1 if name else _WEIGHED_BYTES)
            ways += [(values | {name: n}, one) for n, one in enumerate(parts) if one]
            continue
        if pick is None:
            allowed = [at not in asked.barred for at in range(len(found))]
            parts = _parts(chance, allowed, _CARELESS_BYTES)
            found = [before + one for before, one in zip(found, parts, strict=True)]
        else:
            found[int(pick)] += chance
    return found


def odds(script: Script, asked: Ask) -> list[Fraction]:
    return [Fraction(one, CERTAIN) for one in counted(script, asked)]


def _parts(chance: int, weights: Sequence[int], size: int) -> list[int]:
    """By a number of `size` bytes, modulo the sum. What is left over favours the first weights."""
    laps, rest = divmod(256**size, sum(weights))
    below = [laps * edge + min(edge, rest) for edge in accumulate(weights, initial=0)]
    return [chance * (high - low) >> 8 * size for low, high in pairwise(below)]
