"""Loading nights, appending to them, and letting idle ones go."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from nightcap_api.runtime import clock
from nightcap_api.runtime.access.quotas import Payer
from nightcap_api.runtime.guard.watch import Watch, blaming
from nightcap_api.runtime.live.following import Onward, newest, stored, was_rewritten
from nightcap_api.runtime.live.room import Change, Room, Step, Waiting
from nightcap_api.runtime.live.showing import Prepared
from nightcap_api.runtime.live.steps import all_decided, stepped, write_of
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.runtime.workers import SingleFlight, Workers
from nightcap_api.settings import Settings
from nightcap_core import Night, Refusal
from nightcap_core.night.faults import Fault, GameFault
from nightcap_core.registry import is_plugin
from nightcap_replays import BadLog, Conflict, NoSuchNight, Unavailable, Unreadable
from nightcap_replays.log.decoding import rebuilt
from nightcap_replays.store.rows import EVENING_NIGHTS, Write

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
        faulted: Callable[[Room, Fault], None],
    ) -> None:
        self._store, self._workers, self._changed = store, workers, changed
        self._faulted = faulted
        self._has_agent = settings.roster.has_agent
        self._pace = settings.homie_pace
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

    def paced(self, night: Night) -> Night:
        """For people at screens. Records from the store count so: another server may have some."""
        return night.paced(0 if night.state.game.instant_homies else self._pace)

    async def open(self, change: Change, payer: Payer) -> None:
        await self._write(await self.ask(change.night, write_of, None, change), payer)
        room = await self._kept(change.night, imported=False, onward=Onward(), grace=0)
        self._used(room).payer = payer

    async def _write(self, write: Write, payer: Payer | None) -> None:
        await self._store.write(write)
        if payer is not None:
            payer.pay(sum(map(len, [*write.bodies, *(write.then.bodies if write.then else ())])))

    async def _name_the_removed(self, room: Room) -> None:
        """Read afresh each time, so that a name goes when its night is purged."""
        night = room.night
        if not room.imported and not all(one.name for one in night.state.kept_out):
            with suppress(Unavailable):
                nights = await self._store.read(lambda s: s.leading_to(night.id, EVENING_NIGHTS))
                room.name_the_removed(dict(pair for one in nights for pair in one.kept_out.items()))

    async def ask(self, night: Night, job: Callable[..., T], *arguments: Any) -> T:
        """For a moment's work that calls the methods of a night's game."""
        game = night.state.game
        with Watch(night.id, "a request"), blaming(game):
            if is_plugin(game):
                return await self._workers.decide(job, *arguments)
            return job(*arguments)

    def watch(self, room: Room, doing: str) -> Watch:
        """The room hears at once of a fault of its game, from whichever thread."""
        loop = asyncio.get_running_loop()
        return Watch(
            room.night.id, doing, lambda one: loop.call_soon_threadsafe(room.show_fault, one)
        )

    async def change(
        self, room: Room, step: Step, *, quick: bool = False, doing: str = "a change"
    ) -> Change:
        """Decides, appends and publishes. Commands that wait together are appended together.

        A step runs in a thread, since Homies may think in it, unless it is `quick`.
        """
        room.require_own()
        quick = quick and not is_plugin(room.night.state.game)
        waiting = Waiting(step, quick, self.watch(room, doing))
        room.queue.append(waiting)
        async with room.lock:
            try:
                if waiting in room.queue:
                    # Lets in the requests that arrived with this one.
                    await asyncio.sleep(0)
                    await self._change_together(room)
                if isinstance(waiting.outcome, Exception):
                    raise waiting.outcome
                return waiting.outcome or await self._change_alone(room, waiting)
            finally:
                if waiting.watch.fault is not None:
                    self._faulted(room, waiting.watch.fault)

    async def _change_together(self, room: Room) -> None:
        """Leaves out whatever is refused or repeated: that may rest on records not yet on disk."""
        queue, room.queue = room.queue, []
        before, quick = room.night, all(waiting.quick for waiting in queue)
        job = partial(all_decided, queue, before, room.now())
        decided = job() if quick else await self._decide(before, job)
        if not decided:
            return
        last, change = decided[-1]
        keys = [key for _, one in decided for key in one.keys]
        try:
            await self._append(room, before, change._replace(keys=keys), last.watch)
        except Conflict:
            await self.catch_up(room)
        except (Unavailable, GameFault) as error:
            for waiting in queue:
                # With others beside it, it is not known whose move the game has failed on.
                if isinstance(error, Unavailable) or len(queue) == 1:
                    waiting.outcome = error
        else:
            for waiting, change in decided:
                waiting.outcome = change

    async def _change_alone(self, room: Room, waiting: Waiting) -> Change:
        """Decides again whenever the room turns out to be behind the store."""
        for _ in range(_MAX_ATTEMPTS):
            before = room.night
            try:
                change = await self._decide(before, partial(stepped, waiting, before, room.now()))
                if change.night is not before:
                    await self._append(room, before, change, waiting.watch)
                    return change
            except (Refusal, Conflict):
                if not await self._was_behind(room, before):
                    raise
            else:
                if not await self._was_behind(room, before):
                    return change
        raise Conflict(f"Night {room.night.id} keeps changing.")

    async def _append(self, room: Room, before: Night, change: Change, watch: Watch) -> None:
        night, prepared = change.night, None
        job = partial(write_of, before, change)
        with watch, blaming(night.state.game):
            if is_plugin(night.state.game):
                write = await self._workers.decide(job)
                prepared = await self._workers.decide(Prepared.of, night)
            else:
                write = job()
        await self._write(write, room.payer)
        self._publish(room, night, prepared)

    async def _decide(self, night: Night, job: Callable[[], T]) -> T:
        return await self._workers.decide(job, waits=self._has_agent(night.state.players))

    async def _prepared(self, night: Night) -> Prepared | None:
        if not is_plugin(night.state.game):
            return None
        with Watch(night.id, "a view"):
            return await self._workers.decide(Prepared.of, night)

    async def _was_behind(self, room: Room, night: Night) -> bool:
        await self.catch_up(room)
        return room.night is not night

    async def catch_up(self, room: Room) -> None:
        """Makes the room hold what the store does, even if that has lost records."""
        known = room.night
        night, onward = await self._store.read(partial(newest, known))
        if night is None:
            await self._roll_back(room, known)
            return
        room.show_onward(onward)
        if night.seq > room.night.seq:
            night = self.paced(night)
            self._publish(room, night, await self._prepared(night))
        await self._name_the_removed(room)

    async def _roll_back(self, room: Room, known: Night) -> None:
        """A database that fails over can lose its last commits, and then take other ones."""
        try:
            night, _, onward = await self._read(known.id)
        except NoSuchNight:
            self._rooms.pop(known.id, None)
            room.close()
            raise NoSuchNight("That night has been deleted.") from None
        prepared = await self._prepared(night)
        if room.night is not known:
            await self.catch_up(room)
            return
        if lost := not was_rewritten(known, night):
            _log.warning("The database has lost record %s of night %s.", known.seq, known.id)
            # Nobody has had the time to answer what is being asked again.
            room.grace = clock.now() + self._grace_ms
        room.publish(night, prepared, rolled_back=lost)
        room.show_onward(onward)
        self._changed(room)

    async def refresh(self, night: str) -> None:
        """Another server may have written to it."""
        if (room := self._rooms.get(night)) is not None:
            # Whoever asks for that night next is told.
            with suppress(BadLog, NoSuchNight, Unreadable):
                await self.catch_up(room)

    def close(self) -> None:
        """An open stream, or a plug-in that hangs, would keep the server from stopping."""
        self._workers.stop_plugins()
        for room in self.all():
            room.close()

    def _publish(self, room: Room, night: Night, prepared: Prepared | None) -> None:
        if night.seq > room.night.seq:
            paused_at = room.night.state.paused_at
            room.publish(night, prepared, rolled_back=False)
            if paused_at is not None and night.state.paused_at is None:
                self._resume_grace(room, paused_at)
            self._changed(room)

    def _resume_grace(self, room: Room, paused_at: int) -> None:
        """The log knows of no grace, so a deadline missed while down would fire on resuming."""
        left = min(room.grace - paused_at, self._grace_ms)
        if left > 0:
            room.grace = clock.now() + left

    async def _load(self, night_id: str) -> Room:
        night, imported, onward = await self._read(night_id)
        grace = self.grace if night.history[0].at < self._started else 0
        return await self._kept(night, imported=imported, onward=onward, grace=grace)

    async def _read(self, night_id: str) -> tuple[Night, bool, Onward]:
        bodies, imported, onward = await self._store.read(partial(stored, night_id))
        try:
            return self.paced(await self.rebuild(night_id, bodies)), imported, onward
        except BadLog as bad:
            _log.error("Night %s is damaged at record %s.", night_id, bad.seq or "?")
            raise

    async def rebuild(self, night_id: str, bodies: Sequence[bytes]) -> Night:
        """In parts, so that a long night takes turns with others, and can be given up."""
        self._store.metrics.loads.inc()
        night = await self._workers.decide(rebuilt, night_id, bodies[:_PART])
        for first in range(_PART, len(bodies), _PART):
            part = bodies[first : first + _PART]
            night = await self._workers.decide(rebuilt, night_id, part, night)
        return night

    async def _kept(self, night: Night, *, imported: bool, onward: Onward, grace: int) -> Room:
        prepared = await self._prepared(night)
        loaded = Room(night, prepared, imported=imported, onward=onward, grace=grace)
        await self._name_the_removed(loaded)
        room = self._rooms.setdefault(night.id, loaded)
        self._publish(room, night, prepared)
        self._changed(room)
        return room

    def _used(self, room: Room) -> Room:
        self.recent[room] = None
        return room
