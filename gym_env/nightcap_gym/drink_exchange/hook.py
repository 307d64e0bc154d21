"""What Drink Exchange adds to the gym. See `nightcap_gym.hooks`."""

from collections.abc import Sequence
from typing import Any

from nightcap_core.games.drink_exchange.homies.learned import RULES
from nightcap_core.learning.policy import PLAIN, About
from nightcap_core.playouts import Contestant
from nightcap_gym.drink_exchange.opponents import NAMES, opponent
from nightcap_gym.drink_exchange.task import ExchangeTask

HOMIES = {name: opponent(name).homie for name in NAMES}
OPENSPIEL = "nightcap_gym.drink_exchange.openspiel"


def task(options: Any, **variant: Any) -> ExchangeTask:
    return ExchangeTask(options=options, full_info=True, **variant)


def about(variant: dict[str, Any]) -> About:
    return About(PLAIN, RULES, variant["observation"], variant["actions"], "relu", {})


def learner(actions: str | None) -> Any:
    from nightcap_gym.drink_exchange.learning.learner import learner_for

    return learner_for(actions)


def arena_shares(table: Sequence[Contestant], numbers: range, seed: str) -> Any:
    # Importing Numba takes longer than a small arena does.
    from nightcap_gym.drink_exchange.kernel.matches import kernel_shares

    return kernel_shares([opponent(one.policy or one.level) for one in table], numbers, seed)
