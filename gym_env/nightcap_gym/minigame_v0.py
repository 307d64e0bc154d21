"""A phone minigame for PettingZoo: `parallel_env()`, and `env()` for one agent at a time."""

from functools import partial

from nightcap_gym.envs.turns import InTurns, in_order
from nightcap_gym.minigames.parallel import MinigameParallelEnv

__all__ = ["env", "parallel_env", "raw_env"]

parallel_env = MinigameParallelEnv
raw_env = partial(InTurns, parallel_env)
env = partial(in_order, parallel_env)
