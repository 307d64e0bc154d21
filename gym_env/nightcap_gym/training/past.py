"""What a run keeps of its own past: the running mean of its weights, and a pool of earlier ones."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
import torch
from torch import nn

from nightcap_core.learning.networks import Floats, Layer

_POOL = 8


class Past(nn.Module):
    """It is a module so that checkpoints keep it. No optimiser moves it."""

    def __init__(self, first: Sequence[Layer]) -> None:
        super().__init__()
        self._shapes = [tensor.shape for tensor in chain(*first)]
        flat = torch.from_numpy(_flat(first))
        self.mean = nn.Parameter(flat.clone(), requires_grad=False)
        self.pool = nn.Parameter(flat.repeat(_POOL, 1), requires_grad=False)

    def average(self) -> list[Layer]:
        return self._layers(self.mean)

    def earlier(self, luck: np.random.Generator) -> list[Layer]:
        return self._layers(self.pool[int(luck.integers(_POOL))])

    def begin(self, layers: Sequence[Layer]) -> None:
        """Forgets all before these."""
        self.mean[:] = self.pool[:] = torch.from_numpy(_flat(layers))

    def add(
        self, layers: Sequence[Layer], part: float, averaging: float, luck: np.random.Generator
    ) -> None:
        """They stand for that `part` of the run so far, and the mean for its last `averaging`."""
        flat = torch.from_numpy(_flat(layers))
        self.mean.lerp_(flat, part / max(averaging, part))
        # So each place holds a policy from any time of the run, all equally likely.
        self.pool[torch.from_numpy(luck.random(_POOL) < part)] = flat

    def _layers(self, flat: torch.Tensor) -> list[Layer]:
        ends = list(accumulate(int(np.prod(shape)) for shape in self._shapes))
        parts = np.split(flat.numpy(force=True).copy(), ends[:-1])
        tensors = [part.reshape(shape) for part, shape in zip(parts, self._shapes, strict=True)]
        return list(zip(tensors[::2], tensors[1::2], strict=True))


def _flat(layers: Sequence[Layer]) -> Floats:
    return np.concatenate([tensor.ravel() for tensor in chain(*layers)])
