"""The environment that the trainer steps. Each of its environments is one seat that learns."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from nightcap_core.games.drink_exchange.features.by_drink import BY_DRINK_SIZE
from nightcap_core.games.drink_exchange.features.factored import CHOICES, FACTORED, factored_orders
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, MAX_SEATS, MIN_SEATS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders.position import Ints
from nightcap_core.learning.networks import Layer
from nightcap_core.learning.policy import Policy
from nightcap_gym.drink_exchange.kernel import trials
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.kernel.layout import LEARNER, WRITTEN
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.drink_exchange.learning.judge import Judge
from nightcap_gym.training.recipe import USUAL_PLAYERS, Recipe

_SIZES = np.arange(MIN_SEATS, MAX_SEATS + 1)
_SIZE_SHARES = (0.08, 0.06, 0.79, 0.025, 0.015, 0.015, 0.015)
_STEP_BITS = 40


class TrainingTables(VecEnv):
    """Each `deal` and `reset` begins one night at every table. A night's end deals no next one."""

    judge: Judge
    render_mode = None

    def __init__(self, recipe: Recipe, policy: Policy, rival: Opponent) -> None:
        self._recipe, self._about, self._rival = recipe, policy.about, rival
        if recipe.actions == FACTORED:
            features, options = BY_DRINK_SIZE, [len(CHOICES)] * DRINK_COUNT
        else:
            features, options = policy.inputs, [len(MENUS[recipe.actions])]
        seen = Box(-np.inf, np.inf, (features,), np.float32)
        super().__init__(recipe.envs, seen, MultiDiscrete(options * recipe.draws))
        self.values = np.zeros((V1.rounds, recipe.envs, recipe.draws), np.float32)
        """By round, seat and draw: that order's chance to win."""

    def deal(self, steps: int, critic: Sequence[Layer], generator: np.random.Generator) -> None:
        """No two runs or rollouts share a night, and an arena's seeds are spelled otherwise."""
        sizes, learners = _seating(self._recipe, generator)
        self.batch = batch = TableBatch(len(sizes), [self._rival])
        absent = np.arange(MAX_SEATS) >= sizes[:, None]
        batch.seat(batch.everyone, np.where(learners | absent, LEARNER, 0), sizes, 0)
        bases = (self._recipe.seed << _STEP_BITS) + steps + batch.everyone
        batch.deal(batch.everyone, bases, np.zeros_like(bases))
        batch.tables["trader"][learners] = WRITTEN
        rows, seats = np.nonzero(learners)
        self._learning = rows.copy(), seats.copy()
        self.judge = Judge(batch, learners, critic, generator)

    def reset(self) -> NDArray[Any]:
        self.batch.begin(self.batch.everyone, self.batch.blank())
        return self.batch.observe(*self._learning, self._about.observation)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        batch, orders = self.batch, self._orders(self._actions)
        played = int(batch.tables["round"][0])
        batch.write(*self._learning, orders[0])
        self.judge.remember()
        batch.play(batch.everyone, batch.blank())
        self.values[played - 1] = self.judge.values(orders).T
        seen, over = batch.observe(*self._learning, self._about.observation), played == V1.rounds
        infos: list[dict[str, Any]] = [{}] * self.num_envs if over else []
        return seen, np.zeros(self.num_envs, np.float32), np.full(self.num_envs, over), infos

    def _orders(self, actions: Ints) -> Ints:
        """By draw, seat and drink."""
        if self._about.actions == FACTORED:
            choices = actions.reshape(self.num_envs, DRINK_COUNT, -1).transpose(2, 0, 1).copy()
            return factored_orders(self.batch.positions(*self._learning), choices)
        orders = np.empty((*actions.T.shape, DRINK_COUNT), np.int64)
        for draw, out in zip(actions.T.copy(), orders, strict=True):
            trials.order_from_menu(self.batch.tables, *self._learning, draw, out)
        return orders

    def close(self) -> None:
        pass

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, *args: Any, **kwargs: Any) -> Any:
        raise AttributeError("The seats of the training tables are not separate environments.")

    env_method = env_is_wrapped = set_attr


def _seating(recipe: Recipe, generator: np.random.Generator) -> tuple[Ints, NDArray[np.bool_]]:
    """The tables' sizes, and which of their seats learn: `envs` in all."""
    sizes = generator.choice(_SIZES, recipe.envs, p=_SIZE_SHARES)
    sizes[:] = recipe.players or (USUAL_PLAYERS if recipe.against else sizes)
    alone = generator.random(recipe.envs) < (1 if recipe.against else recipe.hard)
    seats = np.arange(MAX_SEATS)
    learners = np.where(
        alone[:, None], seats == generator.integers(sizes)[:, None], seats < sizes[:, None]
    )
    learners &= learners.cumsum().reshape(learners.shape) <= recipe.envs
    used = learners.any(axis=1)
    return sizes[used], learners[used]
