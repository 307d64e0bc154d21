"""What a game and its Homies can say of one choice, when a finished night is looked back on."""

from typing import Any, Literal

from msgspec import Struct


class Wording(Struct, frozen=True):
    """A question, and a label for each of some answers to it. `place` is where it was asked."""

    question: str
    labels: tuple[str, ...]
    place: str = ""


class Judged(Struct, frozen=True):
    """An answer's chance to win, and what the best `other` command would have added to it."""

    chance: float
    other: Any
    gain: float
    error: float
    """The standard error of `gain`."""
    fault: bool


class Thought(Struct, frozen=True):
    """What went into a Homie's answer. `weights` pairs commands with odds, or with values."""

    how: Literal["careless", "odds", "values"]
    says: str
    """A sentence or two on how it chose, and on what its values are."""
    weights: tuple[tuple[Any, float], ...] = ()
    dropped: tuple[Any, ...] = ()
    """The commands that it gave up on early, so that their values are rough."""
