"""The PPO model of a recipe, and its state as plain tensors. Nothing is ever pickled."""

from functools import partial
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from pytorch_optimizer import SOAP
from stable_baselines3 import PPO
from stable_baselines3.common.logger import Logger

from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange.network import DrinksAlikePolicy
from nightcap_gym.training.checkpoint import Tensors
from nightcap_gym.training.edges import EdgeBuffer
from nightcap_gym.training.export import Folded
from nightcap_gym.training.recipe import Recipe
from nightcap_gym.training.vec_env import TrainingTables


def new_model(recipe: Recipe, tables: TrainingTables) -> PPO:
    torch.manual_seed(recipe.seed)
    model = PPO(
        DrinksAlikePolicy,
        tables,
        n_steps=V1.rounds,
        batch_size=recipe.batch,
        n_epochs=recipe.epochs,
        gamma=1.0,
        gae_lambda=recipe.gae_lambda,
        vf_coef=1.0,
        max_grad_norm=1.0,
        rollout_buffer_class=EdgeBuffer,
        rollout_buffer_kwargs={"edges": tables.edges, "hindsight": recipe.hindsight},
        policy_kwargs={
            "net_arch": {"pi": list(recipe.actor), "vf": list(recipe.critic)},
            "menu": MENUS[recipe.actions],
            # Many features nearly repeat each other, which slows Adam down and not SOAP.
            "optimizer_class": SOAP,
            "optimizer_kwargs": {"betas": (0.9, 0.99), "precondition_frequency": 16},
        },
        device="cpu",
    )
    model.set_logger(Logger(None, []))
    tables.critic = partial(_values, model)
    tables.favourites = lambda: model.policy.action_dist.mode().numpy()
    return model


def copy_actor(start: Folded, model: PPO) -> None:
    start.copy_to(_network(model).actor_layers())


def freeze_actor(model: PPO, frozen: bool) -> None:
    for layer in _network(model).actor_layers():
        layer.requires_grad_(not frozen)


@torch.no_grad()
def _values(model: PPO, observations: NDArray[np.float32]) -> NDArray[Any]:
    return model.policy.predict_values(torch.from_numpy(observations)).numpy()[:, 0]


def state_of(model: PPO) -> Tensors:
    optimizer = model.policy.optimizer
    state: dict[str, Any] = {f"net/{name}": one for name, one in model.policy.state_dict().items()}
    state["step"] = optimizer.param_groups[0].get("step", 0)
    for owner, weights in model.policy.named_parameters():
        for name, kept in optimizer.state[weights].items():
            if isinstance(kept, list):
                state |= {f"soap/{owner}/{name}/{axis}": one for axis, one in enumerate(kept)}
            else:
                state[f"soap/{owner}/{name}"] = kept
    return {name: np.asarray(one).copy() for name, one in state.items()}


def restore(model: PPO, state: Tensors) -> None:
    optimizer, net = model.policy.optimizer, {}
    optimizer.param_groups[0]["step"] = int(state.get("step", 0))
    optimizer.state.clear()
    for key, array in sorted(state.items()):
        value = torch.tensor(array) if array.ndim else array.item()
        match key.split("/"):
            case "net", name:
                net[name] = value
            case "soap", owner, name:
                optimizer.state[model.policy.get_parameter(owner)][name] = value
            case "soap", owner, name, _:
                kept = optimizer.state[model.policy.get_parameter(owner)]
                kept.setdefault(name, []).append(value)
    model.policy.load_state_dict(net)


def _network(model: PPO) -> DrinksAlikePolicy:
    return cast(DrinksAlikePolicy, model.policy)
