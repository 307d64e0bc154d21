"""The PPO model of a recipe."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.buffers import RolloutBuffer
from stable_baselines3.common.logger import Logger

from nightcap_core.games.drink_exchange.features.factored import FACTORED
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.learning.networks import Floats
from nightcap_core.learning.policy import Policy
from nightcap_gym.drink_exchange.learning.actors import FactoredActor, MenuActor
from nightcap_gym.drink_exchange.learning.vec_env import TrainingTables
from nightcap_gym.training.recipe import Recipe

EDGE_SCALE = 100
"""Edges are hundredths of a win, which the optimiser's epsilon would swamp."""


class EdgeBuffer(RolloutBuffer):
    """Holds one whole night of each seat, with a log-probability and an advantage for each draw."""

    def __init__(self, *args: Any, edges: Callable[[], Floats], **kwargs: Any) -> None:
        self._edges = edges
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        super().reset()
        self.log_probs = np.zeros_like(self._edges())

    def compute_returns_and_advantage(self, last_values: torch.Tensor, dones: NDArray[Any]) -> None:
        self.advantages = EDGE_SCALE * self._edges()


def new_model(recipe: Recipe, tables: TrainingTables, start: Policy) -> PPO:
    actor = FactoredActor if recipe.actions == FACTORED else MenuActor
    model = PPO(
        actor,  # type: ignore[arg-type]
        tables,
        n_steps=V1.rounds,
        batch_size=recipe.batch,
        n_epochs=1,
        clip_range=0.5,
        normalize_advantage=False,
        max_grad_norm=10.0,
        rollout_buffer_class=EdgeBuffer,
        rollout_buffer_kwargs={"edges": lambda: actor.edges(tables.values)},
        policy_kwargs={"start": start, "draws": recipe.draws},
        device="cpu",
    )
    model.set_logger(Logger(None, []))
    return model
