"""The environment that the trainer steps: observation version 2, and rewards with less luck."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

from nightcap_core.games.drink_exchange.features.forecast import FORECAST_SIZE
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange.kernel import forecasts, rounds
from nightcap_gym.drink_exchange.kernel.batch import Batch, Ints, Sight
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.sb3 import DrinkExchangeVecEnv
from nightcap_gym.training.recipe import Recipe
from nightcap_gym.training.retakes import Retakes

_STEP_BITS = 40


class TrainingTables(DrinkExchangeVecEnv):
    """Each `reseed` and `reset` deals one night at every table. A night's end deals no next one."""

    critic: Callable[[NDArray[np.float32]], NDArray[Any]]
    favourites: Callable[[], Ints]
    """The likeliest actions of the policy that drew those of this step."""

    def __init__(self, recipe: Recipe, table: Sequence[Opponent]) -> None:
        opponents = [rival.policy or rival.level for rival in table]
        super().__init__(recipe.envs, opponents=opponents, actions=recipe.actions)
        self.observation_space = Box(-1, 1, (FORECAST_SIZE,), np.float32)
        self._batch = self.env.batch
        self._retakes = Retakes(self._batch, recipe.retakes)
        self.edges = np.zeros((V1.rounds, recipe.envs), np.float32)
        """By round and table: what the action gained on the favourite, with the same luck."""

    def reseed(self, seed: int, steps: int) -> np.random.Generator:
        """No two runs or rollouts share a night, and an arena's seeds are spelled otherwise."""
        self._first = (seed << _STEP_BITS) + steps
        self._generator = np.random.default_rng([seed, steps])
        return self._generator

    def reset(self) -> NDArray[Any]:
        return _extended(self._batch, self._batch.everyone, self.env.reset(seed=self._first)[0])

    def step_wait(self) -> VecEnvStepReturn:
        batch, sight = self._batch, Sight.blank(self.num_envs)
        actions, favourites = self._actions.astype(np.int64), self.favourites()
        played = batch.tables["round"][0]
        self._retakes.remember()
        batch.play(batch.everyone, sight, actions)
        seen, over = _extended(batch, batch.everyone, sight.observations), _over(sight)
        real = sight.win_shares if over else self.critic(seen)
        rows = np.flatnonzero(actions != favourites)
        values, edges = [real], [self._edges(batch, real, rows, favourites)]
        for take, outcome in self._retakes.played(actions, self._generator):
            values.append(self._values(take, batch.everyone, outcome))
            edges.append(self._edges(take, values[-1], rows, favourites))
        self.edges[played - 1] = np.mean(edges, axis=0)
        rewards = sight.win_shares + np.mean(values, axis=0) - real
        infos: list[dict[str, Any]] = [{}] * self.num_envs if over else []
        return seen, rewards.astype(np.float32), np.full(self.num_envs, over), infos

    def _edges(
        self, take: Batch, values: NDArray[Any], rows: Ints, favourites: Ints
    ) -> NDArray[Any]:
        edges = np.zeros(self.num_envs)
        if len(rows):
            twin, outcome = self._retakes.otherwise(take, rows, favourites)
            edges[rows] = values[rows] - self._values(twin, rows, outcome)
        return edges

    def _values(self, batch: Batch, rows: Ints, sight: Sight) -> NDArray[Any]:
        if _over(sight):
            return sight.win_shares[rows]
        return self.critic(_extended(batch, rows, sight.observations))


def _over(sight: Sight) -> bool:
    return bool(sight.reports[rounds.OVER].any())


def _extended(batch: Batch, rows: Ints, seen: NDArray[np.float32]) -> NDArray[np.float32]:
    at = batch.index(rows)
    return forecasts.extended(batch.tables, rows, batch.tables["learner"][at], seen[at])
