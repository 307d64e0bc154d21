"""One phone minigame, as the released policies meet it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Encoding, SeatPrompt
from nightcap_core.script.features.observer import ReadsScenes, SceneReader
from nightcap_core.script.game.messages import ScriptTable
from nightcap_core.script.kit.script import Sides
from nightcap_core.script.run.runner import Setting

from ..model import commands as c
from ..model.cards import Pile
from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..one_card import SIDES
from ..rules.view import BeerRunTable, MinigameView
from .cards import layout_of
from .reader import Reader


class ReleasedEncoding(Encoding[BeerRunTable], ReadsScenes):
    """The same in every pile and from every seat. A large party's one pile is None."""

    def __init__(
        self,
        rules: Rulebook,
        card: str,
        piles: Sequence[Pile | None],
        options: Mapping[str, Any],
        hints: bool,
    ) -> None:
        self._made_of = rules, card, piles, options, hints
        self.card, self.piles, self.options = card, piles, options
        crowd = None in piles
        if (layout := layout_of(rules, card, crowd)) is None:
            raise LookupError(f"No release had features for this form of {card}.")
        self.reader = Reader(layout, rules.minigames[card], crowd, hints)
        self.features = self.reader.features
        self.actions = tuple(f"pick_{option}" for option in range(layout.options))

    def __reduce__(self) -> tuple[Any, ...]:
        return ReleasedEncoding, self._made_of

    def observe(
        self, table: BeerRunTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        minigame = table.minigame
        if not (minigame and minigame.scene and self._plays(minigame)):
            return np.zeros(len(self.features), np.float32)
        return self.reader.read(minigame.scene, minigame.players, seat)

    def legal(self, table: BeerRunTable, prompt: SeatPrompt) -> Sequence[int]:
        playing = prompt.kind == "pick" and table.minigame and self._plays(table.minigame)
        return range(len(prompt.choices or ()) if playing else 0)

    def command(self, table: BeerRunTable, prompt: SeatPrompt, action: int) -> c.Pick:
        return c.Pick(action)

    def scene_reader(self, setting: Setting) -> SceneReader | None:
        own = setting.script.id == self._made_of[0].minigames[self.card].id
        return self.reader.read if own and self.has_table(setting.sides, setting.crowd) else None

    def has_table(self, sides: Sides, crowd: bool) -> bool:
        return None in self.piles if crowd else sides in map(SIDES.get, self.piles)

    def _plays(self, minigame: MinigameView) -> bool:
        """Not when benched partners join a question game, which has no room for them."""
        fits = not minigame.pile or sum(map(len, minigame.players)) <= TEAMS
        return minigame.card.id == self.card and minigame.pile in self.piles and fits


class ReleasedAlone(Encoding[ScriptTable], ReadsScenes):
    """The same in the script's own game, at the tables that the card's piles have."""

    def __init__(self, as_card: ReleasedEncoding) -> None:
        self._as_card = as_card
        self.features, self.actions = as_card.features, as_card.actions

    def observe(
        self, table: ScriptTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        if not self._plays(table):
            return np.zeros(len(self.features), np.float32)
        return self._as_card.reader.read(table.scene, table.sides, seat)

    def legal(self, table: ScriptTable, prompt: SeatPrompt) -> Sequence[int]:
        playing = prompt.kind == "pick" and self._plays(table)
        return [pick.option for pick in prompt.choices or ()] if playing else ()

    def command(self, table: ScriptTable, prompt: SeatPrompt, action: int) -> c.Pick:
        return c.Pick(action)

    def scene_reader(self, setting: Setting) -> SceneReader | None:
        return self._as_card.scene_reader(setting)

    def _plays(self, table: ScriptTable) -> bool:
        return self._as_card.has_table(table.sides, table.crowd)
