"""Beer Run for learners, and the names of each environment's features and actions."""

from typing import Any

from nightcap_core import find_game
from nightcap_gym.envs.checks import as_value_error

_FULL = find_game("beer-run/2").encoding(minigames=False)
_MINI: Any = find_game("beer-run-mini/2").encoding()

FEATURES, ACTIONS = _FULL.features, _FULL.actions
MINI_FEATURES, MINI_ACTIONS = _MINI.features, _MINI.actions


def own_features(card: str) -> list[str]:
    """What `script.own0`, `script.own1`, ... stand for while that card is played."""
    with as_value_error():
        names: list[str] = _MINI.own_features(card)
    return names


__all__ = ["ACTIONS", "FEATURES", "MINI_ACTIONS", "MINI_FEATURES", "own_features"]
