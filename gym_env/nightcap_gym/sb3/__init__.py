"""Stable-Baselines3: its kind of vector environment, and its models as players."""

try:
    import stable_baselines3  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "stable_baselines3":
        raise
    raise ModuleNotFoundError(
        "This needs Stable-Baselines3, which comes with the `train` extra. "
        'In the project\'s folder, run: pip install ".[train]"',
        name=error.name,
    ) from None

from nightcap_gym.sb3.agents import agent_of
from nightcap_gym.sb3.saving import policy_of, save_policy
from nightcap_gym.sb3.vec_env import DrinkExchangeVecEnv, VecEnv

__all__ = ["DrinkExchangeVecEnv", "VecEnv", "agent_of", "policy_of", "save_policy"]
