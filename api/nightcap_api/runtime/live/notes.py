"""What servers tell each other and keep in no log: who is here, reactions and faults."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

import msgspec
from msgspec import Struct

from nightcap_api.messages import Reaction
from nightcap_api.runtime.live.presence import Presence
from nightcap_api.runtime.live.room import Room
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.store import AsyncStore
from nightcap_core.night.faults import Fault
from nightcap_replays import Unavailable


class Here(Struct, tag=True):
    evening: str
    guests: set[str]


class Reacted(Struct, tag=True):
    night: str
    reaction: Reaction


class Faulted(Struct, tag=True):
    night: str
    seq: int
    fault: Fault


Note: TypeAlias = Here | Reacted | Faulted
_NOTE = msgspec.json.Decoder(Note)


class Notes:
    def __init__(self, store: AsyncStore, rooms: Rooms, presence: Presence) -> None:
        self._store, self._rooms, self._presence = store, rooms, presence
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
        async def send(note: Faulted) -> None:
            with suppress(Unavailable):
                await self.send([note])

        room.show_fault(fault)
        if self._store.shared:
            task = asyncio.create_task(send(Faulted(room.night.id, room.night.seq, fault)))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    def receive(self, text: str) -> None:
        # A newer server may know more kinds.
        with suppress(msgspec.DecodeError):
            self._take(_NOTE.decode(text))

    def _take(self, note: Note) -> None:
        if isinstance(note, Here):
            self._presence.note(note.evening, note.guests)
        elif (room := self._rooms.loaded(note.night)) is None:
            return
        elif isinstance(note, Faulted):
            room.show_fault(note.fault, note.seq)
        else:
            for subscriber in room.subscribers:
                subscriber.pass_on(note.reaction)

    async def call_the_roll(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            here = self._presence.take_stock(self._rooms.all())
            with suppress(Unavailable):
                await self.send([Here(*one) for one in here.items()])
