"""A night's log without someone's name: the same moves, decided again, with the same result."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from nightcap_core import Night, Refusal, gist
from nightcap_core.night.decide import decide_opening
from nightcap_core.records import commands, events
from nightcap_core.records.record import AnyRecord
from nightcap_core.registry import find_rules
from nightcap_core.script.game.adapter import ScriptState
from nightcap_core.script.game.messages import Pick
from nightcap_core.words import without_words
from nightcap_replays.errors import BadLog, Unreadable
from nightcap_replays.log.decoding import MISFITS, decode_records, require_same_rulebook
from nightcap_replays.log.mentions import Mentions, Style, texts_in, with_texts

STAND_IN = "Former member"
_STAND_INS = re.compile(rf"{STAND_IN}( [0-9]+)?( \([0-9]+\))?( [0-9]+)?")
_NIGHT_TAGS = {kind.__struct_config__.tag for kind in commands.LOGGED}
_NIGHT_EVENTS = {*events.PLAIN, *events.WITH_OPTIONS} - {events.Ended}
_FREE_TEXT = "options", "remembered", "script", "words", "meaning"
"""Where a night's own commands hold what people wrote. All their other texts are ids or names."""
_MADE_LATER = 500
"""More than the last one, since a server can be behind the database."""

Change = Callable[[str], str]


def is_stand_in(name: str) -> bool:
    return bool(_STAND_INS.fullmatch(name))


class Renamed(NamedTuple):
    bodies: Sequence[bytes]
    mentioned: bool = False
    """The word is still in its seed, or in an answer that scored for being that very word."""


def seat_names(bodies: Sequence[bytes]) -> dict[str, bool]:
    """Every name that a seat has had, and whether a guest ever had it. It needs no game."""
    found: dict[str, bool] = {}
    for body in bodies:
        if b'"name"' in body:
            record = msgspec.json.decode(body)
            for place in _places_in([record["command"], record["events"]]):
                found[place["name"]] = found.get(place["name"]) or bool(place.get("guest"))
    return found


def _places_in(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for part in value:
            yield from _places_in(part)
    elif isinstance(value, dict):
        if isinstance(place := value.get("place"), dict) and isinstance(place.get("name"), str):
            yield place
        yield from _places_in([value.get("moves"), value.get("command")])


def renamed(
    night: str,
    bodies: Sequence[bytes],
    seats: Mapping[str, str],
    mentions: Mentions,
    parent_hash: str | None = None,
) -> Renamed:
    """With new names for some `seats`, and the `mentions` masked. A fork gets the `parent_hash`.

    If anything changes, the last records become a millisecond later. That is how a server knows
    that the night in its memory is not the stored one, and why it can append nothing to that.
    """
    if not (seats or parent_hash or any(map(mentions.may_be_in, bodies))):
        return Renamed(bodies)
    log = _Log(night, bodies, seats, parent_hash)
    named = {gist(text) for text in log.texts if mentions.found_in(text)}
    in_seed = log.chosen_seed is not None and mentions.found_in(log.chosen_seed)
    for style in get_args(Style)[: None if named else 1]:
        if new := log.again(_masking(log.texts, mentions, style)):
            return Renamed(new, in_seed)

    def but_for(masked: set[str]) -> Sequence[bytes] | None:
        return log.again(lambda text: mentions.masked(text) if gist(text) in masked else text)

    masked, waiting, best = set[str](), [sorted(named)], but_for(set())
    if best is None:
        raise BadLog("It does not verify, or it would end otherwise under another name.")
    while waiting:
        some = waiting.pop()
        if new := but_for(masked | {*some}):
            masked, best = masked | {*some}, new
        elif len(some) > 1:
            waiting += some[: len(some) // 2], some[len(some) // 2 :]
    return Renamed(best, mentioned=True)


def _masking(texts: Sequence[str], mentions: Mentions, style: Style) -> Change:
    """At the second try, answers that counted as the same, such as "Bo" and "B.O.", stay so."""
    named = [text for text in texts if style != "plain" and mentions.found_in(text)]
    alike = {gist(text): mentions.masked(text, style) for text in named if gist(text)}
    return lambda text: (
        alike.get(gist(text), text) if not mentions.found_in(text) else mentions.masked(text, style)
    )


class _Log:
    def __init__(
        self, night: str, bodies: Sequence[bytes], seats: Mapping[str, str], parent_hash: str | None
    ) -> None:
        self._night, self._bodies, self._seats, self._hash = night, bodies, seats, parent_hash
        self._records = decode_records(bodies)
        require_same_rulebook(self._records[0])
        opening = self._records[0].command
        self._game = find_rules(opening.rules)
        self.chosen_seed: str | None = opening.seed if opening.seed_chosen else None
        self._plain = [msgspec.json.decode(body) for body in bodies]
        self.texts: list[str] = []
        for record in self._plain:
            self._command(record["command"], self._noted)

    def _noted(self, text: str) -> str:
        self.texts.append(text)
        return text

    def _command(self, command: Any, change: Change) -> Any:
        if isinstance(command, dict) and command.get("type") in _NIGHT_TAGS:
            return self._part(command, "", change)
        return with_texts(command, change)

    def _part(self, value: Any, key: str, change: Change) -> Any:
        if key in _FREE_TEXT:
            return with_texts(value, change)
        if key == "command":
            return self._command(value, change)
        if isinstance(value, dict):
            return {name: self._part(one, name, change) for name, one in value.items()}
        if isinstance(value, list):
            return [self._part(one, key, change) for one in value]
        if key == "log_hash":
            return self._hash or value
        return self._seats.get(value, value) if key == "name" else value

    def again(self, change: Change) -> Sequence[bytes] | None:
        """None if the rules refuse a move then, or if a number comes out otherwise."""
        given = [self._command(one["command"], change) for one in self._plain]
        if all(new == old["command"] for new, old in zip(given, self._plain, strict=True)):
            return self._bodies
        with suppress(Refusal, BadLog, Unreadable, _Differs, *MISFITS):
            return list(self._decided(given, change))
        return None

    def _decided(self, given: Sequence[Any], change: Change) -> Iterator[bytes]:
        reworded = any(change(text) != text for text in self.texts)
        first_later = max(len(self._records) - _MADE_LATER, min(len(self._records), 2))
        old: Any = None
        night: Any = None
        for logged, plain, command in zip(self._records, self._plain, given, strict=True):
            record = logged
            if command != plain["command"]:
                record = self._read(plain | {"command": command, "events": []})
            if logged.seq >= first_later:
                record = replace(record, at=record.at + 1)
            if night is None:
                decided, moved = None, False
                fresh = tuple(decide_opening(self._game, record.move))
            else:
                vote = _same_vote(old, night, record, change) if reworded else record.command
                moved, record = vote != record.command, replace(record, command=vote)
                decided = night.decided(record.move)
                fresh = decided.history.last.events
            if (
                fresh != logged.events
                and _numbers(fresh)[moved:] != _numbers(logged.events)[moved:]
            ):
                raise _Differs
            record = replace(record, events=self._in_its_words(logged, plain, fresh, change))
            if night is None:
                night = Night.rebuild(self._night, [record], self._game)
                old = Night.rebuild(self._night, [logged], self._game)
            else:
                night = decided if record.events == fresh else night.extended([record])
                old = old.extended([logged]) if reworded else old
            yield self._bodies[logged.seq - 1] if record == logged else msgspec.json.encode(record)

    def _in_its_words(
        self, logged: AnyRecord, plain: dict[str, Any], fresh: tuple[Any, ...], change: Change
    ) -> tuple[Any, ...]:
        """A night keeps the words that it was played with. A game's own words are no name."""
        if fresh == logged.events:
            return fresh
        own = {*texts_in(msgspec.json.decode(msgspec.json.encode(fresh)))}
        told = with_texts(
            plain["events"],
            lambda text: text if text in own else self._seats.get(text) or change(text),
        )
        with suppress(BadLog, Unreadable):
            kept = self._read(plain | {"events": told}).events
            pairs = zip(kept, fresh, strict=False)
            if len(kept) == len(fresh):
                return tuple([a if without_words(a) == without_words(b) else b for a, b in pairs])
        return fresh

    def _read(self, plain: dict[str, Any]) -> AnyRecord:
        return decode_records([msgspec.json.encode(plain)], self._game.rules, plain["seq"] - 1)[0]


class _Differs(Exception):
    pass


def _numbers(told: Sequence[Any]) -> list[Any]:
    """All that a game's events say, but for their texts."""
    own = [without_words(one) for one in told if type(one) not in _NIGHT_EVENTS]
    return [with_texts(one, lambda _: "") for one in own]


def _same_vote(old: Night, new: Night, record: AnyRecord, change: Change) -> Any:
    """Answers are voted on by their place in a list, which a masked name can change."""
    if not (isinstance(record.command, Pick) and isinstance(old.state.table, ScriptState)):
        return record.command
    before, now = (
        one.state.table.match.scene.asks[record.seat].asking.options for one in (old, new)
    )
    chosen = before[record.command.option]
    if not isinstance(chosen, str) or list(before) == list(now):
        return record.command
    listed = [str(one).upper() for one in now]
    for wanted in change(str(chosen)).upper(), str(chosen).upper():
        if wanted in listed and listed[record.command.option :][:1] != [wanted]:
            return Pick(listed.index(wanted))
        if wanted in listed:
            break
    return record.command
