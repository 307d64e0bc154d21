"""Opening, saving and showing a learner's night on the core, in any game."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nightcap_core import Night, Place, View
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.decide import unprompted_move
from nightcap_core.night.homies import with_homies
from nightcap_core.night.resampling import World
from nightcap_core.records.commands import Start
from nightcap_core.terminal import Chart
from nightcap_gym.envs.picture import picture
from nightcap_replays import write_log

LEARNER = "learner"
RENDER_MODES = ["ansi", "human", "rgb_array"]


def seated(game: AnyGame, seed: str, seat: int, levels: Sequence[str], homies: Homies) -> Night:
    """A started night, with the learner in `seat` and Homies of these levels after it."""
    places = turned(with_homies([Place("Learner", LEARNER)], levels, homies), seat)
    return opened(game, seed, places, {}).advance(homies=homies)


def turned(places: list[Place], seat: int) -> list[Place]:
    """The whole table turns with its first place, so that every opponent gets every seat too."""
    return places[-seat:] + places[:-seat]


def opened(game: AnyGame, seed: str, places: Sequence[Place], options: Mapping[str, Any]) -> Night:
    """A started night, in which nobody has answered yet. Its first guest is the host."""
    host = next(place.guest for place in places if place.guest)
    night = Night.open(game, host, places, seed=seed, options=options)
    return night.moved(unprompted_move(night.state, host, Start(), 0))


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
    mode: str | None, look: Callable[[], View], game: AnyGame
) -> str | NDArray[np.uint8] | None:
    def content() -> tuple[Sequence[str], Chart | None]:
        view, terminal = look(), game.terminal
        lines = terminal.table_lines(view.table, [player.name for player in view.seats])
        return lines, terminal.chart(view.table)

    return drawn(mode, content)


def drawn(
    mode: str | None, content: Callable[[], tuple[Sequence[str], Chart | None]]
) -> str | NDArray[np.uint8] | None:
    if mode is None:
        gymnasium.logger.warn(f"Nothing is rendered without a render_mode: {RENDER_MODES}.")
        return None
    lines, chart = content()
    if mode == "rgb_array":
        return picture(lines, chart)
    text = "\n".join(lines) + "\n"
    if mode == "ansi":
        return text
    print(text)
    return None
