"""The finales that are on. They are in no log, so servers remind each other of them."""

from cachetools import TTLCache
from msgspec import Struct

from nightcap_api.runtime import clock
from nightcap_core.night.state import Phase
from nightcap_core.night.views import Finale
from nightcap_replays.store.rows import EVENING_HOURS

_NIGHTS_KEPT = 10_000
_REPEATED_MS = 900_000


class FinaleSet(Struct, frozen=True, tag=True):
    night: str
    phase: Phase
    finale: Finale | None
    at: int


class Finales:
    """Apart from the rooms, which leave memory while every phone is locked."""

    def __init__(self) -> None:
        self._on = TTLCache[str, FinaleSet](_NIGHTS_KEPT, EVENING_HOURS * 3600)

    def note(self, note: FinaleSet) -> None:
        if note.at > self._set_at(note.night):
            self._on[note.night] = note

    def setting(self, night: str, phase: Phase, finale: Finale | None) -> FinaleSet:
        """It outdates the last one, even if that came from a server whose clock is ahead."""
        return FinaleSet(night, phase, finale, max(clock.now(), self._set_at(night) + 1))

    def _set_at(self, night: str) -> int:
        return known.at if (known := self._on.get(night)) else 0

    def recent(self) -> list[FinaleSet]:
        """For a server that has started since, or was cut off."""
        since = clock.now() - _REPEATED_MS
        notes = map(self._on.get, list(self._on))
        return [note for note in notes if note and note.at > since]

    def shown(self, night: str, phase: Phase) -> Finale | None:
        """A lobby that starts after all has left its finale behind."""
        note = self._on.get(night)
        return note.finale if note and note.phase == phase else None
