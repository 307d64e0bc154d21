"""A night in memory, and whoever is listening to it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from nightcap_api.unchanged import Unchanged
from nightcap_core import Night, Untimely, View, Viewer
from nightcap_core.night.views import views_of
from nightcap_replays import Unavailable
from nightcap_replays.store.rows import Key

_encode = msgspec.json.Encoder().encode

# 99 answers, each sent on to 99 phones, would swamp a party's Wi-Fi. So a crowd hears at once of
# a new question, and of the answers to it only now and then.
_CROWD = 16
_SECONDS_A_LISTENER = 0.01
_LONGEST_WAIT = 1.0
# Long enough for all who hear of one record. Kept for good, they would take much of the memory.
_KEEP_VIEWS_SECONDS = 0.05


class Change(NamedTuple):
    night: Night
    keys: Sequence[Key] = ()


class Waiting:
    """A command in a room's queue. Without an `outcome`, it has still to be decided."""

    def __init__(self, step: Callable[[Night], Change]) -> None:
        self.step = step
        self.outcome: Change | Unavailable | None = None


class Listener(Protocol):
    guest: str | None

    def wake(self) -> None: ...

    def end(self) -> None: ...


class Room:
    """`night` holds only what is on disk, so anything made from it may be sent."""

    def __init__(self, night: Night, *, imported: bool, rematch: str | None, grace: int) -> None:
        self.night = night
        self.imported = imported
        self.rematch = rematch
        self.grace = grace
        """No deadline fires before this time."""
        self.lock = asyncio.Lock()
        self.queue: list[Waiting] = []
        self.listeners: set[Listener] = set()
        self._waking: asyncio.TimerHandle | None = None
        self._encoded: dict[tuple[Viewer, bool], bytes] = {}
        self._seen_by: Callable[[Viewer, bool], View] | None = None
        self._unchanged = Unchanged()

    def publish(self, night: Night, rematch: str | None = None) -> bool:
        """Takes on whatever is newer, and says whether anything was."""
        rematch = rematch or self.rematch
        if night.seq <= self.night.seq and rematch == self.rematch:
            return False
        before = self.night
        self.night = night if night.seq > before.seq else before
        self.rematch = rematch
        self._forget_views()
        if len(self.listeners) < _CROWD or _moves_on(before, self.night):
            self._wake()
        elif self._waking is None:
            seconds = min(len(self.listeners) * _SECONDS_A_LISTENER, _LONGEST_WAIT)
            self._waking = asyncio.get_running_loop().call_later(seconds, self._wake)
        return True

    def _wake(self) -> None:
        if self._waking is not None:
            self._waking.cancel()
            self._waking = None
        for listener in self.listeners:
            listener.wake()

    def close(self) -> None:
        for listener in self.listeners:
            listener.end()

    def view(self, guest: str | None) -> bytes:
        guest = self.own(guest)
        state = self.night.state
        eyes = state.seats_of(guest), guest == state.host
        if eyes not in self._encoded:
            if self._seen_by is None:
                self._seen_by = views_of(self.night.id, self.night.seq, state, self.grace)
                asyncio.get_running_loop().call_later(_KEEP_VIEWS_SECONDS, self._forget_views)
            view = self._seen_by(*eyes)
            if view.table is not None:
                view = replace(view, table=self._unchanged.encoded_in(view.table))
            self._encoded[eyes] = self.encoded(view)
        return self._encoded[eyes]

    def _forget_views(self) -> None:
        self._encoded, self._seen_by = {}, None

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


def _moves_on(before: Night, after: Night) -> bool:
    asked = {prompt.key for prompt in before.state.prompts}
    return after.over or any(prompt.key not in asked for prompt in after.state.prompts)
