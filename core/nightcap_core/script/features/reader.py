"""One seat's observation of a script, as rows of float32 that are looked up and joined."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from operator import attrgetter
from types import NoneType
from typing import Any

from ..cards import Card
from ..drawings import Drawing
from ..homies.questions import AboutNeeded, Question, Questions
from ..kit.asking import UNSET, Race
from ..kit.hidden import Dealer, Pile
from ..kit.play import Play
from ..kit.script import Sides
from ..kit.things import Thing
from ..kit.who import Who
from ..memo import exact, kept
from ..run.runner import Runner
from ..sentences import SeatNumber, Typed, frozen, plain
from .hints import Hints
from .layout import Layout
from .position import Position
from .values import Block, Chair, key_of, leaves

_CHAIRS_KEPT = 256
_ATOMS = {int, str, bool, float, NoneType, object, Who, SeatNumber, Card}
_NO_ANSWERS: Mapping[int, Any] = {}

_points, _out_at, _value = map(attrgetter, ("points", "out_at", "value"))


class _Chairs:
    """Who has which chair, and the rows that have been worked out for that order."""

    def __init__(
        self, layout: Layout, crowd: bool, seats: Sequence[int], places: Mapping[int, int]
    ) -> None:
        self.numbers = {seat: chair for chair, seat in enumerate(seats)}
        self.heads: dict[Hashable, bytes] = {}
        self.blank = [b""]
        """A row for each part of an observation, up to the question."""
        self.things: list[tuple[int, str, int, dict[Any, bytes], Block]] = []
        self.players: list[tuple[int, int, int, dict[Hashable, bytes]]] = []
        own, of_each = layout.blocks(crowd)
        self._add(own, seats[0])
        for seat in seats:
            self.players.append((len(self.blank), seat, places[seat], {}))
            self.blank.append(b"")
            self._add(of_each, seat)
        self.blank.append(layout.no_chair * (layout.chairs - len(seats)))

    def _add(self, blocks: Sequence[tuple[str | None, Block]], owner: int) -> None:
        for name, block in blocks:
            if name is not None:
                rows = {} if block.names_players else block.by_value
                self.things.append((len(self.blank), name, owner, rows, block))
            self.blank.append(block.nothing)


class Reader:
    def __init__(
        self, layout: Layout, hints: Hints | None, sides: Sides, crowd: bool, seat: int
    ) -> None:
        self._layout, self._hints, self._crowd, self._seat = layout, hints, crowd, seat
        ring = [*map(int, Play(sides, Dealer("")).ring)]
        self._place = ring.index(seat)
        self._ring = ring[self._place :] + ring[: self._place]
        players = [one for side in sides for one in side]
        self._places = places = {one: place for place, one in enumerate(players)}
        """By seat, its place among the table's players."""
        self._side = next(side for side in sides if seat in side)
        self._sides = len(sides)
        self._rivals = [places[side[0]] for side in sides if side is not self._side]
        spans = [slice(places[side[0]], places[side[-1]] + 1) for side in sides for _ in side]
        self._spans = spans if len(sides) < len(players) else None
        self._all_in = [None] * len(players)
        self._chairs: dict[Hashable, _Chairs] = {}
        self._usual = self._chairs_of(self._ring) if len(ring) <= layout.chairs else None

    def of_run(self, questions: Questions, run: Runner) -> bytes:
        """It reads only what the seat's view would show."""
        table, asks = run.table, run.asks
        asking = asks.get(self._seat)
        try:
            return self._row(
                table.players,
                table.round,
                type(asks) is Race,
                asks,
                _NO_ANSWERS if self._crowd else run.answers,
                table.things,
                None if asking is None else questions.asked(asking),
            )
        except AboutNeeded:
            return self.of_run(questions, run)

    def of_view(self, questions: Questions, at: Position) -> bytes:
        things = at.things(self._layout.of_each(self._crowd))
        question = None if at.ask is None else questions.shown(at.ask)
        return self._row(at.players, at.round, at.race, at.asked, at.answers, things, question)

    def _row(
        self,
        players: Sequence[Any],
        round: tuple[int, int] | None,
        race: bool,
        asked: Collection[int],
        answers: Mapping[int, Any],
        things: Mapping[str, Thing],
        question: Question | None,
    ) -> bytes:
        layout, own = self._layout, self._seat
        scores, outs = [*map(_points, players)], [*map(_out_at, players)]
        if self._spans:
            scores = [sum(scores[span]) for span in self._spans]
        chairs, out = self._usual, 0
        if chairs is None or outs != self._all_in:
            chairs, out = self._seated(scores, outs, question), len(outs) - outs.count(None)
        parts = chairs.blank.copy()
        key: Any = round, race, out
        parts[0] = chairs.heads.get(key) or kept(chairs.heads, key, self._head(*key))
        for at, name, owner, rows, block in chairs.things:
            thing = things.get(name)
            if thing is None or (thing.secret and owner != own):
                continue
            value = thing.store.get(owner) if thing.each else thing.store.value
            kind = type(value)
            if kind is list:
                value = tuple(value)
            elif kind is Pile:
                value = len(value.secrets) if thing.counted else tuple(map(_value, value.secrets))
            try:
                parts[at] = rows[value]
            except (KeyError, TypeError):
                parts[at] = _of_thing(rows, block, frozen(value), chairs.numbers)
        for at, seat, place, rows in chairs.players:
            answer = answers.get(seat, UNSET)
            kind = type(answer)
            what = answer if kind in _ATOMS else exact(answer)
            key = what, kind, scores[place], seat in asked, outs[place] is None
            parts[at] = rows.get(key) or self._of_chair(rows, key, seat, answer, chairs.numbers)
        if question is None:
            parts.append(layout.no_question)
        else:
            parts.append(
                question.features.get(layout)
                or question.features.get(chairs)
                or self._of_question(question, chairs)
            )
        if self._hints:
            places = self._places
            self._hints.add(parts, scores, places[own], self._rivals, places, question)
        return b"".join(parts)

    def _head(self, round: tuple[int, int] | None, race: bool, out: int) -> bytes:
        return self._layout.head(
            len(self._ring), self._sides, out, self._place, self._crowd, race, round
        )

    def _of_chair(
        self, rows: dict[Any, bytes], key: Any, seat: int, answer: Any, chairs: Mapping[int, int]
    ) -> bytes:
        what, kind, score, asked, still_in = key
        answered = answer is not UNSET and kind is not Typed and kind is not Drawing
        shown = key_of(plain(frozen(answer)), chairs) if answered else None
        row = self._layout.chair(still_in, seat in self._side, asked, answered, score, shown)
        return kept(rows, (int(what) if kind is Who else what, *key[1:]), row)

    def _of_question(self, question: Question, chairs: _Chairs) -> bytes:
        row = self._layout.question(question.ask, chairs.numbers)
        names_players = any(True for _ in _named(question))
        kept(question.features, chairs if names_players else self._layout, row, 32)
        return row

    def _seated(
        self, scores: Sequence[float], outs: Sequence[int | None], question: Question | None
    ) -> _Chairs:
        """The seat itself, and the others in the order of play. Those who are out come last.

        Where there are too many, those whom the options name come first, and then the best.
        """
        (own, *others), places = self._ring, self._places
        if len(others) >= self._layout.chairs:
            named, scored = {*_named(question)}, self._layout.scored
            others.sort(key=lambda seat: (seat not in named, -scores[places[seat]] * scored))
        others.sort(key=lambda seat: outs[places[seat]] is not None)
        return self._chairs_of([own, *others[: self._layout.chairs - 1]])

    def _chairs_of(self, seats: Sequence[int]) -> _Chairs:
        return self._chairs.get(key := tuple(seats)) or kept(
            self._chairs, key, _Chairs(self._layout, self._crowd, seats, self._places), _CHAIRS_KEPT
        )


def _named(question: Question | None) -> Iterator[int | None]:
    options = key_of(question.ask.values, None) if question else ()
    return (one.number for one in leaves(options) if type(one) is Chair)


def _of_thing(rows: dict[Any, bytes], block: Block, value: Any, chairs: Mapping[int, int]) -> bytes:
    if type(value) is tuple and {*map(type, value)} == {Card}:
        key, row = value, block.row(tuple(map(str, value)))
    else:
        key, row = _bare(value), block.row(key_of(plain(value), chairs))
    return kept(rows, key, row) if block.unambiguous and key is not UNSET else row


def _bare(value: Any) -> Any:
    """An equal value that holds on to no run, or `UNSET` for one that could change."""
    if type(value) is tuple:
        parts = tuple([part if type(part) is int else _bare(part) for part in value])
        return UNSET if UNSET in parts else parts
    return int(value) if type(value) is Who else value if type(value) in _ATOMS else UNSET
