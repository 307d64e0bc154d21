"""The factored actions for learners: one option for each part, and one flat mask for them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import MultiDiscrete
from numpy.typing import NDArray

from nightcap_core import SeatPrompt
from nightcap_core.games.drink_exchange import ExchangeTable, Order, Units
from nightcap_core.games.drink_exchange.encoding import ExchangeEncoding
from nightcap_core.games.drink_exchange.features.by_drink import (
    BY_DRINK_FEATURES,
    by_drink_observation,
)
from nightcap_core.games.drink_exchange.features.factored import PARTS
from nightcap_core.games.drink_exchange.homies.factored_policy import order_of
from nightcap_core.games.drink_exchange.traders.position import position
from nightcap_gym.envs.checks import action_array

OPTIONS = np.array([len(options) for options in PARTS.values()])
FIRST_OPTIONS = OPTIONS.cumsum() - OPTIONS
"""By part, where it begins in a mask."""


def _feature(part: str, option: str) -> str:
    if part != "target":
        return f"{part.partition('.')[0]}.useful.{option}"
    # To have no target is always of use, just as holding is.
    return "beer.useful.hold" if option == "none" else f"{option}.useful.target"


_USEFUL = np.array(
    [BY_DRINK_FEATURES.index(_feature(part, one)) for part in PARTS for one in PARTS[part]]
)


def masks_of(seen: NDArray[np.float32]) -> NDArray[np.int8]:
    """From observations of version 3. A masked option is legal, but does nothing new."""
    return seen.take(_USEFUL, axis=-1).astype(np.int8)


class Parts(MultiDiscrete):
    """It also samples under a flat mask, which is how infos and MaskablePPO hold one."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.int64]:
        if isinstance(mask, np.ndarray):
            mask = tuple(np.split(mask, FIRST_OPTIONS[1:]))
        return super().sample(mask, probability)


class PartsEncoding(ExchangeEncoding):
    """Its `actions` are the options of all parts, and a command takes one of each."""

    def __init__(self, observation: int) -> None:
        super().__init__(observation)
        self.actions = tuple(f"{part}.{option}" for part in PARTS for option in PARTS[part])

    def legal(self, table: ExchangeTable, prompt: SeatPrompt) -> Sequence[int]:
        useful = masks_of(by_drink_observation(position(table, prompt.seat)))
        return tuple(np.flatnonzero(useful).tolist())

    def command(self, table: ExchangeTable, prompt: SeatPrompt, action: Any) -> Order:
        return Order(Units(*order_of(position(table, prompt.seat), action)))


def checked_parts(actions: object, *counts: int) -> NDArray[np.int64]:
    """One action, or with a count one for each of so many environments."""
    array = action_array(actions, (*counts, len(PARTS)), "iu")
    if (wrong := (array < 0) | (array >= OPTIONS)).any():
        *row, part = place = np.argwhere(wrong)[0].tolist()
        whose = f"Environment {row[0]}'s" if row else "The action's"
        raise ValueError(
            f"{whose} {[*PARTS][part]} must be from 0 to {OPTIONS[part] - 1}, not {array[*place]}."
        )
    return array.astype(np.int64)
