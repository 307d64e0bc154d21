"""A game as a learner meets it: a seat's table as numbers, and its commands as actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from nightcap_core.messages import SeatPrompt, Viewer

Table = TypeVar("Table")
Variant: TypeAlias = dict[str, str | int | float | bool | None]
"""The arguments that choose among a game's encodings."""


class Encoding(ABC, Generic[Table]):
    """It gets nothing but a seat's own view, so it cannot leak a secret."""

    features: Sequence[str]
    """The name of each number of an observation."""
    actions: Sequence[str]
    """The name of each action."""
    options: Mapping[str, Any] = {}
    """Options that suit learners better than the game's defaults."""
    kinds: Collection[str] | None = None
    """If given, it has actions for no other kind of prompt, so no view need be made for those."""

    def seen(self, view: Callable[[Any, Viewer], Table], state: Any, seat: int) -> Table:
        """The seat's table for the methods below. It may leave out what they do not read."""
        return view(state, (seat,))

    @abstractmethod
    def observe(self, table: Table, seat: int, prompt: SeatPrompt | None) -> NDArray[np.float32]:
        """Numbers from -1 to 1. `prompt` is the seat's open one, if it has any."""

    @abstractmethod
    def legal(self, table: Table, prompt: SeatPrompt) -> Sequence[int]:
        """The actions that answer the prompt. With none, a Homie answers in the learner's place."""

    @abstractmethod
    def command(self, table: Table, prompt: SeatPrompt, action: int) -> Any:
        """What a legal action stands for."""


@lru_cache(4096)
def mask_bytes(actions: int, *legal: int) -> bytes:
    """A byte for each action, which is 1 for the legal ones."""
    mask = bytearray(actions)
    for action in legal:
        mask[action] = 1
    return bytes(mask)
