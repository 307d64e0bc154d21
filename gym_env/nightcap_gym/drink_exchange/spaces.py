"""The spaces, and the legal order that each action stands for."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Discrete, Space

from nightcap_core.games.drink_exchange.observation import OBSERVATION_SIZE
from nightcap_core.games.drink_exchange.portfolios import PORTFOLIOS, portfolio_order
from nightcap_core.games.drink_exchange.position import Position
from nightcap_core.games.drink_exchange.tables import DRINK_COUNT
from nightcap_gym.drink_exchange.exact import exact_units
from nightcap_gym.drink_exchange.settings import whole_number


class Actions(NamedTuple):
    space: Callable[[], Space[Any]]
    units: Callable[[Position, object], list[int]]


def observation_space() -> Space[Any]:
    return Box(-1, 1, (OBSERVATION_SIZE,), np.float32)


def _portfolio_space() -> Space[Any]:
    return Discrete(len(PORTFOLIOS))


def _portfolio_units(at: Position, action: object) -> list[int]:
    units = [0] * DRINK_COUNT
    portfolio_order(at, whole_number("A portfolio action", action, below=len(PORTFOLIOS)), units)
    return units


def _exact_space() -> Space[Any]:
    return Box(-1, 1, (DRINK_COUNT,), np.float32)


ACTIONS = {
    "portfolios": Actions(_portfolio_space, _portfolio_units),
    "exact": Actions(_exact_space, exact_units),
}
