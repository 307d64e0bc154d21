"""An environment's night for people: as a log, as text and as a picture."""

import os

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_core.night.resampling import World
from nightcap_gym.envs.checks import one_of
from nightcap_gym.envs.task import Task
from nightcap_replays import write_log

RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDERING = {"render_modes": RENDER_MODES, "render_fps": 1}


def checked_render_mode(mode: object) -> str | None:
    return None if mode is None else one_of("render_mode", mode, RENDER_MODES)


def save_finished(night: Night, path: str | os.PathLike[str]) -> None:
    if isinstance(night, World):
        raise RuntimeError("A resampled night has no log, since no seed leads to it.")
    if not night.over:
        number = getattr(night.view().table, "round", None)
        raise RuntimeError(
            f"The night is {'not over' if number is None else f'in round {number}'}, and its log "
            "would give away the seed. Save it after the last step, and before the next reset()."
        )
    write_log(night, path)


def rendered(
    task: Task, mode: str | None, night: Night, guest: str | None
) -> str | NDArray[np.uint8] | None:
    if mode is None:
        gymnasium.logger.warn(f"Nothing is rendered without a render_mode: {RENDER_MODES}.")
        return None
    view = night.view(guest)
    lines = task.lines(view.table, [player.name for player in view.seats])
    if mode == "rgb_array":
        # Pillow takes as long to import as a thousand steps.
        from nightcap_gym.envs.picture import picture

        return picture(lines, task.game.terminal.chart(view.table))
    text = "\n".join(lines) + "\n"
    if mode == "ansi":
        return text
    print(text)
    return None
