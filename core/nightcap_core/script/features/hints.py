"""What a small network is slow to work out: the leads, and what the script's strategy would do."""

from collections.abc import Mapping, Sequence
from math import log, tanh
from typing import Any

from ..homies.levels import has_strategy
from ..homies.odds import CERTAIN, counted
from ..homies.questions import Question
from ..kit.script import Script
from ..memo import kept
from .values import Chair, blank, key_of, leaves, packed

_RIVALS = 3
_LEAST_ODDS = 0.02


class Hints:
    def __init__(self, script: Script) -> None:
        self._options = script.most_options
        self._rivals = min(max(script.seats) - 1, _RIVALS)
        self._scored, self._advised = script.scored_in is not None, has_strategy(script)
        options = range(self._options)
        leads = [f"lead{n + 1}.{scale}" for n in range(self._rivals) for scale in ("near", "far")]
        leads += [f"option{n}.lead" for n in options]
        self.names = (
            *leads * self._scored,
            *[f"option{n}.advice" for n in options] * self._advised,
        )
        self._leads: dict[tuple[float, ...], bytes] = {}
        self._no_leads = blank(self._options * self._scored)
        self._no_question: tuple[Any, bytes] = (), blank(self._options * self._advised)

    def add(
        self,
        parts: list[bytes],
        scores: Sequence[float],
        own: int,
        rivals: Sequence[int],
        places: Mapping[int, int],
        question: Question | None,
    ) -> None:
        """`own` and `rivals` are places in `scores`, and `places` has every seat's."""
        named, advice = self._no_question
        if question is not None:
            named, advice = question.features.get(self) or self._of_question(question)
        if self._scored:
            score = scores[own]
            leads = [score - scores[rival] for rival in rivals]
            leads.sort()
            key = tuple(leads[:_RIVALS])
            parts.append(self._leads.get(key) or self._of_leads(key))
            if named:
                over = [0.0] * self._options
                for number, seat in named:
                    over[number] = tanh((score - scores[places[seat]]) / 6)
            parts.append(packed(over) if named else self._no_leads)
        parts.append(advice)

    def _of_leads(self, leads: tuple[float, ...]) -> bytes:
        padded = (leads + (leads[-1:] or (0,)) * self._rivals)[: self._rivals]
        row = packed([tanh(lead / scale) for lead in padded for scale in (2, 10)])
        return kept(self._leads, leads, row, 32_768)

    def _of_question(self, question: Question) -> tuple[Sequence[tuple[int, int]], bytes]:
        """The seat that each option names, if any, and the advice."""
        values = question.ask.values
        named = [
            (number, one.number)
            for number, value in enumerate(values[: self._options])
            if type(value) is not int
            for one in leaves(key_of(value, None))
            if type(one) is Chair and one.number is not None
        ]
        advice = self._advice(question) if self._advised and values else self._no_question[1]
        question.features[self] = named, advice
        return named, advice

    def _advice(self, question: Question) -> bytes:
        script, ask = question.script, question.ask
        try:
            chances = [one / CERTAIN for one in counted(script, ask)]
        except ValueError:
            # Its random bytes only break ties.
            pick = script.strategy(ask, bytes(8))
            chances = [option == pick for option in range(len(ask.values))]
        row = [1 - log(max(one, _LEAST_ODDS)) / log(_LEAST_ODDS) for one in chances]
        return packed((row + [0] * self._options)[: self._options])
