"""The PPO model of a recipe, and its state as plain tensors. Nothing is ever pickled."""

from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecEnv

from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.games.drink_exchange.tables import ROUNDS
from nightcap_gym.training.checkpoint import Tensors
from nightcap_gym.training.folded import Folded
from nightcap_gym.training.network import DrinksAlikePolicy
from nightcap_gym.training.recipe import Recipe


def new_model(recipe: Recipe, env: VecEnv) -> PPO:
    torch.manual_seed(recipe.seed)
    model = PPO(
        DrinksAlikePolicy,
        env,
        n_steps=ROUNDS,
        batch_size=recipe.batch,
        n_epochs=recipe.epochs,
        gamma=1.0,
        gae_lambda=recipe.gae_lambda,
        vf_coef=1.0,
        max_grad_norm=1.0,
        policy_kwargs={
            "net_arch": {"pi": list(recipe.actor), "vf": list(recipe.critic)},
            "menu": MENUS[recipe.actions],
            "optimizer_kwargs": {"eps": 1e-5, "fused": True},
        },
        device="cpu",
    )
    model.set_logger(Logger(None, []))
    return model


def copy_actor(start: Folded, model: PPO) -> None:
    start.copy_to(_network(model).actor_layers())


def freeze_actor(model: PPO, frozen: bool) -> None:
    for layer in _network(model).actor_layers():
        layer.requires_grad_(not frozen)


@torch.no_grad()
def values(model: PPO, observations: NDArray[np.float32]) -> NDArray[Any]:
    return model.policy.predict_values(torch.from_numpy(observations)).numpy()[:, 0]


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


def _network(model: PPO) -> DrinksAlikePolicy:
    return cast(DrinksAlikePolicy, model.policy)
