"""Stable-Baselines3: its kind of vector environment on the kernel, and its models as players."""

from nightcap_gym.sb3.agents import agent_of
from nightcap_gym.sb3.saving import policy_of, save_policy
from nightcap_gym.sb3.vec_env import DrinkExchangeVecEnv

__all__ = ["DrinkExchangeVecEnv", "agent_of", "policy_of", "save_policy"]
