"""Beer Run: a party board game, its minigames alone, and ten of them for a crowd."""

from .game import (
    BeerRun,
    BeerRun2,
    BeerRun3,
    BeerRunMini,
    BeerRunMini2,
    BeerRunMini3,
    BeerRunParty,
    BeerRunParty2,
    BeerRunParty3,
)

__all__ = [
    "BeerRun",
    "BeerRun2",
    "BeerRun3",
    "BeerRunMini",
    "BeerRunMini2",
    "BeerRunMini3",
    "BeerRunParty",
    "BeerRunParty2",
    "BeerRunParty3",
]
