"""Drink Exchange: secret, simultaneous trading in five drinks."""

from nightcap_core.games.drink_exchange.game import DrinkExchange
from nightcap_core.games.drink_exchange.rules.messages import Order, Units
from nightcap_core.games.drink_exchange.rules.view import ExchangeTable

__all__ = ["DrinkExchange", "ExchangeTable", "Order", "Units"]
