"""A learner in every seat, playing the core's own `Night`."""

import os
import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space
from msgspec.structs import replace
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from nightcap_core import Night, Place, View
from nightcap_core.games.drink_exchange import Order, Units
from nightcap_core.games.drink_exchange.features.observation import observation
from nightcap_core.games.drink_exchange.traders.position import Position, position
from nightcap_core.night.night import new_id
from nightcap_core.records.commands import Start
from nightcap_gym.drink_exchange.env import Observation
from nightcap_gym.drink_exchange.exact import exact_action
from nightcap_gym.drink_exchange.rewards import REWARDS
from nightcap_gym.drink_exchange.settings import GAME, checked_players
from nightcap_gym.drink_exchange.showing import Info, info_of
from nightcap_gym.drink_exchange.spaces import ACTIONS, Exact, observation_space
from nightcap_gym.envs.checks import one_of
from nightcap_gym.envs.learner import RENDER_MODES, rendered, save_finished
from nightcap_gym.envs.seeds import Episode, chosen_seed

Observations = dict[str, Observation]
Flags = dict[str, bool]


class DrinkExchangeParallelEnv(ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """`player_N` sits in seat N. docs/researchers/gym.md describes the arguments."""

    metadata = {  # noqa: RUF012
        "name": "drink_exchange_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 1,
        "is_parallelizable": True,
    }

    def __init__(
        self,
        players: int = 4,
        actions: str = "portfolios",
        reward: str = "win",
        render_mode: str | None = None,
    ) -> None:
        self.possible_agents = [f"player_{seat}" for seat in range(checked_players(players))]
        self.agents: list[str] = []
        self._actions = ACTIONS[one_of("actions", actions, ACTIONS)]
        self._reward = REWARDS[one_of("reward", reward, REWARDS)]
        self.render_mode = (
            None if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES)
        )
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._actions.space() for agent in self.possible_agents}
        self._episode: Episode | None = None
        self._night: Night | None = None
        self._positions: dict[str, Position] = {}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Info]]:
        # PettingZoo expects unknown options to be ignored.
        known = {"seed": options.get("seed")} if isinstance(options, Mapping) else options
        chosen = chosen_seed(known)
        if seed is not None:
            self._episode = Episode.seeded(seed)
        elif self._episode is None:
            self._episode = Episode.drawn(np.random.default_rng())
        else:
            self._episode = self._episode.following()
        host, places = self.possible_agents[0], [Place(one, one) for one in self.possible_agents]
        night = Night.open(GAME, host, places, seed=chosen or self._episode.night_seed)
        return self._enter(night.submit(host, Start()))

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], Flags, Flags, dict[str, Info]]:
        night, before = self._running(), self._positions
        if not isinstance(actions, Mapping) or set(actions) != set(self.agents):
            raise ValueError(
                f"The actions must be a dict with one for each of {', '.join(self.agents)}, "
                f"not {reprlib.repr(actions)}."
            )
        for agent, prompt in zip(self.agents, night.open_view().prompts, strict=True):
            night = night.submit(agent, self.order(agent, actions[agent]), prompt=prompt.key)
        seen, infos = self._enter(night)
        rewards = {
            agent: self._reward(
                info["worth"] - before[agent].worth[info["seat"]], info.get("win_share", 0.0)
            )
            for agent, info in infos.items()
        }
        return seen, rewards, dict.fromkeys(seen, night.over), dict.fromkeys(seen, False), infos

    def render(self) -> Any:
        """The table as a spectator sees it, so without the tip."""
        return rendered(self.render_mode, self.view)

    def view(self, agent: str | None = None) -> View:
        """All that one agent may know; without one, what a spectator may."""
        return self._started().view(None if agent is None else self._known(agent))

    def order(self, agent: str, action: object) -> Order:
        """What this agent's action stands for in this round."""
        self._running()
        at = self._positions[self._known(agent)]
        try:
            return Order(Units(*self._actions.units(at, action)))
        except ValueError as error:
            raise ValueError(f"{agent}: {error}") from None

    def action_for(self, agent: str, units: Mapping[str, int]) -> NDArray[np.floating[Any]]:
        """The exact action that gives this order, such as `{"beer": 3}`, in this round."""
        if not isinstance(self._actions, Exact):
            raise ValueError("action_for() needs an environment made with actions='exact'.")
        self._running()
        return exact_action(self._positions[self._known(agent)], units)

    def save_log(self, path: str | os.PathLike[str]) -> None:
        """Writes the finished episode as a log file."""
        save_finished(self._started(), path)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A copy may play on differently, and a store refuses two logs with one id.
        self.__dict__.update(state)
        if self._night is not None:
            self._night = replace(self._night, id=new_id())

    def _known(self, agent: str) -> str:
        return one_of("The agent", agent, self.possible_agents)

    def _started(self) -> Night:
        if self._night is None:
            raise ResetNeeded("No night has started: call reset() first.")
        return self._night

    def _running(self) -> Night:
        if (night := self._started()).over:
            raise ResetNeeded("This night is over: call reset() to start the next one.")
        return night

    def _enter(self, night: Night) -> tuple[Observations, dict[str, Info]]:
        """Makes `night` the present. Everything that an agent gets comes through its own view."""
        views = {agent: night.view(agent) for agent in self.possible_agents}
        positions = {agent: position(view.table, view.yours[0]) for agent, view in views.items()}
        self._night, self._positions = night, positions
        self.agents = [] if night.over else list(self.possible_agents)
        if self.render_mode == "human":
            self.render()
        infos = {agent: info_of(views[agent], at) for agent, at in positions.items()}
        return {agent: observation(at) for agent, at in positions.items()}, infos
