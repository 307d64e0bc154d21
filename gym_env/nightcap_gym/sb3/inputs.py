"""What a model saw in training: which encoding, and what stood between it and the environment."""

import os
import pickle
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.off_policy_algorithm import OffPolicyAlgorithm
from stable_baselines3.common.running_mean_std import RunningMeanStd
from stable_baselines3.common.vec_env import VecNormalize

from nightcap_core import Night, Place
from nightcap_core.games.drink_exchange import DrinkExchange
from nightcap_core.games.drink_exchange.features.encoding import OBSERVATIONS
from nightcap_core.games.drink_exchange.features.observation import FEATURES
from nightcap_core.night.homies import with_homies
from nightcap_core.registry import newest_games
from nightcap_gym.drink_exchange.spaces import ACTIONS
from nightcap_gym.encoder import Encoder

Normalize: TypeAlias = VecNormalize | str | os.PathLike[str] | Literal[False] | None

_BY_HAND = "Write an agent that does the same with nightcap_gym.Encoder's features and commands."
_VARIANTS: dict[str, list[dict[str, Any]]] = {
    "drink-exchange": [{"observation": n, "actions": a} for n in OBSERVATIONS for a in ACTIONS],
    "beer-run": [{"minigames": False}, {"minigames": True}],
}
_FEW_VALUED = [
    number
    for number, name in enumerate(FEATURES)
    if name in ("round", "last_round", "seats") or name.startswith("seen.")
]


class Statistics(NamedTuple):
    """A VecNormalize's, frozen."""

    mean: NDArray[Any]
    deviation: NDArray[Any]
    clip: float

    def normalized(self, seen: NDArray[np.float32]) -> NDArray[np.float32]:
        scaled: NDArray[Any] = (seen - self.mean) / self.deviation
        return scaled.clip(-self.clip, self.clip).astype(np.float32)


def encoder_of(model: BaseAlgorithm, given: Encoder | None = None) -> Encoder:
    """The one encoding that has the model's spaces."""
    if given is not None and not isinstance(given, Encoder):
        raise ValueError(f"encoder must be a nightcap_gym.Encoder, not {given!r}.")
    spaces = model.observation_space, model.action_space
    found = [
        one
        for one in ([given] if given else _encoders())
        if (one.observation_space, one.action_space) == spaces
    ]
    if not found:
        raise ValueError(
            f"The model maps {spaces[0]} to {spaces[1]}, and "
            f"{f'{given} has other' if given else 'no game has those'} spaces. "
            f"Did a wrapper such as a frame stack change them? {_BY_HAND}"
        )
    if len(found) > 1:
        raise ValueError(
            f"The model's spaces fit {' and '.join(map(repr, found))}. Say which, with encoder=."
        )
    return found[0]


def _encoders() -> Iterator[Encoder]:
    # BeerRun-v0 plays the first rules, whose spaces are smaller.
    for game in (*newest_games(), "beer-run/1"):
        for variant in _VARIANTS.get(game.partition("/")[0], [{}]):
            with suppress(ValueError):
                yield Encoder(game, **variant)


def statistics_of(
    model: BaseAlgorithm, encoder: Encoder, normalize: Normalize = None
) -> Statistics | None:
    """How the model's observations were normalised. Refuses any other change that it can find."""
    _refuse_wrappers(model)
    # SB3 saves these two with a model, and they are its only record of what it was shown.
    shown, original = getattr(model, "_last_obs", None), getattr(model, "_last_original_obs", None)
    source = model.get_vec_normalize_env() if normalize is None else normalize
    statistics = _frozen(_read(source), model) if source else None
    if statistics is None and original is not None:
        if shown is not None and not _could_be_real(shown, encoder):
            raise ValueError(
                "The model was trained on normalised or wrapped observations, and its file does "
                "not hold VecNormalize's statistics. Give them: agent_of(model, normalize=FILE)."
            )
        # An off-policy model keeps the original without VecNormalize too.
        surely_plain = shown is not None and (
            isinstance(model, OffPolicyAlgorithm) or isinstance(encoder.game, DrinkExchange)
        )
        if source is None and not surely_plain:
            raise ValueError(
                "The model may have been trained under VecNormalize. Load it without env=, or say "
                "so: agent_of(model, normalize=FILE), or normalize=False if it was not."
            )
    if statistics is not None and original is None and shown is not None:
        raise ValueError("The model was trained without VecNormalize, so leave out normalize=.")
    plain = shown if statistics is None else original
    if plain is not None and not _could_be_real(plain, encoder):
        raise ValueError(f"A wrapper changed the model's observations in training. {_BY_HAND}")
    return statistics


def _refuse_wrappers(model: BaseAlgorithm) -> None:
    env = model.get_env()
    if env is None or getattr(env.unwrapped, "closed", False):
        return
    for kind in gymnasium.ObservationWrapper, gymnasium.ActionWrapper:
        if any(env.env_is_wrapped(kind)):
            raise ValueError(f"The model's environment has an {kind.__name__}. {_BY_HAND}")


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
    kept, shape = source.obs_rms, model.observation_space.shape
    if not isinstance(kept, RunningMeanStd) or kept.mean.shape != shape:
        raise ValueError(
            f"This VecNormalize is not for the model's observations, of shape {shape}."
        )
    if kept.count < 1 and model.num_timesteps:
        raise ValueError(
            "This VecNormalize is new, so it is not the one that the model was trained under. "
            "Give the saved one: agent_of(model, normalize=FILE)."
        )
    statistics = Statistics(kept.mean.copy(), np.sqrt(kept.var + source.epsilon), source.clip_obs)
    probe = np.linspace(-1, 1, kept.mean.size, dtype=np.float32)
    if not np.array_equal(statistics.normalized(probe), np.asarray(source.normalize_obs(probe))):
        raise ValueError(f"{type(source).__name__} normalises in a way of its own. {_BY_HAND}")
    return statistics


def _could_be_real(rows: NDArray[Any], encoder: Encoder) -> bool:
    if np.abs(rows).max() > 1:
        return False
    return not isinstance(encoder.game, DrinkExchange) or all(
        np.isin(rows[:, number], real_observations(1)[:, number]).all() for number in _FEW_VALUED
    )


@cache
def real_observations(version: int) -> NDArray[np.float32]:
    """What one seat sees in a night of Drink Exchange at each size of table."""
    game, rows = DrinkExchange(), []
    encoding = game.encoding(observation=version)
    for seats in range(game.min_seats, game.max_seats + 1):
        places = with_homies([Place("Probe", "probe")], ["normal"] * (seats - 1), game.homies)
        night = Night.open(game, "probe", places, seed=f"probe/{seats}")
        night = night.submit("probe", {"type": "start"})
        while (view := night.view("probe")).prompts:
            rows.append(encoding.observe(view.table, 0, view.prompts[0]))
            night = night.submit("probe", {"type": "autopilot"}, prompt=view.prompts[0].key)
    return np.array(rows)
