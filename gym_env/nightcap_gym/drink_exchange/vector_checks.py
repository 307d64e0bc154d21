"""The arguments that the vector environments of both engines take."""

import reprlib
from collections.abc import Sequence

import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from nightcap_gym.envs.checks import count_of
from nightcap_gym.envs.seeds import Episode

MAX_ENVS = 1_000_000
MAX_THREADS = 256


def checked_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = ", ".join(repr(one.value) for one in AutoresetMode)
        raise ValueError(
            f"autoreset_mode must be one of {known}, not {reprlib.repr(mode)}."
        ) from None


def checked_seeds(seed: object, size: int) -> Sequence[int | None]:
    """One for each environment. A single number counts up from the first environment."""
    seed = seed.tolist() if isinstance(seed, np.ndarray) else seed
    if not isinstance(seed, list | tuple | range):
        first = Episode.seeded(seed).base
        return range(first, first + size)
    if len(seed) != size:
        raise ValueError(f"seed must be one number or {size}, not {reprlib.repr(seed)}.")
    return [None if one is None else Episode.seeded(one).base for one in seed]


def world_seeds(seed: object, size: int) -> Sequence[int]:
    seeds = [one for one in checked_seeds(seed, size) if one is not None]
    if len(seeds) < size:
        raise ValueError("Each world needs a seed: None will not do.")
    return seeds


def checked_origins(size: int, copies: object) -> NDArray[np.int64]:
    """By world, the environment that it is drawn from."""
    return np.arange(size).repeat(count_of("copies", copies, MAX_ENVS // size))


def unfinished(index: int) -> RuntimeError:
    return RuntimeError(f"Environment {index} has not finished a night yet.")
