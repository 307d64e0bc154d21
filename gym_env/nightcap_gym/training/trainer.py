"""One run, a rollout at a time, from checkpoint to checkpoint. It touches no files.

Each rollout's luck follows from the run's seed and its step count, so a run comes out the same
wherever it is stopped and resumed.
"""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import PurePath

import msgspec
import numpy as np
import torch
from msgspec.structs import replace

from nightcap_core import Illegal, Refusal, find_game
from nightcap_core.game import AnyGame
from nightcap_core.learning.encoding import Variant
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.hooks import hook
from nightcap_gym.training.checkpoint import FORMAT, Checkpoint, Point, Progress, Rating, Score
from nightcap_gym.training.learner import Learner, Update
from nightcap_gym.training.networks import restore, state_of
from nightcap_gym.training.ppo import MaskedLearner, is_one_script
from nightcap_replays.intervals import interval

CURVE_POINTS = 25
PROBES = 5
RATED_NIGHTS = 20, 10_000
"""The fewest and the most, unless the recipe says."""
# These keep the luck of the curve's and the rating's nights apart from that of any rollout.
_CURVE, _RATING = 1, 2


def learner_of(game: AnyGame, actions: str | None = None) -> type[Learner]:
    own = hook(game, "learner")
    return MaskedLearner if own is None else own(actions)


def default_recipe(game: AnyGame, variant: Variant, responding: bool) -> str:
    """Where nights are long, a run of minutes makes too few to learn from self-play alone."""
    return "equilibrium" if is_one_script(game, variant) and not responding else "quick"


def recipe_for(
    rules: str, name: str = "quick", variant: Variant | None = None, actions: str | None = None
) -> Recipe:
    game, variant = find_game(rules), {**(variant or {})}
    recipe = learner_of(game, actions).recipe(game, name, variant)
    return replace(recipe, variant=variant, actions=actions or recipe.actions)


def warmed(recipe: Recipe) -> Recipe:
    """For a trained start, which at the full rate and entropy would forget much that it knows."""
    rate, (first, last) = recipe.learning_rate, recipe.entropy
    return replace(recipe, learning_rate=rate / 2, entropy=(first / 4, last), imitation=0.0)


def first_checkpoint(
    recipe: Recipe, against: Policy | None = None, start: Policy | None = None
) -> Checkpoint:
    """`against` and `start` are the policies that the recipe names. Raises `ValueError`."""
    policy = learner_of(find_game(recipe.game), recipe.actions).first_policy(recipe, start)
    return Checkpoint(Progress(FORMAT, recipe), {}, policy, () if against is None else (against,))


def rollouts(run: Checkpoint) -> Iterator[Checkpoint]:
    """The run after each further rollout, and then with its rating."""
    # More threads are no faster on so small a network, and would change the sums' rounding.
    torch.set_num_threads(1)
    recipe = run.progress.recipe
    learner = learner_of(find_game(recipe.game), recipe.actions)(run)
    run = run if run.progress.curve else _with_point(run, learner, {})
    while (before := run.progress).part < 1:
        began = time.monotonic()
        # Also when not resuming, since how a tensor lies in memory decides how its sums round.
        restore(learner.networks, run.model)
        update = learner.learn(before)
        progress = replace(
            before,
            steps=before.steps + update.steps,
            nights=before.nights + update.nights,
            seconds=before.seconds + time.monotonic() - began,
            score=before.score + update.score,
        )
        policy = _policy(run.policy, progress, update)
        run = replace(run, progress=progress, model=state_of(learner.networks), policy=policy)
        if int(CURVE_POINTS * progress.part) > int(CURVE_POINTS * before.part):
            run = _with_point(run, learner, update.scalars)
        if recipe.probing and int(PROBES * progress.part) > int(PROBES * before.part):
            run = _probed(run)
        yield run
    nights = recipe.nights or int(np.clip(run.progress.nights // 20, *RATED_NIGHTS))
    luck = np.random.default_rng([recipe.seed, run.progress.steps, _RATING])
    shares, chance, per_deal = learner.rate(run.policy, nights, luck)
    rating = Rating(float(shares.mean()), interval(shares, per_deal), nights, chance)
    yield replace(run, progress=replace(run.progress, rating=rating))


def _probed(run: Checkpoint) -> Checkpoint:
    """With what a response takes from its policy, at its curve's last point."""
    progress, began = run.progress, time.monotonic()
    share = progress.recipe.probing / int(PROBES * progress.part)
    recipe = replace(
        progress.recipe,
        against="itself",
        steps=int(share * progress.steps) + 1,
        minutes=None,
        restarts=(),
        nights=int(np.clip(share * progress.nights / 4, *RATED_NIGHTS)),
        probing=0.0,
        imitation=0.0,
        entropy=(progress.recipe.entropy[0], 0.0),
        pool=0.0,
        averaging=0.0,
        magnet=0.0,
    )
    (response,) = deque(rollouts(first_checkpoint(recipe, run.policy, run.policy)), maxlen=1)
    *earlier, last = progress.curve
    curve = *earlier, replace(last, response=response.progress.rating)
    seconds = progress.seconds + time.monotonic() - began
    return replace(run, progress=replace(progress, curve=curve, seconds=seconds))


def _policy(before: Policy, progress: Progress, update: Update) -> Policy:
    recipe = msgspec.to_builtins(progress.recipe)
    # A policy is passed around, and should not tell of its maker's folders.
    recipe |= {
        name: recipe[name] and PurePath(recipe[name]).name for name in ("against", "start_from")
    }
    training = {"algorithm": "PPO", "recipe": recipe, "steps": progress.steps}
    try:
        return Policy(replace(before.about, training=training), update.actor, update.critic)
    except Refusal:
        why = f"The weights blew up after {progress.steps:,} steps. Try a lower --learning-rate."
        raise Illegal("diverged", why) from None


def _with_point(run: Checkpoint, learner: Learner, scalars: dict[str, float]) -> Checkpoint:
    progress, score, recipe = run.progress, run.progress.score, run.progress.recipe
    # In self-play alone, a rollout has one table of rivals at most, which tells next to nothing.
    if not score.nights or not (recipe.alone or recipe.against):
        rated = recipe.nights or progress.nights // 20 * CURVE_POINTS // max(len(progress.curve), 1)
        wanted = max(learner.curve_nights, rated // CURVE_POINTS)
        nights = min(wanted, recipe.nights or wanted)
        luck = np.random.default_rng([recipe.seed, progress.steps, _CURVE])
        shares, chance, _ = learner.rate(run.policy, nights, luck)
        score = Score(nights, float(shares.sum()), nights * chance)
    # JSON has no NaN, which is the explained variance where all games end alike.
    told = {name: float(value) for name, value in scalars.items() if np.isfinite(value)}
    nights = score.nights
    point = Point(progress.steps, score.wins / nights, told, nights, score.chance / nights)
    return replace(run, progress=replace(progress, curve=(*progress.curve, point), score=Score()))
