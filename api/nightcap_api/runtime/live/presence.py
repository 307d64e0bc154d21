"""Who is here. It is no part of any log: a restart gives everyone the time to come back."""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil
from typing import TypeAlias

from cachetools import TTLCache

from nightcap_api.runtime import clock
from nightcap_api.runtime.live.room import Room
from nightcap_api.settings import Settings
from nightcap_replays.store.rows import guests_of

_EVENINGS_KEPT, _KEPT_SECONDS = 100_000, 600
_ROLLS_PER_AWAY_TIME, _ROLLS_PER_REACH_TIME = 12, 4

_Heard: TypeAlias = tuple[int, bool | None]
"""When the last sign of life came, and whether from a screen. With None, none has come yet."""


class Presence:
    def __init__(self, settings: Settings) -> None:
        away, reach = settings.away_seconds, min(settings.reach_seconds, settings.away_seconds)
        self._away_ms, self._reach_ms = int(1000 * away), int(1000 * reach)
        self._started = clock.now()
        self.roll_seconds = min(away / _ROLLS_PER_AWAY_TIME, reach / _ROLLS_PER_REACH_TIME)
        self._heard = TTLCache[str, dict[str, _Heard]](_EVENINGS_KEPT, _KEPT_SECONDS)
        """By evening and guest."""
        self._lately: defaultdict[str, dict[str, bool]] = defaultdict(dict)

    def hear(self, room: Room, guest: str | None, *, screen: bool = False) -> bool:
        """Whether that guest was missed."""
        if guest is None or not room.night.state.has_member(guest):
            return False
        lately = self._lately[room.evening]
        lately[guest] = screen or lately.get(guest, False)
        return guest in room.away or guest in room.unreached

    def seconds_to_return(self, room: Room, guest: str) -> int:
        """For a guest of whom this server has not heard yet, until they count as gone."""
        at, screen = self._heard.get(room.evening, {}).get(guest, (0, False))
        if screen is not None or guest in self._lately.get(room.evening, ()):
            return 0
        return max(ceil((at + self._away_ms - clock.now()) / 1000), 0)

    def hang_up(self, room: Room, guest: str | None) -> None:
        """A page that is closed is missed in half the time, in which another tab's beat comes."""
        if guest is not None and guest in room.looking | {*self._lately.get(room.evening, ())}:
            self._lately.get(room.evening, {}).pop(guest, None)
            heard = self._heard.setdefault(room.evening, {})
            heard[guest] = clock.now() - self._reach_ms // 2, True

    def note(self, evening: str, guests: dict[str, bool]) -> None:
        heard, now = self._heard.setdefault(evening, {}), clock.now()
        for guest, screen in guests.items():
            # A browser sends requests too, and its last word can be one of them.
            at, was_screen = heard.get(guest, (0, False))
            heard[guest] = now, screen or bool(was_screen and now - at < self._reach_ms)

    def look(self, room: Room) -> None:
        """Tells the room who is gone by now, who is out of reach, and who is at a screen."""
        if room.imported:
            return
        lately = self._lately.get(room.evening, {})
        # Set again, so that it is kept for as long as the night is in memory.
        heard = self._heard[room.evening] = self._heard.get(room.evening, {})
        at_the_latest = max(self._started, room.night.history.last.at - room.ahead)
        now, away, unreached, looking = clock.now(), set(), set(), set()
        for guest in guests_of(room.night):
            at, screen = heard.setdefault(guest, (at_the_latest, None))
            silence = 0 if guest in lately else now - at
            if silence > self._away_ms:
                away.add(guest)
            if screen and silence > self._reach_ms:
                unreached.add(guest)
            elif screen or lately.get(guest):
                looking.add(guest)
        room.unreached, room.looking = frozenset(unreached), frozenset(looking)
        room.show_away(frozenset(away))

    def take_stock(self, rooms: Iterable[Room]) -> dict[str, dict[str, bool]]:
        """By evening, the guests who were here since the last call, and whether at a screen."""
        for room in rooms:
            for subscriber in room.subscribers:
                if subscriber.attends:
                    self.hear(room, subscriber.guest, screen=subscriber.screen)
            self.look(room)
        lately, self._lately = self._lately, defaultdict(dict)
        for evening, guests in lately.items():
            self.note(evening, guests)
        return lately
