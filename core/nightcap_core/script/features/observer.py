"""A script's observations, wherever it is played: as a game of its own, or inside another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core.messages import SeatPrompt
from nightcap_core.refusal import Illegal

from ..homies.questions import questions_of
from ..kit.asking import Asking
from ..kit.script import Script, Sides
from ..memo import kept
from ..run.runner import Runner, Setting
from ..run.views import SceneView
from .hints import Hints
from .layout import Layout
from .position import Position
from .reader import Reader


class Reading(Struct, frozen=True):
    """An encoding for one seat in one script, straight from its run and with no view between."""

    row: Callable[[Runner], bytes]
    """The observation as float32, while the seat has a choice."""
    resting: Callable[[Runner], bytes]
    """The same while it has none."""
    legal: Callable[[Asking[Any]], Sequence[int]]
    first: int = 0
    """The action that picks option 0."""


class ReadsScripts(ABC):
    """For an encoding. What it reads from a run must be what it makes of the seat's view."""

    @abstractmethod
    def reading(self, state: Any, setting: Setting, seat: int) -> Reading | None:
        """None if it leaves this script to a Homie. `state` is that of the game that deals it."""


SceneReader: TypeAlias = Callable[[SceneView, Sides, int], NDArray[np.float32]]
"""A seat's observation, from its view of the scene."""


class ReadsScenes(ABC):
    """For an encoding that also reads a script's news, and so has no `Reading`."""

    @abstractmethod
    def scene_reader(self, setting: Setting) -> SceneReader | None:
        """None if it leaves this script or table to a Homie."""


class Observer:
    def __init__(self, script: Script, layout: Layout, hints: bool) -> None:
        self.script, self.layout = script, layout
        self._hints = Hints(script) if hints else None
        self.features = (*layout.names, *(self._hints.names if self._hints else ()))
        self.actions = tuple([f"pick_{option}" for option in range(script.most_options)])
        self._readers: dict[tuple[Sides, bool, int], Reader] = {}

    def position(self, scene: SceneView, sides: Sides, seat: int, crowd: bool) -> Position:
        return Position.of(scene, sides, seat, crowd=crowd, scored=bool(self.script.scored_in))

    def observe(self, at: Position | None, numbers: Mapping[str, Any] = {}) -> NDArray[np.float32]:
        """`numbers` are the house rules. Without a position, the script is not being played."""
        if at is None:
            return np.zeros(len(self.features), np.float32)
        questions = questions_of(replace(self.script, **numbers))
        row = self._reader(at.sides, at.crowd, at.seat).of_view(questions, at)
        return np.frombuffer(bytearray(row), np.float32)

    def reading(self, setting: Setting, seat: int) -> Reading:
        reader = self._reader(setting.sides, setting.crowd, seat)
        row = partial(reader.of_run, questions_of(setting.script))
        return Reading(row, row, self._legal)

    def legal(self, prompt: SeatPrompt) -> Sequence[int]:
        """None where a text is wanted."""
        options = [pick.option for pick in prompt.choices or ()] if prompt.kind == "pick" else []
        return options if max(options, default=0) < len(self.actions) else self._too_many(options)

    def _legal(self, asking: Asking[Any]) -> Sequence[int]:
        legal = asking.legal
        return legal if not legal or legal[-1] < len(self.actions) else self._too_many(legal)

    def _too_many(self, options: Sequence[int]) -> NoReturn:
        raise Illegal(
            "no_encoding",
            f"A learner has {len(self.actions)} actions in this game, and a question has more "
            f"options. Set the script's `most_options` to {max(options) + 1} or more.",
        )

    def _reader(self, sides: Sides, crowd: bool, seat: int) -> Reader:
        return self._readers.get(key := (sides, crowd, seat)) or kept(
            self._readers, key, Reader(self.layout, self._hints, *key), 512
        )
