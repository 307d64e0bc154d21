"""Drink Exchange's way to learn: a rollout is a night at every table of the kernel."""

from itertools import pairwise
from typing import cast

import numpy as np
from msgspec.structs import replace

from nightcap_core.games.drink_exchange.features.by_drink import BY_DRINK_VERSION
from nightcap_core.games.drink_exchange.features.factored import FACTORED
from nightcap_core.games.drink_exchange.forecast import FORECAST_SIZE, FORECAST_VERSION
from nightcap_core.games.drink_exchange.homies.learned import ACTOR, CRITIC, RULES
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.learning.networks import Layer, shapes
from nightcap_core.learning.policy import PLAIN, POOLED, About, Policy
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.training.checkpoint import Checkpoint, Progress, Score
from nightcap_gym.drink_exchange.learning.actors import MenuActor
from nightcap_gym.drink_exchange.learning.critic import Critic
from nightcap_gym.drink_exchange.learning.model import EDGE_SCALE, new_model
from nightcap_gym.drink_exchange.learning.vec_env import TrainingTables
from nightcap_gym.training.layers import fresh
from nightcap_gym.training.learner import PPO_SCALARS, Update
from nightcap_gym.training.recipe import USUAL_PLAYERS, Recipe
from nightcap_gym.training.state import Networks


class KernelLearner:
    def __init__(self, run: Checkpoint) -> None:
        self._recipe = recipe = run.progress.recipe
        self._rival = Opponent(recipe.against or "hard", *run.rivals)
        self._tables = tables = TrainingTables(recipe, run.policy, self._rival)
        self._model = new_model(recipe, tables, run.policy)
        self._actor = cast(MenuActor, self._model.policy)
        self._critic = Critic(run.policy.critic or _new_critic(recipe))
        self.networks: Networks = {"actor": self._actor, "critic": self._critic}
        # This compiles the kernels before the run's clock starts.
        tables.deal(0, self._critic.arrays(), np.random.default_rng(0))
        tables.reset()
        tables.step(np.tile(tables.action_space.sample(), (recipe.envs, 1)))

    @staticmethod
    def first_policy(recipe: Recipe, start: Policy | None) -> Policy:
        return _untrained(recipe) if start is None else _continued(start, recipe.actions)

    def learn(self, progress: Progress) -> Update:
        recipe, model, critic, tables = self._recipe, self._model, self._critic, self._tables
        generator = np.random.default_rng([recipe.seed, progress.steps])
        tables.deal(progress.steps, critic.arrays(), generator)
        model.set_random_seed(int(generator.integers(2**32)))
        model.lr_schedule = lambda _: progress.rate
        model.ent_coef = EDGE_SCALE * progress.entropy
        steps = recipe.envs * V1.rounds
        model.learn(steps, log_interval=None)  # type: ignore[arg-type]
        scalars = {name: model.logger.name_to_value[f"train/{name}"] for name in PPO_SCALARS}
        lessons = list(tables.judge.lessons(recipe.td_lambda))
        scalars |= critic.fit(lessons, progress.rate, generator)
        return Update(steps, self._actor.layers.arrays(), critic.arrays(), scalars)

    def measure(self, policy: Policy, in_training: Score) -> Score:
        """On nights of its own, which cost little here."""
        nights, players = self._recipe.envs, self._recipe.players or USUAL_PLAYERS
        entrants = [Opponent("policy", policy), *[self._rival] * (players - 1)]
        wins = kernel_shares(entrants, range(nights), "curve")[:, 0].sum()
        return Score(nights, float(wins), nights / players)


def _untrained(recipe: Recipe) -> Policy:
    generator = np.random.default_rng(recipe.seed)
    if recipe.actions == FACTORED:
        about = About(POOLED, RULES, BY_DRINK_VERSION, FACTORED, "relu", {})
        return Policy(about, fresh(shapes(*ACTOR, recipe.actor), generator), _new_critic(recipe))
    sizes = FORECAST_SIZE, *(2 * width for width in recipe.actor), len(MENUS[recipe.actions])
    about = About(PLAIN, RULES, FORECAST_VERSION, recipe.actions, "relu", {})
    return Policy(about, fresh(list(pairwise(sizes)), generator))


def _new_critic(recipe: Recipe) -> list[Layer]:
    return fresh(shapes(*CRITIC, recipe.critic), np.random.default_rng([recipe.seed, 1]))


def _continued(start: Policy, actions: str) -> Policy:
    """On a longer menu, a new action's logit starts as the mean of the others'."""
    if actions == start.about.actions:
        return start
    (*hidden, (weights, biases)), menu = start.layers, MENUS.get(actions, ())
    if start.about.actions == FACTORED or len(menu) < len(biases):
        raise ValueError(
            f"The run needs its start's actions, {start.about.actions}, or a longer menu."
        )
    more = 0, len(menu) - len(biases)
    last = np.pad(weights, ((0, 0), more), "mean"), np.pad(biases, more, "mean")
    return Policy(replace(start.about, actions=actions), [*hidden, last])
