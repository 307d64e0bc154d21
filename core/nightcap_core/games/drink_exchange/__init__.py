"""Drink Exchange: secret, simultaneous trading in five drinks."""

from .game import DrinkExchange
from .rules.messages import Order, Units
from .rules.view import ExchangeTable

__all__ = ["DrinkExchange", "ExchangeTable", "Order", "Units"]
