"""Drink Exchange for PettingZoo: `parallel_env()`, and `env()` for one agent at a time."""

from nightcap_gym import PRESETS
from nightcap_gym.envs.turns import makers

parallel_env, raw_env, env = makers(
    PRESETS["DrinkExchange-v0"], "drink_exchange_v0", "players", full_info=True
)
