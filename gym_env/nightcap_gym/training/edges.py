"""What PPO's actor learns from: each order's edge over the policy's favourite.

The favourite does not depend on the action that was drawn, so as a baseline it adds no bias. Since
both meet the same luck and the same rivals, it takes out far more noise than the critic would.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.buffers import RolloutBuffer
from torch import Tensor


class EdgeBuffer(RolloutBuffer):
    """Holds one whole night at each table. The critic's targets are SB3's own."""

    def __init__(
        self, *args: Any, edges: NDArray[np.float32], hindsight: float, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._edges, self._hindsight = edges, hindsight

    def compute_returns_and_advantage(self, last_values: Tensor, dones: NDArray[Any]) -> None:
        super().compute_returns_and_advantage(last_values, dones)
        # What came later shows where the critic misjudged the order's outcome.
        later, self.advantages = self.advantages[1:], self._edges.copy()
        self.advantages[:-1] += self._hindsight * later
