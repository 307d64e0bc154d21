"""Sharing a store with others: hearing of their records, and covering their deadlines."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from threading import Event, Thread
from typing import Any

from nightcap_api.runtime import clock
from nightcap_api.runtime.live.notes import Notes
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.live.timers import Timers
from nightcap_api.runtime.store import AsyncStore
from nightcap_replays import Unavailable

_POLL_SECONDS = 1.0
# The server that set a deadline gets this long to fire it itself.
_HEAD_START_MS = 1000


def jobs(
    store: AsyncStore, rooms: Rooms, timers: Timers, notes: Notes
) -> list[Coroutine[Any, Any, None]]:
    if store.shared:
        return [_hear_of_records(store, rooms, notes), _cover_deadlines(store, timers)]
    return [_notice_other_programs(store, rooms)]


async def _notice_other_programs(store: AsyncStore, rooms: Rooms) -> None:
    """`nightcap purge` and the like can write to an SQLite file beside its server."""
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        with suppress(Unavailable):
            if await store.as_writer(lambda store: store.changed_elsewhere()):
                for night in rooms.ids():
                    await rooms.refresh(night)


async def _hear_of_records(store: AsyncStore, rooms: Rooms, notes: Notes) -> None:
    loop, stop, stirred = asyncio.get_running_loop(), Event(), asyncio.Event()
    stale: set[str] = set()

    def heard(night: str | None) -> None:
        stale.update(rooms.ids() if night is None else [night])
        stirred.set()

    def listen() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            for told in store.changes(stop):
                if told and told.startswith("{"):
                    loop.call_soon_threadsafe(notes.receive, told)
                else:
                    loop.call_soon_threadsafe(heard, told)

    async def refresh(night: str) -> None:
        try:
            await rooms.refresh(night)
        except Unavailable:
            loop.call_later(_POLL_SECONDS, heard, night)

    Thread(target=listen, name="nightcap-listener", daemon=True).start()
    try:
        while await stirred.wait():
            stirred.clear()
            nights = list(stale)
            stale.clear()
            await asyncio.gather(*map(refresh, nights))
    finally:
        stop.set()


async def _cover_deadlines(store: AsyncStore, timers: Timers) -> None:
    """A dead server's timers die with it. If two servers fire one, the store takes only one."""
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            overdue = await store.read(lambda store: store.due_times(clock.now() - _HEAD_START_MS))
        except Unavailable:
            timers.hold()
            continue
        for night, due in overdue.items():
            timers.cover(night, due)
