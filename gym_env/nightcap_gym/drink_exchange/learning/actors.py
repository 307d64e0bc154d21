"""The policies that PPO trains. An action is several draws of an order, each with its own edge."""

from typing import Any

import numpy as np
import torch
from gymnasium import Space
from stable_baselines3.common.policies import BasePolicy
from torch import Tensor

from nightcap_core.games.drink_exchange.features.factored import CHOICES, NO_TARGET, SIDES
from nightcap_core.games.drink_exchange.homies.factored_policy import factored_logits
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT
from nightcap_core.learning.networks import Floats
from nightcap_core.learning.policy import Policy
from nightcap_gym.training.layers import TORCH, Layers, optimizer_of

_DRINKS = torch.arange(DRINK_COUNT)[:, None, None]


class MenuActor(BasePolicy):
    """It has no values, since the critic judges afterstates and is trained apart."""

    def __init__(
        self,
        observations: Space[Any],
        actions: Space[Any],
        schedule: object,
        use_sde: bool,
        start: Policy,
        draws: int,
    ) -> None:
        super().__init__(observations, actions)
        self.layers, self._draws, self._about = Layers(start.layers), draws, start.about
        self.optimizer = optimizer_of(self.parameters())

    def forward(self, seen: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        odds = self.log_odds(seen)
        actions = self.draw(odds)
        return actions, self.predict_values(seen), self.log_probs(odds, actions)

    def evaluate_actions(self, seen: Tensor, actions: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        odds = self.log_odds(seen)
        log_probs = self.log_probs(odds, actions.long()).flatten()
        return self.predict_values(seen), log_probs, self.entropy(odds)

    def predict_values(self, seen: Tensor) -> Tensor:
        return torch.zeros(len(seen))

    def _predict(self, observation: Any, deterministic: bool = False) -> Tensor:
        return self.draw(self.log_odds(observation))

    def log_odds(self, seen: Tensor) -> Any:
        *hidden, last = self.layers.pairs()
        for layer in hidden:
            seen = getattr(torch, self._about.activation)(TORCH.affine(seen, *layer))
        return TORCH.affine(seen, *last).log_softmax(-1)

    def draw(self, odds: Any) -> Tensor:
        return _drawn(odds, self._draws)

    def log_probs(self, odds: Any, actions: Tensor) -> Tensor:
        """By row and draw."""
        return torch.gather(odds, -1, actions)

    @staticmethod
    def edges(values: Floats) -> Floats:
        """From the draws' values on the last axis, an advantage for each of the `log_probs`."""
        return _over_the_others(values)

    def entropy(self, odds: Any) -> Tensor:
        return _entropy(odds)


class FactoredActor(MenuActor):
    """An action holds a choice by drink and draw. Its draws come in pairs that share a target."""

    def log_odds(self, seen: Tensor) -> Any:
        targets, choices, none = factored_logits(self.layers.pairs(), seen, TORCH)
        sides, sizes = choices.split([SIDES, len(CHOICES) - SIDES], -1)
        return (
            torch.cat([targets, none[None]]).log_softmax(0),
            sides.log_softmax(-1),
            sizes.log_softmax(-1),
        )

    def draw(self, odds: Any) -> Tensor:
        targets = _drawn(odds[0].T, self._draws // 2).repeat_interleave(2, -1)
        sides, sizes = (_drawn(one, self._draws) for one in odds[1:])
        is_target = targets == _DRINKS
        return torch.where(is_target, SIDES + sizes, sides).transpose(0, 1).flatten(1)

    def log_probs(self, odds: Any, actions: Tensor) -> Tensor:
        """By row: of each draw's target, and then of each draw's choices."""
        targets, sides, sizes = odds
        chosen = actions.view(len(actions), DRINK_COUNT, -1).transpose(0, 1)
        # Without a size among the choices, this counts down from the last target, which is none.
        target = NO_TARGET - ((chosen >= SIDES) * (NO_TARGET - _DRINKS)).sum(0)
        choices = torch.cat([sides, sizes], -1).gather(-1, chosen).sum(0)
        return torch.cat([targets.T.gather(-1, target), choices], -1)

    @staticmethod
    def edges(values: Floats) -> Floats:
        """Choices are compared within a pair, since another target would drown what they change."""
        pairs = values.reshape(*values.shape[:-1], -1, 2)
        targets, choices = _over_the_others(pairs.mean(-1)), _over_the_others(pairs)
        # PPO takes the mean over both parts, and their sum is wanted.
        return 2 * np.concatenate([targets.repeat(2, -1), choices.reshape(values.shape)], -1)

    def entropy(self, odds: Any) -> Tensor:
        targets, sides, sizes = odds
        by_drink = torch.lerp(_entropy(sides), _entropy(sizes), targets[:-1].exp())
        return _entropy(targets.T) + by_drink.sum(0)


def _over_the_others(values: Floats) -> Floats:
    """The others were drawn independently, so as a baseline they add no bias."""
    edges: Floats = values - (values.sum(-1, keepdims=True) - values) / (values.shape[-1] - 1)
    return edges


def _drawn(log_odds: Tensor, count: int) -> Tensor:
    odds = log_odds.exp().cumsum(-1).contiguous()
    return torch.searchsorted(odds, (1 - torch.rand(*odds.shape[:-1], count)) * odds[..., -1:])


def _entropy(log_odds: Tensor) -> Tensor:
    # Below this, `exp` is slow and its result counts for nothing.
    return -(log_odds.clamp(min=-30).exp() * log_odds).sum(-1)
