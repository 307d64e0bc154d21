"""How each script's `learned` is trained: the recipe `equilibrium`, and where it differs."""

from typing import Any

from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_core.game import AnyGame
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.training.trainer import recipe_for

_PARTY, _MINI = "beer-run-party", "beer-run-mini"
_USUAL: dict[str, Any] = {
    "steps": 1_600_000,
    "usual": 0.65,
    "actor": (128, 64),
    "probing": 0.0,
    "nights": 1,
    "entropy": (0.04, 0.006),
    "alone": 0.3,
    "mixed": 0.15,
    "exploring": 0.25,
}
"""In most games, it costs next to nothing to learn `hard`'s faults as well."""
_GUARDED = {"alone": 0.0, "mixed": 0.0, "exploring": 0.4, "entropy": (0.04, 0.01)}
"""Where sides guess at each other's moves, leaning on `hard` is a habit that can be punished."""
_LOOSE = {"averaging": 0.15, "magnet": 0.05}
"""Where no one step decides much, a weaker magnet will do."""
_SLIGHT = _LOOSE | {"steps": 400_000}
_BOOKED = _GUARDED | _LOOSE | {"steps": 2_000_000, "dealers": (), "usual": 0.3}
"""A book has its table in Beer Run, so the network is for the others."""
_OWN: dict[str, dict[str, Any]] = {
    "buy-the-round": _GUARDED | _LOOSE | {"steps": 4_000_000, "usual": 0.8},
    # Beside `hard` it keeps to one way of splitting a target. Alone, its ways drift apart.
    "claps": {"steps": 5_000_000, "usual": 0.85, "actor": (192, 96), "entropy": (0.02, 0.002)}
    | {"alone": 0.2, "mixed": 0.2, "magnet": 0.03},
    "coin-toss": _SLIGHT,
    "high-roll": _SLIGHT,
    "dodgeball": _BOOKED,
    "flip-a-war": _BOOKED,
    "mia": _GUARDED | {"steps": 4_000_000, "usual": 0.4, "td_lambda": 0.5},
    "point-n-look": _GUARDED | {"steps": 1_000_000, "magnet": 0.3},
}


def recipe_of(game: AnyGame) -> Recipe:
    rules = find_game(_MINI).rulebook
    piles = game.id in rules.cards and rules.cards[game.id].piles
    dealers = (*[_MINI] * bool(piles), *[_PARTY] * (game.id in rules.party))
    settings = {"dealers": dealers, **_USUAL, **_OWN.get(game.id, {})}
    return replace(recipe_for(game.rules, "equilibrium"), **settings)
