"""Stable-Baselines3's kind of vector environment, for any id."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn


class VecEnv(vec_env.VecEnv):
    """Takes an id and the arguments of `gymnasium.make_vec`, whose result it keeps as `env`."""

    def __init__(self, id: str, num_envs: int = 1, **arguments: Any) -> None:
        self.env: Any = gymnasium.make_vec(
            id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **arguments
        )
        self._returns, self._lengths = np.zeros((2, self.env.num_envs))
        self._next_reset: dict[str, Any] = {}
        spaces = self.env.single_observation_space, self.env.single_action_space
        super().__init__(self.env.num_envs, *spaces)

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        self._next_reset["seed"] = seeds = list(super().seed(seed))
        return seeds

    def set_options(self, options: list[dict[str, Any]] | dict[str, Any] | None = None) -> None:
        first, *others = options if isinstance(options, list) else [options]
        if any(other != first for other in others):
            raise ValueError("set_options() takes the same options for all environments.")
        self._next_reset["options"] = first

    def reset(self) -> NDArray[Any]:
        arguments, self._next_reset = self._next_reset, {}
        observations: NDArray[Any] = self.env.reset(**arguments)[0]
        self._returns[:] = self._lengths[:] = 0
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        outputs, rewards, final = self.env.advance(self._actions)
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        dones = (final or outputs).over.copy()
        if final is not None:
            rows = np.flatnonzero(dones)
            ends = rows, final.shares[rows], self._returns[rows], self._lengths[rows]
            for row, share, total, length in zip(*[one.tolist() for one in ends], strict=True):
                infos[row] = {
                    "terminal_observation": final.observations[row],
                    "TimeLimit.truncated": False,
                    "win_share": share,
                    "episode": {"r": total, "l": int(length), "t": 0.0},
                }
            self._returns[rows] = self._lengths[rows] = 0
        return outputs.observations, rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        self.env.close()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return list(self.env.render())

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self.env, attr_name)] * len(self._rows(indices))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError("These environments are one batch, and have no attributes to set.")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name == "action_masks":
            return list(self.env.action_masks()[self._rows(indices)])
        if method_name not in ("night", "save_log", "view"):
            raise AttributeError(
                "The methods of these environments are action_masks, night, save_log and view."
            )
        method = getattr(self.env, method_name)
        return [method(*args, index=index, **kwargs) for index in self._rows(indices)]

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [False] * len(self._rows(indices))

    def _rows(self, indices: VecEnvIndices) -> list[int]:
        if indices is None:
            return list(range(self.num_envs))
        return [int(indices)] if isinstance(indices, int | np.integer) else list(indices)


DrinkExchangeVecEnv = partial(VecEnv, "nightcap_gym:DrinkExchange-v0")
