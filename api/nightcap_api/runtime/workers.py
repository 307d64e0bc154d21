"""Long work, off the event loop. Its queues are bounded, and a cancelled caller leaves them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from nightcap_api.runtime.errors import Busy
from nightcap_api.runtime.guard.plugin import Plugin
from nightcap_api.runtime.guard.process import Ended, Failed, Process
from nightcap_api.runtime.guard.proxy import isolated
from nightcap_api.runtime.guard.threads import Stopping, Threads
from nightcap_api.runtime.guard.watch import Watch
from nightcap_core.game import AnyGame
from nightcap_core.registry import is_plugin, plugins_replaced

T = TypeVar("T")

MAX_WAITING, MAX_WAITING_FOR_AGENTS = 200, 256
CALLS_A_REVIEW = 12
"""A review, or a log's check, gets the time of so many calls of a plug-in."""
_PATIENCE_SECONDS = 60
# Trained Homies cost half as much again in threads that contend for the interpreter's lock.
_TURN_SECONDS = 0.005
_log = logging.getLogger("nightcap")


class Workers:
    def __init__(self) -> None:
        # Apart, so that nothing that a guest can ask for comes before a live night's Homies.
        self._for_nights = Threads("nights", 1, turn_seconds=_TURN_SECONDS)
        self._for_agents = Threads("agents", MAX_WAITING_FOR_AGENTS)
        self._for_requests = Threads("worker", 1, MAX_WAITING)
        self._background = defaultdict[str | None, _Background](_Background)
        self._plugins: list[Plugin] = []
        self._game_seconds: float = _PATIENCE_SECONDS

    @contextmanager
    def running(self, game_seconds: float) -> Iterator[None]:
        """Meanwhile, each plug-in's code runs in processes of its own, with a time limit."""
        self._game_seconds = game_seconds

        def stand_in(game: AnyGame) -> AnyGame:
            self._plugins.append(Plugin(game, game_seconds))
            return isolated(game, self._plugins[-1])

        with plugins_replaced(stand_in):
            try:
                yield
            finally:
                self.stop_plugins()
                self._background[None].stop()

    def stop_plugins(self) -> None:
        """A stop waits for the requests that have begun, but not for a plug-in."""
        for plugin in self._plugins:
            plugin.stop()
        for rules, background in self._background.items():
            if rules is not None:
                background.stop()

    async def decide(self, job: Callable[..., T], *arguments: Any, waits: bool = False) -> T:
        """For a night's own work. A room has one such job at a time, which bounds them.

        A job that `waits` for an agent's process takes none of the few threads that others need.
        """
        return await (self._for_agents if waits else self._for_nights).run(job, *arguments)

    async def in_thread(self, job: Callable[..., T], *arguments: Any) -> T:
        return await self._for_requests.run(job, *arguments)

    async def in_process(
        self, job: Callable[..., T], *arguments: Any, game: AnyGame | None = None
    ) -> T:
        """For seconds of work, which a thread would take from live nights. Cancelling ends it."""
        own = game.rules if game and is_plugin(game) else None
        seconds = CALLS_A_REVIEW * self._game_seconds if own else _PATIENCE_SECONDS
        try:
            result: T = await self._background[own].run(seconds, job, *arguments)
        except OSError as error:
            _log.warning("No worker could be started: %s", error)
            raise Busy("busy", "That work could not be begun. Ask again.") from None
        except Failed as failure:
            if game is None or (isinstance(failure, Ended) and not own):
                _log.warning("A worker was cut short: it %s", failure.how)
                raise Busy("busy", "That work was cut short. Ask again.") from None
            raise Watch.current().failed(game, failure.method or "rules", failure.how) from None
        return result


class _Background:
    """A process of low priority, and the queue for it."""

    def __init__(self) -> None:
        self._threads = Threads("background", 1, MAX_WAITING)
        self._process: Process | None = None
        self._stopped = False

    async def run(self, seconds: float, job: Callable[..., Any], *arguments: Any) -> Any:
        used: list[Process] = []

        def work() -> Any:
            if self._stopped:
                raise Stopping
            if self._process is None or self._process.ended:
                self._process = Process(low_priority=True)
            used.append(self._process)
            try:
                return self._process.run(seconds, job, *arguments)
            except Ended:
                if self._stopped:
                    raise Stopping from None
                raise

        try:
            return await self._threads.run(work)
        except asyncio.CancelledError:
            for process in used:
                process.kill()
            raise

    def stop(self) -> None:
        self._stopped = True
        if self._process is not None:
            self._process.kill()


class SingleFlight(Generic[T]):
    """Everyone who asks for one key at the same time waits for the same work."""

    def __init__(self, work: Callable[[Any], Coroutine[Any, Any, T]]) -> None:
        self._work, self._running = work, dict[Hashable, asyncio.Task[T]]()

    def __call__(self, key: Hashable = "") -> Awaitable[T]:
        if key not in self._running:
            task = self._running[key] = asyncio.create_task(self._work(key))
            task.add_done_callback(lambda _: self._running.pop(key))
        return asyncio.shield(self._running[key])
