"""Checks of what a caller passes in. A bad value gets a `ValueError` that says what is wanted."""

import operator
import reprlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Refusal
from nightcap_replays import Unreadable

NO_NIGHT = "No night has started, or an error has cut the last one short: call reset() first."


@contextmanager
def as_value_error() -> Iterator[None]:
    try:
        yield
    except (Refusal, Unreadable) as error:
        raise ValueError(str(error)) from None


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


def action_array(actions: object, shape: tuple[int, ...], kinds: str) -> NDArray[Any]:
    try:
        array = np.asarray(actions)
    except ValueError:
        array = np.empty(0)
    if array.shape != shape or array.dtype.kind not in kinds:
        numbers = "numbers" if "f" in kinds else "whole numbers"
        raise ValueError(
            f"The actions must be {numbers} in the shape {shape}, not {reprlib.repr(actions)}."
        )
    return array


def require_within(array: NDArray[Any], low: int, high: int) -> None:
    if not low <= array.min() <= array.max() <= high:
        index = np.argwhere(~((low <= array) & (array <= high)))[0][0]
        raise ValueError(
            f"Environment {index}'s action must be from {low} to {high}, not {array[index]}."
        )
