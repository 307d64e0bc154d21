"""Checks of what a caller passes in. A bad value gets a `ValueError` that says what is wanted."""

import operator
import reprlib
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_gym.drink_exchange.opponents import Opponent, opponent

GAME = DrinkExchange()
DEFAULT_OPPONENTS = ("normal",) * 3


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


def checked_opponents(opponents: object) -> tuple[Opponent, ...]:
    levels = opponents.tolist() if isinstance(opponents, np.ndarray) else opponents
    if isinstance(levels, str) or not isinstance(levels, Sequence):
        raise ValueError(
            "opponents must be a list of Homie levels, such as ['easy', 'hard'], "
            f"not {reprlib.repr(opponents)}."
        )
    fewest, most = GAME.min_seats - 1, GAME.max_seats - 1
    if not fewest <= len(levels) <= most:
        raise ValueError(f"opponents must list {fewest} to {most} Homies, not {len(levels)}.")
    return tuple(opponent(named, f"policy-{number}") for number, named in enumerate(levels, 1))


def checked_seat(seat: object, players: int) -> int | None:
    return None if seat is None else whole_number("seat", seat, below=players)


def checked_players(players: object) -> int:
    return count_of("players", players, GAME.max_seats, fewest=GAME.min_seats)
