"""Networks and their optimisers as plain tensors. Nothing is pickled."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import torch

from nightcap_gym.training.checkpoint import Tensors

Networks: TypeAlias = Mapping[str, Any]
"""By role: PyTorch modules, each with its `optimizer`."""


def state_of(networks: Networks) -> Tensors:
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


def restore(networks: Networks, state: Tensors) -> None:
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
