"""The policy in training. It draws several orders a position, in pairs that share a target."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from nightcap_core.games.drink_exchange.features.factored import SIDES, SIZES, TARGET
from nightcap_core.games.drink_exchange.homies.factored_policy import factored_logits
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT
from nightcap_core.learning.networks import Floats, Layer
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.drink_exchange.learning.layers import TORCH, Layers
from nightcap_gym.training.learner import PPO_SCALARS
from nightcap_gym.training.networks import optimizer_of

_DRINKS = torch.arange(DRINK_COUNT)[:, None, None]
# Edges are hundredths of a win, which the optimiser's epsilon would swamp.
_SCALE = 100


class Odds(NamedTuple):
    """Logarithms: by [target, row], and by [drink, row, option]."""

    targets: Tensor
    sides: Tensor
    sizes: Tensor

    def draw(self, draws: int, generator: np.random.Generator) -> Tensor:
        """By [part, row, draw]."""
        targets = _drawn(self.targets.T, draws // 2, generator).repeat_interleave(2, -1)
        sides, sizes = (_drawn(one, draws, generator) for one in (self.sides, self.sizes))
        return torch.cat([sides, sizes, targets[None]])

    def log_probs(self, parts: Tensor) -> Tensor:
        """By row: of each draw's target, and then of those of each draw's choices that count."""
        sides = self.sides.gather(-1, parts[:DRINK_COUNT])
        sizes = self.sizes.gather(-1, parts[DRINK_COUNT:TARGET])
        choices = torch.where(parts[TARGET] == _DRINKS, sizes, sides).sum(0)
        return torch.cat([self.targets.T.gather(-1, parts[TARGET]), choices], -1)

    def entropy(self) -> Tensor:
        by_drink = torch.lerp(_entropy(self.sides), _entropy(self.sizes), self.targets[:-1].exp())
        return _entropy(self.targets.T) + by_drink.sum(0)


class Tried(NamedTuple):
    """A rollout's steps, as rows."""

    seen: Tensor
    parts: Tensor
    log_probs: Tensor
    values: Floats
    """By row and draw: that order's chance to win."""


class Actor(nn.Module):
    def __init__(self, layers: Sequence[Layer], recipe: Recipe) -> None:
        super().__init__()
        self.layers, self._recipe = Layers(layers), recipe
        self.optimizer = optimizer_of(self.parameters(), recipe)

    def odds(self, seen: Tensor) -> Odds:
        targets, choices, none = factored_logits(self.layers.pairs(), seen, TORCH)
        sides, sizes = choices.split([SIDES, SIZES], -1)
        targets = torch.cat([targets, none[None]])
        return Odds(targets.log_softmax(0), sides.log_softmax(-1), sizes.log_softmax(-1))

    def fit(
        self, tried: Tried, rate: float, bonus: float, generator: np.random.Generator
    ) -> dict[str, float]:
        """PPO's clipped objective, with an advantage for each of the `log_probs`."""
        recipe, clip, told = self._recipe, self._recipe.clip, []
        self.optimizer.param_groups[0]["lr"] = rate
        advantages = torch.from_numpy(_SCALE * edges(tried.values))
        for _ in range(recipe.epochs):
            for rows in torch.split(
                torch.from_numpy(generator.permutation(len(advantages))), recipe.batch
            ):
                odds, advantage = self.odds(tried.seen[rows]), advantages[rows]
                change = odds.log_probs(tried.parts[:, rows]) - tried.log_probs[rows]
                ratio, entropy = change.exp(), odds.entropy().mean()
                gain = torch.min(advantage * ratio, advantage * ratio.clamp(1 - clip, 1 + clip))
                self.optimizer.zero_grad()
                torch.autograd.backward(-gain.mean() - _SCALE * bonus * entropy)
                nn.utils.clip_grad_norm_(self.parameters(), recipe.max_grad_norm)
                self.optimizer.step()
                moved = ratio.detach() - 1
                drift, clipped = (
                    (moved - change.detach()).mean(),
                    (moved.abs() > clip).float().mean(),
                )
                told.append([drift.item(), clipped.item(), -entropy.item()])
        return dict(zip(PPO_SCALARS, np.mean(told, axis=0).tolist(), strict=True))


def edges(values: Floats) -> Floats:
    """From the draws' values on the last axis, an advantage for each of the `log_probs`.

    Choices are compared within a pair, since another target would drown what they change.
    """
    pairs = values.reshape(*values.shape[:-1], -1, 2)
    targets, choices = _over_the_others(pairs.mean(-1)), _over_the_others(pairs)
    # The objective is the mean over both halves, and their sum is wanted.
    return 2 * np.concatenate([targets.repeat(2, -1), choices.reshape(values.shape)], -1)


def _over_the_others(values: Floats) -> Floats:
    """The others were drawn independently, so as a baseline they add no bias."""
    ahead: Floats = values - (values.sum(-1, keepdims=True) - values) / (values.shape[-1] - 1)
    return ahead


def _drawn(log_odds: Tensor, count: int, generator: np.random.Generator) -> Tensor:
    odds = log_odds.exp().cumsum(-1).contiguous()
    draws = torch.from_numpy(generator.random((*odds.shape[:-1], count), np.float32))
    return torch.searchsorted(odds, (1 - draws) * odds[..., -1:])


def _entropy(log_odds: Tensor) -> Tensor:
    # Below this, `exp` is slow and its result counts for nothing.
    return -(log_odds.clamp(min=-30).exp() * log_odds).sum(-1)
