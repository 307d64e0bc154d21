"""Recaps. An evening's games are looked into one at a time, if possible before the finale."""

import asyncio
import logging
import zlib
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from cachetools import TTLCache

from nightcap_api.runtime.errors import Busy
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.replays import Replays
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.runtime.workers import SingleFlight, Workers
from nightcap_core import Refusal, Review, Untimely
from nightcap_core.night.faults import GameFault
from nightcap_replays import BadLog, NoSuchNight, Store, Unavailable, Unreadable
from nightcap_replays.recap.recap import Recap, recap_of, was_played
from nightcap_replays.recap.stories import Findings, Logged, findings_of, logged_in
from nightcap_replays.store.rows import EVENING_HOURS, EVENING_NIGHTS, Summary

WAIT_SECONDS = 1.5
"""A request waits so long for what is missing, and then answers without it."""
_NIGHTS_KEPT, _REST_SECONDS = 1000, 60
_FAILURES = Refusal, GameFault, BadLog, NoSuchNight, Unreadable
_log = logging.getLogger("nightcap")


class Recaps:
    def __init__(self, store: AsyncStore, rooms: Rooms, workers: Workers, replays: Replays) -> None:
        self._store, self._rooms, self._workers, self._replays = store, rooms, workers, replays
        self._found = TTLCache[bytes, Findings](_NIGHTS_KEPT, EVENING_HOURS * 3600)
        self._failed = TTLCache[bytes, Findings](_NIGHTS_KEPT, _REST_SECONDS)
        self._looking = SingleFlight(self._look_into_evening)
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    async def played(self, night: str) -> list[Summary]:
        """The finished games of the evening that `night` is part of."""
        nights = await self._store.read(partial(_whole_evening, night))
        if not nights:
            await self._rooms.find(night)
        if not (played := [one for one in nights if was_played(one)]):
            raise Untimely("not_played", "No game of this evening has been played to an end yet.")
        return played

    async def recap(self, night: str, guest: str | None) -> Recap:
        nights = await self.played(night)
        if len(self._known(nights)) < len(nights):
            await asyncio.wait([self._begin(self._look(nights[-1].night))], timeout=WAIT_SECONDS)
        return await self._workers.in_thread(recap_of, nights, self._known(nights), guest)

    def prepare(self, night: str, seconds: float = 0) -> None:
        """Looks into the games up to `night`, after so many seconds."""
        self._begin(self._look(night, seconds))

    def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    def _begin(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _look(self, night: str, seconds: float = 0) -> None:
        await asyncio.sleep(seconds)
        await self._looking(night)

    def _known(self, nights: Sequence[Summary]) -> dict[str, Findings]:
        keys = {one.night: _key(one) for one in nights}
        found = {night: self._found.get(k) or self._failed.get(k) for night, k in keys.items()}
        return {night: one for night, one in found.items() if one is not None}

    async def _look_into_evening(self, night: str) -> None:
        """One game after another, so that a long evening takes turns with everyone's reviews."""
        with suppress(Unavailable, Busy):
            for one in await self._store.read(lambda store: store.evening(night, EVENING_NIGHTS)):
                if was_played(one) and not self._known([one]) and not self._stopped:
                    await self._look_into(one)

    async def _look_into(self, night: Summary) -> None:
        """A game that cannot be looked into is told as far as it can be, and tried again later."""
        logged, review, kept = b"{}", b"null", self._found
        try:
            logged = await self._replays.study(night.night, logged_in)
            if night.winners:
                review = await self._replays.review(night.night)
        except _FAILURES as error:
            _log.info("The recap goes without night %s: %s", night.night, error)
            kept = self._failed
        kept[_key(night)] = await self._workers.in_thread(_findings, logged, review)


def edition_of(played: Sequence[Summary]) -> int:
    """It changes whenever the recap of these nights does."""
    return zlib.crc32(b"".join(map(_key, played))) >> 1


def _key(night: Summary) -> bytes:
    """Hiding an answer is a new record, and erasing a member makes the last one later."""
    return msgspec.json.encode([night.night, night.seq, night.updated_at])


def _findings(logged: bytes, review: bytes) -> Findings:
    reviewed = None if review == b"null" else msgspec.json.decode(review, type=Review)
    return findings_of(msgspec.json.decode(logged, type=Logged), reviewed)


def _whole_evening(night: str, store: Store) -> list[Summary]:
    return store.evening(store.last_of_evening(night), EVENING_NIGHTS)
