"""The spaces, and the legal order that each action stands for."""

import reprlib
from typing import Any, Protocol

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from nightcap_core.games.drink_exchange.features.action_menus import MENUS, menu_order
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT
from nightcap_core.games.drink_exchange.traders.position import Position
from nightcap_gym.drink_exchange.exact import checked_shares, exact_units
from nightcap_gym.envs.checks import whole_number


class Actions(Protocol):
    def space(self) -> Space[Any]: ...

    def one(self, action: object) -> int | list[float]:
        """A single action, checked."""

    def units(self, at: Position, action: object) -> list[int]: ...

    def checked(self, actions: object, count: int) -> NDArray[Any]:
        """A batch of actions as the kernel takes it, which checks nothing itself."""


class Menu:
    def __init__(self, size: int) -> None:
        self._size = size

    def space(self) -> Space[Any]:
        return Discrete(self._size)

    def one(self, action: object) -> int:
        return whole_number("A portfolio action", action, below=self._size)

    def units(self, at: Position, action: object) -> list[int]:
        units = [0] * DRINK_COUNT
        menu_order(at, self.one(action), units)
        return units

    def checked(self, actions: object, count: int) -> NDArray[Any]:
        array = _array(actions, (count,), "iu")
        wide = array.astype(np.int64)
        # Seen as unsigned, a negative number is too large as well, so one pass finds both.
        if np.maximum.reduce(wide.view(np.uint64)) >= self._size:
            _require_within(array, 0, self._size - 1)
        return wide


class Exact:
    def space(self) -> Space[Any]:
        return Box(-1, 1, (DRINK_COUNT,), np.float32)

    def one(self, action: object) -> list[float]:
        return checked_shares(action)

    def units(self, at: Position, action: object) -> list[int]:
        return exact_units(at, action)

    def checked(self, actions: object, count: int) -> NDArray[Any]:
        array = _array(actions, (count, DRINK_COUNT), "iuf")
        shares = array.astype(np.float64, order="C")
        np.clip(shares, -1, 1, out=shares, where=np.isfinite(shares))
        _require_within(shares, -1, 1)
        return shares


def _array(actions: object, shape: tuple[int, ...], kinds: str) -> NDArray[Any]:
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


def _require_within(array: NDArray[Any], low: int, high: int) -> None:
    if not low <= array.min() <= array.max() <= high:
        index = np.argwhere(~((low <= array) & (array <= high)))[0][0]
        raise ValueError(
            f"Environment {index}'s action must be from {low} to {high}, not {array[index]}."
        )


ACTIONS: dict[str, Actions] = {
    **{name: Menu(len(menu)) for name, menu in MENUS.items()},
    "exact": Exact(),
}
