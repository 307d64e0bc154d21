"""Drink Exchange: secret, simultaneous trading in five drinks."""

from .game import DrinkExchange
from .real_table import RealTable
from .rules.messages import Order, Units
from .rules.view import ExchangeTable
from .worlds import resampled_table

__all__ = ["DrinkExchange", "ExchangeTable", "Order", "RealTable", "Units", "resampled_table"]
