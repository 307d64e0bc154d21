"""A learner in every seat of one phone minigame."""

import reprlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from pettingzoo import ParallelEnv  # type: ignore[import-untyped]

from nightcap_gym.envs.checks import one_of, whole_number
from nightcap_gym.envs.parallel import Flags, Observations, metadata_of
from nightcap_gym.envs.task import Info, Observation
from nightcap_gym.minigames.base import BoutEnv
from nightcap_gym.minigames.bout import Bout
from nightcap_gym.minigames.setting import DEFAULT_VERSION, find_setting


class MinigameParallelEnv(BoutEnv, ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """`player_N` sits in seat N. A step is a step of the script."""

    metadata = metadata_of("minigame_v0")

    def __init__(
        self,
        card: str = "flip-a-war",
        pile: str | None = None,
        render_mode: str | None = None,
        version: int = DEFAULT_VERSION,
        hints: bool = False,
    ) -> None:
        super().__init__(find_setting(card, pile, version, hints), render_mode)
        self._seats = {f"player_{seat}": seat for seat in range(self._setting.players)}
        self.possible_agents, self.agents = list(self._seats), list[str]()
        spaces = {agent: self._spaces() for agent in self._seats}
        self.observation_spaces = {agent: seen for agent, (seen, _) in spaces.items()}
        self.action_spaces = {agent: actions for agent, (_, actions) in spaces.items()}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[one_of("The agent", agent, self._seats)]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[one_of("The agent", agent, self._seats)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Info]]:
        # PettingZoo expects unknown options to be ignored.
        known = {"seed": options.get("seed")} if isinstance(options, Mapping) else options
        self._begin(seed, known, np.random.default_rng())
        return self._shown(self._started())

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], Flags, Flags, dict[str, Info]]:
        bout, asked, agents = self._running(), self.asked(), self.agents
        if not (isinstance(actions, Mapping) and {*asked} <= {*actions} <= {*agents}):
            raise ValueError(
                f"The actions must be a dict with one for each of {', '.join(asked)}, "
                f"not {reprlib.repr(actions)}."
            )
        picks = [self.command(agent, actions[agent]) for agent in asked]
        bout.answer(dict(zip(bout.asks, picks, strict=True)))
        seen, infos = self._shown(bout)
        rewards, over = dict(zip(agents, bout.shares, strict=True)), not bout.asks
        return seen, rewards, dict.fromkeys(agents, over), dict.fromkeys(agents, False), infos

    def asked(self) -> list[str]:
        """The agents whose actions the next step needs. Any others wait."""
        return [self.possible_agents[who] for who in self._started().asks]

    def command(self, agent: str, action: object) -> int:
        """The option that this action picks for an agent who is asked."""
        seat = self._seats[one_of("The agent", agent, self.asked())]
        number = whole_number(f"{agent}: action", action, below=len(self.encoding.actions))
        return self._running().pick(seat, number)

    def _shown(self, bout: Bout) -> tuple[Observations, dict[str, Info]]:
        self.agents = list(self._seats) if bout.asks else []
        self._show()
        seen = {agent: bout.observation(seat) for agent, seat in self._seats.items()}
        return seen, {agent: bout.info(seat) for agent, seat in self._seats.items()}
