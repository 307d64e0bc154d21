"""A record is one accepted command with its events. This is also its JSON form."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Generic, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from nightcap_core import strict_json
from nightcap_core.game import By, Message
from nightcap_core.games import find_rules
from nightcap_core.records import commands, events

C = TypeVar("C")
E = TypeVar("E")

Millis = Annotated[int, Meta(ge=0, lt=253_370_764_800_000)]
"""Unix time in milliseconds, before the year 9999."""


class Move(Struct, frozen=True):
    """What was said, by whom and when: all the input that deciding a record takes."""

    at: int
    by: By
    guest: str | None
    command: Any
    seat: int | None = None
    prompt: str | None = None


class Record(Message, Generic[C, E], frozen=True):
    seq: int
    at: Millis
    by: By
    guest: str | None
    seat: int | None
    prompt: str | None
    command: C
    events: tuple[E, ...]

    @property
    def move(self) -> Move:
        return Move(self.at, self.by, self.guest, self.command, self.seat, self.prompt)


AnyRecord = Record[Any, Any]


class _RulesOnly(Struct):
    rules: str


class _FirstRecord(Struct):
    command: _RulesOnly


_FIRST_RECORD = msgspec.json.Decoder(_FirstRecord)


def rules_of(first_record: bytes) -> str:
    return strict_json.decode(first_record, _FIRST_RECORD).command.rules


def union(types: Iterable[Any]) -> Any:
    return reduce(or_, types)


@cache
def command_type(rules: str) -> Any:
    """What a guest may send to a night under these rules."""
    return union((*commands.SENT, *find_rules(rules).command_types))


def checked_command(rules: str, command: object) -> Any:
    # msgspec keeps a Struct's schema, but works out a union's on every call.
    tag = command.get("type") if isinstance(command, dict) else _tag(type(command))
    kind = _commands_by_tag(rules).get(tag) if isinstance(tag, str) else None
    return strict_json.convert(command, kind or command_type(rules), "command")


@cache
def _commands_by_tag(rules: str) -> dict[object, Any]:
    return {_tag(kind): kind for kind in get_args(command_type(rules))}


def _tag(kind: Any) -> object:
    return kind.__struct_config__.tag if issubclass(kind, Struct) else None


@cache
def record_decoder(rules: str) -> msgspec.json.Decoder[AnyRecord]:
    game = find_rules(rules)
    generics: tuple[Any, ...] = events.WITH_OPTIONS
    record: Any = Record
    command = union((*commands.LOGGED, *game.command_types))
    event = union(
        (*(generic[game.options_type] for generic in generics), *events.PLAIN, *game.event_types)
    )
    return msgspec.json.Decoder(record[command, event])
