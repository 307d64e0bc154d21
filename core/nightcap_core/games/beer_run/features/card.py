"""One phone minigame of a night, with the features of its script."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Encoding, Script, SeatPrompt, Viewer
from nightcap_core.script.features.observer import Reading, ReadsScripts
from nightcap_core.script.game.encoding import observer_of
from nightcap_core.script.game.messages import Pick
from nightcap_core.script.run.runner import Setting

from ..model.cards import Pile
from ..model.state import Run
from ..rules.view import BeerRunTable, MinigameView, overview, wordless_minigame


class CardEncoding(Encoding[BeerRunTable], ReadsScripts):
    """It leaves every other card and pile alone. A large party's one pile is None."""

    kinds = ("pick",)

    def __init__(
        self,
        script: Script,
        card: str,
        piles: Sequence[Pile | None],
        options: Mapping[str, Any],
        hints: bool,
    ) -> None:
        self.card, self.piles, self.options, self.hints = card, piles, options, hints
        self.observer = observer_of(script, hints)
        self.features, self.actions = self.observer.features, self.observer.actions

    def __reduce__(self) -> tuple[Any, ...]:
        return CardEncoding, (self.observer.script, self.card, self.piles, self.options, self.hints)

    def seen(self, view: Callable[[Any, Viewer], Any], state: Run, seat: int) -> Any:
        return replace(overview(state), minigame=wordless_minigame(state, seat))

    def observe(
        self, table: BeerRunTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        minigame, at = self._played(table), None
        if minigame and minigame.scene and any(seat in side for side in minigame.players):
            at = self.observer.position(minigame.scene, minigame.players, seat, not minigame.pile)
        return self.observer.observe(at)

    def reading(self, state: Any, setting: Setting, seat: int) -> Reading | None:
        """Without a `state`, the card is played alone."""
        task = state and state.task
        own = task is None or (task.drawn.card == self.card and task.pile in self.piles)
        playing = own and setting.script == self.observer.script
        if playing and any(seat in side for side in setting.sides):
            return self.observer.reading(setting, seat)
        return None

    def legal(self, table: BeerRunTable, prompt: SeatPrompt) -> Sequence[int]:
        return self.observer.legal(prompt) if self._played(table) else ()

    def command(self, table: BeerRunTable, prompt: SeatPrompt, action: int) -> Pick:
        return Pick(action)

    def _played(self, table: BeerRunTable) -> MinigameView | None:
        minigame = table.minigame
        own = minigame and minigame.card.id == self.card and minigame.pile in self.piles
        return minigame if own else None
