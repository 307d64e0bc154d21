"""The PPO model of a recipe, and its state as plain tensors. Nothing is ever pickled."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.games.drink_exchange.tables import ROUNDS
from nightcap_core.policy import Policy
from nightcap_gym.sb3 import actor_layers
from nightcap_gym.training.network import DrinksAlikePolicy
from nightcap_gym.training.recipe import Recipe

Tensors = dict[str, NDArray[Any]]

# How much less likely than the portfolios' mean a new action starts, in logits.
_NEW_ACTION_HANDICAP = 1.0
_PLAIN_CRITIC = (128, 128)
_ACTIVATIONS = {"relu": torch.nn.ReLU, "tanh": torch.nn.Tanh}


def new_model(recipe: Recipe, env: VecEnv, start: Policy | None) -> PPO:
    network: dict[str, Any] = {"optimizer_kwargs": {"eps": 1e-5, "fused": True}}
    if start is None:
        network["net_arch"] = {"pi": list(recipe.actor), "vf": list(recipe.critic)}
        network["menu"] = MENUS[recipe.actions]
    else:
        # A file's weights are written out, so they go on in a plain network of their shape.
        widths = [len(biases) for _, biases in start.layers[:-1]]
        network["net_arch"] = {"pi": widths, "vf": list(_PLAIN_CRITIC)}
        network["activation_fn"] = _ACTIVATIONS[start.about.activation]
    model = PPO(
        DrinksAlikePolicy if start is None else "MlpPolicy",
        env,
        n_steps=ROUNDS,
        batch_size=recipe.batch,
        n_epochs=recipe.epochs,
        gamma=1.0,
        gae_lambda=recipe.gae_lambda,
        vf_coef=1.0,
        max_grad_norm=1.0,
        policy_kwargs=network,
        seed=recipe.seed,
        device="cpu",
    )
    if start is not None:
        _copy_actor(start, model)
    return model


def _copy_actor(start: Policy, model: PPO) -> None:
    for layer, (weights, biases) in zip(actor_layers(model.policy), start.layers, strict=True):
        size = layer.out_features
        new = max(0, size - len(biases))
        weights = np.hstack([weights, weights.mean(axis=1, keepdims=True).repeat(new, axis=1)])
        biases = np.append(biases, np.full(new, biases.mean() - _NEW_ACTION_HANDICAP))
        with torch.no_grad():
            layer.weight.copy_(torch.tensor(weights[:, :size].T))
            layer.bias.copy_(torch.tensor(biases[:size]))


def freeze_actor(model: PPO, frozen: bool) -> None:
    for layer in actor_layers(model.policy):
        layer.requires_grad_(not frozen)


def state_of(model: PPO) -> Tensors:
    state = {f"net/{name}": tensor for name, tensor in model.policy.state_dict().items()}
    for number, moments in model.policy.optimizer.state_dict()["state"].items():
        state |= {f"adam/{number}/{name}": tensor for name, tensor in moments.items()}
    return {name: tensor.numpy(force=True).copy() for name, tensor in state.items()}


def restore(model: PPO, state: Tensors) -> None:
    net: dict[str, torch.Tensor] = {}
    adam: dict[int, dict[str, torch.Tensor]] = {}
    for key, array in state.items():
        part, *number, name = key.split("/")
        (net if part == "net" else adam.setdefault(int(number[0]), {}))[name] = torch.tensor(array)
    model.policy.load_state_dict(net)
    optimizer = model.policy.optimizer
    optimizer.load_state_dict(optimizer.state_dict() | {"state": adam})
