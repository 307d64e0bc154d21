"""Fresh layers, their optimiser, and both as plain tensors. Nothing is pickled."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import torch
from pytorch_optimizer import SOAP

from nightcap_core.learning.networks import Layer
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.training.checkpoint import Tensors

Networks: TypeAlias = Mapping[str, Any]
"""By role: PyTorch modules. One that learns has its `optimizer`."""


def fresh(shapes: Sequence[tuple[int, int]], generator: np.random.Generator) -> list[Layer]:
    """The last layer starts near nothing, so that all outputs start alike."""
    scales = [0.6] * (len(shapes) - 1) + [0.01]
    return [
        (
            generator.normal(0, scale / shape[0] ** 0.5, shape).astype(np.float32),
            np.zeros(shape[1], np.float32),
        )
        for shape, scale in zip(shapes, scales, strict=True)
    ]


def optimizer_of(parameters: Iterable[torch.Tensor], recipe: Recipe) -> torch.optim.Optimizer:
    common: dict[str, Any] = {"betas": recipe.momentum, "weight_decay": recipe.weight_decay}
    if recipe.optimizer == "adam":
        return torch.optim.AdamW(parameters, fused=True, **common)
    # Many features nearly repeat each other, which slows Adam down and not SOAP.
    soap: torch.optim.Optimizer = SOAP(
        parameters, precondition_frequency=recipe.precondition, **common
    )
    return soap


def state_of(networks: Networks) -> Tensors:
    state: dict[str, Any] = {}
    for role, network in networks.items():
        state |= {f"{role}/net/{name}": one for name, one in network.state_dict().items()}
        if not hasattr(network, "optimizer"):
            continue
        state[f"{role}/step"] = network.optimizer.param_groups[0].get("step", 0)
        for owner, weights in network.named_parameters():
            for name, kept in network.optimizer.state[weights].items():
                key = f"{role}/soap/{owner}/{name}"
                if isinstance(kept, list):
                    state |= {f"{key}/{axis}": one for axis, one in enumerate(kept)}
                else:
                    state[key] = kept
    return {name: np.asarray(one).copy() for name, one in state.items()}


def restore(networks: Networks, state: Tensors) -> None:
    for network in networks.values():
        if hasattr(network, "optimizer"):
            network.optimizer.state.clear()
    for key, array in sorted(state.items()):
        role, *path = key.split("/")
        network = networks[role]
        value = torch.tensor(array) if array.dtype == np.float32 or array.ndim else array.item()
        match path:
            case ["step"]:
                network.optimizer.param_groups[0]["step"] = value
            case "net", name:
                network.get_parameter(name).data = value
            case "soap", owner, name:
                network.optimizer.state[network.get_parameter(owner)][name] = value
            case "soap", owner, name, _:
                kept = network.optimizer.state[network.get_parameter(owner)]
                kept.setdefault(name, []).append(value)
