"""The public name of observation version 2's features."""

from .features.forecast import FORECAST_FEATURES

__all__ = ["FORECAST_FEATURES"]
