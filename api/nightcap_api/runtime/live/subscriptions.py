"""Following a night: the view now, and the newest view after each change."""

import asyncio
import time
from typing import Protocol

from nightcap_api.messages import Reaction
from nightcap_api.runtime.live.room import CROWD, Room

# A whole party may cheer at once, and its TV counts who backs whom.
_REACTIONS_KEPT = 500


class Listener(Protocol):
    """A socket or a stream. What it is told after its client has gone, it drops."""

    async def show(self, room: Room, guest: str | None, invited: bool) -> None: ...

    async def react(self, reaction: Reaction) -> None: ...

    async def ping(self) -> None: ...

    async def close(self, error: Exception | None) -> None:
        """The subscription is over, perhaps since `show` raised this error."""


class Subscription:
    """Keeps no queue: a slow reader skips to the newest view, and holds up nobody.

    It has a task only while it has something to tell. A full garbage collection stops the server
    for as long as it takes to walk what thousands of silent subscriptions hold.
    """

    def __init__(
        self,
        room: Room,
        guest: str | None,
        listener: Listener,
        *,
        invited: bool,
        ping_seconds: float | None,
        attends: bool = True,
        reactions: bool = False,
        screen: bool = False,
    ) -> None:
        self.guest, self.attends, self.screen, self.muted = guest, attends, screen, False
        self.invited = invited
        self._room, self._listener, self._wants_reactions = room, listener, reactions
        self._changed, self._silent, self._ended = True, False, False
        self._reactions: tuple[Reaction, ...] = ()
        self._telling: asyncio.Task[None] | None = None
        self._told_at = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None
        if ping_seconds is not None:
            self._watch_silence(ping_seconds)
        room.subscribers.add(self)
        self._stir()

    def wake(self) -> None:
        if not self.muted:
            self._changed = True
            self._stir()

    def pass_on(self, reaction: Reaction) -> None:
        if self._wants_reactions:
            self._reactions = (*self._reactions, reaction)[-_REACTIONS_KEPT:]
            self._stir()

    def end(self) -> None:
        """Closes the listener."""
        self._stir()
        self._leave()

    def cancel(self) -> None:
        """For a listener whose client has gone."""
        self._leave()
        if self._telling is not None:
            self._telling.cancel()
            self._telling = None

    def _leave(self) -> None:
        self._ended = True
        self._room.subscribers.discard(self)
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _watch_silence(self, seconds: float) -> None:
        left = self._told_at + seconds - time.monotonic()
        if left <= 0:
            self._silent, left = True, seconds
            self._stir()
        self._timer = asyncio.get_running_loop().call_later(left, self._watch_silence, seconds)

    def _stir(self) -> None:
        if self._telling is None and not self._ended:
            self._telling = asyncio.create_task(self._tell())

    async def _tell(self) -> None:
        try:
            await self._tell_news()
        except Exception as error:
            self._leave()
            await self._listener.close(error)
        else:
            if self._ended:
                await self._listener.close(None)
        self._telling = None

    async def _tell_news(self) -> None:
        room, listener = self._room, self._listener
        while not self._ended and (self._changed or self._reactions or self._silent):
            if len(room.subscribers) >= CROWD:
                # A crowd's views are made one at a time, so that other tables get in between.
                async with room.showing:
                    await asyncio.sleep(0)
                if self._ended:
                    return
            changed, reactions = self._changed, self._reactions
            self._changed, self._reactions, self._silent = False, (), False
            self._told_at = time.monotonic()
            if changed:
                await listener.show(room, self.guest, self.invited)
            elif not reactions:
                await listener.ping()
            for reaction in reactions:
                await listener.react(reaction)
