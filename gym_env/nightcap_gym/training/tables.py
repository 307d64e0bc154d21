"""The environment that the trainer steps: observation version 2, and rewards with less luck."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

from nightcap_core.games.drink_exchange.forecast import FORECAST_SIZE
from nightcap_gym.drink_exchange import forecasts, kernel
from nightcap_gym.drink_exchange.batch import Batch, Sight
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.sb3 import DrinkExchangeVecEnv
from nightcap_gym.training.recipe import Recipe
from nightcap_gym.training.retakes import Retakes

_STEP_BITS = 40


class TrainingTables(DrinkExchangeVecEnv):
    """Each `reseed` and `reset` deals one night at every table. A night's end deals no next one."""

    critic: Callable[[NDArray[np.float32]], NDArray[Any]]

    def __init__(self, recipe: Recipe, table: Sequence[Opponent]) -> None:
        opponents = [rival.policy or rival.level for rival in table]
        super().__init__(recipe.envs, opponents=opponents, actions=recipe.actions)
        self.observation_space = Box(-1, 1, (FORECAST_SIZE,), np.float32)
        self._batch = self.env.batch
        self._retakes = Retakes(self._batch, recipe.retakes)

    def reseed(self, seed: int, steps: int) -> np.random.Generator:
        """No two runs or rollouts share a night, and an arena's seeds are spelled otherwise."""
        self._first = (seed << _STEP_BITS) + steps
        self._generator = np.random.default_rng([seed, steps])
        return self._generator

    def reset(self) -> NDArray[Any]:
        return _extended(self._batch, self.env.reset(seed=self._first)[0])

    def step_wait(self) -> VecEnvStepReturn:
        batch, sight = self._batch, Sight.blank(self.num_envs)
        self._retakes.remember()
        actions = self._actions.astype(np.int64)
        batch.play(batch.everyone, sight, actions)
        seen, rewards, over = _extended(batch, sight.observations), sight.win_shares, _over(sight)
        retakes = self._retakes.played(actions, self._generator)
        others = [self._value(*retake) for retake in retakes]
        if others:
            real = rewards if over else self.critic(seen)
            rewards = rewards + np.mean([real, *others], axis=0) - real
        infos: list[dict[str, Any]] = [{}] * self.num_envs if over else []
        return seen, rewards.astype(np.float32), np.full(self.num_envs, over), infos

    def _value(self, batch: Batch, sight: Sight) -> NDArray[Any]:
        if _over(sight):
            return sight.win_shares
        return self.critic(_extended(batch, sight.observations))


def _over(sight: Sight) -> bool:
    return bool(sight.reports[kernel.OVER, 0])


def _extended(batch: Batch, seen: NDArray[np.float32]) -> NDArray[np.float32]:
    return forecasts.extended(batch.tables, batch.everyone, batch.tables["learner"], seen)
