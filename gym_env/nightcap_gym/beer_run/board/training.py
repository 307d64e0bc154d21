"""A critic learns from nights that it plays itself, and the policy learns to choose as it does."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from msgspec import Struct, to_builtins
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core.games.beer_run.features.position import Positions
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.beer_run.board.actor import Actor
from nightcap_gym.beer_run.board.critic import Critic
from nightcap_gym.beer_run.board.kernel import HARD, JUDGE
from nightcap_gym.beer_run.board.nights import Choices, Judge, Played, one_against_three, play
from nightcap_gym.beer_run.board.tables import Ground
from nightcap_gym.training.networks import optimizer_of

ROUNDS = 15
_OTHER_ROUNDS = 3, 21


class Settings(Struct, frozen=True):
    nights: int = 160_000
    seed: int = 1
    rollout: int = 512
    """Nights."""
    batch: int = 1024
    critic_rate: float = 0.003
    actor_rate: float = 0.004
    actor: tuple[int, ...] = (192, 128)
    actor_from: float = 0.45
    """The part of the run after which the critic is worth learning from."""
    alone: float = 0.3
    """The share of tables with three `hard`. At the rest, a team is `hard` at the odds `mixed`."""
    mixed: float = 0.15
    td_lambda: tuple[float, float] = (0.9, 0.7)
    replayed: float = 0.5
    """The share of afterstates that the critic learns from. Neighbours say much the same."""
    trust: float = 0.015
    noise: float = 0.001
    temperature: float = 0.004
    """In wins, of the odds that the policy is taught."""
    sharpness: float = 8.0
    """Nothing on the board is secret, so there is no gain in drawing a worse action."""


class Trainer:
    def __init__(self, ground: Ground, settings: Settings) -> None:
        # More threads would change the sums' rounding.
        torch.set_num_threads(1)
        torch.manual_seed(settings.seed)
        self.ground, self.settings = ground, settings
        self.critic = Critic(ground)
        self.actor = Actor(len(ground.encoding.features), settings.actor)
        self._luck = np.random.default_rng(settings.seed)
        self._optimizers = {
            network: optimizer_of(network.parameters(), Recipe(ground.game.rules))
            for network in (self.critic, self.actor)
        }

    def train(self) -> Iterator[dict[str, float]]:
        """Yields some figures after each rollout."""
        s, luck = self.settings, self._luck
        for done in range(0, s.nights, s.rollout):
            part = done / s.nights
            players = np.where(luck.random((s.rollout, TEAMS)) < s.mixed, HARD, JUDGE)
            alone = int(s.alone * s.rollout)
            players[:alone] = one_against_three(JUDGE, HARD, alone)
            other = luck.integers(*_OTHER_ROUNDS, s.rollout)
            rounds = np.where(luck.random(s.rollout) < 0.5, ROUNDS, other)
            # It begins as `hard`, and listens to the critic more and more.
            judge = Judge(self.critic, s.trust + 0.5 * max(1 - 5 * part, 0) ** 3, s.noise)
            played = play(self.ground, players, rounds, luck, judge)
            td_lambda = np.interp(part, (0, 1), s.td_lambda)
            self._fit_critic(played, s.critic_rate * (1 - part), td_lambda)
            wins = played.shares[:alone][players[:alone] == JUDGE]
            told = {"wins": float(wins.sum()) / max(alone, 1)}
            if part >= s.actor_from:
                told |= self._fit_actor(played, s.actor_rate * (1 - part) / (1 - s.actor_from))
            yield told

    def respond(self, subject: int, policy: Policy | None, nights: int) -> None:
        """Trains the critic on, for one judge against three of the `subject`."""
        s = self.settings
        players = one_against_three(JUDGE, subject, s.rollout)
        for done in range(0, nights, s.rollout):
            judge = Judge(self.critic, s.trust, s.noise)
            played = play(self.ground, players, ROUNDS, self._luck, judge, policy)
            self._fit_critic(played, s.critic_rate / 4 * (1 - done / nights), s.td_lambda[1])

    def policy(self) -> Policy:
        ground = self.ground
        about = about_for(ground.game.rules, {"board": ground.board}, ground.encoding)
        training = {"algorithm": "afterstates", "settings": to_builtins(self.settings)}
        layers = self.actor.perceptron(self.settings.sharpness)
        return Policy(replace(about, training=training), layers)

    def _fit_critic(self, played: Played, rate: float, td_lambda: float) -> None:
        kept = np.arange(played.trail.shape[1]) < played.lengths[:, None]
        states = played.trail.reshape(-1).take(np.flatnonzero(kept))
        chances = np.repeat(played.shares[:, None], kept.shape[1] + 1, axis=1).astype(np.float32)
        chances[:, :-1][kept] = self.critic.chances(states)
        returns = chances.copy()
        for step in reversed(range(kept.shape[1])):
            returns[:, step] = chances[:, step + 1]
            returns[:, step] += td_lambda * (returns[:, step + 1] - chances[:, step + 1])
        targets = torch.from_numpy(returns[:, :-1][kept])
        for rows in self._batches(len(states), self.settings.replayed):
            loss = torch.nn.functional.cross_entropy(self.critic(states.take(rows)), targets[rows])
            self._step(self.critic, loss, rate)

    def _fit_actor(self, played: Played, rate: float) -> dict[str, float]:
        """Its figures are what its choices and `hard`'s lose to the judge's, in wins a choice."""
        made = Choices(*map(np.concatenate, zip(*played.choices, strict=True)))
        lost = np.zeros(2)
        for rows in (batches := self._batches(len(made.at))):
            at: Positions = made.at.take(rows)
            seen = torch.from_numpy(self.ground.encoding.observations(at, made.hints[rows]))
            values = torch.from_numpy(made.values[rows]).float()
            illegal = values.isinf()
            behind = (values.amax(dim=1, keepdim=True) - values) / self.settings.temperature
            wanted, behind = (-behind).softmax(dim=1), behind.masked_fill(illegal, 0)
            logs = self.actor(seen).masked_fill(illegal, -1e4).log_softmax(dim=1)
            # The first part never saturates, and the second weighs each mistake by its cost.
            loss = (logs.exp() * behind - logs * wanted).sum(dim=1).mean()
            self._step(self.actor, loss, rate)
            picks = logs.argmax(dim=1), made.hints[rows].argmax(axis=1)
            lost += [behind[range(len(rows)), pick].mean().item() for pick in picks]
        own, hard = lost * self.settings.temperature / len(batches)
        return {"regret": own, "hard's regret": hard}

    def _batches(self, count: int, share: float = 1.0) -> list[NDArray[Any]]:
        rows = self._luck.permutation(count)[: int(share * count)]
        return np.array_split(rows, max(len(rows) // self.settings.batch, 1))

    def _step(self, network: Critic | Actor, loss: Any, rate: float) -> None:
        optimizer = self._optimizers[network]
        optimizer.param_groups[0]["lr"] = rate
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
