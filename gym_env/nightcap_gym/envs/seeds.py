"""Which night each episode plays, and from which seat."""

import reprlib
from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from nightcap_core import Refusal
from nightcap_core.text import MAX_SEED, check_typed
from nightcap_gym.envs.checks import one_of, whole_number

# Leaves room in a night's seed for any episode number.
_MAX_BASE_BITS = 512


class Episode(NamedTuple):
    """The `number`th episode since a reset with the seed `base`. No two bases share a night."""

    base: int
    number: int = 0

    @classmethod
    def seeded(cls, seed: object) -> Self:
        base = whole_number("seed", seed)
        if base.bit_length() > _MAX_BASE_BITS:
            raise ValueError(f"seed must fit in {_MAX_BASE_BITS} bits.")
        return cls(base)

    @classmethod
    def drawn(cls, generator: np.random.Generator) -> Self:
        return cls(int(generator.integers(2**63)))

    @property
    def night_seed(self) -> str:
        return f"{self.base}/{self.number}" if self.number else str(self.base)

    def following(self) -> Self:
        return self._replace(number=self.number + 1)

    def seat(self, players: int) -> int:
        return (self.base + self.number) % players


def next_episode(last: Episode | None, seed: object, generator: np.random.Generator) -> Episode:
    if seed is not None:
        return Episode.seeded(seed)
    return Episode.drawn(generator) if last is None else last.following()


def chosen_seed(options: object) -> str | None:
    """The night's seed that `reset`'s options ask for, if they do."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise ValueError(f"options must be a dict, not {reprlib.repr(options)}.")
    for name in options:
        one_of("An option", name, ["seed"])
    seed = options.get("seed")
    if seed is None:
        return None
    if not isinstance(seed, str):
        raise ValueError(f"options['seed'] must be a string, not {reprlib.repr(seed)}.")
    try:
        check_typed("seed", seed, MAX_SEED)
    except Refusal as refusal:
        raise ValueError(refusal.detail) from None
    return str(seed)
