"""The server's parts, their life from start to stop, and who is using them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache

from nightcap_api.runtime import clock
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import Guest, hashed
from nightcap_api.runtime.access.limits import Rates, address_of
from nightcap_api.runtime.access.quotas import Payer
from nightcap_api.runtime.editions import Editions
from nightcap_api.runtime.errors import TooMany, Unauthorized
from nightcap_api.runtime.guard.plugin import REST_SECONDS
from nightcap_api.runtime.guard.watch import HOMIE, blamed
from nightcap_api.runtime.live import peers
from nightcap_api.runtime.live.claims import Claims
from nightcap_api.runtime.live.notes import Notes
from nightcap_api.runtime.live.presence import Presence
from nightcap_api.runtime.live.room import Change, Room
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.live.timers import Timers
from nightcap_api.runtime.recaps import Recaps
from nightcap_api.runtime.replays import Replays
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.runtime.upkeep import Upkeep
from nightcap_api.runtime.workers import Workers
from nightcap_api.settings import Settings
from nightcap_core import Night
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.absence import awaited
from nightcap_core.night.faults import Fault, GameFault
from nightcap_core.night.stand_ins import LiveHomies

_SWEEPS_PER_IDLE_TIME, _GUESTS_KEPT = 4, 50_000


class _WrongCode(Exception):
    pass


class Services:
    def __init__(self, settings: Settings, store: AsyncStore, workers: Workers) -> None:
        self.settings, self.store, self.workers = settings, store, workers
        self.metrics = store.metrics
        self._guests = LRUCache[str, Guest](_GUESTS_KEPT)
        self.rates = Rates(settings)
        self.rooms = Rooms(store, workers, settings, self._changed, self._faulted)
        self.presence = Presence(settings)
        self.claims = Claims()
        self.notes = Notes(store, self.rooms, self.presence, self.claims, self._stirred)
        self.replays = Replays(store, self.rooms, workers)
        self.recaps = Recaps(store, self.rooms, workers, self.replays)
        self.editions = Editions(self.rooms, self.notes, self.recaps)
        self.upkeep = Upkeep(settings, store, self.rooms)
        self.timers = Timers(self.advance, settings.grace_seconds)
        self.metrics.gauge("nights", "Nights in memory", lambda: len(self.rooms.ids()))
        self.metrics.gauge("streams", "Open streams and sockets", lambda: self.rates.open_streams)
        self.metrics.gauge("timers", "Deadlines that are counting down", self.timers.__len__)

    def homies(self, game: AnyGame, night: str | None = None) -> Homies:
        homies = LiveHomies({**game.homies, **self.settings.roster.homies(game, night)})
        homies.failed = partial(blamed, game, method=HOMIE)
        return homies

    async def admit(self, host: str, token: str | None) -> "Caller":
        """Charges one request to the guest, and to the address of `host`."""
        guest, address = self._guests.get(token) if token else None, address_of(host)
        # The guest's own allowance comes first, so that one runaway client spares the party's.
        if guest is not None:
            self.rates.guest_requests.take(guest.id)
        self.rates.requests.take(address)
        if token is not None and guest is None:
            known = await self.store.read(lambda store: store.guest_with_token(hashed(token)))
            if known is None:
                detail = "This server does not know that token. Leave it out to get a new one."
                raise Unauthorized("bad_token", detail)
            guest = self._guests[token] = Guest(known, token)
        return Caller(self, address, guest)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for night, due in (await self.store.read(lambda store: store.due_times())).items():
            self.timers.set(night, max(due, self.rooms.grace))
        jobs = [
            self._sweep(),
            self.notes.call_the_roll(),
            self.editions.watch(),
            *self.upkeep.jobs(),
        ]
        jobs += peers.jobs(self.store, self.rooms, self.timers, self.notes)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            with self.workers.running(self.settings.game_seconds):
                yield
        finally:
            for task in tasks:
                task.cancel()
            self.recaps.stop()
            self.settings.roster.close()
            await self.timers.stop()

    async def advance(self, night_id: str) -> None:
        room = await self.rooms.find(night_id)
        homies = self.homies(room.night.state.game, night_id)
        on_screen = room.on_screen
        if room.wait.due is not None:
            self.presence.look(room)
            room.show_wait(self.settings.call_seconds)

        def advanced(before: Night, at: int) -> Change:
            paced = self.rooms.paced(before) if on_screen else before
            night = paced.advance(at, homies=homies)
            # Read only now, since a guest may have come back while this waited its turn.
            keys, due = room.wait.keys, room.wait.due
            if due is not None and due <= clock.now() and not night.full:
                asked = awaited(night.state).keys
                if asked and {*asked} <= {*keys}:
                    night = night.without_waiting(asked, at, homies)
            return Change(before if night is paced else night)

        if clock.now() >= room.grace:
            try:
                await self.rooms.change(room, advanced, doing="a timer")
            except GameFault:
                again = clock.now() + 1000 * REST_SECONDS if room.subscribers else None
                self.timers.set(night_id, again)
                raise
        self._set_timer(room)

    def _stirred(self, room: Room) -> None:
        """Something has happened that is in no log."""
        due = room.wait.due
        self._show(room)
        if room.wait.due != due:
            self._set_timer(room)

    def _show(self, room: Room) -> None:
        room.show_wait(self.settings.call_seconds)
        room.show_claims(self.claims.shown(room.night.id, room.night.state))
        room.show_finale(self.notes.finales.shown(room.night.id, room.night.state.phase))

    def _changed(self, room: Room) -> None:
        self._show(room)
        self._set_timer(room)
        if room.night.over:
            self.settings.roster.forget(room.night.id)

    def _faulted(self, room: Room, fault: Fault) -> None:
        self.notes.tell_of_fault(room, fault)

    def _set_timer(self, room: Room) -> None:
        due = room.due
        self.timers.set(room.night.id, None if due is None else max(due - room.ahead, room.grace))

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self.settings.idle_seconds / _SWEEPS_PER_IDLE_TIME)
            self.rooms.recent.expire()
            self.replays.files.expire()
            self.rates.sweep()
            self.settings.roster.tidy()


@dataclass(frozen=True, slots=True)
class Caller:
    services: Services
    address: str
    guest: Guest | None

    @property
    def guest_id(self) -> str | None:
        return self.guest.id if self.guest else None

    async def enter(self, night: str, *, screen: bool = False) -> Room:
        """The night as it stands, with the caller counted as here."""
        room = await self.services.rooms.current(night)
        self.services.notes.hear(room, self.guest_id, screen=screen)
        closed = room.night.state.locked or room.shuts_out(self.guest_id)
        if not (closed or room.rematch or room.imported):
            self.services.rates.uses_code(self.address, room.evening)
        return room

    def is_invited(self, room: Room, code: str | None) -> bool:
        """Whether they have come with more than a replay's link: in time, or with its `code`."""
        if not room.night.over or not code:
            return not room.night.over
        code = codes.as_issued(code)
        if not room.shuts_out(self.guest_id):
            return code == room.evening
        try:
            with self.services.rates.guess(self.address, code):
                if code != room.evening:
                    raise _WrongCode
        except (TooMany, _WrongCode):
            return False
        return True

    def payer(self, evening: str, guest: str | None = None) -> Payer:
        return Payer(self.services.rates, guest or self.guest_id, self.address, evening)

    def known_guest(self) -> str:
        if self.guest is None:
            raise Unauthorized("token_needed", "Send your token as `Authorization: Bearer TOKEN`.")
        return self.guest.id
