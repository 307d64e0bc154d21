"""Sharing a store with other servers: hearing of their records, and covering their deadlines."""

import asyncio
from contextlib import suppress
from threading import Event, Thread

from nightcap_api.runtime import clock
from nightcap_api.runtime.rooms import Rooms
from nightcap_api.runtime.store import Disk
from nightcap_api.runtime.timers import Timers
from nightcap_replays import BadLog, NoSuchNight, Unavailable, Unreadable

_POLL_SECONDS = 1.0
# The server that set a deadline gets this long to fire it itself.
_HEAD_START_MS = 1000


async def hear_of_records(disk: Disk, rooms: Rooms) -> None:
    loop, stop, stirred = asyncio.get_running_loop(), Event(), asyncio.Event()
    stale: set[str] = set()

    def heard(night: str | None) -> None:
        stale.update(rooms.ids() if night is None else [night])
        stirred.set()

    def listen() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            for night in disk.changes(stop):
                loop.call_soon_threadsafe(heard, night)

    async def refresh(night: str) -> None:
        try:
            await rooms.refresh(night)
        except Unavailable:
            loop.call_later(_POLL_SECONDS, heard, night)
        except (BadLog, NoSuchNight, Unreadable):
            pass  # Whoever asks for that night next is told.

    Thread(target=listen, name="nightcap-listener", daemon=True).start()
    try:
        while await stirred.wait():
            stirred.clear()
            nights = list(stale)
            stale.clear()
            await asyncio.gather(*map(refresh, nights))
    finally:
        stop.set()


async def cover_deadlines(disk: Disk, timers: Timers) -> None:
    """A dead server's timers die with it. If two servers fire one, the store takes only one."""
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        try:
            overdue = await disk.read(lambda store: store.due_times(clock.now() - _HEAD_START_MS))
        except Unavailable:
            timers.hold()
            continue
        for night, due in overdue.items():
            timers.cover(night, due)
