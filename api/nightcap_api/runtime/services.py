"""The server's parts, and their life from start to stop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from nightcap_api.runtime import clock
from nightcap_api.runtime.guests import Guests
from nightcap_api.runtime.limits import Rates
from nightcap_api.runtime.metrics import Metrics
from nightcap_api.runtime.peers import cover_deadlines, hear_of_records
from nightcap_api.runtime.reviews import Reviews
from nightcap_api.runtime.room import Change, Room
from nightcap_api.runtime.rooms import Rooms
from nightcap_api.runtime.store import Disk
from nightcap_api.runtime.subscriptions import Streams
from nightcap_api.runtime.timers import Timers
from nightcap_api.settings import Settings
from nightcap_core import Refusal
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.admission import ABANDONED_AFTER_MS
from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable, Unreadable

T = TypeVar("T")

_SWEEPS_PER_IDLE_TIME = 4


class Bar:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.disk = Disk(settings.db, self.metrics)
        self.guests = Guests(self.disk)
        self.rates = Rates(settings)
        self.rooms = Rooms(self.disk, settings, self._set_timer)
        self.timers = Timers(self._advance, settings.grace_seconds)
        self.streams = Streams(settings.ping_seconds)
        self.reviews = Reviews(self.disk, self.metrics)
        self._chores = ThreadPoolExecutor(1, "nightcap-chores")
        self.bound: tuple[str, int] | None = None
        self.metrics.gauge("nights", "Nights in memory", self.rooms.__len__)
        self.metrics.gauge("streams", "Open streams", lambda: self.rates.open_streams)
        self.metrics.gauge("timers", "Deadlines that are counting down", self.timers.__len__)

    def homies(self, game: AnyGame) -> Homies:
        return {**game.homies, **self.settings.homies.get(game.id, {})}

    async def chore(self, job: Callable[[], T]) -> T:
        """For long work, one piece at a time, so that it cannot crowd out live nights."""
        return await asyncio.get_running_loop().run_in_executor(self._chores, job)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for night, due in (await self.disk.read(lambda store: store.due_times())).items():
            self.timers.set(night, max(due, self.rooms.grace))
        jobs = [self._sweep(), self._end_abandoned()]
        if self.disk.shared:
            jobs += [
                hear_of_records(self.disk, self.rooms),
                cover_deadlines(self.disk, self.timers),
            ]
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self._chores.shutdown(wait=False, cancel_futures=True)
            await self.timers.stop()

    def _set_timer(self, room: Room) -> None:
        due = None if room.imported else room.night.due
        self.timers.set(room.night.id, None if due is None else max(due, room.grace))

    async def _advance(self, night_id: str) -> None:
        room = await self.rooms.find(night_id)
        homies = self.homies(room.night.state.game)
        if clock.now() >= room.grace:
            await self.rooms.change(
                room, lambda night: Change(night.advance(clock.now(), homies=homies))
            )
        self._set_timer(room)

    async def _end_abandoned(self) -> None:
        """That frees their codes, and opens their logs and replays."""
        while True:
            await asyncio.sleep(self.settings.abandoned_check_seconds)
            with suppress(Unavailable):
                for summary in await self.disk.read(lambda store: store.open_nights()):
                    if clock.now() - summary.updated_at >= ABANDONED_AFTER_MS:
                        await self._abandon(summary.night)

    async def _abandon(self, night_id: str) -> None:
        with suppress(Refusal, BadLog, Conflict, NoSuchNight, Unreadable):
            room = await self.rooms.find(night_id)
            await self.rooms.change(room, lambda night: Change(night.abandoned(clock.now())))

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self.settings.idle_seconds / _SWEEPS_PER_IDLE_TIME)
            self.rooms.sweep()
            self.rates.sweep()
