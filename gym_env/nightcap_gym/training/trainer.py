"""One run, a rollout at a time. It touches no files but its opponents'."""

from typing import Any

import msgspec
import numpy as np
import torch
from stable_baselines3.common.logger import Logger

from nightcap_core.games.drink_exchange.tables import ROUNDS
from nightcap_core.policy import Policy
from nightcap_gym.drink_exchange.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.sb3 import DrinkExchangeVecEnv, policy_of
from nightcap_gym.training import model as ppo
from nightcap_gym.training.checkpoint import FORMAT, Checkpoint, Point, Progress
from nightcap_gym.training.league import League
from nightcap_gym.training.recipe import Recipe

CURVE_POINTS = 40
CURVE_NIGHTS = 4000
_USUAL_PLAYERS = 4
# A borrowed actor waits this part of the run for its new critic, whose first advice is noise.
_WARM_UP = 0.04


class Trainer:
    def __init__(
        self,
        recipe: Recipe,
        against: Opponent | None = None,
        start: Policy | None = None,
        resumed: Checkpoint | None = None,
    ) -> None:
        self.recipe, self._borrowed = recipe, start is not None
        self.steps = resumed.progress.steps if resumed else 0
        self.curve = list(resumed.progress.curve) if resumed else []
        self._past = list(resumed.past) if resumed else []
        rival = against or Opponent("hard")
        self._yardstick = [rival] * ((recipe.players or _USUAL_PLAYERS) - 1)
        rivals = [rival.policy or rival.level]
        self._env = DrinkExchangeVecEnv(
            recipe.envs, opponents=rivals * len(self._yardstick), actions=recipe.actions
        )
        self.model = ppo.new_model(recipe, self._env, start)
        self.model.set_logger(Logger(None, []))
        if resumed is not None:
            ppo.restore(self.model, resumed.model)
        self._league = None
        if against is None:
            generator = np.random.default_rng([recipe.seed, self.steps])
            self._league = self._env.env.episodes = League(self._env.env.batch, recipe, generator)
        # No two runs, and no two sittings of one run, share a night. Arenas have other seeds.
        self._env.seed((recipe.seed << 40) + self.steps)
        torch.manual_seed((recipe.seed << 40) + self.steps)
        self.model.num_timesteps = self.steps

    @property
    def done(self) -> bool:
        return self.steps >= self.recipe.steps

    def rollout(self) -> bool:
        """Plays a night at every table and learns from it. True if the curve gained a point."""
        recipe, model, part = self.recipe, self.model, self.steps / self.recipe.steps
        if self._league is not None:
            self._league.field(self.policy(), self._past)
        rate = recipe.learning_rate * (1 - part)
        model.lr_schedule = lambda _: rate
        model.ent_coef = recipe.entropy[0] + part * (recipe.entropy[1] - recipe.entropy[0])
        ppo.freeze_actor(model, self._borrowed and part < _WARM_UP)
        model.learn(recipe.envs * ROUNDS, log_interval=None, reset_num_timesteps=False)  # type: ignore[arg-type]
        self.steps = model.num_timesteps
        if int(CURVE_POINTS * self.steps / recipe.steps) == int(CURVE_POINTS * part):
            return False
        newest = self.policy()
        self._past += [newest] if self._league else []
        entrants = [Opponent("policy", newest), *self._yardstick]
        shares = kernel_shares(entrants, range(CURVE_NIGHTS), "curve")
        self.curve.append(Point(self.steps, float(shares[:, 0].mean())))
        return True

    def policy(self) -> Policy:
        training: dict[str, Any] = {
            "algorithm": "PPO",
            "recipe": msgspec.to_builtins(self.recipe),
            "steps": self.steps,
        }
        return policy_of(self.model, training)

    def checkpoint(self) -> Checkpoint:
        progress = Progress(FORMAT, self.recipe, self.steps, tuple(self.curve))
        return Checkpoint(progress, ppo.state_of(self.model), self._past)
