"""One timer for each night that has a deadline. A timer holds the night's id, not the night."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from nightcap_api.runtime import clock
from nightcap_api.runtime.errors import Busy
from nightcap_core.night.faults import GameFault
from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable, Unreadable

_log = logging.getLogger("nightcap")
_RETRY_MS = 1000


class Timers:
    def __init__(self, fire: Callable[[str], Awaitable[None]], grace_seconds: float) -> None:
        self._fire, self._grace_seconds = fire, grace_seconds
        self._set: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._firing: set[asyncio.Task[None]] = set()
        self._stopped = False
        self._held_until = 0
        self._unreadable: set[str] = set()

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

    def cover(self, night: str, due: int) -> None:
        """For a deadline that another server set."""
        if night not in self._set and night not in self._unreadable:
            self.set(night, due)

    def hold(self) -> None:
        """Nobody could answer while the store was down, so a grace period follows."""
        self._held_until = clock.now() + int(1000 * self._grace_seconds)

    def _due(self, night: str) -> None:
        del self._set[night]
        if clock.now() < self._held_until:
            self.set(night, self._held_until)
            return
        task = asyncio.create_task(self._attempt(night))
        self._firing.add(task)
        task.add_done_callback(self._firing.discard)

    async def _attempt(self, night: str) -> None:
        try:
            await self._fire(night)
        except (Unavailable, Conflict) as error:
            if isinstance(error, Unavailable):
                self.hold()
            self.set(night, clock.now() + _RETRY_MS)
        except Busy:
            self.set(night, clock.now() + _RETRY_MS)
        except GameFault:
            self._unreadable.add(night)
        except NoSuchNight:
            pass  # It was purged.
        except (BadLog, Unreadable) as error:
            self._unreadable.add(night)
            cause = error if isinstance(error, Unreadable) else "Its log is damaged."
            _log.warning("The timer of night %s is off. %s", night, cause)
        except Exception:
            self._unreadable.add(night)
            _log.exception("The timer of night %s failed.", night)

    async def stop(self) -> None:
        self._stopped = True
        for night in list(self._set):
            self.set(night, None)
        await asyncio.gather(*self._firing)
