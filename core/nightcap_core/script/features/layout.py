"""Where each feature of a script lies, and the row for each part of a seat's knowledge."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import copysign, log1p
from typing import Any, TypeAlias

from ..kit.script import Ask, Script
from ..run.runner import Setting
from .declared import chairs_of, declared_things, members_of
from .position import Position
from .values import CARDS, Block, Open, blank, block_of, key_of, leaves, packed, squashed

_ROUNDS_LEFT = 6
_TABLE = "players", "sides", "still_in", "place", "crowd", "race", "round"
_CHAIR = "in", "partner", "asked", "answered"
_SCORE = "score", "score.log"
_FACES = {int(card): face for face, card in CARDS.items()}
_OPEN, _BARRED = packed([1]), packed([-1])

Named: TypeAlias = list[tuple[str | None, Block]]
"""Blocks in their order, each with its thing's name, or None in a form that lacks the thing."""


class Layout:
    """It is worked out once for a script, from nothing but what that declares."""

    def __init__(self, script: Script, settings: Iterable[Setting]) -> None:
        self.chairs, self._options = chairs_of(script), script.most_options
        self.scored = script.scored_in is not None
        things = declared_things(script, settings)
        self._things = {
            name: block_of(f"thing.{name}", one.members, one.most, brief=False, sort=one.is_a_hand)
            for name, one in things.items()
            if not one.for_each_chair
        }
        self._of_each = {
            name: block_of(f"thing.{name}", one.members, one.most, brief=True)
            for name, one in things.items()
            if one.for_each_chair
        }
        self._names = {
            crowd: {one.name: name for name, one in things.items() if crowd in one.forms}
            for crowd in (False, True)
        }
        self._facts = {
            name: block_of(f"fact.{name}", members_of(among.values), among.most, brief=False)
            for name, among in sorted(script.facts.items())
        }
        # A fact holds a card as its number.
        self._card_facts = {
            name for name, block in self._facts.items() if {*block.members} <= {*CARDS}
        }
        blocks = *self._things.values(), *self._of_each.values(), *self._facts.values()
        self._open = Open([block.members for block in blocks], self.chairs)
        of_a_chair = [
            *_CHAIR,
            *_SCORE * self.scored,
            *[f"answer.{name}" for name in Open.names],
            *[name for block in self._of_each.values() for name in block.names],
        ]
        of_an_option = "open", *Open.names
        self.no_chair, self._no_option = blank(len(of_a_chair)), blank(len(of_an_option))
        self.no_question = self.question(Ask(()), {})
        self.names = (
            *_TABLE,
            *[f"rounds_left={count}" for count in range(_ROUNDS_LEFT)],
            *[name for block in self._things.values() for name in block.names],
            *[f"chair{n}.{name}" for n in range(self.chairs) for name in of_a_chair],
            *[f"option{n}.{name}" for n in range(self._options) for name in of_an_option],
            *[name for block in self._facts.values() for name in block.names],
        )

    def blocks(self, crowd: bool) -> tuple[Named, Named]:
        """Those of the table and the seat itself, and those of each chair."""
        things = {name: thing for thing, name in self._names[crowd].items()}
        own, of_each = (
            [(things.get(name), block) for name, block in blocks.items()]
            for blocks in (self._things, self._of_each)
        )
        return own, of_each

    def of_each(self, crowd: bool) -> set[str]:
        return {thing for thing, name in self._names[crowd].items() if name in self._of_each}

    def head(
        self,
        players: int,
        sides: int,
        out: int,
        place: int,
        crowd: bool,
        race: bool,
        round: tuple[int, int] | None,
    ) -> bytes:
        number, last = round or (0, -1)
        counts = [squashed(count, 4) for count in (players, sides, players - out)]
        left = [last - number == count for count in range(_ROUNDS_LEFT)]
        return packed([*counts, place / players, crowd, race, number / last, *left])

    def chair(
        self, still_in: bool, partner: bool, asked: bool, answered: bool, score: float, answer: Any
    ) -> bytes:
        row: list[float] = [1 if still_in else -1, partner, asked, answered]
        if self.scored:
            row += squashed(score, 4), copysign(min(log1p(abs(score)) / 8, 1), score or 0)
        return packed(row) + self._open.row(answer)

    def question(self, ask: Ask, chairs: Mapping[int, int]) -> bytes:
        rows, values = list[bytes](), ask.values[: self._options]
        for number, value in enumerate(values):
            rows += (
                _BARRED if number in ask.barred else _OPEN,
                self._open.row(key_of(value, chairs)),
            )
        rows.append(self._no_option * (self._options - len(values)))
        rows += [one.row(self._fact(name, ask.facts)) for name, one in self._facts.items()]
        return b"".join(rows)

    def misfits(self, at: Position) -> Iterator[str]:
        """What the seat knows here, and the features have no room for."""
        chairs = dict.fromkeys([seat for side in at.sides for seat in side], 0)
        for name, value in self._known(at).items():
            block = self._things.get(name) or self._of_each.get(name)
            if block is None:
                yield f"The thing {name!r} is made too late. Make it before the first question."
                continue
            for one in dict(value).values() if name in self._of_each else [value]:
                yield from _beyond(f"The thing {name!r}", block, key_of(one, chairs), one)
        if at.ask is None:
            return
        if (count := len(at.ask.values)) > self._options:
            yield f"A question has {count} options, and `most_options` is {self._options}."
        for name, block in self._facts.items():
            key = self._fact(name, at.ask.facts)
            yield from _beyond(f"The fact {name!r}", block, key, at.ask.facts.get(name))

    def _known(self, at: Position) -> dict[str, Any]:
        names = self._names[at.crowd]
        return {names.get(name, name): value for name, value in at.known.items()}

    def _fact(self, name: str, facts: Mapping[str, Any]) -> Hashable:
        key = key_of(facts.get(name), {})
        if name not in self._card_facts:
            return key
        faces = tuple([_FACES.get(one, one) for one in leaves(key)])
        return faces if type(key) is tuple else faces[0]


def is_an_answer(feature: str) -> bool:
    """Whether it tells of a chair's latest answer."""
    return feature.startswith("chair") and feature.split(".")[1] in ("answer", "answered")


def _beyond(what: str, block: Block, key: Hashable, value: Any) -> Sequence[str]:
    return [] if block.holds(key) else [f"{what} holds {value!r}, which is outside its bounds."]
