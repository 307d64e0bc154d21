"""The server's parts, and their life from start to stop."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from nightcap_api import clock
from nightcap_api.disk import Disk
from nightcap_api.guests import Guests
from nightcap_api.rates import Rates
from nightcap_api.room import Room
from nightcap_api.rooms import Change, Rooms
from nightcap_api.settings import Settings
from nightcap_api.streams import Streams
from nightcap_api.timers import Timers
from nightcap_core.game import AnyGame, Homies
from nightcap_core.games import RULES

_SWEEPS_PER_IDLE_TIME = 4


class Bar:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.disk = Disk(settings.db)
        self.guests = Guests(self.disk)
        self.rates = Rates(settings)
        self.rooms = Rooms(self.disk, settings, self._set_timer)
        self.timers = Timers(self._advance)
        self.streams = Streams(settings.ping_seconds)
        self.chores = ThreadPoolExecutor(1, "nightcap-chores")
        """For long work, one piece at a time, so that it cannot crowd out live nights."""
        self.bound: tuple[str, int] | None = None
        self._homies = {
            rules: {**game.homies, **settings.homies.get(game.id, {})}
            for rules, game in RULES.items()
        }

    def homies(self, game: AnyGame) -> Homies:
        return self._homies[game.rules]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for night, due in (await self.disk.read(lambda store: store.due_times())).items():
            self.timers.set(night, max(due, self.rooms.grace))
        sweeping = asyncio.create_task(self._sweep())
        try:
            yield
        finally:
            sweeping.cancel()
            self.chores.shutdown(wait=False, cancel_futures=True)
            await self.timers.stop()

    def _set_timer(self, room: Room) -> None:
        due = None if room.imported else room.night.due
        self.timers.set(room.night.id, None if due is None else max(due, room.grace))

    async def _advance(self, night_id: str) -> None:
        room = await self.rooms.find(night_id)
        homies = self.homies(room.night.state.game)
        await self.rooms.change(
            room, lambda night: Change(night.advance(clock.now(), homies=homies))
        )
        self._set_timer(room)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self.settings.idle_seconds / _SWEEPS_PER_IDLE_TIME)
            self.rooms.sweep()
            self.rates.sweep()
