"""Checks of what a caller passes in. A bad value gets a `ValueError` that says what is wanted."""

import operator
import reprlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np


def one_of(what: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise ValueError(f"{what} must be one of {listed}, not {reprlib.repr(value)}.")
    return str(value)


def integer(value: Any) -> int | None:
    """A plain `int`, since a NumPy integer must not reach a log; None for anything else."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(what: str, value: object, below: int | None = None) -> int:
    number = integer(value)
    if number is not None and number >= 0 and (below is None or number < below):
        return number
    reach = "up" if below is None else f"to {below - 1}"
    raise ValueError(f"{what} must be a whole number from 0 {reach}, not {reprlib.repr(value)}.")


def count_of(what: str, value: object, most: int, fewest: int = 1) -> int:
    number = integer(value)
    if number is None or not fewest <= number <= most:
        raise ValueError(
            f"{what} must be a whole number from {fewest} to {most:,}, not {reprlib.repr(value)}."
        )
    return number


def listed_opponents(opponents: object, fewest: int, most: int) -> Sequence[Any]:
    levels = opponents.tolist() if isinstance(opponents, np.ndarray) else opponents
    if isinstance(levels, str) or not isinstance(levels, Sequence):
        raise ValueError(
            "opponents must be a list of Homie levels, such as ['easy', 'hard'], "
            f"not {reprlib.repr(opponents)}."
        )
    if not fewest <= len(levels) <= most:
        count = most if fewest == most else f"{fewest} to {most}"
        raise ValueError(f"opponents must list {count} Homies, not {len(levels)}.")
    return levels


def checked_seat(seat: object, players: int) -> int | None:
    return None if seat is None else whole_number("seat", seat, below=players)


def checked_dict(what: str, value: object) -> dict[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise ValueError(f"{what} must be a dict, not {reprlib.repr(value)}.")
    return dict(value or {})


def flag(what: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{what} must be True or False, not {reprlib.repr(value)}.")
    return bool(value)
