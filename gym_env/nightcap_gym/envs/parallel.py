"""PettingZoo's parallel environment for any game: several learners at one table."""

import os
import reprlib
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pettingzoo  # type: ignore[import-untyped]
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Space
from numpy.typing import NDArray

from nightcap_core import Night, View
from nightcap_core.playouts import Playout, settle
from nightcap_gym.envs.checks import NO_NIGHT, count_of, one_of
from nightcap_gym.envs.rivals import require_count, usual_count
from nightcap_gym.envs.seeds import Episode, chosen_seed
from nightcap_gym.envs.showing import RENDERING, checked_render_mode, rendered, save_finished
from nightcap_gym.envs.task import Info, Observation, preset_task

Observations: TypeAlias = dict[str, Observation]
Flags: TypeAlias = dict[str, bool]


class ParallelEnv(pettingzoo.ParallelEnv[str, Observation, Any]):  # type: ignore[misc]
    """`player_N` sits in seat N, and the opponents after them. See docs/researchers/."""

    def __init__(
        self,
        preset: str,
        name: str,
        players: int | None = None,
        *,
        opponents: Any = (),
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        self.task = task = preset_task(preset, arguments)
        counts = task.seat_counts()
        count = None if players is None else count_of("players", players, counts[-1])
        others = task.rivals(opponents, count)
        count = count or max(usual_count(counts) - len(others), 1)
        require_count(task.card or task.game.title, counts, count + len(others))
        # PettingZoo's own conversion to parallel needs every agent to act in every step.
        self.metadata = {"name": name, **RENDERING, "is_parallelizable": task.simultaneous}
        self.encoding, self.render_mode = task.encoding, checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(count)]
        self.agents: list[str] = []
        self.observation_spaces = {one: task.observation_space() for one in self.possible_agents}
        self.action_spaces = {one: task.action_space() for one in self.possible_agents}
        self.state_space = task.state_space(count + len(others))
        self._lineup = task.lineup([*map(task.learner, self.possible_agents), *others])
        self._episode: Episode | None = None
        self._playout: Playout | None = None
        self._end: Playout | None = None
        self._seats: dict[str, int] = {}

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
        draw: Any = None if self._episode or seed is not None else np.random.default_rng()
        self._episode = Episode.following(self._episode, seed, draw)
        self._playout = None
        self._end = playout = self._lineup.deal(night_seed := chosen or self._episode.night_seed)
        playout.play_on()
        settle([playout])
        # A night without a decision is shown at its start, and ends after one idle step.
        self._playout = playout if playout.winners is None else self._lineup.deal(night_seed)
        self._seats = dict(zip(self.possible_agents, playout.seats, strict=False))
        return self._shown()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], Flags, Flags, dict[str, Info]]:
        task, playout, asked = self.task, self._running(), self.asked()
        if not (isinstance(actions, Mapping) and {*asked} <= {*actions} <= {*self.agents}):
            raise ValueError(
                f"The actions must be a dict with one for each of {', '.join(asked)}, "
                f"not {reprlib.repr(actions)}."
            )
        checked = {self._seats[one]: self.checked(one, actions[one]) for one in asked}
        before = {agent: task.counted(playout, seat) for agent, seat in self._seats.items()}
        # If an opponent or a script raises, the night is half played and cannot go on.
        self._playout = None
        if playout.asked:
            playout.play({seat: task.move(playout, seat, one) for seat, one in checked.items()})
        else:
            playout = self._end or playout
            playout.play_on()
        settle([playout])
        self._playout = playout
        seen, infos = self._shown()
        rewards = {
            agent: float(task.reward(before[agent], task.counted(playout, at), playout.share(at)))
            for agent, at in self._seats.items()
        }
        over = dict.fromkeys(seen, not self.agents)
        return seen, rewards, over, dict.fromkeys(seen, False), infos

    def asked(self) -> list[str]:
        """The agents whose actions the next step needs. Any others wait."""
        asked = self._started().asked
        return [agent for agent in self.agents if self._seats[agent] in asked] or self.agents[:1]

    def checked(self, agent: str, action: object) -> Any:
        self._running()
        try:
            return self.task.checked(action)
        except ValueError as error:
            raise ValueError(f"{self._known(agent)}: {error}") from None

    def action_masks(self, agent: str) -> NDArray[np.int8]:
        self.task.require_masks()
        return np.frombuffer(bytearray(self.task.mask(self._started(), self._seat(agent))), np.int8)

    def night(self) -> Night:
        """The real night as it stands, with every secret."""
        return self._started().night()

    def view(self, agent: str | None = None) -> View:
        """All that one agent may know; without one, what a spectator may."""
        return self.night().view(None if agent is None else self._known(agent))

    def table(self, agent: str) -> Any:
        """The game's own part of that view."""
        return self._started().view(self._seat(agent))

    def state(self) -> Observation:
        """Every seat's observation, in the order of the seats. It is for a central critic."""
        return self.task.state(self._started(), 0)

    def action_for(self, agent: str, units: Mapping[str, int]) -> NDArray[Any]:
        """Drink Exchange's exact action that gives this order, such as `{"beer": 3}`, now."""
        return self.task.action_for(
            lambda: (self._seat(agent), self._running().view(self._seat(agent))), units
        )

    def save_log(self, path: str | os.PathLike[str]) -> None:
        save_finished(self.night(), path)

    def render(self) -> Any:
        """The table as a spectator sees it."""
        return rendered(self.task, self.render_mode, self.night(), None)

    def _known(self, agent: str) -> str:
        return one_of("The agent", agent, self.possible_agents)

    def _seat(self, agent: str) -> int:
        self._started()
        return self._seats[self._known(agent)]

    def _started(self) -> Playout:
        if self._playout is None:
            raise ResetNeeded(NO_NIGHT)
        return self._playout

    def _running(self) -> Playout:
        if (playout := self._started()).winners is not None:
            raise ResetNeeded("This night is over: call reset() to start the next one.")
        return playout

    def _shown(self) -> tuple[Observations, dict[str, Info]]:
        task, playout = self.task, self._started()
        over, seen, infos = playout.winners is not None, {}, {}
        self.agents = [] if over else list(self.possible_agents)
        for number, (agent, seat) in enumerate(self._seats.items()):
            seen[agent] = np.frombuffer(bytearray(playout.observe(seat)), np.float32)
            counts, mask = task.counted(playout, seat), task.mask(playout, seat)
            infos[agent] = task.info(number, counts, mask, playout.share(seat), over)
        if self.render_mode == "human":
            self.render()
        return seen, infos
