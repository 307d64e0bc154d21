"""A place in a game's tree, as a value."""

from collections.abc import Sequence
from random import Random
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

CHANCE, TERMINAL = -1, -4
"""OpenSpiel's numbers for those players."""


class Node(Struct, frozen=True):
    """Players who answer at once move one after another, and do not see each other's moves."""

    @property
    def player(self) -> int:
        raise NotImplementedError

    def actions(self) -> Sequence[int]:
        """In rising order. Chance's are all equally likely."""
        raise NotImplementedError

    def after(self, action: int) -> Self:
        raise NotImplementedError

    def label(self, action: int) -> str:
        raise NotImplementedError

    def win_shares(self) -> Sequence[float]:
        raise NotImplementedError

    def seen(self, seat: int) -> str:
        """What the seat has before it now."""
        raise NotImplementedError

    def recalled(self, seat: int) -> str:
        """All that the seat has seen and done."""
        raise NotImplementedError

    def observation(self, seat: int) -> NDArray[np.float32]:
        raise NotImplementedError

    def memory(self, seat: int) -> NDArray[np.float32]:
        """`recalled` as numbers."""
        raise NotImplementedError

    def redrawn(self, seat: int, rng: Random) -> Sequence[int]:
        """A history that the seat cannot tell from this one, if the others move at random."""
        raise NotImplementedError

    def __deepcopy__(self, memo: object) -> Self:
        return self
