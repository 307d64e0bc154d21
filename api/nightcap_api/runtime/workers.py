"""Long work, off the event loop. Its queue is bounded, and a cancelled caller leaves it."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import anyio.to_process

from nightcap_api.runtime.errors import Busy

T = TypeVar("T")

MAX_WAITING, MAX_WAITING_FOR_AGENTS = 200, 256
_PATIENCE_SECONDS = 60
_log = logging.getLogger("nightcap")


class Workers:
    def __init__(self) -> None:
        # Apart, so that nothing that a guest can ask for comes before a live night's Homies.
        self._for_nights = ThreadPoolExecutor(3, "nightcap-nights")
        self._for_agents = ThreadPoolExecutor(MAX_WAITING_FOR_AGENTS, "nightcap-agents")
        self._for_requests = ThreadPoolExecutor(1, "nightcap-worker")
        self._process, self._waiting = asyncio.Lock(), 0
        # Or the worker process would import whatever lies in the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"

    async def decide(self, job: Callable[..., T], *arguments: Any, waits: bool = False) -> T:
        """For a night's own work. A room has one such job at a time, which bounds them.

        A job that `waits` for an agent's process takes none of the few threads that others need.
        """
        threads = self._for_agents if waits else self._for_nights
        return await asyncio.get_running_loop().run_in_executor(threads, job, *arguments)

    async def in_thread(self, job: Callable[..., T], *arguments: Any) -> T:
        with self._queued():
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._for_requests, job, *arguments)

    async def in_process(self, job: Callable[..., T], *arguments: Any) -> T:
        """For seconds of work, which a thread would take from live nights. Cancelling ends it."""
        try:
            with self._queued():
                async with self._process, asyncio.timeout(_PATIENCE_SECONDS):
                    return await anyio.to_process.run_sync(_low, job, arguments, cancellable=True)
        # Ctrl-C reaches the worker too, and one that is still starting hands it back.
        except (anyio.BrokenWorkerProcess, OSError, KeyboardInterrupt) as error:
            _log.warning("A worker was cut short: %r", error.__cause__ or error)
            raise Busy("busy", "That work was cut short. Ask again.") from None

    @contextmanager
    def _queued(self) -> Iterator[None]:
        if self._waiting >= MAX_WAITING:
            raise Busy("busy", "Much work is waiting. Ask again in a moment.", 5)
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    def stop(self) -> None:
        self._for_requests.shutdown(wait=False, cancel_futures=True)


def _low(job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # At the very lowest priority, a busy laptop would never get to a review.
        os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), 10))
    return job(*arguments)


class SingleFlight(Generic[T]):
    """Everyone who asks for one key at the same time waits for the same work."""

    def __init__(self, work: Callable[[str], Coroutine[Any, Any, T]]) -> None:
        self._work, self._running = work, dict[str, asyncio.Task[T]]()

    def __call__(self, key: str = "") -> Awaitable[T]:
        if key not in self._running:
            task = self._running[key] = asyncio.create_task(self._work(key))
            task.add_done_callback(lambda _: self._running.pop(key))
        return asyncio.shield(self._running[key])
