"""Threads for a few jobs at a time, of which one that waits for a plug-in is not counted."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

from nightcap_api.runtime.errors import Busy

T = TypeVar("T")

# Each plug-in bounds how many wait for it, so this only has to be out of the way.
_THREADS = 4096
_log = logging.getLogger("nightcap")
_give_way = ContextVar[Callable[[], None] | None]("give_way", default=None)


class Stopping(BaseException):
    """Ends a job that waits for a plug-in. It is no `Exception`, or it would count as a bug."""


class Threads:
    """A job that takes longer than `turn_seconds` goes on beside the next."""

    def __init__(
        self,
        name: str,
        at_once: int,
        most_waiting: int | None = None,
        turn_seconds: float | None = None,
    ) -> None:
        self._turn_seconds = turn_seconds
        self._pool = ThreadPoolExecutor(_THREADS, f"nightcap-{name}")
        self._turns, self._most_waiting, self._waiting = asyncio.Semaphore(at_once), most_waiting, 0

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """A caller who is cancelled leaves the queue."""
        if self._waiting == self._most_waiting:
            raise Busy("busy", "Much work is waiting. Ask again in a moment.", 5)
        self._waiting += 1
        try:
            await self._turns.acquire()
        except asyncio.CancelledError:
            self._waiting -= 1
            raise
        loop, context, turn = asyncio.get_running_loop(), copy_context(), [self._turns]

        def release() -> None:
            if turn:
                self._waiting -= 1
                turn.pop().release()

        def give_way(_: object = None) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                if turn:
                    loop.call_soon_threadsafe(release)

        context.run(_give_way.set, give_way)
        running = self._pool.submit(context.run, job, *arguments)
        slow = loop.call_later(self._turn_seconds, release) if self._turn_seconds else None
        try:
            return await asyncio.wrap_future(running)
        except Stopping:
            raise Busy("busy", "The server is stopping. Ask again.") from None
        finally:
            if slow is not None:
                slow.cancel()
            if running.done():
                release()
            else:
                running.add_done_callback(give_way)
            del running  # Its error leads back here, a cycle that would keep an upload in memory.


def step_aside() -> None:
    """Gives the turn of this thread's job to the next, before a wait for a plug-in."""
    if (give_way := _give_way.get()) is not None:
        give_way()
        return
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        _log.warning("The event loop is waiting for a plug-in.", stack_info=True)
