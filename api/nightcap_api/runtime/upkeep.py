"""What a server does for its store while nobody is looking."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from nightcap_api.runtime import clock
from nightcap_api.runtime.live.room import Change
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.settings import Settings
from nightcap_core import Refusal
from nightcap_core.night.admission import ABANDONED_AFTER_MS
from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable, Unreadable


class Upkeep:
    def __init__(self, settings: Settings, store: AsyncStore, rooms: Rooms) -> None:
        self._settings, self._store, self._rooms = settings, store, rooms

    def jobs(self) -> list[Coroutine[Any, Any, None]]:
        return [self._tidy()]

    async def _tidy(self) -> None:
        """Ending abandoned nights frees their codes, and opens their logs and replays."""
        while True:
            await asyncio.sleep(self._settings.abandoned_check_seconds)
            with suppress(Unavailable, Conflict):
                await self._store.as_writer(lambda store: store.prune(clock.now()))
                for summary in await self._store.read(lambda store: store.open_nights()):
                    if clock.now() - summary.updated_at >= ABANDONED_AFTER_MS:
                        await self._abandon(summary.night)

    async def _abandon(self, night_id: str) -> None:
        with suppress(Refusal, BadLog, Conflict, NoSuchNight, Unreadable):
            room = await self._rooms.find(night_id)
            await self._rooms.change(room, lambda night, at: Change(night.abandoned(at)))
