"""A trained policy: a small network in a safetensors file. It runs on NumPy, and holds no code."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar

import msgspec
import numpy as np
import safetensors.numpy
from msgspec import Meta, Struct
from numpy.typing import NDArray

from nightcap_core import strict_json
from nightcap_core.messages import Message
from nightcap_core.refusal import Illegal, Refusal

FORMAT = 1
MAX_BYTES = 64 * 2**20
MAX_WEIGHT = 1e4
MAX_LAYERS = 6

Floats: TypeAlias = NDArray[np.float32]
Precision = TypeVar("Precision", np.float32, np.float64)
Layer: TypeAlias = tuple[Floats, Floats]
"""Weights as [inputs, outputs], and biases."""

_MAX_HEADER_BYTES = 2**20
_KEY = "nightcap"
_CLOSE_CALL = 1e-4


class About(Message, frozen=True):
    format: int
    rules: str
    observation: int
    actions: str
    activation: Literal["relu", "tanh"]
    training: dict[str, Any]
    """How it was trained. Nothing depends on this."""


class _Header(Struct):
    metadata: dict[str, str] | None = msgspec.field(default=None, name="__metadata__")


class _Format(Struct):
    format: Annotated[int, Meta(ge=1)]


class Policy:
    def __init__(self, about: About, layers: Sequence[Layer]) -> None:
        _check_layers(layers)
        self.about = about
        self.layers = [(np.ascontiguousarray(w), np.ascontiguousarray(b)) for w, b in layers]
        self.inputs: int = layers[0][0].shape[0]
        self.outputs: int = layers[-1][0].shape[1]

    def logits(self, observations: NDArray[Precision]) -> NDArray[Precision]:
        values: NDArray[Any] = observations
        for depth, (weights, biases) in enumerate(self.layers):
            if depth and self.about.activation == "relu":
                np.maximum(values, 0, out=values)
            elif depth:
                np.tanh(values, out=values)
            values = values @ weights
            values += biases
        return values

    def choose(self, observations: Floats, whims: NDArray[np.uint8]) -> NDArray[np.intp]:
        """One action a row, drawn with that row's random bytes. A fixed choice could be read."""
        draws = np.ascontiguousarray(whims[:, :4]).view("<u4")[:, 0] / 2**32
        chosen, close = _drawn(self.logits(observations), draws)
        # Rounding in float32 depends on the batch's size and the processor, and a night must not.
        if close.any():
            exact = self.logits(observations[close].astype(np.float64))
            chosen[close] = _drawn(exact, draws[close])[0]
        return chosen

    def to_bytes(self) -> bytes:
        about = msgspec.json.encode(self.about).decode()
        tensors = {
            f"{depth}.{part}": tensor
            for depth, layer in enumerate(self.layers)
            for part, tensor in zip(("weight", "bias"), layer, strict=True)
        }
        return safetensors.numpy.save(tensors, {_KEY: about, "sha256": _digest(about, self.layers)})

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        metadata = _metadata(data)
        about = _about(metadata[_KEY])
        try:
            tensors = safetensors.numpy.load(data)
            layers = [
                (tensors[f"{depth}.weight"], tensors[f"{depth}.bias"])
                for depth in range((len(tensors) + 1) // 2)
            ]
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
            raise unusable("it is damaged or cut short") from None
        if _digest(metadata[_KEY], layers) != metadata.get("sha256"):
            raise unusable("it is damaged, as its checksum does not match")
        return cls(about, layers)


def unusable(why: str) -> Illegal:
    return Illegal("bad_policy", f"This policy cannot be used: {why}.")


def _drawn(logits: NDArray[Any], draws: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The action that each draw lands on, and whether it lands near that action's edge."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True)).cumsum(axis=1)
    rows, total = np.arange(len(odds)), odds[:, -1]
    marks = draws * total
    chosen = (odds <= marks[:, None]).sum(axis=1)
    below = np.where(chosen > 0, odds[rows, chosen - 1], 0)
    return chosen, np.minimum(marks - below, odds[rows, chosen] - marks) < _CLOSE_CALL * total


def _metadata(data: bytes) -> dict[str, str]:
    if len(data) > MAX_BYTES:
        raise unusable(f"a policy file has {MAX_BYTES // 2**20} MB at most")
    size = int.from_bytes(data[:8], "little")
    if data[8:9] != b"{" or size > _MAX_HEADER_BYTES:
        if data.startswith((b"PK\x03\x04", b"\x80")):
            raise unusable(
                "it is a zip or a pickle, which Nightcap never opens. Convert an SB3 model with "
                "nightcap_gym.sb3.save_policy"
            )
        raise unusable("it is not a safetensors file" if data else "the file is empty")
    try:
        metadata = strict_json.decode(data[8 : 8 + size], msgspec.json.Decoder(_Header)).metadata
    except Refusal:
        raise unusable("it is damaged or cut short") from None
    if not metadata or _KEY not in metadata:
        raise unusable("it is a safetensors file, but does not describe a Nightcap policy")
    return metadata


def _about(text: str) -> About:
    try:
        version = strict_json.decode(text.encode(), msgspec.json.Decoder(_Format)).format
        if version == FORMAT:
            return strict_json.decode(text.encode(), msgspec.json.Decoder(About))
    except Refusal as refusal:
        raise unusable(f"its description is damaged: {refusal.detail.rstrip('.')}") from None
    raise unusable(f"its format {version} needs a newer Nightcap")


def _digest(about: str, layers: Sequence[Layer]) -> str:
    digest = hashlib.sha256(about.encode())
    for layer in layers:
        for tensor in layer:
            digest.update(repr(tensor.shape).encode() + tensor.tobytes())
    return digest.hexdigest()


def _check_layers(layers: Sequence[Layer]) -> None:
    if not 1 <= len(layers) <= MAX_LAYERS:
        raise unusable(f"a policy has 1 to {MAX_LAYERS} layers, and this has {len(layers)}")
    for weights, biases in layers:
        if weights.ndim != 2 or biases.shape != weights.shape[1:] or not weights.size:
            raise unusable("a layer's weights and biases do not fit together")
        for tensor in weights, biases:
            if tensor.dtype != np.float32 or not (np.abs(tensor) <= MAX_WEIGHT).all():
                raise unusable(f"its weights must be float32 numbers within ±{MAX_WEIGHT:g}")
    if any(one.shape[1] != other.shape[0] for (one, _), (other, _) in pairwise(layers)):
        raise unusable("its layers do not fit together")
    # The most that any unit can reach, with every input at ±1.
    reach = np.ones(layers[0][0].shape[0])
    for weights, biases in layers:
        reach = reach @ np.abs(weights) + np.abs(biases)
    if reach.max() > np.finfo(np.float32).max / 4:
        raise unusable("its weights are so large that its sums could overflow")
