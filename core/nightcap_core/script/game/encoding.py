"""A script's game for learners. Action `n` is option `n`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core.learning.encoding import Encoding
from nightcap_core.messages import SeatPrompt
from nightcap_core.refusal import Illegal

from ..features.layout import Layout
from ..features.observer import Observer, Reading, ReadsScripts
from ..features.position import Position
from ..kit.script import Script
from ..run.runner import Setting
from .messages import Pick, ScriptTable
from .settings import telling_settings

_observers: dict[tuple[type[Script], str], dict[bool, Observer]] = {}


def observer_of(script: Script, hints: object) -> Observer:
    if not isinstance(hints, bool):
        raise Illegal("bad_encoding", f"`hints` is True or False, not {hints!r:.40}.")
    # A script's numbers can be lists, so it may have no hash.
    key = type(script), repr(script)
    if key not in _observers:
        layout = Layout(script, telling_settings(script))
        _observers[key] = {one: Observer(script, layout, one) for one in (False, True)}
    return _observers[key][hints]


class ScriptEncoding(Encoding[ScriptTable], ReadsScripts):
    def __init__(self, script: Script, hints: bool = True) -> None:
        self.observer, self._made_of = observer_of(script, hints), (script, hints)
        self.features, self.actions = self.observer.features, self.observer.actions

    def __reduce__(self) -> tuple[Any, ...]:
        return ScriptEncoding, self._made_of

    def observe(
        self, table: ScriptTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        return self.observer.observe(self._position(table, seat), table.numbers)

    def legal(self, table: ScriptTable, prompt: SeatPrompt) -> Sequence[int]:
        return self.observer.legal(prompt)

    def command(self, table: ScriptTable, prompt: SeatPrompt, action: int) -> Pick:
        return Pick(action)

    def reading(self, state: Any, setting: Setting, seat: int) -> Reading:
        return self.observer.reading(setting, seat)

    def misfits(self, table: ScriptTable, seat: int) -> list[str]:
        """A sentence for each value that the seat knows, and that has no room in the features."""
        position = self._position(table, seat)
        return list(self.observer.layout.misfits(position)) if position else []

    def _position(self, table: ScriptTable, seat: int) -> Position | None:
        if not table.sides or seat in table.sitting_out:
            return None
        return self.observer.position(table.scene, table.sides, seat, table.crowd)
