"""What servers tell each other and keep in no log: who is here, claims, reactions and faults."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

import msgspec
from msgspec import Struct

from nightcap_api.messages import Reaction
from nightcap_api.runtime.live.claims import Claimed, Claims
from nightcap_api.runtime.live.finales import Finales, FinaleSet
from nightcap_api.runtime.live.presence import Presence
from nightcap_api.runtime.live.room import Room
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.store import AsyncStore
from nightcap_core.night.faults import Fault
from nightcap_replays import Unavailable


class Here(Struct, tag=True):
    evening: str
    guests: set[str]
    screens: set[str] = set()
    """Those of them who are at a screen."""


class Reacted(Struct, tag=True):
    night: str
    reaction: Reaction


class Choosing(Struct, tag=True):
    night: str
    on: bool


class Faulted(Struct, tag=True):
    night: str
    seq: int
    fault: Fault


Note: TypeAlias = Here | Claimed | Reacted | Choosing | FinaleSet | Faulted
_NOTE = msgspec.json.Decoder(Note)


class Notes:
    def __init__(
        self,
        store: AsyncStore,
        rooms: Rooms,
        presence: Presence,
        claims: Claims,
        stirred: Callable[[Room], None],
    ) -> None:
        self._store, self._rooms, self._presence = store, rooms, presence
        self._claims, self._stirred = claims, stirred
        self.finales = Finales()
        self._sending: set[asyncio.Task[None]] = set()

    async def send(self, notes: Sequence[Note]) -> None:
        """To every server, this one too."""
        if not self._store.shared:
            for note in notes:
                self._take(note)
        elif notes:
            texts = [msgspec.json.encode(note).decode() for note in notes]
            await self._store.read(lambda store: store.tell(texts))

    def tell_of_fault(self, room: Room, fault: Fault) -> None:
        room.show_fault(fault)
        self._tell_others(Faulted(room.night.id, room.night.seq, fault))

    def hear(self, room: Room, guest: str | None, *, screen: bool = False) -> None:
        """A guest's return is told at once, before any server goes on without them."""
        if self._presence.hear(room, guest, screen=screen) and guest is not None:
            self._presence.look(room)
            self._stirred(room)
            self._tell_others(_here(room.evening, {guest: screen}))

    def _tell_others(self, note: Note) -> None:
        async def send() -> None:
            with suppress(Unavailable):
                await self.send([note])

        if self._store.shared:
            task = asyncio.create_task(send())
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    def receive(self, text: str) -> None:
        # A newer server may know more kinds.
        with suppress(msgspec.DecodeError):
            self._take(_NOTE.decode(text))

    def _take(self, note: Note) -> None:
        if isinstance(note, Here):
            self._presence.note(note.evening, {one: one in note.screens for one in note.guests})
        elif isinstance(note, Claimed | FinaleSet):
            if isinstance(note, Claimed):
                self._claims.note(note)
            else:
                self.finales.note(note)
            if (room := self._rooms.loaded(note.night)) is not None:
                self._stirred(room)
        elif (room := self._rooms.loaded(note.night)) is None:
            return
        elif isinstance(note, Choosing):
            room.show_choosing(note.on)
        elif isinstance(note, Faulted):
            room.show_fault(note.fault, note.seq)
        else:
            for subscriber in room.subscribers:
                subscriber.pass_on(note.reaction)

    async def call_the_roll(self) -> None:
        while True:
            await asyncio.sleep(self._presence.roll_seconds)
            rooms = self._rooms.all()
            here = self._presence.take_stock(rooms)
            while rooms:  # None stays in memory for being listed here.
                self._stirred(rooms.pop())
            finales = self.finales.recent() if self._store.shared else []
            with suppress(Unavailable):
                await self.send([*[_here(*one) for one in here.items()], *finales])


def _here(evening: str, guests: dict[str, bool]) -> Here:
    return Here(evening, {*guests}, {guest for guest, screen in guests.items() if screen})
