"""The native vector environment. Each of its tables plays exactly as a single environment would."""

import os
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_gym.drink_exchange.episodes import Episodes
from nightcap_gym.drink_exchange.kernel import rounds
from nightcap_gym.drink_exchange.kernel.batch import Batch, Ints, Sight
from nightcap_gym.drink_exchange.opponents import Named
from nightcap_gym.drink_exchange.rewards import REWARDS
from nightcap_gym.drink_exchange.settings import DEFAULT_OPPONENTS, checked_opponents
from nightcap_gym.drink_exchange.spaces import ACTIONS, observation_space
from nightcap_gym.envs.checks import checked_seat, count_of, one_of, whole_number
from nightcap_gym.envs.seeds import chosen_seed
from nightcap_replays import write_log

Array = NDArray[Any]
Info = dict[str, Any]
Mask = NDArray[np.bool_]

MAX_ENVS = 1_000_000
MAX_THREADS = 256


class DrinkExchangeVectorEnv(VectorEnv[Array, Array, Array]):
    """docs/researchers/kernel.md describes the arguments."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        opponents: Sequence[Named] = DEFAULT_OPPONENTS,
        seat: int | None = None,
        actions: str = "portfolios",
        reward: str = "win",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("This one renders nothing. Pass vectorization_mode='sync' for that.")
        self.num_envs = count_of("num_envs", num_envs, MAX_ENVS)
        rivals = checked_opponents(opponents)
        self._actions = ACTIONS[one_of("actions", actions, ACTIONS)]
        self._reward = REWARDS[one_of("reward", reward, REWARDS)]
        self._mode = _checked_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self._mode}
        self.batch = Batch(self.num_envs, rivals, count_of("threads", threads, MAX_THREADS))
        self.episodes = Episodes(self.batch, checked_seat(seat, len(rivals) + 1))
        self.single_observation_space = observation_space()
        self.single_action_space = self._actions.space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._everyone = np.ones(self.num_envs, bool)
        self._over: Mask | None = None
        self._resting = 0
        """How many are over."""

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        mask, chosen = self._reset_options(options)
        rows = np.flatnonzero(mask)
        self.episodes.reseed(rows, seed, self.np_random)
        sight = self.episodes.sight() if len(rows) < self.num_envs else Sight.blank(self.num_envs)
        self.episodes.begin(rows, sight, chosen)
        self._over = sight.reports[rounds.OVER].astype(bool)
        self._resting = int(np.count_nonzero(self._over))
        return sight.observations, _only(mask, sight, None)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        sight, reward, final = self.advance(actions)
        ended = (final or sight).reports[rounds.OVER].astype(bool)
        if final is None:
            info = _info(sight, self._everyone, ended if self._resting else None)
        else:
            observations = np.full(self.num_envs, None)
            observations[ended] = np.fromiter(final.observations[ended], object)
            info = _info(sight, self._everyone, None) | {
                "final_obs": observations,
                "_final_obs": ended.copy(),
                "final_info": _only(ended, final, ended),
                "_final_info": ended.copy(),
            }
        return sight.observations, reward, ended, np.zeros(self.num_envs, bool), info

    def advance(self, actions: Array) -> tuple[Sight, Array, Sight | None]:
        """`step` without its dicts. The last part is the sight before a same-step reset."""
        if self._over is None:
            raise ResetNeeded("No night has started: call reset() first.")
        checked = self._actions.checked(actions, self.num_envs)
        sight, rows = Sight.blank(self.num_envs), self.batch.everyone
        if self._resting:
            if self._mode is AutoresetMode.DISABLED:
                raise ResetNeeded("Some nights are over: reset them with options['reset_mask'].")
            self.episodes.begin(self._resting_rows(), sight)
            rows = rows[~self._over]
        if len(rows):
            self.batch.play(rows, sight, checked)
        reward = self._reward(sight.reports[rounds.GAIN], sight.win_shares)
        self._over = sight.reports[rounds.OVER].astype(bool)
        self._resting = int(np.count_nonzero(self._over))
        if not self._resting:
            return sight, reward, None
        ended = self._resting_rows()
        self.episodes.finish(ended)
        if self._mode is not AutoresetMode.SAME_STEP:
            return sight, reward, None
        fresh = sight.copy()
        self.episodes.begin(ended, fresh)
        self._over[:], self._resting = False, 0
        return fresh, reward, sight

    def night(self, index: int = 0) -> Night:
        """The last night that this environment finished, played again on the core."""
        return self.episodes.finished(whole_number("index", index, below=self.num_envs))

    def save_log(self, path: str | os.PathLike[str], index: int = 0) -> None:
        write_log(self.night(index), path)

    def close_extras(self, **kwargs: Any) -> None:
        self.batch.close()

    def _resting_rows(self) -> Ints:
        rows = self.batch.everyone
        return rows if self._resting == self.num_envs else rows[self._over]

    def _reset_options(self, options: object) -> tuple[Mask, str | None]:
        if not isinstance(options, Mapping) or "reset_mask" not in options:
            return np.ones(self.num_envs, bool), chosen_seed(options)
        rest = dict(options)
        mask = np.array(rest.pop("reset_mask"))
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(f"options['reset_mask'] must be {self.num_envs} booleans.")
        if self._over is None and not mask.all():
            raise ResetNeeded("No night has started: reset all environments first.")
        return mask, chosen_seed(rest)


def _checked_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = ", ".join(repr(one.value) for one in AutoresetMode)
        raise ValueError(
            f"autoreset_mode must be one of {known}, not {reprlib.repr(mode)}."
        ) from None


def _info(sight: Sight, present: Mask, ended: Mask | None) -> Info:
    info: Info = {}
    for name, row in ("seat", rounds.SEAT), ("round", rounds.ROUND), ("worth", rounds.WORTH):
        info[name], info["_" + name] = sight.reports[row], present.copy()
    if ended is not None:
        info["win_share"], info["_win_share"] = sight.win_shares, ended.copy()
    return info


def _only(present: Mask, sight: Sight, ended: Mask | None) -> Info:
    """Gymnasium's infos hold 0 for the environments that have nothing to say."""
    return _info(sight._replace(reports=sight.reports * present), present, ended)
