"""Kinds of a Homie's `answer` that a night or a playout can ask faster than a plain function."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from nightcap_core.messages import SeatPrompt

Question: TypeAlias = tuple[Any, SeatPrompt, bytes]
"""The arguments of a Homie's `answer`."""


class Batched(Struct, frozen=True):
    """A Homie's `answer`, for a network, which takes hardly longer for several seats than for one.

    No answer may depend on another that is open at the same time.
    """

    answers: Callable[[Sequence[Question]], Sequence[Any]]
    glance: Callable[[Any, int], Any] | None = None
    script_level: str | None = None
    """Both as in `Glancing`."""

    def __call__(self, table: Any, prompt: SeatPrompt, whims: bytes) -> Any:
        return self.answers([(table, prompt, whims)])[0]


class Glancing(Struct, frozen=True):
    """A Homie's `answer` that reads little of its table, where the whole is slow to make.

    `glance` takes the game's state and a seat. It gives that seat's table, less what is not read.
    """

    answer: Callable[[Any, SeatPrompt, bytes], Any]
    glance: Callable[[Any, int], Any]
    script_level: str | None = None
    """The level as which it answers in a script that its game deals."""

    def __call__(self, table: Any, prompt: SeatPrompt, whims: bytes) -> Any:
        return self.answer(table, prompt, whims)
