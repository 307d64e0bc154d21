"""A minigame's observation with what a network is slow to work out: leads, steps and advice."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log, tanh
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from nightcap_core import SeatPrompt

from ..minigames.kit.odds import odds
from ..minigames.kit.script import Ask, Minigame
from ..model.cards import Pile
from ..model.components import TEAMS
from ..rules.view import BeerRunTable, MinigameView, SceneView
from .layouts import Layout
from .minigame import MinigameEncoding, own_part

_ROUNDS = 6
_MOST_STEPS = 40
"""A fact that would take more features than this is not spelled out."""
_LEAST_ODDS = 0.02
_ASKS_KEPT = 8192


class HintedEncoding(MinigameEncoding):
    def __init__(
        self,
        card: str,
        piles: Sequence[Pile | None],
        layout: Layout,
        options: Mapping[str, Any],
        minigame: Minigame,
    ) -> None:
        super().__init__(card, piles, layout, options)
        self._minigame = minigame
        self._stepped = {
            name: (width, most)
            for name, (width, most) in layout.facts.items()
            if most > 1 and width * most <= _MOST_STEPS
        }
        picks = range(layout.options)
        self._plain = len(self.features)
        self.features = (
            *self.features,
            *(f"round.{n}" for n in range(1, _ROUNDS + 1)),
            *(f"lead{n}.{scale}" for n in range(1, TEAMS) for scale in ("near", "far")),
            *(f"option{n}.lead" for n in picks),
            *(f"advice{n}" for n in picks),
            *(
                f"fact.{name}.{n}.over{step}"
                for name, (width, most) in self._stepped.items()
                for n in range(width)
                for step in range(most)
            ),
        )
        self._from_facts = lru_cache(_ASKS_KEPT)(self._read_facts)

    def __reduce__(self) -> tuple[Any, ...]:
        return HintedEncoding, (*super().__reduce__()[1], self._minigame)

    def observe(
        self, table: BeerRunTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        seen, minigame = super().observe(table, seat, prompt), table.minigame
        if not (minigame and minigame.scene and self._plays(minigame)):
            return seen
        hints = bytes(seen.itemsize * (len(self.features) - self._plain))
        if ask := own_part(minigame.scene, seat).ask:
            hints = self._standing(minigame, minigame.scene, seat, ask)
            hints += self._from_facts(msgspec.json.encode(ask.facts), len(ask.options))
        return np.concatenate([seen, np.frombuffer(hints, np.float32)])

    def _standing(self, minigame: MinigameView, scene: SceneView, seat: int, ask: Ask) -> bytes:
        values = [0.0] * _ROUNDS
        if scene.round:
            values[scene.round[0] - 1] = 1
        points = {one: int(mark) for one, mark in scene.tally if mark.lstrip("-").isdecimal()}
        own = points.get(seat, 0)
        leads = sorted([own - points.get(one[0], 0) for one in minigame.players if seat not in one])
        for lead in (*leads, *(leads[-1:] or [0]) * TEAMS)[: TEAMS - 1]:
            values += tanh(lead / 2), tanh(lead / 10)
        named = [0.0] * self.layout.options
        for number, option in enumerate(ask.options):
            for part in option:
                if isinstance(part, int):
                    named[number] = tanh((own - points.get(part, 0)) / 6)
        return array("f", values + named).tobytes()

    def _read_facts(self, encoded: bytes, options: int) -> bytes:
        """A strategy decides from the facts and the number of options alone."""
        asked = Ask((), ((),) * options, msgspec.json.decode(encoded))
        values = [1 - log(max(one, _LEAST_ODDS)) / log(_LEAST_ODDS) for one in self._odds(asked)]
        values += [0] * (self.layout.options - options)
        for name, (width, most) in self._stepped.items():
            steps = [
                1 if number > step else -1
                for number in _numbers(asked.facts.get(name, ()))
                for step in range(most)
            ]
            values += steps + [0] * (width * most - len(steps))
        return array("f", values).tobytes()

    def _odds(self, asked: Ask) -> list[float]:
        try:
            return list(map(float, odds(self._minigame, asked)))
        except ValueError:
            # Its random bytes only break ties.
            pick = self._minigame.strategy(asked, bytes(8))
            return [option == pick for option in range(len(asked.options))]


def _numbers(fact: Any) -> Iterator[int]:
    if isinstance(fact, int):
        yield fact
    else:
        for part in fact:
            yield from _numbers(part)
