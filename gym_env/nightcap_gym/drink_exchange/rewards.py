"""What a round pays a learner."""

from collections.abc import Callable, Collection
from typing import Any

from nightcap_core.games.drink_exchange.tables import START_COINS


def win_share(seat: int, winners: Collection[int] | None) -> float:
    return 1 / len(winners) if winners and seat in winners else 0.0


def _win(gain: Any, share: Any) -> Any:
    return share


def _worth(gain: Any, share: Any) -> Any:
    return gain / START_COINS


REWARDS: dict[str, Callable[[Any, Any], Any]] = {"win": _win, "worth": _worth}
"""Each takes the round's change in worth and the share of the win so far, as numbers or arrays."""
