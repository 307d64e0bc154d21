from ..pushes import MENUS, PUSHES, menu_order

__all__ = ["MENUS", "PUSHES", "menu_order"]
