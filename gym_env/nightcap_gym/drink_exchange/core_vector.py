"""The vector environment on the core, where opponents can be Python code."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from gymnasium.vector import AutoresetMode, SyncVectorEnv

from nightcap_core import Night
from nightcap_gym.drink_exchange.env import DrinkExchangeEnv
from nightcap_gym.drink_exchange.vector_checks import (
    MAX_ENVS,
    MAX_THREADS,
    checked_mode,
    checked_origins,
    unfinished,
    world_seeds,
)
from nightcap_gym.envs.checks import count_of, whole_number
from nightcap_replays import write_log


class _Keeping(DrinkExchangeEnv):
    finished: Night | None = None

    def step(self, action: Any) -> Any:
        result = super().step(action)
        if self._started().over:
            self.finished = self._night
        return result


class CoreVectorEnv(SyncVectorEnv):
    """Single environments, stepped in turn, with the methods of the kernel's vector environment."""

    envs: list[Any]

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        **arguments: Any,
    ) -> None:
        count_of("threads", threads, MAX_THREADS)
        makers = [partial(_Keeping, **arguments)] * count_of("num_envs", num_envs, MAX_ENVS)
        super().__init__(makers, autoreset_mode=checked_mode(autoreset_mode))

    def resample(self, seed: int | Sequence[int], copies: int = 1) -> Self:
        origins = checked_origins(self.num_envs, copies).tolist()
        pairs = zip(origins, world_seeds(seed, len(origins)), strict=True)
        makers = [partial(self.envs[origin].resample, own) for origin, own in pairs]
        worlds = object.__new__(type(self))
        SyncVectorEnv.__init__(worlds, makers, autoreset_mode=self.autoreset_mode)
        worlds.env_fns = ()
        for world in worlds.envs:
            world.finished = None
        return worlds

    def night(self, index: int = 0) -> Night:
        night: Night | None = self.envs[whole_number("index", index, below=self.num_envs)].finished
        if night is None:
            raise unfinished(index)
        return night

    def save_log(self, path: str | os.PathLike[str], index: int = 0) -> None:
        write_log(self.night(index), path)
