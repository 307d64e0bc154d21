"""Beer Run Mini for PettingZoo: `parallel_env()`, and `env()` for one agent at a time."""

from nightcap_gym import PRESETS
from nightcap_gym.envs.turns import makers

parallel_env, raw_env, env = makers(PRESETS["BeerRunMini-v0"], "beer_run_mini_v0", "players")
