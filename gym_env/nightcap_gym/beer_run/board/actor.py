"""The policy: `hard`'s hints, and a perceptron's corrections to them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from nightcap_core.games.beer_run.homies.hinted import ACTIONS
from nightcap_core.learning.networks import Floats, Layer

_FIRST_TRUST = 6.0


class Actor(nn.Module):
    def __init__(self, features: int, units: Sequence[int]) -> None:
        super().__init__()
        sizes = features, *units, len(ACTIONS)
        self.layers = nn.ModuleList([nn.Linear(*shape) for shape in pairwise(sizes)])
        self.trust = nn.Parameter(torch.full((1,), _FIRST_TRUST))

    def forward(self, seen: Tensor) -> Tensor:
        units = seen
        for depth, layer in enumerate(self.layers):
            units = layer(units.relu() if depth else units)
        return units + self.trust * seen[:, -len(ACTIONS) :]

    def perceptron(self, sharpness: float) -> list[Layer]:
        """The same logits times `sharpness`. Each hint passes through a unit of every layer."""
        arrays = [one.detach().numpy() for one in self.layers.parameters()]
        first, *middle, last = (weights.T for weights in arrays[::2])
        through = np.eye(len(ACTIONS), dtype=np.float32)
        weights: list[Any] = [
            np.hstack([first, np.pad(through, ((len(first) - len(ACTIONS), 0), (0, 0)))]),
            *(_beside(one, through) for one in middle),
            sharpness * np.vstack([last, self.trust.item() * through]),
        ]
        biases = [np.pad(one, (0, len(ACTIONS))) for one in arrays[1:-1:2]]
        return list(zip(weights, [*biases, sharpness * arrays[-1]], strict=True))


def _beside(one: Floats, other: Floats) -> Floats:
    """Block-diagonal weights."""
    both = np.zeros(np.add(one.shape, other.shape), np.float32)
    both[: len(one), : one.shape[1]], both[len(one) :, one.shape[1] :] = one, other
    return both
