"""Beer Run: a party board game, its minigames alone, and ten of them for a crowd."""

from .game import BeerRun, BeerRunMini, BeerRunParty

__all__ = ["BeerRun", "BeerRunMini", "BeerRunParty"]
