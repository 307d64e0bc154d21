"""A pooled network's layers as PyTorch parameters."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from nightcap_core.learning.networks import Layer, Library

TORCH = Library(nn.functional.linear, torch.relu_, torch.amax)


class Layers(nn.Module):
    """Weights are [outputs, inputs] here, as PyTorch likes them."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        super().__init__()
        self.weights = nn.ParameterList(torch.tensor(weights.T.copy()) for weights, _ in layers)
        self.biases = nn.ParameterList(torch.tensor(biases) for _, biases in layers)

    def pairs(self) -> list[tuple[Tensor, Tensor]]:
        return list(zip(self.weights, self.biases, strict=True))

    def arrays(self) -> list[Layer]:
        return [(w.numpy(force=True).T.copy(), b.numpy(force=True).copy()) for w, b in self.pairs()]
