"""What `gymnasium.make` and `make_vec` call. Agents are Python code, so they play on the core."""

from typing import Any

import gymnasium
from gymnasium.vector import VectorEnv

from nightcap_gym.drink_exchange.core_vector import CoreVectorEnv
from nightcap_gym.drink_exchange.env import DrinkExchangeEnv
from nightcap_gym.drink_exchange.settings import DEFAULT_OPPONENTS, seats_an_agent
from nightcap_gym.envs.checks import one_of


def single(engine: str = "core", **arguments: Any) -> gymnasium.Env[Any, Any]:
    if not _on_kernel(engine, arguments):
        return DrinkExchangeEnv(**arguments)
    # Importing Numba takes a second, which the core's users need not wait for.
    from nightcap_gym.drink_exchange.on_kernel import KernelEnv

    return KernelEnv(**arguments)


def vector(num_envs: int = 1, engine: str = "kernel", **arguments: Any) -> VectorEnv[Any, Any, Any]:
    if not _on_kernel(engine, arguments):
        return CoreVectorEnv(num_envs, **arguments)
    from nightcap_gym.drink_exchange.vector import DrinkExchangeVectorEnv

    return DrinkExchangeVectorEnv(num_envs, **arguments)


def _on_kernel(engine: object, arguments: dict[str, Any]) -> bool:
    wanted = one_of("engine", engine, ("core", "kernel")) == "kernel"
    return wanted and not seats_an_agent(arguments.get("opponents", DEFAULT_OPPONENTS))


# Gymnasium reads the render modes from the entry point.
vars(single)["metadata"] = DrinkExchangeEnv.metadata
