"""Gymnasium's vector environment for any game. Each table plays as a single environment would."""

import os
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from nightcap_core import Night, View
from nightcap_gym.envs.checks import NO_NIGHT, checked_seat, count_of, whole_number
from nightcap_gym.envs.seeds import Deals, Episodes, checked_seeds, chosen_seed
from nightcap_gym.envs.showing import RENDERING, checked_render_mode, rendered, save_finished
from nightcap_gym.envs.tables import LEARNER, Outputs, Tables, tables_for
from nightcap_gym.envs.task import Info, Task, preset_task

MAX_ENVS = 1_000_000
MAX_THREADS = 256

Array: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]
_NO_ROWS = np.zeros(0, np.intp)


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """It takes the single environment's arguments. See docs/researchers/."""

    autoreset_mode = AutoresetMode.NEXT_STEP
    metadata = {**RENDERING, "autoreset_mode": autoreset_mode}  # noqa: RUF012

    def __init__(
        self,
        preset: str,
        num_envs: int = 1,
        opponents: Any = None,
        seat: int | None = None,
        render_mode: str | None = None,
        engine: str = "kernel",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        **arguments: Any,
    ) -> None:
        size, task = count_of("num_envs", num_envs, MAX_ENVS), preset_task(preset, arguments)
        others = task.rivals(opponents)
        self.render_mode = checked_render_mode(render_mode)
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = {**RENDERING, "autoreset_mode": self.autoreset_mode}
        seating = len(others) + 1, checked_seat(seat, len(others) + 1)
        tables = tables_for(task, others, size, engine, count_of("threads", threads, MAX_THREADS))
        self._host(task, tables, size, seating)

    def _host(self, task: Task, tables: Tables, size: int, seating: tuple[int, Any]) -> None:
        self.task, self.encoding, self.tables, self.num_envs = task, task.encoding, tables, size
        self.single_observation_space = task.observation_space()
        self.single_action_space = task.action_space()
        self.observation_space = batch_space(self.single_observation_space, size)
        self.action_space = batch_space(self.single_action_space, size)
        self._seating, self._episodes = seating, Episodes(size, *seating)
        self._rows, self._everyone = np.arange(size), np.ones(size, bool)
        self._counts: Array | None = None
        self._over: Mask | None = None
        """Those that wait for a reset, unless none does."""

    @classmethod
    def of_worlds(
        cls, task: Task, real: Tables, counts: Array, seating: Any, seed: object, copies: object
    ) -> Self:
        """They keep nothing of the real seeds. Their later nights follow from `seed` alone."""
        size = counts.shape[1]
        origins = np.arange(size).repeat(count_of("copies", copies, MAX_ENVS // size))
        seeds = [one for one in checked_seeds(seed, len(origins)) if one is not None]
        if len(seeds) < len(origins):
            raise ValueError("Each world needs a seed: None will not do.")
        worlds = cls.__new__(cls)
        worlds._host(task, real.resampled(origins, seeds), len(origins), seating)
        gymnasium.vector.VectorEnv.reset(worlds, seed=seeds[0])
        worlds._episodes.reseed(worlds._rows, (), worlds.np_random)
        worlds._counts = counts[:, origins]
        return worlds

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        mask, chosen = self._reset_options(options)
        rows = np.flatnonzero(mask)
        seeds = () if seed is None else checked_seeds(seed, self.num_envs)
        self._episodes.reseed(rows, seeds, self.np_random)
        super().reset(seed=next((one for one in seeds if one is not None), None))
        outputs = self._played(self._episodes.deal(rows, chosen), _NO_ROWS, None)
        return outputs.observations, self._info(outputs, mask, None)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        outputs, rewards, final = self.advance(actions)
        ended = (final or outputs).over.copy()
        info = self._info(outputs, None, self._over)
        if final is not None:
            observations = np.full(self.num_envs, None)
            observations[ended] = np.fromiter(final.observations[ended], object)
            info |= {
                "final_obs": observations,
                "_final_obs": ended.copy(),
                "final_info": self._info(final, ended, ended),
                "_final_info": ended.copy(),
            }
        return outputs.observations, rewards, ended, np.zeros(self.num_envs, bool), info

    def advance(self, actions: Array) -> tuple[Outputs, Array, Outputs | None]:
        """A step without its infos. The last part holds the outputs before a same-step reset."""
        before, resting, mode = self._started(), self._over, self.autoreset_mode
        checked = self.task.checked_batch(actions, self.num_envs)
        deals, rows = None, self._rows
        if resting is not None:
            if mode is AutoresetMode.DISABLED:
                raise ResetNeeded("Some nights are over: reset them with options['reset_mask'].")
            deals, rows = self._episodes.deal(rows[resting]), rows[~resting]
        outputs = self._played(deals, rows, checked)
        rewards = np.array(self.task.reward(before, outputs.counts, outputs.shares), np.float64)
        if resting is not None:
            rewards[resting] = 0
        if self._over is None or mode is not AutoresetMode.SAME_STEP:
            return outputs, rewards, None
        deals = self._episodes.deal(self._rows[self._over])
        return self._played(deals, _NO_ROWS, None), rewards, outputs

    def resample(self, seed: int | Sequence[int], copies: int = 1) -> Self:
        """`copies` worlds of each table, with all that its learner cannot know drawn afresh."""
        worlds = self.of_worlds(
            self.task, self.tables, self._started(), self._seating, seed, copies
        )
        worlds.metadata, worlds.render_mode = self.metadata, self.render_mode
        worlds.autoreset_mode = self.autoreset_mode
        worlds._over = None if self._over is None else self._over.repeat(copies)
        return worlds

    def action_masks(self) -> NDArray[np.int8]:
        self.task.require_masks()
        self._started()
        return self.tables.masks()

    def night(self, index: int = 0) -> Night:
        """The last night that this environment finished, even while the next one runs."""
        night = self.tables.finished(self._row(index))
        if night is None:
            raise RuntimeError(f"Environment {index} has not finished a night yet.")
        return night

    def view(self, index: int = 0) -> View:
        self._started()
        return self.tables.night(self._row(index)).view(LEARNER.lower())

    def save_log(self, path: str | os.PathLike[str], index: int = 0) -> None:
        save_finished(self.night(index), path)

    def render(self) -> Any:
        self._started()
        nights = map(self.tables.night, range(self.num_envs))
        mode, guest = self.render_mode, LEARNER.lower()
        return tuple([rendered(self.task, mode, night, guest) for night in nights])

    def close_extras(self, **kwargs: Any) -> None:
        self.tables.close()

    def _row(self, index: object) -> int:
        return whole_number("index", index, below=self.num_envs)

    def _started(self) -> Array:
        if self._counts is None:
            raise ResetNeeded(NO_NIGHT)
        return self._counts

    def _played(self, deals: Deals | None, rows: Array, actions: Array | None) -> Outputs:
        # If an opponent or a script raises, some tables have played and others have not.
        self._counts = None
        outputs = self.tables.advance(deals, rows, actions)
        self._counts = outputs.counts.copy()
        self._over = outputs.over if outputs.over.any() else None
        if self.render_mode == "human":
            self.render()
        return outputs

    def _info(self, outputs: Outputs, present: Mask | None, ended: Mask | None) -> Info:
        """Gymnasium's infos hold 0 for the environments that have nothing to say."""
        task = self.task
        values: Info = {
            "seat": outputs.seats,
            **dict(zip(task.counts, outputs.counts, strict=True)),
        }
        if outputs.masks is not None:
            values["action_mask"] = outputs.masks
        if task.full_info:
            values["win_share"] = outputs.shares
        info: Info = {}
        for name, value in values.items():
            info[name] = value if present is None else (value.T * present).T
            info["_" + name] = (self._everyone if present is None else present).copy()
        if ended is not None and not task.full_info:
            info["win_share"], info["_win_share"] = outputs.shares, ended.copy()
        return info

    def _reset_options(self, options: object) -> tuple[Mask, str | None]:
        if not isinstance(options, Mapping) or "reset_mask" not in options:
            return self._everyone, chosen_seed(options)
        rest = dict(options)
        mask = np.array(rest.pop("reset_mask"))
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(f"options['reset_mask'] must be {self.num_envs} booleans.")
        if self._counts is None and not mask.all():
            raise ResetNeeded("No night is under way: reset all environments first.")
        return mask, chosen_seed(rest)


def _checked_mode(mode: object) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = ", ".join(repr(one.value) for one in AutoresetMode)
        raise ValueError(
            f"autoreset_mode must be one of {known}, not {reprlib.repr(mode)}."
        ) from None
