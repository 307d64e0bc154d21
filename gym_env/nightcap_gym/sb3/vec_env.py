"""Stable-Baselines3's kind of vector environment, on the kernel."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from nightcap_gym.drink_exchange import engines


class DrinkExchangeVecEnv(VecEnv):
    """Takes the arguments of the Gymnasium vector environment, which it keeps as `env`."""

    def __init__(self, num_envs: int = 1, **arguments: Any) -> None:
        self.env: Any = engines.vector(
            num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **arguments
        )
        self._returns = np.zeros(self.env.num_envs)
        spaces = self.env.single_observation_space, self.env.single_action_space
        super().__init__(self.env.num_envs, *spaces)

    def reset(self) -> NDArray[Any]:
        if any(options != self._options[0] for options in self._options):
            raise ValueError("set_options() takes the same options for all environments.")
        observations: NDArray[Any] = self.env.reset(seed=self._seeds, options=self._options[0])[0]
        self._reset_seeds()
        self._reset_options()
        self._returns[:] = 0
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        seen, rewards, dones, _, info = self.env.step(self._actions)
        self._returns += rewards
        infos: list[dict[str, Any]]
        # All nights have the same length and start together, so they end together.
        if (final := info.get("final_info")) is None:
            infos = [{} for _ in range(self.num_envs)]
        else:
            ends = info["final_obs"], final["win_share"].tolist(), self._returns.tolist()
            infos = [
                {
                    "terminal_observation": last,
                    "TimeLimit.truncated": False,
                    "win_share": share,
                    "episode": {"r": total, "l": length, "t": 0.0},
                }
                for last, share, total, length in zip(*ends, final["round"].tolist(), strict=True)
            ]
            self._returns[:] = 0
        return seen, rewards.astype(np.float32), dones, infos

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
