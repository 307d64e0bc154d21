"""Folding a policy's written-out layers back into the shared weights that they came from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn

from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.games.drink_exchange.features.forecast import FORECAST_VERSION
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT
from nightcap_core.policy import Policy
from nightcap_gym.drink_exchange.network import Score, by_drink, tower

_PROBES = 16


class Folded(Policy):
    """The same policy at a third of the cost. Raises `ValueError` if its drinks are not alike."""

    def __init__(self, policy: Policy) -> None:
        super().__init__(policy.about, policy.layers)
        self.widths = tuple(len(biases) // DRINK_COUNT for _, biases in policy.layers[:-1])
        if self._foldable():
            score = Score(self.widths[-1], MENUS[policy.about.actions])
            self._actor = nn.Sequential(*tower(self.widths), score)
            self.copy_to(list(self._actor)[::2])
            probes = torch.rand(_PROBES, self.inputs, generator=torch.Generator()).numpy()
            if abs(self.logits(probes) - policy.logits(probes)).max() < 0.01:
                return
        raise ValueError("A run can only start from a policy that `nightcap train` made.")

    @torch.no_grad()
    def logits(self, observations: Any) -> Any:
        if observations.dtype != np.float32:
            return super().logits(observations)
        return self._actor(by_drink(torch.from_numpy(observations))).numpy()

    @torch.no_grad()
    def copy_to(self, layers: Sequence[nn.Module]) -> None:
        for layer, full in zip(layers, self.layers, strict=True):
            layer.take(*map(torch.tensor, full))  # type: ignore[operator]

    def _foldable(self) -> bool:
        ours = (self.about.observation, self.about.activation) == (FORECAST_VERSION, "relu")
        even = all(len(biases) % DRINK_COUNT == 0 for _, biases in self.layers[:-1])
        return ours and even and bool(self.widths)


def fastest(policy: Policy) -> Policy:
    try:
        return Folded(policy)
    except ValueError:
        return policy
