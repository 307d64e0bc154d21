"""One learner at a table of Homies, playing the core's own `Night`."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_core.game import Homies
from nightcap_core.games.drink_exchange import Order, Units
from nightcap_core.games.drink_exchange.traders.position import Position, position
from nightcap_core.records.record import Move
from nightcap_gym.drink_exchange.exact import exact_action
from nightcap_gym.drink_exchange.rewards import REWARDS
from nightcap_gym.drink_exchange.settings import (
    DEFAULT_OPPONENTS,
    GAME,
    checked_encoding,
    checked_rivals,
)
from nightcap_gym.drink_exchange.showing import Info, info_of
from nightcap_gym.drink_exchange.spaces import ACTIONS, Exact
from nightcap_gym.envs.checks import checked_seat, one_of
from nightcap_gym.envs.learner import LEARNER, RENDER_MODES, LearnerEnv, opened
from nightcap_gym.envs.rivals import answered
from nightcap_gym.envs.seeds import Episode, chosen_seed
from nightcap_replays.agents.agent import afresh
from nightcap_replays.agents.contestants import Named

Observation: TypeAlias = NDArray[np.float32]


class DrinkExchangeEnv(LearnerEnv):
    """An episode is one night, and a step is one round. See docs/researchers/gym.md."""

    _position: Position

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[Named] = DEFAULT_OPPONENTS,
        seat: int | None = None,
        actions: str = "portfolios",
        reward: str = "win",
        render_mode: str | None = None,
        observation: int = 1,
    ) -> None:
        self._opponents = checked_rivals(opponents)
        self._homies: Homies = {one.level: one.homie for one in self._opponents}
        self._labels = {one.level: one.label for one in self._opponents}
        self._encoding = checked_encoding(observation)
        self._players = len(self._opponents) + 1
        self._fixed_seat = checked_seat(seat, self._players)
        self._actions = ACTIONS[one_of("actions", actions, ACTIONS)]
        self._reward = REWARDS[one_of("reward", reward, REWARDS)]
        if render_mode is not None:
            self.render_mode = one_of("render_mode", render_mode, RENDER_MODES)
        self.observation_space = Box(-1, 1, (len(self._encoding.features),), np.float32)
        self.action_space = self._actions.space()
        self._episode: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        chosen = chosen_seed(options)
        if seed is not None:
            episode = Episode.seeded(seed)
            super().reset(seed=episode.base)
        elif self._episode is None:
            episode = Episode.drawn(self.np_random)
        else:
            episode = self._episode.following()
        self._episode = episode
        seat = episode.seat(self._players) if self._fixed_seat is None else self._fixed_seat
        self._homies = afresh(self._homies)
        levels = [one.level for one in self._opponents]
        return self._enter(opened(GAME, chosen or episode.night_seed, seat, levels, self._homies))

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        prompt, before = self._prompt(), self._position
        order = Order(Units(*self._actions.units(before, action)))
        seen, info = self._enter(
            self._night.moved(Move(0, "guest", LEARNER, order, before.seat, prompt))
        )
        gain = info["worth"] - before.worth[before.seat]
        return seen, self._reward(gain, info.get("win_share", 0.0)), self._night.over, False, info

    def action_for(self, units: Mapping[str, int]) -> NDArray[np.floating[Any]]:
        """The exact action that gives this order, such as `{"beer": 3}`, in this round."""
        if not isinstance(self._actions, Exact):
            raise ValueError("action_for() needs an environment made with actions='exact'.")
        self._prompt()
        return exact_action(self._position, units)

    def _prompt(self) -> str:
        prompts = self.view().prompts
        if not prompts:
            raise ResetNeeded("This night is over: call reset() to start the next one.")
        return prompts[0].key

    def _enter(self, night: Night) -> tuple[Observation, Info]:
        """Makes `night` the present. Everything that the learner gets comes through its view."""
        night = answered(night, self._homies, self._labels)
        view = night.view(LEARNER)
        at = position(view.table, view.yours[0])
        self._night, self._view, self._position = night, view, at
        if self.render_mode == "human":
            self.render()
        return self._encoding.observe(view.table, at.seat, None), info_of(view, at)
