"""Loading nights, appending to them, and letting idle ones go."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache
from msgspec.structs import replace

from nightcap_api.runtime import clock
from nightcap_api.runtime.access.quotas import Payer
from nightcap_api.runtime.live.room import Change, Room, Step, Waiting
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.runtime.workers import SingleFlight, Workers
from nightcap_api.settings import EVENING_NIGHTS, Settings
from nightcap_core import Night, Refusal
from nightcap_replays import BadLog, Conflict, NoSuchNight, Store, Unavailable, Unreadable
from nightcap_replays.log.decoding import rebuilt
from nightcap_replays.store.rows import Write

T = TypeVar("T")

_log = logging.getLogger("nightcap")
_MAX_ATTEMPTS = 200
_PART = 256


class Rooms:
    def __init__(
        self,
        store: AsyncStore,
        workers: Workers,
        settings: Settings,
        changed: Callable[[Room], None],
    ) -> None:
        self._store, self._workers, self._changed = store, workers, changed
        self._has_agent = settings.roster.has_agent
        self._loaded = SingleFlight(self._load)
        self._started = clock.now()
        self._grace_ms = int(1000 * settings.grace_seconds)
        self.grace = self._started + self._grace_ms
        # A room lives while a request, a stream or `recent` holds it, and never exists twice.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self.recent: TTLCache[Room, None] = TTLCache(settings.idle_nights, settings.idle_seconds)

    def loaded(self, night: str) -> Room | None:
        return self._rooms.get(night)

    def all(self) -> list[Room]:
        return list(self._rooms.values())

    def ids(self) -> list[str]:
        return list(self._rooms)

    async def find(self, night: str) -> Room:
        """Perhaps behind another process's writes, which `change` finds out."""
        return self._used(self._rooms.get(night) or await self._loaded(night))

    async def current(self, night: str) -> Room:
        """With all that was on disk when this was called."""
        room = self._rooms.get(night)
        if room is None:
            return await self.find(night)
        await self.catch_up(room)
        return self._used(room)

    async def open(self, change: Change, payer: Payer) -> None:
        await self._write(None, change, payer)
        room = Room(change.night, imported=False, rematch=None, grace=0)
        room.payer = payer
        await self._name_the_removed(room)
        self._used(self._kept(room))

    async def _write(self, before: Night | None, change: Change, payer: Payer | None) -> None:
        write = Write.between(before, change.night, change.keys)
        if change.then is not None:
            write = replace(write, then=Write.between(None, change.then.night, change.then.keys))
        await self._store.write(write)
        if payer is not None:
            payer.pay(sum(map(len, [*write.bodies, *(write.then.bodies if write.then else ())])))

    async def _name_the_removed(self, room: Room) -> None:
        """Read afresh each time, so that a name goes when its night is purged."""
        night = room.night
        if not room.imported and not all(one.name for one in night.state.kept_out):
            with suppress(Unavailable):
                nights = await self._store.read(lambda s: s.evening(night.id, EVENING_NIGHTS))
                room.name_the_removed(dict(pair for one in nights for pair in one.kept_out.items()))

    async def change(self, room: Room, step: Step, *, quick: bool = False) -> Change:
        """Decides, appends and publishes. Commands that wait together are appended together.

        A step runs in a thread, since Homies may think in it, unless it is `quick`.
        """
        room.require_own()
        waiting = Waiting(step, quick)
        room.queue.append(waiting)
        async with room.lock:
            if waiting in room.queue:
                # Lets in the requests that arrived with this one.
                await asyncio.sleep(0)
                await self._change_together(room)
            if isinstance(waiting.outcome, Unavailable):
                raise waiting.outcome
            return waiting.outcome or await self._change_alone(room, step)

    async def _change_together(self, room: Room) -> None:
        """Leaves out whatever is refused or repeated: that may rest on records not yet on disk."""
        queue, room.queue = room.queue, []
        before, quick = room.night, all(waiting.quick for waiting in queue)
        job = partial(_decided, queue, before, room.now())
        decided = job() if quick else await self._decide(before, job)
        if not decided:
            return
        night = decided[-1][1].night
        keys = [key for _, change in decided for key in change.keys]
        try:
            await self._write(before, Change(night, keys, then=decided[-1][1].then), room.payer)
        except Conflict:
            await self.catch_up(room)
        except Unavailable as error:
            for waiting in queue:
                waiting.outcome = error
        else:
            for waiting, change in decided:
                waiting.outcome = change
            self._publish(room, night)

    async def _change_alone(self, room: Room, step: Step) -> Change:
        """Decides again whenever the room turns out to be behind the store."""
        for _ in range(_MAX_ATTEMPTS):
            before = room.night
            try:
                change = await self._decide(before, partial(step, before, room.now()))
                if change.night is not before:
                    await self._write(before, change, room.payer)
                    self._publish(room, change.night)
                    return change
            except (Refusal, Conflict):
                if not await self._was_behind(room, before):
                    raise
            else:
                if not await self._was_behind(room, before):
                    return change
        raise Conflict(f"Night {room.night.id} keeps changing.")

    async def _decide(self, night: Night, job: Callable[[], T]) -> T:
        return await self._workers.decide(job, waits=self._has_agent(night.state.players))

    async def _was_behind(self, room: Room, night: Night) -> bool:
        await self.catch_up(room)
        return room.night is not night

    async def catch_up(self, room: Room) -> None:
        try:
            self._publish(room, *await self._store.read(partial(_newest, room.night)))
        except NoSuchNight:
            self._rooms.pop(room.night.id, None)
            room.close()
            raise
        await self._name_the_removed(room)

    async def refresh(self, night: str) -> None:
        """Another server may have written to it."""
        if (room := self._rooms.get(night)) is not None:
            # Whoever asks for that night next is told.
            with suppress(BadLog, NoSuchNight, Unreadable):
                await self.catch_up(room)

    def close(self) -> None:
        """An open stream would keep the server from stopping."""
        for room in self.all():
            room.close()

    def _publish(self, room: Room, night: Night, rematch: str | None = None) -> None:
        paused_at = room.night.state.paused_at
        if room.publish(night, rematch):
            if paused_at is not None and room.night.state.paused_at is None:
                self._resume_grace(room, paused_at)
            self._changed(room)

    def _resume_grace(self, room: Room, paused_at: int) -> None:
        """The log knows of no grace, so a deadline missed while down would fire on resuming."""
        left = min(room.grace - paused_at, self._grace_ms)
        if left > 0:
            room.grace = clock.now() + left

    async def _load(self, night_id: str) -> Room:
        bodies, imported, rematch = await self._store.read(partial(_stored, night_id))
        try:
            night = await self.rebuild(night_id, bodies)
        except BadLog as bad:
            _log.error("Night %s is damaged at record %s.", night_id, bad.seq or "?")
            raise
        grace = self.grace if night.history[0].at < self._started else 0
        room = Room(night, imported=imported, rematch=rematch, grace=grace)
        await self._name_the_removed(room)
        return self._kept(room)

    async def rebuild(self, night_id: str, bodies: Sequence[bytes]) -> Night:
        """In parts, so that a long night takes turns with others, and can be given up."""
        self._store.metrics.loads.inc()
        night = await self._workers.decide(rebuilt, night_id, bodies[:_PART])
        for first in range(_PART, len(bodies), _PART):
            part = bodies[first : first + _PART]
            night = await self._workers.decide(rebuilt, night_id, part, night)
        return night

    def _kept(self, loaded: Room) -> Room:
        room = self._rooms.setdefault(loaded.night.id, loaded)
        room.publish(loaded.night, loaded.rematch)
        self._changed(room)
        return room

    def _used(self, room: Room) -> Room:
        self.recent[room] = None
        return room


def _decided(queue: Sequence[Waiting], night: Night, at: int) -> list[tuple[Waiting, Change]]:
    decided = []
    for waiting in queue:
        with suppress(Exception):
            change = waiting.step(night, at)
            if change.night is not night:
                night = change.night
                decided.append((waiting, change))
    return decided


def _stored(night: str, store: Store) -> tuple[Sequence[bytes], bool, str | None]:
    return store.all_bodies(night), store.is_imported(night), store.rematch_of(night)


def _newest(night: Night, store: Store) -> tuple[Night, str | None]:
    # From the last record that is known, which is gone only if the night was purged.
    bodies = store.bodies(night.id, night.seq - 1)
    if not bodies:
        raise NoSuchNight("That night has been deleted.")
    if bodies[1:]:
        night = rebuilt(night.id, bodies[1:], night)
    return night, store.rematch_of(night.id) if night.over else None
