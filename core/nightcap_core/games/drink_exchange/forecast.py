"""The public name of observation version 2's features."""

from nightcap_core.games.drink_exchange.features.forecast import FORECAST_FEATURES

__all__ = ["FORECAST_FEATURES"]
