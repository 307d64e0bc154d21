"""One learner against three Homies in Beer Run, playing the core's own `Night`."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_core.game import win_share
from nightcap_core.games.beer_run import features as encoding
from nightcap_core.games.beer_run.game import BeerRun
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.games.beer_run.model.options import MAX_ROUNDS
from nightcap_core.records.record import Move
from nightcap_gym.beer_run.stand_in import played_on
from nightcap_gym.envs.checks import checked_seat, count_of, listed_opponents, one_of, whole_number
from nightcap_gym.envs.learner import LEARNER, RENDER_MODES, LearnerEnv, seated
from nightcap_gym.envs.seeds import Episode, chosen_seed

Observation: TypeAlias = NDArray[np.float32]
Info: TypeAlias = dict[str, Any]

GAME = BeerRun()
REWARDS = ("win", "score")
COINS_A_POINT = 50
"""Well above a beer's price, or buying one would earn nothing."""


class BeerRunEnv(LearnerEnv):
    """An episode is a night, and a step is a decision. See docs/researchers/beer-run-homies.md."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[str] = ("normal",) * 3,
        rounds: int = 15,
        seat: int | None = None,
        minigames: str = "normal",
        reward: str = "win",
        render_mode: str | None = None,
    ) -> None:
        levels = listed_opponents(opponents, TEAMS - 1, TEAMS - 1)
        self._opponents = [one_of("An opponent", level, GAME.homies) for level in levels]
        self._options = {"rounds": count_of("rounds", rounds, MAX_ROUNDS)}
        self._fixed_seat = checked_seat(seat, TEAMS)
        by_learner = one_of("minigames", minigames, [*GAME.homies, "learner"]) == "learner"
        self._kinds = encoding.PROMPTS if by_learner else encoding.BOARD_PROMPTS
        self._stand_in = GAME.homies[GAME.autopilot if by_learner else minigames]
        self._reward = one_of("reward", reward, REWARDS)
        if render_mode is not None:
            self.render_mode = one_of("render_mode", render_mode, RENDER_MODES)
        self.observation_space = Box(-1, 1, (len(encoding.FEATURES),), np.float32)
        self.action_space = Discrete(len(encoding.ACTIONS))
        self._episode: Episode | None = None
        self._legal: dict[int, Any] = {}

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
        seat = episode.seat(TEAMS) if self._fixed_seat is None else self._fixed_seat
        night_seed = chosen or episode.night_seed
        return self._enter(
            seated(GAME, night_seed, seat, self._opponents, GAME.homies, self._options), seat
        )

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        view = self.view()
        if not view.prompts:
            raise ResetNeeded("This night is over: call reset() to start the next one.")
        number = whole_number("action", action, below=len(encoding.ACTIONS))
        command = self._legal[number if number in self._legal else min(self._legal)]
        prompt, before = view.prompts[0], self._score()
        move = Move(0, "guest", LEARNER, command, prompt.seat, prompt.key)
        seen, info = self._enter(self._night.moved(move), prompt.seat)
        reward = info.get("win_share", 0.0) if self._reward == "win" else self._score() - before
        return seen, reward, self._night.over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions answer the open prompt. Once the night is over, none does."""
        self.view()
        mask = np.zeros(len(encoding.ACTIONS), np.bool_)
        mask[list(self._legal)] = True
        return mask

    def _score(self) -> float:
        view = self.view()
        team = view.table.teams[view.yours[0]]
        return float(team.beers + team.coins / COINS_A_POINT)

    def _enter(self, night: Night, seat: int) -> tuple[Observation, Info]:
        """Plays on to the learner's next decision. All that it gets comes through its view."""
        self._night = played_on(night, seat, self._kinds, self._stand_in)
        view = self._view = self._night.view(LEARNER)
        table, prompt = view.table, view.prompts[0] if view.prompts else None
        self._legal = encoding.legal_actions(table, prompt) if prompt else {}
        info: Info = {
            "seat": seat,
            "round": table.round,
            "beers": table.teams[seat].beers,
            "coins": table.teams[seat].coins,
            "action_mask": self.action_masks(),
        }
        if view.phase == "over":
            info["win_share"] = win_share(seat, view.winners)
        if self.render_mode == "human":
            self.render()
        return encoding.observation(table, seat, prompt.kind if prompt else None), info
