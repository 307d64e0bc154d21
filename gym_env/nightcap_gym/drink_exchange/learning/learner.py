"""Drink Exchange's way to learn: a rollout is a night at every table of the kernel."""

import numpy as np

from nightcap_core.games.drink_exchange.features.by_drink import BY_DRINK_VERSION
from nightcap_core.games.drink_exchange.features.factored import FACTORED
from nightcap_core.games.drink_exchange.homies.learned import ACTOR, CRITIC, RULES, variant_of
from nightcap_core.learning.networks import shapes
from nightcap_core.learning.policy import POOLED, About, Policy
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.learning.actor import Actor
from nightcap_gym.drink_exchange.learning.critic import Critic
from nightcap_gym.drink_exchange.learning.rollout import Extra, Rollout
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.training.checkpoint import Checkpoint, Progress, Score
from nightcap_gym.training.layers import fresh
from nightcap_gym.training.learner import Update
from nightcap_gym.training.recipe import USUAL_PLAYERS, Recipe
from nightcap_gym.training.state import Networks


class KernelLearner:
    def __init__(self, run: Checkpoint) -> None:
        self._recipe = recipe = run.progress.recipe
        self._rival = Opponent(recipe.against or "hard", *run.rivals)
        self._extra = Extra()
        self._actor, self._critic = Actor(run.policy.layers, recipe), Critic(run.policy.critic)
        self.networks: Networks = {"actor": self._actor, "critic": self._critic}
        # This compiles the kernels before the run's clock starts.
        self._rollout(0, np.random.default_rng(0)).play(self._actor, rounds=1)

    @staticmethod
    def first_policy(recipe: Recipe, start: Policy | None) -> Policy:
        if start is not None:
            if start.about.format != POOLED:
                actions = variant_of(start)["actions"]
                raise ValueError(f"The run needs its start's actions, {actions}, or a longer menu.")
            return start
        actor = fresh(shapes(*ACTOR, recipe.actor), np.random.default_rng(recipe.seed))
        critic = fresh(shapes(*CRITIC, recipe.critic), np.random.default_rng([recipe.seed, 1]))
        return Policy(About(POOLED, RULES, BY_DRINK_VERSION, FACTORED, "relu", {}), actor, critic)

    def learn(self, progress: Progress) -> Update:
        recipe, actor, critic = self._recipe, self._actor, self._critic
        generator = np.random.default_rng([recipe.seed, progress.steps])
        rollout = self._rollout(progress.steps, generator)
        tried = rollout.play(actor)
        scalars = actor.fit(tried, progress.rate, progress.entropy, generator)
        lessons = list(rollout.judge.lessons(recipe.td_lambda))
        scalars |= critic.fit(lessons, progress.rate, generator, self._extra.critic_steps)
        return Update(len(tried.seen), actor.layers.arrays(), critic.arrays(), scalars)

    def measure(self, policy: Policy, in_training: Score) -> Score:
        """On nights of its own, which cost little here."""
        nights, players = self._recipe.envs, self._recipe.players or USUAL_PLAYERS
        entrants = [Opponent("policy", policy), *[self._rival] * (players - 1)]
        wins = kernel_shares(entrants, range(nights), "curve")[:, 0].sum()
        return Score(nights, float(wins), nights / players)

    def _rollout(self, steps: int, generator: np.random.Generator) -> Rollout:
        critic = self._critic.arrays()
        return Rollout(self._recipe, self._extra, self._rival, critic, steps, generator)
