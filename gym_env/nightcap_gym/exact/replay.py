"""A script run again to a position, and the keys of what it finds there."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import product
from math import prod
from random import Random
from typing import Any, NamedTuple, TypeAlias

from msgspec.msgpack import Encoder, Ext

from nightcap_core.script.kit.asking import Race
from nightcap_core.script.kit.hidden import Pile
from nightcap_core.script.kit.script import ranks
from nightcap_core.script.memo import exact
from nightcap_core.script.run.match import scored_sides
from nightcap_core.script.run.runner import Runner, Setting, win_shares
from nightcap_core.script.sentences import Sentence
from nightcap_gym.exact.limits import NotExact
from nightcap_gym.exact.luck import LazyDealer, Tape, peek

Move: TypeAlias = Mapping[int, int]
"""By seat, the options that are picked in one step."""
History: TypeAlias = tuple[tuple[Move, ...], Tape] | None
"""None is before the script's first luck."""


class Merging(IntEnum):
    """What two positions must have in common to be one. Each is tried if the last proves wrong."""

    TABLE = 0
    TABLE_AND_LUCK = 1
    HISTORY = 2


class Method(NamedTuple):
    setting: Setting
    merging: Merging = Merging.TABLE
    hidden: bool = False
    """Not every seat sees all luck and all answers, so each edge notes what each seat sees."""
    news: bool = False
    """Each edge notes what is said."""


class HidesSomething(Exception):
    """The script was taken for one that has no secrets."""


class MergesWrongly(Exception):
    """Two positions with one key go on differently."""


def _written(value: Any) -> Any:
    if type(value) is Pile:
        return [*map(peek, value.secrets)]
    return Ext(0, exact(value))


_encode = Encoder(enc_hook=_written).encode


def _hashed(value: Any) -> int:
    try:
        return hash(_encode(value))
    except (OverflowError, RecursionError, TypeError):
        return hash(repr(value))


class Replay(Runner):
    def __init__(
        self, method: Method, history: History, luck: Tape | Random = (), heard: bool = False
    ) -> None:
        """Without a `history`, it takes the script's first step with that `luck`."""
        self._method, self._notes = method, history is None
        self._moves, self._tape = history or ((), ())
        self.dealer = dealer = LazyDealer(self._tape, method.hidden)
        if heard or method.hidden or history is None:
            dealer.begin(luck)
            seats = range(sum(map(len, method.setting.sides)))
            super().__init__(method.setting, dealer, remembering=seats)
            dealer.said_first = None
        else:
            super().__init__(method.setting, dealer)
        self._followed = method.hidden
        for move in self._moves:
            self.answer(move)
        self._said = 0

    def advance(self, move: Move, luck: Tape | Random) -> None:
        table, dealer = self.table, self.dealer
        self._moves, self._tape = (*self._moves, move), self._tape + dealer.luck
        self._notes, self._said, dealer.news = True, len(table.news), table.news
        dealer.begin(luck)
        if self._followed:
            # Old words are no news, and would tell apart the histories of one position.
            table.headline = None
            for player in table.players:
                player.told = ()
        self.answer(move)

    def close(self) -> None:
        super().close()
        self.dealer.held.clear()

    def _remember(self) -> None:
        if self._notes and self._method.hidden:
            super()._remember()
        elif self.dealer.sightings:
            self.dealer.sightings.clear()

    def key(self) -> int:
        """Of the position. Hashes have 64 bits, and hold within a process and its forks."""
        method, dealer, table = self._method, self.dealer, self.table
        if not method.hidden and (dealer.held or dealer.shuffles_reveals):
            raise HidesSomething
        if not self.asks:
            return hash(_encode(self.shares()))
        past: Any = None
        if method.merging:
            past = self._tape + dealer.luck
            if method.merging == Merging.HISTORY:
                return hash(_encode((past, self._moves)))
        players = table.players
        parts: list[Any] = [past, table.round]
        outs = None
        for player in players:
            parts.append(player.points)
            if player.out_at is not None:
                outs = ranks([-1 if one.out_at is None else one.out_at for one in players])
                outs.append(len(table.still_in))
        for thing in table.things.values():
            store = thing.store
            if not thing.each:
                parts.append(store.value)
            else:
                parts.append([*(store.values() if len(store) == len(players) else store.items())])
        for who, one in self.asks.items():
            legal = None if type(one.legal) is range else one.legal
            parts.append((+who, one.template, one.options, legal, one.facts))
        for urn in dealer.urns:
            if urn.unread:
                parts.append((urn.unread, urn.left))
        for read in table.off_table:
            parts.append(read(table))
        parts += outs, [*dealer.held.values()]
        try:
            return hash(_encode(parts))
        except (OverflowError, RecursionError, TypeError):
            raise MergesWrongly from None

    def shares(self) -> list[float]:
        """By side, once it is over."""
        scores = self.scores or ()
        if len(scores) != len(self._method.setting.sides):
            scored_sides(self._method.setting, scores)
        return win_shares(scores)

    def legal(self) -> dict[int, Sequence[int]]:
        """By the seats that are asked, in their order."""
        if type(self.asks) is Race:
            raise NotExact("It has a race, which goes to whoever is quickest.")
        legal = {}
        for who, asking in sorted(self.asks.items()):
            if asking.kind != "pick":
                raise NotExact("It takes typed or drawn answers, which cannot all be tried.")
            if not asking.legal:
                raise ValueError(f"The question {asking.template!r} has no option to choose.")
            legal[int(who)] = asking.legal
        return legal

    def form(self) -> int:
        """A key for who is asked to pick among what, or else for the result."""
        asks = [(+who, one.options, [*one.legal], one.secret) for who, one in self.asks.items()]
        return _hashed(asks or self.shares())

    def said(self) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
        """In the last step: before its first draw, and from there on."""
        news, first = self.table.news, self.dealer.said_first
        if first is None:
            return (news[self._said :], ()) if self._moves else ((), news)
        return news[self._said : first], news[first:]

    def seen(self) -> list[int]:
        """By seat, a key for all that it has seen in the last step."""
        return [hash(_encode(memory[-1])) for memory in self.memories.values()]

    def draws(self) -> int:
        """A key for what the last step drew from."""
        return _hashed(self.dealer.drawn_from)

    def ways(self) -> int:
        """How many outcomes the last step's luck has, if its other draws go as this one did."""
        return prod(map(len, self.dealer.forks))


def stepped(method: Method, history: History, move: Move, luck: Tape, heard: bool) -> Replay:
    """With `heard`, the last step makes its sentences."""
    run = Replay(method, history, luck if history is None else ())
    if history is not None:
        run.table.heard |= heard
        run.advance(move, luck)
    return run


def moves_of(legal: Mapping[int, Sequence[int]]) -> list[Move]:
    return [dict(zip(legal, picks, strict=True)) for picks in product(*legal.values())]


def key_of_lines(lines: Sequence[Sentence]) -> int:
    return _hashed(lines) if lines else 0
