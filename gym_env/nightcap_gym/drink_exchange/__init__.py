"""Drink Exchange for learners.

`FEATURES` names the default observation, `PORTFOLIOS` the default actions, and `PARTS` those
of `actions="factored"`.
"""

from nightcap_core.games.drink_exchange.features.factored import PARTS
from nightcap_core.games.drink_exchange.features.observation import FEATURES
from nightcap_core.games.drink_exchange.features.portfolios import PORTFOLIOS

__all__ = ["FEATURES", "PARTS", "PORTFOLIOS"]
