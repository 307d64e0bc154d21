"""Deciding every command again from the seed, and comparing. No Homie is run."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import msgspec

from nightcap_core import Night, Refusal
from nightcap_core.night.decide import decide_opening
from nightcap_core.records.record import AnyRecord
from nightcap_core.text import printable
from nightcap_replays.errors import BadLog

_MAX_SHOWN = 80


def verify(night: Night) -> None:
    """Raises `BadLog` unless every event follows from the night's seed and commands."""
    verified(night.id, night.records)


def verified(night_id: str, records: Sequence[AnyRecord]) -> Night:
    """The night of these records, none of whose events is folded before it is checked."""
    seq = 1
    try:
        _compare(records[0], seq, decide_opening(records[0].move))
        night = Night.rebuild(night_id, records[:1])
        for seq, record in enumerate(records[1:], start=2):
            night = night.moved(record.move)
            _compare(record, seq, night.records[-1].events)
    except Refusal as refusal:
        raise BadLog(
            f"Record {seq} holds a command that the rules refuse: {refusal}", seq
        ) from None
    return night


def _compare(record: AnyRecord, seq: int, decided: Sequence[Any]) -> None:
    if record.seq != seq:
        raise BadLog(f"Record {seq} is missing: record {record.seq} has its place.", seq)
    if record.events != tuple(decided):
        found = _difference("events", _plain(record.events), _plain(decided))
        raise BadLog(f"Record {seq} does not follow from the seed and the commands: {found}.", seq)


def _plain(events: Sequence[Any]) -> Any:
    return msgspec.json.decode(msgspec.json.encode(events))


def _difference(path: str, logged: Any, decided: Any) -> str:
    parts: list[tuple[str, Any, Any]] = []
    if isinstance(logged, dict) and isinstance(decided, dict):
        parts = [(f".{key}", logged.get(key), decided.get(key)) for key in decided | logged]
    elif isinstance(logged, list) and isinstance(decided, list):
        parts = [(f"[{n}]", *pair) for n, pair in enumerate(zip_longest(logged, decided))]
    for step, logged_part, decided_part in parts:
        if logged_part != decided_part:
            return _difference(path + step, logged_part, decided_part)
    return f"{printable(path[:_MAX_SHOWN])} is {_shown(logged)}, and should be {_shown(decided)}"


def _shown(value: object) -> str:
    if value is None:
        return "absent"
    return printable(msgspec.json.encode(value).decode()[:_MAX_SHOWN])
