"""Stable-Baselines3's models as policy files."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import FlattenExtractor
from torch import nn

from nightcap_core import Refusal
from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.games.drink_exchange.features.forecast import FORECAST_SIZE, FORECAST_VERSION
from nightcap_core.games.drink_exchange.features.observation import OBSERVATION_VERSION
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.policy import FORMAT, About, Policy
from nightcap_gym.drink_exchange.network import DrinksAlikePolicy
from nightcap_replays.files import write_whole


def save_policy(
    model: BaseAlgorithm, path: str | os.PathLike[str], training: Mapping[str, Any] | None = None
) -> None:
    write_whole(path, policy_of(model, training).to_bytes())


def policy_of(model: BaseAlgorithm, training: Mapping[str, Any] | None = None) -> Policy:
    """A copy of the actor of a PPO or A2C `MlpPolicy` that chooses from a menu."""
    network = model.policy
    menus = [
        name
        for name, menu in MENUS.items()
        if model.action_space == gymnasium.spaces.Discrete(len(menu))
    ]
    if (
        not menus
        or not isinstance(network, ActorCriticPolicy)
        or not isinstance(network.pi_features_extractor, FlattenExtractor)
        or network.activation_fn not in (nn.ReLU, nn.Tanh)
        or model.get_vec_normalize_env() is not None
    ):
        raise ValueError(
            "A policy file holds a PPO or A2C MlpPolicy with ReLU or Tanh, trained without "
            f"VecNormalize on the actions {' or '.join(map(repr, MENUS))}."
        )
    forecasts = model.observation_space.shape == (FORECAST_SIZE,)
    about = About(
        format=FORMAT,
        rules=learned.RULES,
        observation=FORECAST_VERSION if forecasts else OBSERVATION_VERSION,
        actions=menus[0],
        activation="relu" if network.activation_fn is nn.ReLU else "tanh",
        training=dict(
            training or {"algorithm": type(model).__name__, "steps": model.num_timesteps}
        ),
    )
    if isinstance(network, DrinksAlikePolicy):
        tensors = network.written_out()
    else:
        tensors = [(layer.weight.T, layer.bias) for layer in actor_layers(network)]
    layers = [(w.numpy(force=True).copy(), b.numpy(force=True).copy()) for w, b in tensors]
    try:
        return learned.checked(Policy(about, layers))
    except Refusal as refusal:
        raise ValueError(refusal.detail) from None


def actor_layers(network: ActorCriticPolicy) -> Sequence[nn.Linear]:
    modules = (*network.mlp_extractor.policy_net, network.action_net)
    return [module for module in modules if isinstance(module, nn.Linear)]
