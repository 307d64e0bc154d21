"""What a model saw in training: which encoding, and what stood between it and the environment."""

import os
import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import gymnasium
import numpy as np
from gymnasium import wrappers
from numpy.typing import NDArray
from sb3_contrib.common.wrappers import ActionMasker
from stable_baselines3.common import vec_env
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecNormalize

from nightcap_gym.encoder import Encoder

Normalize: TypeAlias = VecNormalize | str | os.PathLike[str] | Literal[False] | None

_BY_HAND = "Write an agent that does the same with nightcap_gym.Encoder's features and commands."
_TRANSPARENT = (
    *(vec_env.DummyVecEnv, vec_env.VecMonitor, vec_env.VecCheckNan, vec_env.VecVideoRecorder),
    *(Monitor, ActionMasker, gymnasium.RewardWrapper, wrappers.RecordEpisodeStatistics),
    *(wrappers.OrderEnforcing, wrappers.PassiveEnvChecker, wrappers.TimeLimit),
)
"""What is known to pass observations and actions on as they are."""


class Statistics(NamedTuple):
    """A VecNormalize's, frozen."""

    mean: NDArray[Any]
    deviation: NDArray[Any]
    clip: float

    def normalized(self, seen: NDArray[np.float32]) -> NDArray[np.float32]:
        scaled: NDArray[Any] = (seen - self.mean) / self.deviation
        return scaled.clip(-self.clip, self.clip).astype(np.float32)


def inputs_of(
    model: BaseAlgorithm, encoder: Encoder | None, normalize: Normalize
) -> tuple[Encoder, Statistics | None]:
    """Raises `ValueError`, which names the argument, where the model does not tell."""
    if not isinstance(model, BaseAlgorithm):
        raise ValueError(f"model must be an SB3 model, such as PPO.load(FILE), not {model!r}.")
    return _encoder(model, encoder), _statistics(model, normalize)


def _encoder(model: BaseAlgorithm, given: Encoder | None) -> Encoder:
    spaces = model.observation_space, model.action_space
    try:
        # An environment's space names its encoder, and SB3 saves the space with the model.
        encoder = Encoder(**getattr(spaces[0], "encoder", {})) if given is None else given
    except ValueError as error:
        raise ValueError(f"{error} Give the model's Encoder, as encoder=.") from None
    if not isinstance(encoder, Encoder):
        raise ValueError(f"encoder must be a nightcap_gym.Encoder, not {given!r}.")
    if (encoder.observation_space, encoder.action_space) != spaces:
        raise ValueError(
            f"The model maps {spaces[0]} to {spaces[1]}, and {encoder} has other spaces. Give the "
            f"right one as encoder=. Or did a wrapper such as a frame stack change them? {_BY_HAND}"
        )
    return encoder


def _statistics(model: BaseAlgorithm, given: Normalize) -> Statistics | None:
    env, layers = model.get_env(), []
    # A model that was loaded, or given another environment, no longer shares its space with it.
    if env is not None and env.observation_space is model.observation_space:
        layers = list(_layers(env))
    for one in layers:
        if isinstance(one, gymnasium.ObservationWrapper | gymnasium.ActionWrapper):
            raise ValueError(f"The model trained behind {type(one).__name__}. {_BY_HAND}")
    scaling = [one for one in layers if isinstance(one, VecNormalize) and one.norm_obs]
    if len(scaling) > 1:
        raise ValueError(f"The model's observations were normalised twice. {_BY_HAND}")
    unknown = [type(one).__name__ for one in layers if not _is_known(one)]
    if given is None and (unknown or not layers):
        why = f"trained behind {unknown[0]}" if unknown else "has lost its training environment"
        raise ValueError(
            f"The model {why}, so say what it saw: normalize=FILE with the statistics of its "
            "VecNormalize, or normalize=False if it saw the game's observations as they are."
        )
    source = next(iter(scaling), False) if given is None else given
    statistics = None if source is False else _frozen(_read(source), model)
    if scaling and statistics is None:
        raise ValueError("The model trained under VecNormalize, so leave out normalize=.")
    if statistics is not None and layers and not scaling and not unknown:
        raise ValueError("The model trained without VecNormalize, so leave out normalize=.")
    return statistics


def _layers(env: Any) -> Iterator[Any]:
    yield env
    if isinstance(env, vec_env.VecEnvWrapper):
        yield from _layers(env.venv)
    elif isinstance(env, gymnasium.Wrapper):
        yield from _layers(env.env)
    elif isinstance(env, vec_env.DummyVecEnv):
        for one in env.envs:
            yield from _layers(one)


def _is_known(layer: object) -> bool:
    ours = type(layer).__module__.startswith("nightcap_gym.")
    return ours or isinstance(layer, (VecNormalize, *_TRANSPARENT))


def _read(source: object) -> VecNormalize:
    found = source
    if isinstance(source, str | os.PathLike):
        # VecNormalize.load() would want an environment.
        with Path(source).open("rb") as file, suppress(pickle.UnpicklingError, EOFError):
            found = pickle.load(file)
    if not isinstance(found, VecNormalize):
        raise ValueError(
            f"normalize must be a VecNormalize, the file that it saved, or False, not {source!r}."
        )
    return found


def _frozen(source: VecNormalize, model: BaseAlgorithm) -> Statistics | None:
    if not source.norm_obs:
        return None
    kept: Any = source.obs_rms
    if source.observation_space != model.observation_space:
        raise ValueError("This VecNormalize is not for the model's observations.")
    if kept.count < 1 and model.num_timesteps:
        raise ValueError("This VecNormalize is new. Give the saved one, as normalize=FILE.")
    statistics = Statistics(kept.mean.copy(), np.sqrt(kept.var + source.epsilon), source.clip_obs)
    row = np.linspace(-1, 1, kept.mean.size, dtype=np.float32)
    if not np.array_equal(statistics.normalized(row), np.asarray(source.normalize_obs(row))):
        raise ValueError(f"{type(source).__name__} normalises in a way of its own. {_BY_HAND}")
    return statistics
