"""A trained policy: a small network in a safetensors file. It runs on NumPy, and holds no code."""

import hashlib
import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Annotated, Any, Literal, Self, TypeVar

import msgspec
import numpy as np
import safetensors.numpy
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import strict_json
from nightcap_core.learning.book import Book
from nightcap_core.learning.encoding import Variant
from nightcap_core.learning.networks import Floats, Layer, from_tensors, pooled, to_tensors
from nightcap_core.messages import Message
from nightcap_core.refusal import Illegal, Refusal

PLAIN, POOLED, MASKED = 1, 2, 3
"""The formats: a perceptron, a `pooled` network with its critic, a perceptron for any encoding."""
WITH_BOOK = 4
"""The format of a file with a masked policy and its `Book`. Once read, it is a masked policy."""
MAX_BYTES = 64 * 2**20
MAX_WEIGHT = 1e4
MAX_LAYERS = {PLAIN: 6, POOLED: 35, MASKED: 6}

Precision = TypeVar("Precision", np.float32, np.float64)

_MAX_HEADER_BYTES = 2**20
_KEY = "nightcap"
_CRITIC, _BOOK = "critic.", "book."
_CLOSE_CALL = 1e-4


class About(Message, frozen=True, omit_defaults=True):
    format: int
    rules: str
    observation: int
    actions: str
    activation: Literal["relu", "tanh"]
    training: dict[str, Any]
    """How it was trained. Nothing depends on this."""
    variant: Variant = msgspec.field(default_factory=dict)
    """Of a masked policy's encoding, whose checksums are its `observation` and `actions`."""
    unmasked: bool = False
    """It trained without masks, so it draws among all actions, as an environment takes them."""


class _Header(Struct):
    metadata: dict[str, str] | None = msgspec.field(default=None, name="__metadata__")


class _Format(Struct):
    format: Annotated[int, Meta(ge=1)]


class Policy:
    def __init__(
        self,
        about: About,
        layers: Sequence[Layer],
        critic: Sequence[Layer] = (),
        book: Book | None = None,
    ) -> None:
        self.about, self.layers = about, _checked(layers, about.format)
        self.critic = _checked(critic, about.format) if about.format == POOLED else []
        self.inputs, self.outputs = len(layers[0][0]), len(layers[-1][1])
        self.book = book
        if book and about.format != MASKED:
            raise unusable(f"a policy of format {about.format} cannot have a book")
        if book and (fault := book.fault(self.inputs, self.outputs)):
            raise unusable(fault)

    def logits(self, observations: NDArray[Precision]) -> NDArray[Precision]:
        """Of a plain policy. A pooled one's depend on how its game lays out its features."""
        values: NDArray[Any] = observations
        for depth, (weights, biases) in enumerate(self.layers):
            if depth and self.about.activation == "relu":
                np.maximum(values, 0, out=values)
            elif depth:
                np.tanh(values, out=values)
            values = values @ weights
            values += biases
        if self.book:
            self.book.overrule(observations, values)
        return values

    def choose(self, observations: Floats, whims: NDArray[np.uint8]) -> NDArray[np.intp]:
        """One action a row, drawn with that row's random bytes. A fixed choice could be read."""
        draws = np.ascontiguousarray(whims[:, :4]).view("<u4")[:, 0] / 2**32
        return drawn(self.logits, observations, draws)

    def to_bytes(self) -> bytes:
        told = replace(self.about, format=WITH_BOOK) if self.book else self.about
        about = msgspec.json.encode(told).decode()
        tensors = to_tensors(self.layers) | to_tensors(self.critic, _CRITIC)
        tensors |= {_BOOK + name: one for name, one in _pages(self.book).items()}
        digest = _digest(about, self.layers + self.critic, self.book)
        data = safetensors.numpy.save(tensors, {_KEY: about, "sha256": digest})
        # The library writes the metadata in a random order, and one policy should be one file.
        end = 8 + int.from_bytes(data[:8], "little")
        header = msgspec.json.encode(msgspec.json.decode(data[8:end]), order="sorted")
        return data[:8] + header.ljust(end - 8) + data[end:]

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        metadata = _metadata(data)
        about = _about(metadata[_KEY])
        try:
            tensors = safetensors.numpy.load(data)
            book = None
            if about.format == WITH_BOOK:
                book = Book(*[tensors.pop(_BOOK + name) for name in Book.PARTS])
                about = replace(about, format=MASKED)
            critic = from_tensors(tensors, _CRITIC)
            layers = from_tensors({k: v for k, v in tensors.items() if not k.startswith(_CRITIC)})
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
            raise unusable("it is damaged or cut short") from None
        if _digest(metadata[_KEY], layers + critic, book) != metadata.get("sha256"):
            raise unusable("it is damaged, as its checksum does not match")
        return cls(about, layers, critic, book)


def unusable(why: str) -> Illegal:
    return Illegal("bad_policy", f"This policy cannot be used: {why}.")


def drawn(
    logits: Callable[[NDArray[Any]], NDArray[Any]], observations: Floats, draws: NDArray[Any]
) -> NDArray[np.intp]:
    """The option that each draw from 0 to 1 lands on. The options are the logits' last axis."""
    chosen, close = _landed(logits(observations), draws)
    # Rounding in float32 depends on the batch's size and the processor, and a night must not.
    if close.any():
        exact = logits(observations[close].astype(np.float64))
        chosen[close] = _landed(exact, draws[close])[0]
    return chosen


def drawn_once(policy: Policy, seen: Floats, legal: Sequence[int], draw: float) -> int:
    """As `drawn`, for one row. On so few numbers, NumPy's calls cost more than the network."""
    logits = policy.logits(seen).tolist()
    most = max([logits[action] for action in legal])
    odds = list(accumulate([math.exp(logits[action] - most) for action in legal]))
    past = [draw - edge / odds[-1] for edge in odds]
    if min(map(abs, past)) >= _CLOSE_CALL:
        return legal[sum([one >= 0 for one in past])]
    (chosen,) = drawn(lambda rows: policy.logits(rows)[:, legal], seen[None], np.array([draw]))
    return legal[int(chosen)]


def _landed(logits: NDArray[Any], draws: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """Also tells, by row, whether a draw lands near an option's edge."""
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True)).cumsum(axis=-1)
    past = draws[..., None] - odds / odds[..., -1:]
    return (past >= 0).sum(axis=-1), (abs(past) < _CLOSE_CALL).reshape(len(past), -1).any(axis=1)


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
        if version in (*MAX_LAYERS, WITH_BOOK):
            return strict_json.decode(text.encode(), msgspec.json.Decoder(About))
    except Refusal as refusal:
        raise unusable(f"its description is damaged: {refusal.detail.rstrip('.')}") from None
    raise unusable(f"its format {version} needs a newer Nightcap")


def _pages(book: Book | None) -> dict[str, NDArray[Any]]:
    return {name: np.ascontiguousarray(getattr(book, name)) for name in Book.PARTS if book}


def _digest(about: str, layers: Sequence[Layer], book: Book | None = None) -> str:
    digest = hashlib.sha256(about.encode())
    for layer in (*layers, _pages(book).values()):
        for tensor in layer:
            digest.update(repr(tensor.shape).encode() + tensor.tobytes())
    return digest.hexdigest()


def _checked(layers: Sequence[Layer], version: int) -> list[Layer]:
    most = MAX_LAYERS.get(version, MAX_LAYERS[PLAIN])
    if not 1 <= len(layers) <= most:
        raise unusable(f"a policy has 1 to {most} layers, and this has {len(layers)}")
    for weights, biases in layers:
        if weights.ndim != 2 or biases.shape != weights.shape[1:] or not weights.size:
            raise unusable("a layer's weights and biases do not fit together")
        for tensor in weights, biases:
            if tensor.dtype != np.float32 or not (np.abs(tensor) <= MAX_WEIGHT).all():
                raise unusable(f"its weights must be float32 numbers within ±{MAX_WEIGHT:g}")
    try:
        reach = _reach([(np.abs(weights), np.abs(biases)) for weights, biases in layers], version)
    except ValueError:
        raise unusable("its layers do not fit together") from None
    if reach > float(np.finfo(np.float32).max) / 4:
        raise unusable("its weights are so large that its sums could overflow")
    return [(np.ascontiguousarray(w), np.ascontiguousarray(b)) for w, b in layers]


def _reach(layers: Sequence[Layer], version: int) -> float:
    """The most that an output can reach, with every input at ±1."""
    if version == POOLED:
        own, common = (np.ones((1, len(weights))) for weights, _ in layers[:2])
        return float(pooled(layers, own[None], common).max())
    reach = np.ones(len(layers[0][0]))
    for weights, biases in layers:
        reach = reach @ weights + biases
    return float(reach.max())
