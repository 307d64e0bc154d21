"""What a round pays a learner."""

from collections.abc import Callable
from typing import Any

from nightcap_core.games.drink_exchange.rules.rulebook import V1


def _win(gain: Any, share: Any) -> Any:
    return share


def _worth(gain: Any, share: Any) -> Any:
    return gain / V1.start_coins


REWARDS: dict[str, Callable[[Any, Any], Any]] = {"win": _win, "worth": _worth}
"""Each takes the round's change in worth and the share of the win so far, as numbers or arrays."""
