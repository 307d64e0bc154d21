"""Stable-Baselines3: its kind of vector environment on the kernel, and its models as policies."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn
from torch import nn

from nightcap_core import Refusal
from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_core.games.drink_exchange.features.forecast import FORECAST_SIZE, FORECAST_VERSION
from nightcap_core.games.drink_exchange.features.observation import OBSERVATION_VERSION
from nightcap_core.games.drink_exchange.homies import learned
from nightcap_core.policy import FORMAT, About, Policy
from nightcap_gym.drink_exchange.kernel import rounds
from nightcap_gym.drink_exchange.network import DrinksAlikePolicy
from nightcap_gym.drink_exchange.vector import DrinkExchangeVectorEnv
from nightcap_replays.files import write_whole

__all__ = ["DrinkExchangeVecEnv", "policy_of", "save_policy"]


class DrinkExchangeVecEnv(VecEnv):
    """Takes the arguments of the Gymnasium vector environment, which it keeps as `env`."""

    def __init__(self, num_envs: int = 1, **arguments: Any) -> None:
        self.env = DrinkExchangeVectorEnv(
            num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **arguments
        )
        self._returns = np.zeros(self.env.num_envs)
        spaces = self.env.single_observation_space, self.env.single_action_space
        super().__init__(self.env.num_envs, *spaces)

    def reset(self) -> NDArray[Any]:
        if any(options != self._options[0] for options in self._options):
            raise ValueError("set_options() takes the same options for all environments.")
        observations, _ = self.env.reset(seed=self._seeds, options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        self._returns[:] = 0
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        sight, rewards, final = self.env.advance(self._actions)
        self._returns += rewards
        infos: list[dict[str, Any]]
        # All nights have the same length and start together, so they end together.
        if final is None:
            infos = [{} for _ in range(self.num_envs)]
        else:
            ends = final.observations, final.win_shares.tolist(), self._returns.tolist()
            infos = [
                {
                    "terminal_observation": seen,
                    "TimeLimit.truncated": False,
                    "win_share": share,
                    "episode": {"r": total, "l": length, "t": 0.0},
                }
                for seen, share, total, length in zip(
                    *ends, final.reports[rounds.ROUND].tolist(), strict=True
                )
            ]
            self._returns[:] = 0
        dones = np.full(self.num_envs, final is not None)
        return sight.observations, rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError("These environments share one kernel, and have no attributes to set.")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name not in ("night", "save_log"):
            raise AttributeError("The only methods of these environments are night and save_log.")
        method = getattr(self.env, method_name)
        return [method(*args, index=index, **kwargs) for index in self._get_indices(indices)]

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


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
