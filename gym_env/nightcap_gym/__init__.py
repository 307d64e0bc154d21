"""Nightcap's games as Gymnasium environments. Importing this package registers them."""

import importlib
from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "Nightcap's environments need Gymnasium, which comes with the `gym` extra. "
        'In the project\'s folder, run: pip install ".[gym]"',
        name=error.name,
    ) from None

PRESETS = {
    "Game-v0": "nightcap_gym.envs.task:task_of",
    "DrinkExchange-v0": "nightcap_gym.drink_exchange.task:ExchangeTask",
    "BeerRun-v1": "nightcap_gym.beer_run.task:full",
    "BeerRunMini-v0": "nightcap_gym.beer_run.task:mini",
    "Minigame-v0": "nightcap_gym.minigames:CardTask",
}
"""Each makes a `Task` of the id's own arguments. All else is the same for every id."""

for _id, _preset in PRESETS.items():
    gymnasium.register(
        _id,
        "nightcap_gym.envs.single:SingleEnv",
        vector_entry_point="nightcap_gym.envs.vector:VectorEnv",
        kwargs={"preset": _preset},
    )

_PETTINGZOO = ("beer_run_mini_v0", "beer_run_v1", "drink_exchange_v0", "game_v0", "minigame_v0")


def __getattr__(name: str) -> Any:
    # On first use, so that Gymnasium's users do not wait for PettingZoo.
    if name in _PETTINGZOO:
        return importlib.import_module(f"{__name__}.{name}")
    if name == "Encoder":
        return importlib.import_module(f"{__name__}.encoder").Encoder
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
