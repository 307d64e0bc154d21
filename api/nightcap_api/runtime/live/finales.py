"""The finales that are on. They are in no log: after a restart, the host begins one again."""

from collections.abc import Iterable

from cachetools import TTLCache
from msgspec import Struct

from nightcap_api.settings import EVENING_HOURS
from nightcap_core.night.state import Phase
from nightcap_core.night.views import Finale
from nightcap_replays.store.rows import Summary

_NIGHTS_KEPT = 10_000


class FinaleSet(Struct, frozen=True, tag=True):
    night: str
    phase: Phase
    finale: Finale | None


class Finales:
    """Apart from the rooms, which leave memory while every phone is locked."""

    def __init__(self) -> None:
        self._on = TTLCache[str, FinaleSet](_NIGHTS_KEPT, EVENING_HOURS * 3600)

    def note(self, note: FinaleSet) -> None:
        self._on[note.night] = note

    def shown(self, night: str, phase: Phase) -> Finale | None:
        """A lobby that starts after all has left its finale behind."""
        note = self._on.get(night)
        return note.finale if note and note.phase == phase else None


def edition_of(played: Iterable[Summary]) -> int:
    """A finished night gets a new record only when its host hides something."""
    return sum(one.seq for one in played)
