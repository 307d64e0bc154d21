"""A night in memory, and whoever is listening to it."""

import asyncio
from typing import Protocol

import msgspec
from msgspec.structs import replace

from nightcap_core import Night, View
from nightcap_core.game import Viewer
from nightcap_core.refusal import Untimely

_encode = msgspec.json.Encoder().encode


class Listener(Protocol):
    guest: str | None

    def wake(self) -> None: ...


class Room:
    """`night` holds only what is on disk, so anything made from it may be sent."""

    def __init__(self, night: Night, *, imported: bool, rematch: str | None, grace: int) -> None:
        self.night = night
        self.imported = imported
        self.rematch = rematch
        self.grace = grace
        """No deadline fires before this time."""
        self.lock = asyncio.Lock()
        self.listeners: set[Listener] = set()
        self._encoded: dict[tuple[Viewer, bool], bytes] = {}

    def publish(self, night: Night, rematch: str | None = None) -> bool:
        """Takes on whatever is newer, and says whether anything was."""
        rematch = rematch or self.rematch
        if night.seq <= self.night.seq and rematch == self.rematch:
            return False
        self.night = night if night.seq > self.night.seq else self.night
        self.rematch = rematch
        self._encoded = {}
        for listener in self.listeners:
            listener.wake()
        return True

    def view(self, guest: str | None) -> bytes:
        guest = self.own(guest)
        state = self.night.state
        eyes = state.seats_of(guest), guest == state.host
        if eyes not in self._encoded:
            self._encoded[eyes] = self.encoded(self.night.view(guest, not_before=self.grace))
        return self._encoded[eyes]

    def encoded(self, view: View) -> bytes:
        if self.imported:
            return _encode(replace(view, imported=True, code=None))
        if self.rematch and view.phase == "over":
            return _encode(replace(view, rematch=self.rematch))
        return _encode(view)

    def own(self, guest: str | None) -> str | None:
        """An imported night is nobody's, whichever guests its log names."""
        return None if self.imported else guest

    def require_own(self) -> None:
        if self.imported:
            raise Untimely("read_only", "This night was imported, so it can only be watched.")

    def is_watched_by(self, guest: str) -> bool:
        return any(listener.guest == guest for listener in self.listeners)
