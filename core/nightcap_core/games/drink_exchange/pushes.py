"""The public name of the action menus."""

from nightcap_core.games.drink_exchange.features.action_menus import MENUS

__all__ = ["MENUS"]
