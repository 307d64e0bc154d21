"""Any game for PettingZoo: `parallel_env()`, and `env()` for one agent at a time."""

from functools import partial

from nightcap_gym.envs.parallel import GameParallelEnv
from nightcap_gym.envs.turns import InTurns, in_order

__all__ = ["env", "parallel_env", "raw_env"]

parallel_env = GameParallelEnv
raw_env = partial(InTurns, parallel_env)
env = partial(in_order, parallel_env)
