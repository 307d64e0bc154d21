"""Reading a night from the store, in the store's own thread."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.json import encode

from nightcap_core import Night
from nightcap_replays import Store
from nightcap_replays.log.decoding import decode_records, rebuilt

_MOST_ERASURES = 5


class Onward(NamedTuple):
    """What a finished night leads to."""

    rematch: str | None = None
    to_a_group: bool = False


def _onward(night: str, store: Store) -> Onward:
    return Onward(store.rematch_of(night), store.groups.nights.leads_to_a_group(night))


def stored(night: str, store: Store) -> tuple[Sequence[bytes], bool, Onward]:
    return store.all_bodies(night), store.is_imported(night), _onward(night, store)


def newest(night: Night, store: Store) -> tuple[Night | None, Onward]:
    """The night as the store has it, and what follows. None, if that doesn't go on from `night`."""
    bodies = store.bodies(night.id, night.seq - 1)
    if not bodies or not _is_last(night, bodies[0]):
        return None, Onward()
    if bodies[1:]:
        night = rebuilt(night.id, bodies[1:], night)
    return night, _onward(night.id, store) if night.over else Onward()


def was_rewritten(known: Night, night: Night) -> bool:
    """Erasing a member leaves each move in its place, and makes it a millisecond later."""
    if night.seq < known.seq:
        return False
    old, new = known.history.last, night.history[known.seq - 1]
    same = (old.guest, old.prompt, type(old.command)) == (new.guest, new.prompt, type(new.command))
    return same and 0 < new.at - old.at <= _MOST_ERASURES


def _is_last(night: Night, body: bytes) -> bool:
    """An older release may have written the same record in other bytes."""
    last, rules = encode(night.history.last), night.state.opened.rules
    return body == last or encode(decode_records([body], rules, night.seq - 1)[0]) == last
