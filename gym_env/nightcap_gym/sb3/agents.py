"""Any Stable-Baselines3 model as an agent."""

import copyreg
import inspect
import io
import random
import threading
from typing import Any, ClassVar, cast

import cloudpickle  # type: ignore[import-untyped]
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3.common.base_class import BaseAlgorithm

from nightcap_core.registry import all_games
from nightcap_gym.encoder import Encoder, Json
from nightcap_gym.sb3.inputs import Normalize, Statistics, inputs_of

_GENERATOR = threading.Lock()


def agent_of(
    model: BaseAlgorithm,
    encoder: Encoder | None = None,
    *,
    normalize: Normalize = None,
    deterministic: bool = False,
) -> type["ModelAgent"]:
    """An agent class that plays as the model does now. Further training does not change it.

    `encoder` is by default that of the environment that the model was made for. `normalize` is the
    VecNormalize that it trained under, its file, or False. A model from a file must be told that.
    """
    actor = FrozenModel(model, *inputs_of(model, encoder, normalize), deterministic)
    return _agent_class(type(model).__name__, actor)


class FrozenModel:
    """The frozen part of an agent, which all its seats, nights and copies share."""

    def __init__(
        self,
        model: BaseAlgorithm,
        encoder: Encoder,
        statistics: Statistics | None,
        deterministic: bool,
    ) -> None:
        self.encoder, self._statistics, self._deterministic = encoder, statistics, deterministic
        self._policy = _copied(model.policy)
        self._takes_masks = "action_masks" in inspect.signature(self._policy.predict).parameters
        self._keeps_noise = model.use_sde

    def act(
        self, seen: NDArray[np.float32], mask: NDArray[np.int8], memory: Any, rng: random.Random
    ) -> Any:
        """The action, and what a recurrent policy remembers after it."""
        if self._statistics is not None:
            seen = self._statistics.normalized(seen)
        masks = {"action_masks": mask.astype(bool)} if self._takes_masks else {}
        # SB3 samples only from torch's global generator, so borrow it and put it back as it was.
        with _GENERATOR, torch.random.fork_rng(devices=[]), torch.no_grad():
            torch.default_generator.manual_seed(rng.getrandbits(63))
            if self._keeps_noise:
                self._policy.reset_noise()
            return self._policy.predict(seen, memory, deterministic=self._deterministic, **masks)


def _copied(policy: torch.nn.Module) -> Any:
    # deepcopy refuses the tensors that training leaves in a policy's distribution.
    saved = io.BytesIO()
    torch.save(policy, saved, pickle_module=cloudpickle)
    saved.seek(0)
    copy = torch.load(saved, map_location="cpu", weights_only=False)
    for part in copy.modules():
        vars(part).pop("optimizer", None)
    return copy


class ModelAgent:
    """One seat in one night."""

    actor: ClassVar[FrozenModel]
    games: ClassVar[list[str]]
    """A server offers it for these alone."""

    def __init__(self) -> None:
        self._memory = None

    def __call__(self, table: Json, prompt: Json, rng: random.Random) -> Any:
        encoder = self.actor.encoder
        mask = encoder.mask(table, prompt)
        # An environment shows its learner only real choices, so only those may reach the memory.
        if mask.sum() < 2:
            return encoder.command(table, prompt, 0)
        action, self._memory = self.actor.act(
            encoder.observe(table, prompt), mask, self._memory, rng
        )
        return encoder.command(table, prompt, action)


class _MadeClass(type):
    """Marks the classes that `pickle` must make again, as it cannot import them by name."""


def _agent_class(name: str, actor: FrozenModel) -> type[ModelAgent]:
    own = actor.encoder.game.rules
    alike = [game.rules for game in all_games() if game.takes_policy(own, {})]
    members = {"actor": actor, "games": alike or [own]}
    return cast(type[ModelAgent], _MadeClass(name, (ModelAgent,), members))


def _reduced(made: Any) -> Any:
    return _agent_class, (made.__name__, made.actor)


copyreg.pickle(_MadeClass, _reduced)
