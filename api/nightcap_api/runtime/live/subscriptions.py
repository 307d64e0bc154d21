"""Following a night: the view now, and the newest view after each change."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from nightcap_api.messages import Reaction
from nightcap_api.runtime.live.room import CROWD, Room

T = TypeVar("T")

_REACTIONS_KEPT = 20


class Subscription:
    """Keeps no queue: a slow reader skips to the newest view, and holds up nobody."""

    def __init__(
        self,
        room: Room,
        guest: str | None,
        ping_seconds: float,
        *,
        attends: bool = True,
        reactions: bool = False,
    ) -> None:
        self._room: Room | None = room
        self.guest, self.attends, self._ping_seconds = guest, attends, ping_seconds
        self._reactions = deque[Reaction](maxlen=_REACTIONS_KEPT if reactions else 0)
        self._stirred: asyncio.Future[None] | None = None
        self._changed, self.muted = True, False
        room.subscribers.add(self)

    async def views(
        self, show: Callable[[Room, str | None], T], react: Callable[[Reaction], T]
    ) -> AsyncIterator[T | None]:
        """What `show` makes of the room, now and after changes. None stands for a long silence."""
        loop = asyncio.get_running_loop()
        while self._room is not None:
            if len(self._room.subscribers) >= CROWD:
                # A crowd's views are made one at a time, so that other tables get in between.
                async with self._room.showing:
                    await asyncio.sleep(0)
            if not self._room:
                return
            changed, self._changed = self._changed, False
            if changed or not self._reactions:
                yield show(self._room, self.guest) if changed else None
            while self._reactions:
                yield react(self._reactions.popleft())
            if self._room is not None and not self._changed:
                self._stirred = loop.create_future()
                silence = loop.call_later(self._ping_seconds, self._stir)
                await self._stirred
                silence.cancel()

    def wake(self) -> None:
        if not self.muted:
            self._changed = True
            self._stir()

    def pass_on(self, reaction: Reaction) -> None:
        self._reactions.append(reaction)
        if self._reactions:
            self._stir()

    def end(self) -> None:
        if self._room is not None:
            self._room.subscribers.discard(self)
        # A closed response waits for the garbage collector, and must not hold the night till then.
        self._room = None
        self._stir()

    def _stir(self) -> None:
        if self._stirred is not None and not self._stirred.done():
            self._stirred.set_result(None)
