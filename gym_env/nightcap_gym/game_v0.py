"""Any game for PettingZoo: `parallel_env()`, and `env()` for one agent at a time."""

from nightcap_gym import PRESETS
from nightcap_gym.envs.turns import makers

parallel_env, raw_env, env = makers(PRESETS["Game-v0"], "game_v0", "game")
