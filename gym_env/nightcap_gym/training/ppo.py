"""The way to learn any game with an encoding: imitation at first, and then PPO with masks."""

from collections.abc import Collection
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_core.game import AnyGame, encoding_of
from nightcap_core.learning.encoding import Variant
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.homies.levels import has_strategy
from nightcap_gym.training.checkpoint import Checkpoint, Progress
from nightcap_gym.training.learner import Learner, Rated, Update
from nightcap_gym.training.model import Model
from nightcap_gym.training.networks import fresh
from nightcap_gym.training.past import Past
from nightcap_gym.training.self_play import SelfPlay

_SHORT_GAME = 5
"""In steps for a seat. In a longer game each step counts for less, and so must its exploring."""


_EQUILIBRIUM: dict[str, Any] = {
    "steps": 1_500_000,
    "probing": 0.2,
    "alone": 0.0,
    "mixed": 0.0,
    "pool": 0.05,
    "exploring": 0.4,
    "imitation": 0.02,
    "critic": (128, 64),
    "rollout": 8192,
    "batch": 1024,
    "epochs": 2,
    "learning_rate": 0.006,
    "entropy": (0.04, 0.01),
    "averaging": 0.1,
    "magnet": 0.15,
    "td_lambda": 0.6,
}


def is_one_script(game: AnyGame, variant: Variant) -> bool:
    return isinstance(game, ScriptGame) or "card" in variant


class MaskedLearner(Learner):
    ignores: ClassVar[Collection[str]] = "actions", "retakes", "extra"

    @staticmethod
    def recipe(game: AnyGame, name: str, variant: Variant) -> Recipe:
        recipe = Recipe(game.rules)
        if is_one_script(game, variant):
            # A script's steps are so cheap that new ones teach more than a second pass would.
            recipe = replace(
                recipe, steps=1_200_000, batch=1024, epochs=1, imitation=0.04, alone=0.85
            )
        if name == "thorough":
            longer = {"steps": 3 * (recipe.steps or 0), "imitation": recipe.imitation / 3}
            recipe = replace(recipe, alone=0.3, entropy=(0.08, 0.02), **longer)
        if name == "equilibrium":
            recipe = replace(recipe, **_EQUILIBRIUM)
        if isinstance(game, ScriptGame) and not has_strategy(game.rulebook):
            # Its Homies search, and one move of `hard` costs as much as hundreds of the policy's.
            seldom: dict[str, Any] = {"alone": min(recipe.alone, 0.05), "mixed": 0.0, "nights": 500}
            recipe = replace(recipe, sparring="easy", imitation=0.0, **seldom)
        return recipe

    @staticmethod
    def first_policy(recipe: Recipe, start: Policy | None) -> Policy:
        game = find_game(recipe.game)
        if start is not None:
            # It goes on with the features that it knows, which may be an earlier release's.
            about = replace(
                start.about, rules=game.rules, variant=recipe.variant, training={}, unmasked=False
            )
            game.policy_homie(policy := Policy(about, start.layers))
            return policy
        encoding = encoding_of(game, recipe.variant)
        about = about_for(game.rules, recipe.variant, encoding)
        sizes = len(encoding.features), *recipe.actor, len(encoding.actions)
        return Policy(about, fresh(list(pairwise(sizes)), np.random.default_rng(recipe.seed)))

    def __init__(self, run: Checkpoint) -> None:
        self._recipe = recipe = run.progress.recipe
        self._about = run.policy.about
        self._tables = SelfPlay(run)
        self._model, self._past = Model(run.policy, recipe), Past(run.policy.layers)
        kept = {"past": self._past} if recipe.averaging or recipe.pool else {}
        self.networks = {"policy": self._model.network, **kept}

    def learn(self, progress: Progress) -> Update:
        recipe, model, past = self._recipe, self._model, self._past
        luck = np.random.default_rng([recipe.seed, progress.steps])
        seed, earlier = int(luck.integers(2**32)), None
        if recipe.pool and not progress.imitating:
            earlier = Policy(self._about, past.earlier(luck))
        policy = Policy(self._about, model.layers())
        rollout = self._tables.rollout(policy, luck, progress.imitating, earlier)
        steps = len(rollout.actions)
        exploring = min(_SHORT_GAME * len(np.unique(rollout.seats)) / steps, 1)
        model.take(rollout, seed)
        if progress.imitating:
            scalars = model.imitate(exploring * recipe.doubt)
            past.begin(model.layers())
        else:
            magnet = Policy(self._about, past.average()) if recipe.magnet else None
            entropy, pull = exploring * progress.entropy, exploring * recipe.magnet
            scalars = model.improve(progress.rate, entropy, magnet, pull)
            # Of the run so far, which one of `minutes` knows as well as one of `steps`.
            past.add(model.layers(), steps / (progress.steps + steps), recipe.averaging, luck)
        actor = past.average() if recipe.averaging else model.layers()
        return Update(steps, rollout.nights, actor, (), scalars, rollout.score)

    def rate(self, policy: Policy, nights: int, luck: np.random.Generator) -> Rated:
        return self._tables.rate(policy, nights, luck)
