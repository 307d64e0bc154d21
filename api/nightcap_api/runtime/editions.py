"""Keeping the finales that are on screen true to their evenings.

An answer is hidden in an earlier night than the one that shows the finale, and a member is erased
or a night purged by another process, perhaps. Nothing announces all of those, so the server looks.
"""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from nightcap_api.runtime.live.notes import Notes
from nightcap_api.runtime.live.room import Room
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.recaps import Recaps, edition_of
from nightcap_core import Untimely
from nightcap_core.night.views import Finale
from nightcap_replays import BadLog, NoSuchNight, Unavailable, Unreadable

_LOOK_SECONDS = 2


class Editions:
    def __init__(self, rooms: Rooms, notes: Notes, recaps: Recaps) -> None:
        self._rooms, self._notes, self._recaps = rooms, notes, recaps

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            await self.revise()

    async def revise(self) -> None:
        for room in [one for one in self._rooms.all() if one.subscribers and self._shown(one)]:
            with suppress(BadLog, NoSuchNight, Unavailable, Unreadable):
                await self._revise(room)

    def _shown(self, room: Room) -> Finale | None:
        on = self._notes.finales.shown(room.night.id, room.night.state.phase)
        return None if room.rematch else on

    async def _revise(self, room: Room) -> None:
        edition = None
        with suppress(Untimely):  # All its games have been purged.
            edition = edition_of(await self._recaps.played(room.night.id))
        # Read only now, since its host may have moved it on meanwhile.
        if (finale := self._shown(room)) and finale.edition != edition:
            revised = None if edition is None else replace(finale, edition=edition)
            note = self._notes.finales.setting(room.night.id, room.night.state.phase, revised)
            await self._notes.send([note])
