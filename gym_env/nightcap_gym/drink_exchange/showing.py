"""What the environments on the core show besides the observation. All of it comes from a view."""

from collections.abc import Callable
from typing import Any, TypeAlias

import gymnasium

from nightcap_core import View
from nightcap_core.games.drink_exchange.position import Position
from nightcap_core.games.drink_exchange.terminal import table_lines
from nightcap_gym.drink_exchange.rewards import win_share

Info: TypeAlias = dict[str, Any]

RENDER_MODES = ["ansi", "human"]


def info_of(view: View, at: Position) -> Info:
    info: Info = {"seat": at.seat, "round": at.round, "worth": at.worth[at.seat]}
    if view.phase == "over":
        info["win_share"] = win_share(at.seat, view.winners)
    return info


def rendered(mode: str | None, look: Callable[[], View]) -> str | None:
    if mode is None:
        gymnasium.logger.warn("Nothing is rendered without render_mode='ansi' or 'human'.")
        return None
    view = look()
    text = "\n".join(table_lines(view.table, [player.name for player in view.seats])) + "\n"
    if mode == "ansi":
        return text
    print(text)
    return None
