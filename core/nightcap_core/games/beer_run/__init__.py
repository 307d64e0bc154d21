"""Beer Run: a party board game, its minigames alone, and ten of them for a crowd."""

from .game import BeerRun, BeerRun2, BeerRunMini, BeerRunMini2, BeerRunParty, BeerRunParty2

__all__ = ["BeerRun", "BeerRun2", "BeerRunMini", "BeerRunMini2", "BeerRunParty", "BeerRunParty2"]
