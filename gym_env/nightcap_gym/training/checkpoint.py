"""A whole run in one safetensors file, so that a stop at any moment leaves a usable one."""

import hashlib
from typing import Self

import msgspec
import numpy as np
import safetensors.numpy
from msgspec import Struct

from nightcap_core import Refusal, strict_json
from nightcap_core.game import Message
from nightcap_core.policy import Policy
from nightcap_gym.training.recipe import Recipe

FORMAT = 1


class Point(Message, frozen=True):
    """The share of wins against the yardstick, after so many steps."""

    steps: int
    win_share: float


class Progress(Message, frozen=True):
    format: int
    recipe: Recipe
    steps: int
    curve: tuple[Point, ...]


class Checkpoint(Struct, frozen=True):
    progress: Progress
    model: dict[str, np.ndarray]
    past: list[Policy]

    def to_bytes(self) -> bytes:
        tensors = {f"model/{name}": tensor for name, tensor in self.model.items()}
        files = {f"past/{number:04}": one.to_bytes() for number, one in enumerate(self.past)}
        files["progress"] = msgspec.json.encode(self.progress)
        tensors |= {name: np.frombuffer(data, np.uint8) for name, data in files.items()}
        return safetensors.numpy.save(tensors | {"sha256": _digest(tensors)})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises `ValueError` unless `data` is a whole checkpoint."""
        try:
            tensors = safetensors.numpy.load(data)
            whole = np.array_equal(tensors.pop("sha256"), _digest(tensors))
        except (safetensors.SafetensorError, KeyError, TypeError):
            whole = False
        if not whole:
            raise ValueError("it is damaged, or no checkpoint")
        try:
            decoder = msgspec.json.Decoder(Progress)
            progress = strict_json.decode(tensors.pop("progress").tobytes(), decoder)
            names = sorted(name for name in tensors if name.startswith("past/"))
            past = [Policy.from_bytes(tensors.pop(name).tobytes()) for name in names]
        except Refusal:
            progress = None
        if progress is None or progress.format != FORMAT:
            raise ValueError("it needs a newer Nightcap")
        return cls(progress, {name.removeprefix("model/"): t for name, t in tensors.items()}, past)


def _digest(tensors: dict[str, np.ndarray]) -> np.ndarray:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(f"{name}{tensors[name].shape}".encode() + tensors[name].tobytes())
    return np.frombuffer(digest.digest(), np.uint8)
