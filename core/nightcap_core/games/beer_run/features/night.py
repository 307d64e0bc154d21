"""What the encodings of a whole night share: the order of their parts, and their minigames."""

import copy
from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Encoding, Illegal, SeatPrompt, Viewer
from nightcap_core.script.features.observer import Reading, ReadsScripts
from nightcap_core.script.kit.asking import Asking
from nightcap_core.script.run.runner import Runner, Setting
from nightcap_core.text import quoted

from ..model import commands as c
from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..model.state import Run
from ..rulebooks.v1 import V1
from ..rulebooks.v2 import V2
from ..rulebooks.v3 import V3
from ..rules.view import Seen, overview, wordless_minigame
from . import picks
from .picks import Called
from .scripts import ScriptFeatures


class NightEncoding(Encoding[Any], ReadsScripts):
    """An observation is `_before`, the pick, `_after`, `_added`, and last the script.

    Released policies read only the first three, so nothing in those may change.
    """

    # Learners count as people, who would else be dealt games at the table, and games of talk.
    options: Mapping[str, Any] = {
        "remote": True,
        "removed": [card for card in V1.minigames if card not in picks.CARDS],
    }
    kinds: Collection[str] = ("pick",)
    released_features: Sequence[str]
    added_features: Sequence[str]
    _scripts: ScriptFeatures | None = ScriptFeatures(TEAMS, 270)
    _as_released = False
    _first_pick = 0

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        if self._scripts:
            # Built-in cards are known to fit, and measuring them all would take a second.
            self._scripts = self._scripts.with_room_for(
                script
                for card, script in rules.minigames.items()
                if all(script != known.minigames.get(card) for known in (V1, V2, V3))
            )
        of_scripts = self._scripts.names if self._scripts else ()
        added = *self.added_features, *picks.LATER_FEATURES
        self.features = (*self.released_features, *added, *of_scripts)

    def as_released(self) -> Self:
        released = copy.copy(self)
        released.features = self.released_features
        released._as_released, released._scripts = True, None
        return released

    def own_features(self, card: str) -> list[str]:
        """What `script.own0`, `script.own1`, ... stand for while that card is played."""
        if card not in self.rules.minigames:
            known = ", ".join(sorted(self.rules.minigames))
            raise Illegal("no_such_card", f"{quoted(str(card))} is none of the cards: {known}.")
        return self._scripts.own_names(self.rules.minigames[card]) if self._scripts else []

    def seen(self, view: Callable[[Any, Viewer], Any], state: Run, seat: int) -> Any:
        table, minigame = self._overview(state), wordless_minigame(state, seat)
        return replace(table, minigame=minigame) if minigame else table

    def observe(self, table: Seen, seat: int, prompt: SeatPrompt | None) -> NDArray[np.float32]:
        kind, minigame = prompt.kind if prompt else None, table.minigame
        card, scene = (minigame.card.id, minigame.scene) if minigame else ("", None)
        before, after = self._around(table, minigame, card, seat, kind)
        question = script = b""
        if kind == "pick":
            if scene is None:
                raise LookupError("A pick needs a phone minigame.")
            question = picks.of_ask(next(p.ask for p in scene.yours if p.seat == seat and p.ask))
        if self._scripts:
            script = self._scripts.of_view(self.rules, minigame, seat)
        return np.frombuffer(bytearray().join([before, question, after, script]), np.float32)

    def reading(self, state: Run, setting: Setting, seat: int) -> Reading | None:
        if "pick" not in self.kinds:
            return None
        contest: Any = state.tasks[-1]
        around = self._overview(state), contest, contest.drawn.card, seat
        before, after = self._around(*around, "pick")
        question = picks.reader(setting.script)
        script = self._scripts.of_run(setting, seat) if self._scripts else _nothing

        def row(run: Runner) -> bytes:
            return b"".join([before, question(run.asks[seat]), after, script(run)])

        def resting(run: Runner) -> bytes:
            return b"".join([*self._around(*around, None), script(run)])

        return Reading(row, resting, self._legal, self._first_pick)

    def legal(self, table: Seen, prompt: SeatPrompt) -> Sequence[int]:
        picking = prompt.kind == "pick" and "pick" in self.kinds
        return picks.legal(len(prompt.choices or ()), self._first_pick) if picking else ()

    def command(self, table: Seen, prompt: SeatPrompt, action: int) -> Any:
        return c.Pick(action - self._first_pick)

    def _legal(self, asking: Asking[Any]) -> range:
        return picks.legal(len(asking.options), self._first_pick)

    def _overview(self, run: Run) -> Seen:
        return overview(run)

    def _around(
        self, table: Seen, called: Called | None, card: str, seat: int, kind: str | None
    ) -> tuple[bytes, bytes]:
        """What lies before a pick's question, and after it. `kind` is that of the seat's prompt."""
        picking = called is not None and kind == "pick"
        pick = picks.of_card(card, called.players, seat) if called and picking else picks.NONE
        after = self._after(table, seat, kind)
        if not self._as_released:
            after += self._added(table, called, seat) + picks.of_later_card(card * picking)
        return self._before(table, seat, kind) + pick, after

    @abstractmethod
    def _before(self, table: Seen, seat: int, kind: str | None) -> bytes: ...

    def _after(self, table: Seen, seat: int, kind: str | None) -> bytes:
        return b""

    @abstractmethod
    def _added(self, table: Seen, called: Called | None, seat: int) -> bytes: ...


def _nothing(run: Runner) -> bytes:
    return b""
