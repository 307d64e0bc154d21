"""Who is here. It is no part of any log: a restart gives everyone the time to come back."""

from collections import defaultdict
from collections.abc import Iterable

from cachetools import TTLCache

from nightcap_api.runtime import clock
from nightcap_api.runtime.live.room import Room
from nightcap_replays.store.rows import guests_of

_EVENINGS_KEPT, _KEPT_SECONDS = 100_000, 600


class Presence:
    def __init__(self, away_seconds: float) -> None:
        self._away_ms, self._started = int(1000 * away_seconds), clock.now()
        self._heard = TTLCache[str, dict[str, int]](_EVENINGS_KEPT, _KEPT_SECONDS)
        """By evening and guest, when the last sign of life came."""
        self._lately: defaultdict[str, set[str]] = defaultdict(set)

    def hear(self, room: Room, guest: str | None) -> None:
        if guest is not None and room.night.state.has_member(guest):
            self._lately[room.evening].add(guest)
            if guest in room.away:
                self.look(room)

    def note(self, evening: str, guests: Iterable[str]) -> None:
        heard = self._heard.setdefault(evening, {})
        heard.update(dict.fromkeys(guests, clock.now()))

    def look(self, room: Room) -> None:
        """Tells the room who is gone by now."""
        if room.imported:
            return
        here = self._lately.get(room.evening, ())
        # Set again, so that it is kept for as long as the night is in memory.
        heard = self._heard[room.evening] = self._heard.get(room.evening, {})
        at_the_latest = max(self._started, room.night.history.last.at - room.ahead)
        since = clock.now() - self._away_ms
        guests = guests_of(room.night).difference(here)
        room.show_away(frozenset(g for g in guests if heard.setdefault(g, at_the_latest) < since))

    def take_stock(self, rooms: Iterable[Room]) -> dict[str, set[str]]:
        """By evening, the guests who were here since the last call."""
        for room in rooms:
            for subscriber in room.subscribers:
                self.hear(room, subscriber.guest if subscriber.attends else None)
            self.look(room)
        lately, self._lately = self._lately, defaultdict(set)
        for evening, guests in lately.items():
            self.note(evening, guests)
        return lately
