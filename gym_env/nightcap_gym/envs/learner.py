"""A learner's night on the core, in any game."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Night, Place, View, find_game
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.decide import unprompted_move
from nightcap_core.night.homies import with_homies
from nightcap_core.night.night import new_id
from nightcap_core.records.commands import Start
from nightcap_gym.envs.picture import picture
from nightcap_replays import write_log

LEARNER = "learner"
RENDER_MODES = ["ansi", "human", "rgb_array"]


class LearnerEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """What every game's single environment does with its night."""

    _night: Night
    _view: View | None = None

    def render(self) -> Any:
        return rendered(self.render_mode, self.view)

    def view(self) -> View:
        """All that the learner may know, as the server would show it to that seat."""
        if self._view is None:
            raise ResetNeeded("No night has started: call reset() first.")
        return self._view

    def save_log(self, path: str | os.PathLike[str]) -> None:
        """Writes the finished episode as a log file."""
        self.view()
        save_finished(self._night, path)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copy may play on differently, and a store refuses two logs with one id.
        self.__dict__.update(state)
        if self._view is not None:
            self._night = replace(self._night, id=new_id())
            self._view = self._night.view(LEARNER)


def seated(
    game: AnyGame,
    seed: str,
    seat: int,
    levels: Sequence[str],
    homies: Homies,
    options: Mapping[str, Any] | None = None,
) -> Night:
    """As `opened`, once the first Homies have answered."""
    return opened(game, seed, seat, levels, homies, options).advance(homies=homies)


def opened(
    game: AnyGame,
    seed: str,
    seat: int,
    levels: Sequence[str],
    homies: Homies,
    options: Mapping[str, Any] | None = None,
) -> Night:
    """A started night, with the learner in `seat` and Homies of these levels after it."""
    places = with_homies([Place("Learner", LEARNER)], levels, homies)
    # The whole table turns with the learner, so that every opponent gets every seat too.
    places = places[-seat:] + places[:-seat]
    night = Night.open(game, LEARNER, places, seed=seed, options=options)
    return night.moved(unprompted_move(night.state, LEARNER, Start(), 0))


def save_finished(night: Night, path: str | os.PathLike[str]) -> None:
    if not night.over:
        raise RuntimeError(
            f"The night is in round {night.view().table.round}, and its log would give away the "
            "seed. Save it after the last step, and before the next reset()."
        )
    write_log(night, path)


def rendered(mode: str | None, look: Callable[[], View]) -> str | NDArray[np.uint8] | None:
    if mode is None:
        gymnasium.logger.warn(f"Nothing is rendered without a render_mode: {RENDER_MODES}.")
        return None
    view = look()
    terminal = find_game(view.rules).terminal
    lines = terminal.table_lines(view.table, [player.name for player in view.seats])
    if mode == "rgb_array":
        return picture(lines, terminal.chart(view.table))
    text = "\n".join(lines) + "\n"
    if mode == "ansi":
        return text
    print(text)
    return None
