"""What a minigame's Gymnasium and PettingZoo environments share."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from nightcap_gym.envs.checks import one_of
from nightcap_gym.envs.learner import RENDER_MODES, drawn
from nightcap_gym.envs.seeds import Episode, chosen_seed, next_episode
from nightcap_gym.minigames.bout import Bout
from nightcap_gym.minigames.setting import Setting


class BoutEnv:
    render_mode: str | None

    def __init__(self, setting: Setting, render_mode: str | None) -> None:
        self._setting = setting
        self.encoding = self._setting.encoding
        self.state_space = Box(-1, 1, (self._setting.players * len(self.encoding.features),))
        self.render_mode = (
            None if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES)
        )
        self._episode: Episode | None = None
        self._bout: Bout | None = None
        self._viewer: int | None = None

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, one after another: for a critic, never for a player."""
        return self._started().state()

    def render(self) -> Any:
        return drawn(self.render_mode, lambda: (self._started().lines(self._viewer), None))

    def _begin(self, seed: object, options: object, generator: np.random.Generator) -> Episode:
        chosen = chosen_seed(options)
        self._episode = next_episode(self._episode, seed, generator)
        self._bout = Bout(self._setting, chosen or self._episode.night_seed)
        return self._episode

    def _spaces(self) -> tuple[Space[Any], Space[Any]]:
        return Box(-1, 1, (len(self.encoding.features),)), Discrete(len(self.encoding.actions))

    def _started(self) -> Bout:
        if self._bout is None:
            raise ResetNeeded("No minigame has started: call reset() first.")
        return self._bout

    def _running(self) -> Bout:
        if not (bout := self._started()).asks:
            raise ResetNeeded("This minigame is over: call reset() to start the next one.")
        return bout

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
