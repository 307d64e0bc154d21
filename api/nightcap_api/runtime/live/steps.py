"""Deciding the commands that wait for a night, in whichever thread."""

from collections.abc import Sequence

from msgspec.structs import replace

from nightcap_api.runtime.guard.watch import MEANT, blamed
from nightcap_api.runtime.live.room import Change, Waiting
from nightcap_core import Night
from nightcap_core.night.faults import GameFault
from nightcap_replays.store.rows import Write


def write_of(before: Night | None, change: Change) -> Write:
    write = Write.between(before, change.night, change.keys)
    return write if change.then is None else replace(write, then=write_of(None, change.then))


def all_decided(queue: Sequence[Waiting], night: Night, at: int) -> list[tuple[Waiting, Change]]:
    decided = []
    for waiting in queue:
        try:
            change = stepped(waiting, night, at)
        except GameFault as fault:
            waiting.outcome = fault
        except MEANT:
            pass
        else:
            if change.night is not night:
                night = change.night
                decided.append((waiting, change))
    return decided


def stepped(waiting: Waiting, night: Night, at: int) -> Change:
    with waiting.watch as watch:
        try:
            change = waiting.step(night, at)
        except MEANT:
            raise
        except Exception as error:
            raise blamed(night.state.game, error) from None
    if change.night is night and watch.fault is not None:
        # No stand-in could answer for a Homie.
        raise GameFault(watch.fault)
    return change
