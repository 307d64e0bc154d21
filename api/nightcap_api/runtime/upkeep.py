"""What a server does for its store while nobody is looking."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from cachetools import TTLCache

from nightcap_api.runtime import clock, upkeep_jobs
from nightcap_api.runtime.guard.process import Failed, Process
from nightcap_api.runtime.live.room import Change
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.settings import Settings
from nightcap_core import Refusal
from nightcap_core.night.admission import ABANDONED_AFTER_MS
from nightcap_replays import BadLog, Conflict, NoSuchNight, Store, Unavailable, Unreadable
from nightcap_replays.log.erasure import Erased
from nightcap_replays.store.backups import scheduled_backups

T = TypeVar("T")

_WATCH_SECONDS = 1.0
_WEIGH_POSTGRES_SECONDS = 30
_INSPECT_SECONDS, _INSPECT_AGAIN_SECONDS = 86_400, 2
_BACKUP_RETRY_SECONDS, _JOB_SECONDS = 600, 6 * 3600
_ERASURE_SECONDS = 600
_DAY_MS, _MB = 86_400_000, 2**20
_log = logging.getLogger("nightcap")


class Upkeep:
    def __init__(self, settings: Settings, store: AsyncStore, rooms: Rooms) -> None:
        self._settings, self._store, self._rooms = settings, store, rooms
        self._storage = settings.storage
        # A purge cannot clear the files while a backup reads them.
        self._one_job = asyncio.Lock()
        self._erasures = TTLCache[tuple[str, str], asyncio.Task[Erased]](1000, _ERASURE_SECONDS)
        self._inspected_at, self._backed_up_at = time.monotonic(), 0.0
        store.metrics.gauge(
            "last_backup_time_seconds",
            "The newest backup's time",
            lambda: self._backed_up_at,
        )

    def jobs(self) -> list[Coroutine[Any, Any, None]]:
        storage, seconds = self._storage, self._settings.abandoned_check_seconds

        def period(days: float) -> float:
            return min(seconds, max(days * _DAY_MS / 2000, _WATCH_SECONDS))

        # Not at once: whoever starts a server after a holiday may want to play on.
        jobs = [_every(seconds, self._tidy, wait=True)]
        jobs.append(_every(seconds, self._finish_erasing))
        lobbies = partial(self._expire, storage.lobby_days, lobbies=True)
        jobs.append(_every(period(storage.lobby_days), lobbies, wait=True))
        if storage.keep_days is not None:
            finished = partial(self._expire, storage.keep_days, lobbies=False)
            jobs.append(_every(period(storage.keep_days), finished))
        if self._store.file:
            jobs += [_every(_WATCH_SECONDS, self._watch), _every(_WATCH_SECONDS, self._inspect)]
        elif storage.max_size is not None:
            jobs.append(_every(_WEIGH_POSTGRES_SECONDS, self._weigh))
        if storage.backups:
            jobs.append(self._back_up(storage.backups))
        return jobs

    def erasure(self, group: str, member: str) -> Awaitable[Erased] | None:
        """One that runs or has just succeeded, for a host whose request timed out."""
        task = self._erasures.get((group, member))
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            return None
        return asyncio.shield(task)

    def erase(self, group: str, member: str) -> Awaitable[Erased]:
        """It goes on if whoever asked for it leaves."""
        task = self._erasures[group, member] = asyncio.create_task(self._erase(group, member))
        return asyncio.shield(task)

    async def _erase(self, group: str, member: str) -> Erased:
        db, backups = self._settings.db, self._storage.backups
        async with self._one_job:
            erased = await _in_process(upkeep_jobs.erase, db, group, member, backups)
        for night in self._rooms.ids():
            await self._rooms.refresh(night)
        if isinstance(erased, str):
            raise Unavailable(erased)
        return erased

    async def _finish_erasing(self) -> None:
        db, backups = self._settings.db, self._storage.backups
        async with self._one_job:
            if await self._store.read(lambda one: one.erasures_begun() or one.files_unwiped()) and (
                why := await _in_process(upkeep_jobs.finish_erasing, db, backups)
            ):
                _log.warning("Erasing a member is not finished yet. %s", why)

    async def _watch(self) -> None:
        if await self._store.look_after_file():
            for night in self._rooms.ids():
                await self._rooms.refresh(night)
            # Loading a night sets its timer.
            for night in await self._store.read(lambda store: store.due_times()):
                with suppress(BadLog, NoSuchNight, Unreadable):
                    await self._rooms.find(night)
        await self._weigh()

    async def _weigh(self) -> None:
        with suppress(OSError):
            why = await self._store.read(self._why_no_room)
            if why != self._store.no_room:
                said = why and f"New nights are refused: {why}. `nightcap purge` makes room."
                _log.warning("%s", said or "There is room for new nights again.")
            self._store.no_room = why

    def _why_no_room(self, store: Store) -> str | None:
        free, least, most = store.free_bytes(), self._storage.min_free, self._storage.max_size
        if free is not None and free < least:
            return f"the database's disk has less than {least / _MB:,.4g} MB free (--min-free)"
        if most is not None and store.used_bytes() > most:
            return f"the database holds more than {most / _MB:,.4g} MB (--max-size)"
        return None

    async def _inspect(self) -> None:
        store, age = self._store, time.monotonic() - self._inspected_at
        if store.inspected and age < (_INSPECT_AGAIN_SECONDS if store.damage else _INSPECT_SECONDS):
            return
        store.inspected, self._inspected_at = True, time.monotonic()
        db, openings = self._settings.db, store.openings
        finished, damage = await asyncio.to_thread(upkeep_jobs.damage_in, db, _WATCH_SECONDS)
        if not finished:
            _, damage = await _in_process(upkeep_jobs.damage_in, db, low_priority=True)
        if store.openings != openings:
            return  # Another file has the name by now.
        if damage and damage != store.damage:
            _log.error("%s", damage)
        store.damage = damage
        # Each request for a damaged night asks for another search.
        await asyncio.sleep(10 * (time.monotonic() - self._inspected_at))

    async def _tidy(self) -> None:
        """Ending abandoned nights frees their codes, and opens their logs and replays."""
        with suppress(Unavailable):
            await self._store.as_writer(lambda store: store.prune(clock.now()))
        for summary in await self._store.read(lambda store: store.open_nights()):
            if summary.phase != "lobby" and clock.now() - summary.updated_at >= ABANDONED_AFTER_MS:
                await self._abandon(summary.night)

    async def _abandon(self, night_id: str) -> None:
        try:
            room = await self._rooms.find(night_id)
            await self._rooms.change(room, lambda night, at: Change(night.abandoned(at)))
        except (Refusal, BadLog, Conflict, NoSuchNight, Unreadable, Unavailable):
            pass
        except Exception as error:
            _log.warning("The abandoned night %s cannot be ended: %r", night_id, error)

    async def _expire(self, days: float, *, lobbies: bool) -> None:
        db, since = self._settings.db, clock.now() - int(days * _DAY_MS)
        async with self._one_job:
            # On a connection of its own, since it reads through the whole list of nights.
            nights = await asyncio.to_thread(upkeep_jobs.expired, db, since, lobbies)
            if nights is not None and (
                failure := await _in_process(upkeep_jobs.purge, db, nights, since)
            ):
                _log.warning("Old nights could not all be deleted. %s", failure)

    async def _back_up(self, folder: Path) -> None:
        storage, retry_at = self._storage, 0.0
        seconds = 3600 * storage.backup_hours
        while True:
            # By the folder, so that restarts neither add backups nor put them off.
            with suppress(OSError):
                times = [file.stat().st_mtime for file in scheduled_backups(folder)]
                self._backed_up_at = max((at for at in times if at <= time.time()), default=0.0)
            if (wait := max(self._backed_up_at + seconds, retry_at) - time.time()) > 0:
                await asyncio.sleep(min(wait, _BACKUP_RETRY_SECONDS))
                continue
            arguments = self._settings.db, folder, storage.keep_backups, storage.min_free
            try:
                async with self._one_job:
                    problems = await _in_process(upkeep_jobs.back_up, *arguments, low_priority=True)
            except (Unavailable, OSError) as error:
                problems = [f"No backup was made. {error}"]
            for problem in problems:
                _log.error("%s", problem)
            retry_at = time.time() + min(seconds, _BACKUP_RETRY_SECONDS)


async def _every(seconds: float, job: Callable[[], Awaitable[None]], wait: bool = False) -> None:
    await asyncio.sleep(seconds if wait else 0)
    while True:
        try:
            await job()
        except (Unavailable, Unreadable, Conflict):
            pass  # Requests and `/health` report it.
        except Exception:
            _log.exception("The store's upkeep failed.")
        await asyncio.sleep(seconds)


async def _in_process(job: Callable[..., T], *arguments: Any, low_priority: bool = False) -> T:
    """It takes no time from live nights, and the server can end it at any moment."""
    process = Process(low_priority=low_priority)
    try:
        result: T = await asyncio.to_thread(process.run, _JOB_SECONDS, job, *arguments)
    except Failed as failure:
        raise Unavailable(f"Its process {failure.how}") from None
    finally:
        process.kill()
    return result
