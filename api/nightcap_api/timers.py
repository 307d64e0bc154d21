"""One timer for each night that has a deadline. A timer holds the night's id, not the night."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from nightcap_api import clock
from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable, Unreadable

_log = logging.getLogger("nightcap")
_RETRY_MS = 1000


class Timers:
    def __init__(self, fire: Callable[[str], Awaitable[None]]) -> None:
        self._fire = fire
        self._set: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._firing: set[asyncio.Task[None]] = set()
        self._stopped = False

    def __len__(self) -> int:
        return len(self._set)

    def set(self, night: str, due: int | None) -> None:
        if night in self._set:
            if self._set[night][0] == due:
                return
            self._set.pop(night)[1].cancel()
        if due is not None and not self._stopped:
            # uvloop can fire a little early. If it still does, `fire` sets the timer again.
            seconds = max(0, due - clock.now() + 2) / 1000
            self._set[night] = due, asyncio.get_running_loop().call_later(seconds, self._due, night)

    def _due(self, night: str) -> None:
        del self._set[night]
        task = asyncio.create_task(self._attempt(night))
        self._firing.add(task)
        task.add_done_callback(self._firing.discard)

    async def _attempt(self, night: str) -> None:
        try:
            await self._fire(night)
        except (Unavailable, Conflict):
            self.set(night, clock.now() + _RETRY_MS)
        except (NoSuchNight, BadLog, Unreadable):
            _log.warning("Night %s cannot be read, so its timer is off.", night)
        except Exception:
            _log.exception("The timer of night %s failed.", night)

    async def stop(self) -> None:
        self._stopped = True
        for night in list(self._set):
            self.set(night, None)
        await asyncio.gather(*self._firing)
