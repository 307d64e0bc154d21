"""One run, a rollout at a time, from checkpoint to checkpoint. It touches no files.

Each rollout's luck follows from the run's seed and its step count, so a run comes out the same
wherever it is stopped and resumed.
"""

import time
from collections.abc import Iterator
from itertools import pairwise
from typing import cast

import msgspec
import numpy as np
import torch
from msgspec.structs import replace
from stable_baselines3 import PPO

from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.games.drink_exchange.features.by_drink import BY_DRINK_VERSION
from nightcap_core.games.drink_exchange.features.factored import FACTORED
from nightcap_core.games.drink_exchange.features.forecast import FORECAST_SIZE, FORECAST_VERSION
from nightcap_core.games.drink_exchange.homies.learned import ACTOR, CRITIC, RULES
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.networks import Layer, shapes
from nightcap_core.policy import PLAIN, POOLED, About, Policy
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.training import model as ppo
from nightcap_gym.training.actors import Actor
from nightcap_gym.training.checkpoint import FORMAT, Checkpoint, Point, Progress
from nightcap_gym.training.critic import Critic
from nightcap_gym.training.layers import fresh
from nightcap_gym.training.recipe import USUAL_PLAYERS, Recipe
from nightcap_gym.training.vec_env import TrainingTables

CURVE_POINTS = 25
_SCALARS = ("approx_kl", "clip_fraction", "entropy_loss")


def first_checkpoint(
    recipe: Recipe, against: Policy | None = None, start: Policy | None = None
) -> Checkpoint:
    """`against` and `start` are the policies that the recipe names. Raises `ValueError`."""
    policy = _untrained(recipe) if start is None else _continued(start, recipe.actions)
    if start is not None:
        # At the full rate and entropy, it would first forget much of what it knows.
        rate, (first, last) = recipe.learning_rate, recipe.entropy
        recipe = replace(recipe, learning_rate=rate / 2, entropy=(first / 4, last))
    return Checkpoint(Progress(FORMAT, recipe), {}, policy, () if against is None else (against,))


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


def rollouts(run: Checkpoint) -> Iterator[Checkpoint]:
    """The run after each further rollout, until it is done."""
    # More threads are no faster on so small a network, and would change the sums' rounding.
    torch.set_num_threads(1)
    recipe = run.progress.recipe
    rival = Opponent(recipe.against or "hard", *run.rivals)
    table = [rival] * ((recipe.players or USUAL_PLAYERS) - 1)
    tables = TrainingTables(recipe, run.policy, rival)
    model = ppo.new_model(recipe, tables, run.policy)
    actor, critic = cast(Actor, model.policy), Critic(run.policy.critic or _new_critic(recipe))
    networks: dict[str, Actor | Critic] = {"actor": actor, "critic": critic}
    # Also when resuming, since this compiles the kernels before the run's clock starts.
    wins = _wins(run, table)
    tables.deal(0, critic.arrays(), np.random.default_rng(0))
    tables.reset()
    tables.step(np.tile(tables.action_space.sample(), (recipe.envs, 1)))
    run = run if run.progress.curve else _with_point(run, wins, {})
    while run.progress.part < 1:
        began, before = time.monotonic(), run.progress
        # Also when not resuming, since how a tensor lies in memory decides how its sums round.
        ppo.restore(networks, run.model)
        scalars = _learn(model, critic, tables, before)
        steps, seconds = before.steps + recipe.envs * V1.rounds, time.monotonic() - began
        progress = replace(before, steps=steps, seconds=before.seconds + seconds)
        training = {"algorithm": "PPO", "recipe": msgspec.to_builtins(recipe), "steps": steps}
        about = replace(run.policy.about, training=training)
        policy = Policy(about, actor.layers.arrays(), critic.arrays())
        run = Checkpoint(progress, ppo.state_of(networks), policy, run.rivals)
        if int(CURVE_POINTS * progress.part) > int(CURVE_POINTS * before.part):
            run = _with_point(run, _wins(run, table), scalars)
        yield run


def _learn(
    model: PPO, critic: Critic, tables: TrainingTables, progress: Progress
) -> dict[str, float]:
    """Plays a night at every table, learns from it, and tells how that went."""
    recipe, left = progress.recipe, 1 - progress.part
    generator = np.random.default_rng([recipe.seed, progress.steps])
    tables.deal(progress.steps, critic.arrays(), generator)
    model.set_random_seed(int(generator.integers(2**32)))
    rate, (first, last) = recipe.learning_rate * left, recipe.entropy
    model.lr_schedule = lambda _: rate
    model.ent_coef = ppo.EDGE_SCALE * (last + left**2 * (first - last))
    model.learn(recipe.envs * V1.rounds, log_interval=None)  # type: ignore[arg-type]
    scalars = {name: model.logger.name_to_value[f"train/{name}"] for name in _SCALARS}
    scalars |= critic.fit(list(tables.judge.lessons(recipe.td_lambda)), rate, generator)
    return {name: float(value) for name, value in scalars.items()}


def _wins(run: Checkpoint, table: list[Opponent]) -> float:
    entrants, nights = [Opponent("policy", run.policy), *table], range(run.progress.recipe.envs)
    return float(kernel_shares(entrants, nights, "curve")[:, 0].mean())


def _with_point(run: Checkpoint, wins: float, scalars: dict[str, float]) -> Checkpoint:
    curve = (*run.progress.curve, Point(run.progress.steps, wins, scalars))
    return replace(run, progress=replace(run.progress, curve=curve))
