"""A whole run in one safetensors file, so that a stop at any moment leaves a usable one."""

import hashlib
from pathlib import PurePath
from typing import Any, Self, TypeAlias

import msgspec
import numpy as np
import safetensors.numpy
from msgspec import Struct
from numpy.typing import NDArray

from nightcap_core import Message, Refusal, find_game, strict_json
from nightcap_core.game import yardstick
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_core.playouts import Contestant

FORMAT = 4

Tensors: TypeAlias = dict[str, NDArray[Any]]


class Score(Message, frozen=True):
    """Sums over some nights. `chance` is what a player as good as its rivals would have won."""

    nights: int = 0
    wins: float = 0.0
    chance: float = 0.0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.nights + other.nights, self.wins + other.wins, self.chance + other.chance)


class Rating(Message, frozen=True):
    """Of a finished policy, on nights that it has not seen."""

    win_share: float
    interval: tuple[float, float]
    nights: int
    chance: float


class Point(Message, frozen=True):
    steps: int
    win_share: float
    scalars: dict[str, float]
    """What PPO reported of its last update."""
    nights: int
    chance: float
    response: Rating | None = None
    """Of a response to the policy, if one was trained here."""

    @property
    def exploitability(self) -> float | None:
        """A lower bound."""
        return self.response.win_share - self.response.chance if self.response else None


class Progress(Message, frozen=True):
    format: int
    recipe: Recipe
    steps: int = 0
    nights: int = 0
    seconds: float = 0.0
    curve: tuple[Point, ...] = ()
    score: Score = Score()
    """In training, since the last point."""
    rating: Rating | None = None

    @property
    def rival(self) -> str:
        return self.recipe.against or self.recipe.sparring or yardstick(find_game(self.recipe.game))

    @property
    def rival_name(self) -> str:
        return PurePath(self.rival).name

    @property
    def part(self) -> float:
        """How much of the run is done, from 0 to 1."""
        if self.recipe.steps is not None:
            return min(self.steps / self.recipe.steps, 1.0)
        return min(self.seconds / 60 / (self.recipe.minutes or 1), 1.0)

    @property
    def scheduled(self) -> float:
        """As `part`, but of the length that the run had at this step, before it was given more."""
        ends = [end for end in self.recipe.restarts if end > self.steps]
        return self.steps / min(ends) if ends else self.part

    @property
    def imitating(self) -> bool:
        restarted = any(end <= self.steps for end in self.recipe.restarts)
        return self.scheduled < self.recipe.imitation and not restarted

    @property
    def rate(self) -> float:
        return self.recipe.learning_rate * (1 - self.scheduled)

    @property
    def entropy(self) -> float:
        first, last = self.recipe.entropy
        return last + (1 - self.scheduled) ** 2 * (first - last)


class Checkpoint(Struct, frozen=True):
    progress: Progress
    model: Tensors
    policy: Policy
    rivals: tuple[Policy, ...] = ()
    """The policy that a best response is trained against, if it is against one."""
    agent: Contestant | None = None
    """Or the agent. It is not saved, so that opening a checkpoint never runs code."""

    def to_bytes(self) -> bytes:
        tensors = {f"model/{name}": tensor for name, tensor in self.model.items()}
        files = {f"rival/{number:04}": one.to_bytes() for number, one in enumerate(self.rivals)}
        files |= {"progress": msgspec.json.encode(self.progress), "policy": self.policy.to_bytes()}
        tensors |= {name: np.frombuffer(data, np.uint8) for name, data in files.items()}
        return safetensors.numpy.save(tensors | {"sha256": _digest(tensors)})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises `ValueError` unless `data` is a whole checkpoint."""
        try:
            tensors = safetensors.numpy.load(data)
            whole = np.array_equal(tensors.pop("sha256"), _digest(tensors))
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
            whole = False
        if not whole:
            raise ValueError("it is damaged, or no checkpoint")
        try:
            kept = strict_json.decode(tensors.pop("progress").tobytes(), msgspec.json.Decoder(dict))
            names = ["policy", *sorted(name for name in tensors if name.startswith("rival/"))]
            policy, *rivals = (Policy.from_bytes(tensors.pop(name).tobytes()) for name in names)
            if kept["format"] in (1, 2, 3):
                old = kept["recipe"]
                usual = {"nights": old["envs"], "chance": 1 / (old["players"] or 4)}
                curve = [usual | point for point in kept["curve"]]
                kept |= {"format": FORMAT, "recipe": upgraded(old), "curve": curve}
                tensors = tensors if old["actions"] in ("factored", "masked") else {}
                rivals = rivals if old["against"] else []
            progress = msgspec.convert(kept, Progress)
        except (Refusal, KeyError, TypeError, msgspec.ValidationError):
            progress = None
        if progress is None or progress.format != FORMAT:
            raise ValueError("it needs a newer Nightcap")
        model = {name.removeprefix("model/"): tensor for name, tensor in tensors.items()}
        return cls(progress, model, policy, tuple(rivals))


def upgraded(old: dict[str, Any]) -> dict[str, Any]:
    """A recipe of formats 1 to 3, with the settings that were fixed then."""
    old = {"game": "drink-exchange/1", "imitation": 0.0, **old}
    new = {"minutes": old["seconds"] and old["seconds"] / 60, "rollout": 8 * old["envs"]}
    same = {name: old[name] for name in Recipe.__struct_fields__ if name in old}
    if old["actions"] == "masked":
        return (
            same
            | new
            | {"actions": None, "rollout": old["envs"], "alone": old["hard"], "epochs": 2}
        )
    if old["actions"] == "factored":
        return same | new | {"alone": old["hard"], "epochs": 1, "clip": 0.5, "max_grad_norm": 10}
    # Menus had a learner of their own. Their policies train on, with a fresh critic.
    lasting = "game", "steps", "seed", "actions", "against", "players", "start_from", "batch"
    return {name: old[name] for name in lasting} | new | {"imitation": 0}


def _digest(tensors: Tensors) -> NDArray[np.uint8]:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(f"{name}{tensors[name].shape}".encode() + tensors[name].tobytes())
    return np.frombuffer(digest.digest(), np.uint8)
