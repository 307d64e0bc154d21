"""One run, a rollout at a time, from checkpoint to checkpoint. It touches no files.

Each rollout's luck follows from the run's seed and its step count, so a run comes out the same
wherever it is stopped and resumed.
"""

import time
from collections.abc import Iterator

import msgspec
import numpy as np
import torch
from msgspec.structs import replace
from stable_baselines3 import PPO

from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.policy import Policy
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.sb3 import policy_of
from nightcap_gym.training import model as ppo
from nightcap_gym.training.checkpoint import FORMAT, Checkpoint, Point, Progress
from nightcap_gym.training.export import Folded, fastest
from nightcap_gym.training.league import League
from nightcap_gym.training.recipe import USUAL_PLAYERS, Recipe
from nightcap_gym.training.vec_env import TrainingTables

CURVE_POINTS = 25
_SCALARS = ("approx_kl", "clip_fraction", "entropy_loss", "explained_variance", "value_loss")
# A borrowed actor waits this part of the run for its new critic, whose first advice is noise.
_WARM_UP = 0.03


def first_checkpoint(
    recipe: Recipe, against: Policy | None = None, start: Policy | None = None
) -> Checkpoint:
    """`against` and `start` are the policies that the recipe names. Raises `ValueError`."""
    if start is not None:
        start = Folded(start)
        recipe = replace(recipe, actor=start.widths)
        if start.outputs > len(MENUS[recipe.actions]):
            raise ValueError(f"The run needs at least its start's actions, {start.about.actions}.")
    model = ppo.new_model(recipe, TrainingTables(recipe, [Opponent("hard")]))
    if start is not None:
        ppo.copy_actor(start, model)
    return _checkpoint(Progress(FORMAT, recipe), model, () if against is None else (against,))


def rollouts(run: Checkpoint) -> Iterator[Checkpoint]:
    """The run after each further rollout, until it is done."""
    # More threads are no faster on so small a network, and would change the sums' rounding.
    torch.set_num_threads(1)
    recipe, rivals = run.progress.recipe, run.rivals
    yardstick = Opponent("hard")
    if recipe.against is not None:
        yardstick = Opponent(recipe.against, fastest(rivals[0]) if rivals else None)
    table = [yardstick] * ((recipe.players or USUAL_PLAYERS) - 1)
    tables = TrainingTables(recipe, table)
    model = ppo.new_model(recipe, tables)
    # Also when resuming, since this compiles the kernels before the run's clock starts.
    wins = _wins(run, table)
    run = run if run.progress.curve else _with_point(run, wins, {})
    while run.progress.part < 1:
        began, before = time.monotonic(), run.progress
        # Also when not resuming, since how a tensor lies in memory decides how its sums round.
        ppo.restore(model, run.model)
        generator = tables.reseed(recipe.seed, before.steps)
        if recipe.against is None:
            tables.env.episodes = League(tables.env.batch, recipe, generator, run.policy, rivals)
        _learn(model, before, generator)
        steps, seconds = before.steps + recipe.envs * V1.rounds, time.monotonic() - began
        progress = replace(before, steps=steps, seconds=before.seconds + seconds)
        run = _checkpoint(progress, model, rivals)
        if int(CURVE_POINTS * progress.part) > int(CURVE_POINTS * before.part):
            reported = model.logger.name_to_value
            scalars = {name: float(np.nan_to_num(reported[f"train/{name}"])) for name in _SCALARS}
            rivals += () if recipe.against else (run.policy,)
            run = replace(_with_point(run, _wins(run, table), scalars), rivals=rivals)
        yield run


def _learn(model: PPO, progress: Progress, generator: np.random.Generator) -> None:
    """Plays a night at every table, and learns from it."""
    recipe, part = progress.recipe, progress.part
    model.set_random_seed(int(generator.integers(2**32)))
    model.lr_schedule = lambda _: recipe.learning_rate * (1 - part)
    model.ent_coef = recipe.entropy[1] + (1 - part) ** 2 * (recipe.entropy[0] - recipe.entropy[1])
    ppo.freeze_actor(model, recipe.start_from is not None and part < _WARM_UP)
    model.learn(recipe.envs * V1.rounds, log_interval=None)  # type: ignore[arg-type]


def _wins(run: Checkpoint, table: list[Opponent]) -> float:
    entrants, nights = [Opponent("policy", run.policy), *table], range(run.progress.recipe.envs)
    return float(kernel_shares(entrants, nights, "curve")[:, 0].mean())


def _with_point(run: Checkpoint, wins: float, scalars: dict[str, float]) -> Checkpoint:
    curve = (*run.progress.curve, Point(run.progress.steps, wins, scalars))
    return replace(run, progress=replace(run.progress, curve=curve))


def _checkpoint(progress: Progress, model: PPO, rivals: tuple[Policy, ...]) -> Checkpoint:
    recipe = msgspec.to_builtins(progress.recipe)
    policy = policy_of(model, {"algorithm": "PPO", "recipe": recipe, "steps": progress.steps})
    return Checkpoint(progress, ppo.state_of(model), policy, rivals)
