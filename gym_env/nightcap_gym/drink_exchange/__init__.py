"""Drink Exchange for learners. `FEATURES` names the observation, and `PORTFOLIOS` the actions."""

from nightcap_core.games.drink_exchange.features.observation import FEATURES
from nightcap_core.games.drink_exchange.features.portfolios import PORTFOLIOS

__all__ = ["FEATURES", "PORTFOLIOS"]
