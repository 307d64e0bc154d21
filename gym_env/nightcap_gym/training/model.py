"""The PPO model of a recipe, and the networks' state as plain tensors. Nothing is pickled."""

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
from nightcap_core.networks import Floats
from nightcap_core.policy import Policy
from nightcap_gym.training.actors import Actor, FactoredActor
from nightcap_gym.training.checkpoint import Tensors
from nightcap_gym.training.critic import Critic
from nightcap_gym.training.recipe import Recipe
from nightcap_gym.training.vec_env import TrainingTables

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
    actor = FactoredActor if recipe.actions == FACTORED else Actor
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


def state_of(networks: dict[str, Actor | Critic]) -> Tensors:
    state: dict[str, Any] = {}
    for role, network in networks.items():
        state |= {f"{role}/net/{name}": one for name, one in network.state_dict().items()}
        state[f"{role}/step"] = network.optimizer.param_groups[0].get("step", 0)
        for owner, weights in network.named_parameters():
            for name, kept in network.optimizer.state[weights].items():
                if isinstance(kept, list):
                    state |= {
                        f"{role}/soap/{owner}/{name}/{axis}": one for axis, one in enumerate(kept)
                    }
                else:
                    state[f"{role}/soap/{owner}/{name}"] = kept
    return {name: np.asarray(one).copy() for name, one in state.items()}


def restore(networks: dict[str, Actor | Critic], state: Tensors) -> None:
    for network in networks.values():
        network.optimizer.state.clear()
    for key, array in sorted(state.items()):
        role, *path = key.split("/")
        network, value = networks[role], torch.tensor(array) if array.ndim else array.item()
        match path:
            case ["step"]:
                network.optimizer.param_groups[0]["step"] = value
            case "net", name:
                network.get_parameter(name).data = value
            case "soap", owner, name:
                network.optimizer.state[network.get_parameter(owner)][name] = value
            case "soap", owner, name, _:
                network.optimizer.state[network.get_parameter(owner)].setdefault(name, []).append(
                    value
                )
