"""What the environments on the core show besides the observation. All of it comes from a view."""

from typing import Any, TypeAlias

from nightcap_core import View
from nightcap_core.game import win_share
from nightcap_core.games.drink_exchange.traders.position import Position

Info: TypeAlias = dict[str, Any]


def info_of(view: View, at: Position) -> Info:
    info: Info = {"seat": at.seat, "round": at.round, "worth": at.worth[at.seat]}
    if view.phase == "over":
        info["win_share"] = win_share(at.seat, view.winners)
    return info
