"""Drink Exchange for PettingZoo: `parallel_env()`, and `env()` for one agent at a time."""

from typing import Any

from pettingzoo import AECEnv, utils  # type: ignore[import-untyped]

from nightcap_gym.drink_exchange.env import Observation
from nightcap_gym.drink_exchange.parallel import DrinkExchangeParallelEnv

__all__ = ["env", "parallel_env", "raw_env"]

parallel_env = DrinkExchangeParallelEnv


class _InTurns(utils.conversions.parallel_to_aec_wrapper):  # type: ignore[misc]
    env: DrinkExchangeParallelEnv

    def step(self, action: Any) -> None:
        # The round is played only on the last turn: too late for an earlier agent to try again.
        if not self.terminations[self.agent_selection]:
            self.env.order(self.agent_selection, action)
        super().step(action)


def raw_env(*arguments: Any, **named: Any) -> AECEnv[str, Observation, Any]:
    return _InTurns(parallel_env(*arguments, **named))


def env(*arguments: Any, **named: Any) -> AECEnv[str, Observation, Any]:
    """Takes `parallel_env`'s arguments. Orders stay secret until the round is played."""
    return utils.OrderEnforcingWrapper(raw_env(*arguments, **named))
