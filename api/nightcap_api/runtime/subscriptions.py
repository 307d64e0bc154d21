"""Following a night: the view now, and the newest view after each change."""

import asyncio
from collections.abc import AsyncIterator

from nightcap_api.runtime.room import Room
from nightcap_core import View

_EARLY = 0.01


class Subscription:
    """Keeps no queue: a slow reader skips to the newest view, and holds up nobody."""

    def __init__(self, room: Room, guest: str | None, ping_seconds: float) -> None:
        self._room: Room | None = room
        self.guest, self._ping_seconds = guest, ping_seconds
        self._loop = asyncio.get_running_loop()
        self._stirred: asyncio.Future[None] | None = None
        self._changed = True
        self._told_at = self._loop.time()
        self._pinger = self._loop.call_later(ping_seconds, self._ping)
        room.subscribers.add(self)

    async def views(self) -> AsyncIterator[View | None]:
        """None stands for a long silence."""
        while self._room is not None:
            changed, self._changed, self._told_at = self._changed, False, self._loop.time()
            yield self._room.view(self.guest) if changed else None
            if self._room is not None and not self._changed:
                self._stirred = self._loop.create_future()
                await self._stirred

    def wake(self) -> None:
        self._changed = True
        self._stir()

    def end(self) -> None:
        if self._room is not None:
            self._room.subscribers.discard(self)
        # A closed response waits for the garbage collector, and must not hold the night till then.
        self._room = None
        self._pinger.cancel()
        self._stir()

    def _ping(self) -> None:
        wait = self._told_at + self._ping_seconds - self._loop.time()
        if wait < _EARLY * self._ping_seconds:
            wait = self._ping_seconds
            self._stir()
        self._pinger = self._loop.call_later(wait, self._ping)

    def _stir(self) -> None:
        if self._stirred is not None and not self._stirred.done():
            self._stirred.set_result(None)
