"""Gymnasium's environment for any game: one learner among Homies."""

import copy
import os
from collections.abc import Mapping
from typing import Any, Self, overload

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from nightcap_core import Night, View
from nightcap_gym.envs.checks import NO_NIGHT, checked_seat
from nightcap_gym.envs.seeds import Episode, checked_seed, chosen_seed
from nightcap_gym.envs.showing import RENDERING, checked_render_mode, rendered, save_finished
from nightcap_gym.envs.tables import LEARNER, Shown, Tables, tables_for
from nightcap_gym.envs.task import Info, Observation, preset_task
from nightcap_gym.envs.vector import VectorEnv


class SingleEnv(gymnasium.Env[Observation, Any]):
    """An episode is one night, and a step is one decision. See docs/researchers/."""

    metadata = RENDERING

    def __init__(
        self,
        preset: str,
        opponents: Any = None,
        seat: int | None = None,
        render_mode: str | None = None,
        engine: str = "core",
        **arguments: Any,
    ) -> None:
        self.task = task = preset_task(preset, arguments)
        others = task.rivals(opponents)
        self.encoding, self._players = task.encoding, len(others) + 1
        self._fixed_seat = checked_seat(seat, self._players)
        self.render_mode = checked_render_mode(render_mode)
        self._tables = tables_for(task, others, 1, engine)
        self._episode: Episode | None = None
        self._shown: Shown | None = None
        self._make_spaces()

    def _make_spaces(self) -> None:
        self.observation_space = self.task.observation_space()
        self.action_space = self.task.action_space()
        self.state_space = self.task.state_space(self._players)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        chosen = chosen_seed(options)
        self._episode = episode = Episode.following(self._episode, seed, self.np_random)
        if seed is not None:
            super().reset(seed=episode.base)
        seat = episode.seat(self._players) if self._fixed_seat is None else self._fixed_seat
        self._shown = None
        return self._show(self._tables.begin_one(chosen or episode.night_seed, seat))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        before, checked = self._running()[3], self.task.checked(action)
        # If an opponent or a script raises, the night is half played and cannot go on.
        self._shown = None
        shown = self._tables.play_one(checked)
        observation, info = self._show(shown)
        _, _, _, counts, over, share = shown
        return observation, float(self.task.reward(before, counts, share)), over, False, info

    def action_masks(self) -> NDArray[np.int8]:
        self.task.require_masks()
        return self._started().masks()[0]  # type: ignore[no-any-return]

    def night(self) -> Night:
        """The real night as it stands, with every secret."""
        return self._started().night(0)

    def view(self) -> View:
        """All that the learner may know, as the server would show it to that seat."""
        return self.night().view(LEARNER.lower())

    def table(self) -> Any:
        """The game's own part of that view."""
        return self._started().table(0)

    def state(self) -> Observation:
        """Every seat's observation, in the order of the seats. It is for a central critic."""
        return self._started().state(0)

    def action_for(self, units: Mapping[str, int]) -> NDArray[Any]:
        """Drink Exchange's exact action that gives this order, such as `{"beer": 3}`, now."""
        return self.task.action_for(lambda: (self._running()[2], self.table()), units)

    def save_log(self, path: str | os.PathLike[str]) -> None:
        save_finished(self.night(), path)

    def render(self) -> Any:
        return rendered(self.task, self.render_mode, self.night(), LEARNER.lower())

    @overload
    def resample(self, seed: int) -> Self: ...
    @overload
    def resample(self, seed: Any, copies: int) -> VectorEnv: ...
    def resample(self, seed: Any, copies: int | None = None) -> Self | VectorEnv:
        """A copy in which all that the learner cannot know is drawn afresh, or a vector of many."""
        counts = np.array(self._running()[3], np.int64)[:, None]
        if copies is not None:
            seating = self._players, self._fixed_seat
            return VectorEnv.of_worlds(self.task, self._tables, counts, seating, seed, copies)
        base, world = checked_seed(seed), copy.copy(self)
        world._tables = self._tables.resampled(np.zeros(1, np.intp), [base])
        # The episode and the generators, the spaces' too, would each give away the real seed.
        world._episode = None
        gymnasium.Env.reset(world, seed=base)
        world._make_spaces()
        return world

    def _show(self, shown: Shown) -> tuple[Observation, Info]:
        self._shown = observation, mask, seat, counts, over, share = shown
        if self.render_mode == "human":
            self.render()
        info = self.task.info(seat, counts, mask, share, over)
        return np.frombuffer(bytearray(observation), np.float32), info

    def _started(self) -> Tables:
        if self._shown is None:
            raise ResetNeeded(NO_NIGHT)
        return self._tables

    def _running(self) -> Shown:
        if (shown := self._shown) is None or shown[4]:
            self._started()
            raise ResetNeeded("This night is over: call reset() to start the next one.")
        return shown
