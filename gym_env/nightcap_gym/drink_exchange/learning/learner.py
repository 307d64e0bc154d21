"""Drink Exchange's ways to learn: the factored actions on the kernel, and menus as any game."""

from itertools import pairwise

import msgspec
import numpy as np
from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.games.drink_exchange.features.by_drink import BY_DRINK_VERSION
from nightcap_core.games.drink_exchange.features.factored import FACTORED
from nightcap_core.games.drink_exchange.forecast import FORECAST_SIZE, FORECAST_VERSION
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.games.drink_exchange.homies.learned import ACTOR, CRITIC, RULES, variant_of
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.learning.encoding import Variant
from nightcap_core.learning.networks import shapes
from nightcap_core.learning.policy import PLAIN, POOLED, About, Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_core.playouts import Contestant
from nightcap_core.text import quoted
from nightcap_gym.drink_exchange.learning.actor import Actor
from nightcap_gym.drink_exchange.learning.critic import Critic
from nightcap_gym.drink_exchange.learning.menus import KernelSelfPlay
from nightcap_gym.drink_exchange.learning.rollout import Extra, Rollout, rated, rival_of
from nightcap_gym.training.checkpoint import Checkpoint, Progress
from nightcap_gym.training.learner import Learner, Rated, Update
from nightcap_gym.training.networks import fresh
from nightcap_gym.training.ppo import MaskedLearner

_NOT_ON_THE_KERNEL = "variant", "options", "usual", "dealers", "mixed", "pool", "exploring"
_QUICK = Recipe(
    RULES,
    actions=FACTORED,
    steps=10_000_000,
    alone=0.95,
    imitation=0.0,
    actor=(48,),
    critic=(32,),
    rollout=8192,
    batch=512,
    epochs=1,
    learning_rate=0.01,
    entropy=(0.004, 0.0002),
    clip=0.5,
    td_lambda=0.5,
    max_grad_norm=10.0,
    extra=msgspec.json.decode(msgspec.json.encode(Extra())),
)
_THOROUGH = replace(
    _QUICK,
    alone=0.0,
    actor=(64, 64, 64),
    critic=(48,),
    rollout=16384,
    batch=1024,
    learning_rate=0.005,
    entropy=(0.005, 0.0003),
)
_MENUS = Recipe(
    RULES,
    steps=10_000_000,
    alone=0.95,
    imitation=0.0,
    rollout=16384,
    batch=2048,
    epochs=1,
    entropy=(0.01, 0.001),
    td_lambda=0.5,
)


def learner_for(actions: str | None) -> type[Learner]:
    if actions not in (None, FACTORED, *MENUS):
        listed = ", ".join([FACTORED, *MENUS])
        raise ValueError(f"There are no --actions {quoted(str(actions))}. Choose from: {listed}.")
    return MenuLearner if actions in MENUS else KernelLearner


class KernelLearner(Learner):
    """A rollout is a night at every table of the kernel."""

    ignores = *_NOT_ON_THE_KERNEL, "imitation", "doubt", "value_weight", "averaging", "magnet"
    curve_nights = 1024

    @staticmethod
    def shipped(level: str) -> Policy | None:
        return learned.shipped(level) if level in learned.SHIPPED else None

    @staticmethod
    def chosen_actions(given: str | None, start: Policy | None, rival: Contestant | None) -> str:
        on_kernel = rival is None or not rival.is_agent
        usual = variant_of(start)["actions"] if start else FACTORED if on_kernel else "pushes"
        if (actions := given or str(usual)) == FACTORED and not on_kernel:
            raise ValueError(
                "The factored actions train on the kernel, where no agent can sit. Give a menu in "
                "--actions, and in --start-from no policy but one with a menu."
            )
        return actions

    @staticmethod
    def recipe(game: AnyGame, name: str, variant: Variant) -> Recipe:
        """`thorough` only plays itself, and that is this game's way to an equilibrium."""
        return _QUICK if name == "quick" else _THOROUGH

    @staticmethod
    def first_policy(recipe: Recipe, start: Policy | None) -> Policy:
        _extra(recipe)
        if start is not None:
            if start.about.format != POOLED:
                raise _other_actions(start)
            return start
        actor = fresh(shapes(*ACTOR, recipe.actor), np.random.default_rng(recipe.seed))
        critic = fresh(shapes(*CRITIC, recipe.critic), np.random.default_rng([recipe.seed, 1]))
        return Policy(About(POOLED, RULES, BY_DRINK_VERSION, FACTORED, "relu", {}), actor, critic)

    def __init__(self, run: Checkpoint) -> None:
        self._recipe = recipe = run.progress.recipe
        self._rival = rival_of(run)
        self._extra = _extra(recipe)
        self._actor = Actor(run.policy.layers, recipe)
        self._critic = Critic(run.policy.critic, recipe)
        self.networks = {"actor": self._actor, "critic": self._critic}
        # This compiles the kernels before the run's clock starts.
        self._rollout(0, np.random.default_rng(0)).play(self._actor, rounds=1)

    def learn(self, progress: Progress) -> Update:
        recipe, actor, critic = self._recipe, self._actor, self._critic
        generator = np.random.default_rng([recipe.seed, progress.steps])
        rollout = self._rollout(progress.steps, generator)
        tried = rollout.play(actor)
        scalars = actor.fit(tried, progress.rate, progress.entropy, generator)
        lessons = list(rollout.judge.lessons(recipe.td_lambda))
        scalars |= critic.fit(lessons, progress.rate, generator, self._extra.critic_steps)
        steps, nights = len(tried.seen), len(rollout.learners)
        return Update(steps, nights, actor.layers.arrays(), critic.arrays(), scalars)

    def rate(self, policy: Policy, nights: int, luck: np.random.Generator) -> Rated:
        return rated(self._recipe, self._rival, policy, nights, luck)

    def _rollout(self, steps: int, generator: np.random.Generator) -> Rollout:
        critic = self._critic.arrays()
        return Rollout(self._recipe, self._extra, self._rival, critic, steps, generator)


class MenuLearner(MaskedLearner):
    ignores = *_NOT_ON_THE_KERNEL, "retakes", "extra"

    def __init__(self, run: Checkpoint) -> None:
        super().__init__(run)
        if run.agent is None:
            self._tables = KernelSelfPlay(run)

    @staticmethod
    def recipe(game: AnyGame, name: str, variant: Variant) -> Recipe:
        return _MENUS if name == "quick" else replace(_MENUS, alone=0.0)

    @staticmethod
    def first_policy(recipe: Recipe, start: Policy | None) -> Policy:
        menu = str(recipe.actions)
        if start is None:
            sizes = FORECAST_SIZE, *recipe.actor, len(MENUS[menu])
            layers = fresh(list(pairwise(sizes)), np.random.default_rng(recipe.seed))
            return Policy(About(PLAIN, RULES, FORECAST_VERSION, menu, "relu", {}), layers)
        if start.about.format == POOLED or len(MENUS[menu]) < start.outputs:
            raise _other_actions(start)
        # On a longer menu, a new action's logit starts as the mean of the others'.
        (*hidden, (weights, biases)), more = start.layers, (0, len(MENUS[menu]) - start.outputs)
        last = np.pad(weights, ((0, 0), more), "mean"), np.pad(biases, more, "mean")
        seen = variant_of(start)["observation"]
        return Policy(About(PLAIN, RULES, seen, menu, start.about.activation, {}), [*hidden, last])


def _other_actions(start: Policy) -> ValueError:
    actions = variant_of(start)["actions"]
    advice = ". For a menu, start from learned-1" if actions == FACTORED else ", or a longer menu"
    return ValueError(f"The run needs its start's actions, {actions}{advice}.")


def _extra(recipe: Recipe) -> Extra:
    try:
        return msgspec.convert(recipe.extra, Extra)
    except msgspec.ValidationError as error:
        raise ValueError(f"--extra will not do. {error}.") from None
