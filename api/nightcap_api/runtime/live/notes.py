"""What servers tell each other and keep in no log: who is here, and reactions."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct

from nightcap_api.messages import Reaction
from nightcap_api.runtime.live.presence import Presence
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.store import AsyncStore
from nightcap_replays import Unavailable


class Here(Struct, tag=True):
    evening: str
    guests: set[str]


class Reacted(Struct, tag=True):
    night: str
    reaction: Reaction


_NOTE = msgspec.json.Decoder(Here | Reacted)


class Notes:
    def __init__(self, store: AsyncStore, rooms: Rooms, presence: Presence) -> None:
        self._store, self._rooms, self._presence = store, rooms, presence

    async def send(self, notes: Sequence[Here | Reacted]) -> None:
        """To every server, this one too."""
        if not self._store.shared:
            for note in notes:
                self._take(note)
        elif notes:
            texts = [msgspec.json.encode(note).decode() for note in notes]
            await self._store.read(lambda store: store.tell(texts))

    def receive(self, text: str) -> None:
        # A newer server may know more kinds.
        with suppress(msgspec.DecodeError):
            self._take(_NOTE.decode(text))

    def _take(self, note: Here | Reacted) -> None:
        if isinstance(note, Here):
            self._presence.note(note.evening, note.guests)
        elif room := self._rooms.loaded(note.night):
            for subscriber in room.subscribers:
                subscriber.pass_on(note.reaction)

    async def call_the_roll(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            here = self._presence.take_stock(self._rooms.all())
            with suppress(Unavailable):
                await self.send([Here(*one) for one in here.items()])
