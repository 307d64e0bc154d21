"""One phone minigame as a learner meets it: all that a seat's scene holds, as numbers."""

import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Encoding, SeatPrompt

from ..minigames.kit.deck import RANKS, SUITS
from ..minigames.kit.script import Line
from ..model import commands as c
from ..model.cards import Pile
from ..model.components import TEAMS
from ..model.events import Sides
from ..rules.view import BeerRunTable, MinigameView, OwnPart, SceneView
from .layouts import Layout

_BYTES = 4
_TEXTS_KEPT = 4096
_ROWS = "ABC"
_NO_PART = OwnPart(0, (), None, None)
_NUMBERS = (
    rf"(?P<rank>{'|'.join(RANKS)})(?P<suit>[{''.join(SUITS)}])|(?P<number>-?\d+)"
    rf"|\b(?P<row>[{_ROWS}])(?=\d)|\b(?P<court>[JQKA])\b"
)


class MinigameEncoding(Encoding[BeerRunTable]):
    """The same in every pile and from every seat. A large party's one pile is None."""

    def __init__(
        self, card: str, piles: Sequence[Pile | None], layout: Layout, options: Mapping[str, Any]
    ) -> None:
        self.card, self.piles, self.layout, self.options = card, piles, layout, options
        self.actions = tuple(f"pick_{option}" for option in range(layout.options))
        widths = {
            **{f"fact.{name}": width for name, (width, _) in layout.facts.items()},
            "question": layout.question,
            **{f"option{n}": layout.option for n in range(layout.options)},
            "hand": layout.hand,
            "shown": layout.shown,
            **{f"tally{n}": 1 for n in range(TEAMS)},
            **{f"news{n}": layout.line for n in range(layout.lines)},
        }
        self.features = (
            *("partners", "rivals", "place", "options", "news"),
            *(
                f"{name}.{n}" if width > 1 else name
                for name, width in widths.items()
                for n in range(width)
            ),
        )
        self._words = {
            word: -place / len(layout.words)
            for place, alike in enumerate(layout.words, 1)
            for word in alike.split("|")
        }
        words = "|".join(self._words) or "(?!)"
        self._tokens = re.compile(rf"{_NUMBERS}|\b(?P<word>(?i:{words}))\b")
        # Most texts come up again and again, and reading them is most of the work.
        self._line = lru_cache(_TEXTS_KEPT)(self._read_line)
        self._lines = lru_cache(_TEXTS_KEPT)(self._read_lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return MinigameEncoding, (self.card, self.piles, self.layout, self.options)

    def observe(
        self, table: BeerRunTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        minigame, layout, line = table.minigame, self.layout, self._line
        if not (minigame and minigame.scene and self._plays(minigame)):
            return np.zeros(len(self.features), np.float32)
        scene, own = minigame.scene, own_part(minigame.scene, seat)
        ring, standing = (
            _ring(minigame.players, seat) if minigame.pile else _in_a_crowd(minigame.players, seat)
        )
        ask = own.ask
        facts, question, options = (ask.facts, ask.question, ask.options) if ask else ({}, (), ())
        told, question = (scene.news, question) if minigame.pile else ((), ())
        values = [*standing, len(options) / layout.options, len(told) / (layout.lines + 1)]
        parts = [array("f", values).tobytes()]
        for name, (width, most) in layout.facts.items():
            values = _fact(facts[name], most) if name in facts else []
            parts += array("f", values).tobytes(), self._blank(len(values), width)
        marks = dict(scene.tally)
        news = [line(one, layout.line, ring) for one in told[::-1]]
        parts += [
            line(question, layout.question, ring),
            self._lines(options, layout.options, layout.option, ring),
            line(own.hand, layout.hand, ()),
            line(scene.shown, layout.shown, ()),
            self._lines(tuple([(marks.get(one, ""),) for one in ring]), TEAMS, 1, ()),
            *news,
            self._blank(len(news), layout.lines, layout.line),
        ]
        return np.frombuffer(bytearray().join(parts), np.float32)

    def legal(self, table: BeerRunTable, prompt: SeatPrompt) -> Sequence[int]:
        playing = prompt.kind == "pick" and table.minigame and self._plays(table.minigame)
        return range(len(prompt.choices or ()) if playing else 0)

    def command(self, table: BeerRunTable, prompt: SeatPrompt, action: int) -> c.Pick:
        return c.Pick(action)

    def _plays(self, minigame: MinigameView) -> bool:
        """Not when benched partners join a question game, which has no room for them."""
        fits = not minigame.pile or sum(map(len, minigame.players)) <= TEAMS
        return minigame.card.id == self.card and minigame.pile in self.piles and fits

    def _read_lines(
        self, lines: tuple[Line, ...], count: int, width: int, ring: tuple[int, ...]
    ) -> bytes:
        read = b"".join([self._line(line, width, ring) for line in lines])
        return read + self._blank(len(lines), count, width)

    def _read_line(self, line: Line, width: int, ring: tuple[int, ...]) -> bytes:
        values: list[float] = []
        for part in line:
            if isinstance(part, str):
                values += self._read(part)
            else:
                values.append((ring.index(part) + 1) / TEAMS if part in ring else 1)
        # A pack's question can hold any number of numbers.
        del values[width:]
        return array("f", values).tobytes() + self._blank(len(values), width)

    def _read(self, text: str) -> Iterator[float]:
        for rank, suit, number, row, court, word in self._tokens.findall(text):
            if rank:
                yield (RANKS.index(rank) + 1) / len(RANKS)
                yield (SUITS.index(suit) + 1) / len(SUITS)
            elif word:
                yield self._words[word.lower()]
            elif row:
                yield (_ROWS.index(row) + 1) / len(_ROWS)
            else:
                # Shifted by a half, so that a 0 differs from the padding.
                count = (RANKS.index(court) + 2 if court else int(number)) + 0.5
                yield count / (abs(count) + 8)

    def _blank(self, used: int, room: int, width: int = 1) -> bytes:
        if used > room:
            raise ValueError(f"This scene holds more than the layout of {self.card} has room for.")
        return bytes(_BYTES * width * (room - used))


def own_part(scene: SceneView, seat: int) -> OwnPart:
    for part in scene.yours:
        if part.seat == seat:
            return part
    return _NO_PART


def _in_a_crowd(sides: Sides, seat: int) -> tuple[tuple[int, ...], tuple[float, ...]]:
    return (seat,), (0, len(sides) / (len(sides) + 8), 0)


@lru_cache(256)
def _ring(sides: Sides, seat: int) -> tuple[tuple[int, ...], tuple[float, ...]]:
    """The seat, its partners and then its rivals; and where it stands among them."""
    at = next((number for number, side in enumerate(sides) if seat in side), None)
    if at is None:
        return (), (0, 0, 0)
    own, place = sides[at], sides[at].index(seat)
    rivals = [one for side in (*sides[at + 1 :], *sides[:at]) for one in side]
    before = sum(map(len, sides[:at])) + place
    standing = tuple(count / (TEAMS - 1) for count in (len(own) - 1, len(rivals), before))
    return (*own[place:], *own[:place], *rivals), standing


def _fact(fact: Any, most: int) -> list[float]:
    if isinstance(fact, bool):
        return [1.0 if fact else -1.0]
    if isinstance(fact, int):
        return [(fact + 0.5) / (most + 1)]
    return [value for part in fact for value in _fact(part, most)]
