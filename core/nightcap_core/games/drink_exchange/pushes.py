"""The public name of the action menus."""

from .features.action_menus import MENUS

__all__ = ["MENUS"]
