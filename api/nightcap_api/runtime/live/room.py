"""A night in memory, and whoever is listening to it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from msgspec.json import encode
from msgspec.structs import replace

from nightcap_api.messages import Reaction
from nightcap_api.runtime import clock
from nightcap_api.runtime.access.quotas import Payer
from nightcap_api.runtime.guard.watch import Watch
from nightcap_api.runtime.live.encoding import ViewEncoder
from nightcap_api.runtime.live.following import Onward
from nightcap_api.runtime.live.showing import Prepared, viewer_of
from nightcap_api.runtime.live.waiting import Wait
from nightcap_core import Night, Untimely, View
from nightcap_core.night.absence import Awaited, awaited
from nightcap_core.night.faults import Fault, GameFault
from nightcap_core.night.views import Claim, Eyes, Finale
from nightcap_core.night.visibility import eyes_for, own_eyes, without_code
from nightcap_core.records.commands import NO_HOST
from nightcap_replays import Unavailable
from nightcap_replays.store.rows import Key

# 99 answers, each sent on to 99 phones, would swamp a party's Wi-Fi. So a crowd hears at once of
# a new question, and of the answers to it only now and then.
CROWD = 16
_SECONDS_A_SUBSCRIBER = 0.01
_LONGEST_WAIT = 1.0
# Long enough for all who hear of one record. Kept for good, they would take much of the memory.
_KEEP_VIEWS_SECONDS = 0.5


class Change(NamedTuple):
    night: Night
    keys: Sequence[Key] = ()
    ticket: int | None = None
    """Of the seat that was taken, if one was."""
    then: "Change | None" = None
    """The opening of the evening's next night, which stands or falls with this change."""


Step: TypeAlias = Callable[[Night, int], Change]
"""From a night and the time, what follows."""


class Waiting:
    """A command in a room's queue. Without an `outcome`, it has still to be decided."""

    def __init__(self, step: Step, quick: bool, watch: Watch) -> None:
        self.step, self.quick, self.watch = step, quick, watch
        self.outcome: Change | Unavailable | GameFault | None = None


class Subscriber(Protocol):
    guest: str | None
    attends: bool
    """Whether being subscribed shows that the guest is here."""
    screen: bool
    """Whether a person is looking at what it is told."""

    def wake(self) -> None: ...

    def pass_on(self, reaction: Reaction) -> None: ...

    def end(self) -> None: ...


class Room:
    """`night` holds only what is on disk, so anything made from it may be sent."""

    def __init__(
        self,
        night: Night,
        prepared: Prepared | None,
        *,
        imported: bool,
        onward: Onward,
        grace: int,
    ) -> None:
        self.night, self._prepared = night, prepared
        self.revision = 0
        """Goes up whenever a view may have changed."""
        self.imported = imported
        self.rematch, self._to_a_group = onward
        self.grace = grace
        """No deadline fires before this time."""
        self.ahead = max(night.history[-1].at - clock.now(), 0)
        """A log's time never runs back, so it runs this far ahead of a clock that was set back."""
        self.evening = night.state.opened.code or night.id
        """The same for a night and its rematches."""
        self.away: frozenset[str] = frozenset()
        self.unreached: frozenset[str] = frozenset()
        """Those whose screens have fallen silent. A program that is silent may be thinking."""
        self.looking: frozenset[str] = frozenset()
        """The guests who are at a screen, on whichever server."""
        self.wait = Wait()
        self._claims: tuple[Claim, ...] = ()
        self._finale: Finale | None = None
        self.removed_earlier: dict[str, str] = {}
        """By guest, the names that only the evening's earlier nights hold."""
        self.payer: Payer | None = None
        """Who last acted here, and so pays for what is stored."""
        self.lock, self.showing = asyncio.Lock(), asyncio.Lock()
        self.queue: list[Waiting] = []
        self.subscribers: set[Subscriber] = set()
        self._waking: asyncio.TimerHandle | None = None
        self._fault: tuple[int, Fault] | None = None
        self._rolled_back = self._choosing = False
        self._views: Callable[[Eyes], View] | None = None
        self._encoder: ViewEncoder | None = None
        self._encoded: dict[tuple[str | None, bool], bytes] = {}

    @property
    def due(self) -> int | None:
        if self.imported:
            return None
        due = self.night.due if self._prepared is None else self._prepared.due
        if self.wait.due is None:
            return due
        return min(filter(None, [due, self.wait.due + self.ahead]))

    @property
    def on_screen(self) -> bool:
        """A spectator does not count, or watching would change how a program's night goes."""
        state = self.night.state
        return any(one.screen and state.has_member(one.guest) for one in self.subscribers)

    def publish(self, night: Night, prepared: Prepared | None, *, rolled_back: bool) -> None:
        crowded = len(self.subscribers) >= CROWD and not (rolled_back or night.over)
        asked = self._asked() if crowded else None
        self.night, self._prepared, self._rolled_back = night, prepared, rolled_back
        if rolled_back:
            self._fault = None
        self._keep_time()
        self._revise()
        if asked is None or not asked >= self._asked():
            self._wake()
        elif self._waking is None:
            seconds = min(len(self.subscribers) * _SECONDS_A_SUBSCRIBER, _LONGEST_WAIT)
            self._waking = asyncio.get_running_loop().call_later(seconds, self._wake)

    def _asked(self) -> frozenset[str]:
        if self._prepared is not None:
            return self._prepared.asked
        return frozenset([prompt.key for prompt in self.night.state.prompts])

    def show_onward(self, onward: Onward) -> None:
        if onward != (self.rematch, self._to_a_group):
            self.rematch, self._to_a_group = onward
            self._show()

    def show_away(self, guests: frozenset[str]) -> None:
        if (guests := guests - {NO_HOST}) != self.away:
            self.away = guests
            self._show()

    def show_wait(self, call_seconds: float) -> None:
        """A night goes on only for someone: not in a pause, and not while every phone is locked."""
        shown, night = self.wait.shown, self.night
        paused = night.state.paused_at is not None
        unreached = self.unreached if self.looking and not (paused or night.full) else frozenset()
        waited_for = Awaited()
        if unreached and self.now() >= night.state.opening_ends:
            waited_for = awaited(night.state) if self._prepared is None else self._prepared.awaited
        self.wait.update(waited_for, unreached, max(clock.now(), self.grace), 1000 * call_seconds)
        if self.wait.shown != shown:
            self._show()

    def show_claims(self, claims: tuple[Claim, ...]) -> None:
        if claims != self._claims:
            self._claims = claims
            self._show()

    def show_choosing(self, on: bool) -> None:
        if on != self._choosing:
            self._choosing = on
            self._show()

    def show_finale(self, finale: Finale | None) -> None:
        if finale != self._finale:
            self._finale = finale
            self._show()

    def show_fault(self, fault: Fault, seq: int | None = None) -> None:
        """For as long as the night is at record `seq`, which is by default its last."""
        if (shown := (seq or self.night.seq, fault)) != self._fault:
            self._fault = shown
            self._show()

    def _show(self) -> None:
        self._revise()
        self._wake()

    def _revise(self) -> None:
        self.revision += 1
        self._forget_views()

    def _wake(self) -> None:
        if self._waking is not None:
            self._waking.cancel()
            self._waking = None
        for subscriber in self.subscribers:
            subscriber.wake()

    def close(self) -> None:
        for subscriber in list(self.subscribers):
            subscriber.end()

    def now(self) -> int:
        self._keep_time()
        return clock.now() + self.ahead

    def _keep_time(self) -> None:
        self.ahead = max(self.ahead, self.night.history[-1].at - clock.now())

    def view(self, guest: str | None, invited: bool = False) -> View:
        view = self._seen_by(own_eyes(self.night.state, self.own(guest)))
        return self.told_to(guest, view, invited)

    def encoded(self, guest: str | None, invited: bool = False) -> bytes:
        if (key := (guest, invited)) not in self._encoded:
            view = self.view(guest, invited)
            # A plug-in has no encoder, since changing its table could run its code.
            self._encoded[key] = (self._encoder or encode)(view)
        return self._encoded[key]

    def seat_view(self, guest: str | None, seat: int, invited: bool) -> View:
        state = self.night.state
        view = self._seen_by(eyes_for(state, state, self.own(guest), seat))
        return self.told_to(guest, view, invited)

    @property
    def guards_a_group(self) -> bool:
        """Its link is a replay's by now and may go far, and a group's room gives out its code."""
        return self._to_a_group and self.night.over

    def shuts_out(self, guest: str | None) -> bool:
        return self.guards_a_group and not self.night.state.has_member(guest)

    def told_to(self, guest: str | None, view: View, invited: bool = False) -> View:
        if invited or not self.shuts_out(guest):
            return view
        return replace(without_code(view), rematch=None)

    def marked(self, view: View) -> View:
        """With what the server knows of a night, and its log does not."""
        if self.imported:
            return replace(without_code(view), imported=True)
        if view.kept_out and self.removed_earlier and view.seq == self.night.seq:
            view = replace(view, kept_out=self._named(view))
        if not self.rematch:
            return view
        # The code has gone on to the next night, whose door may be locked.
        return replace(without_code(view), rematch=self.rematch if view.seed else None)

    def _named(self, view: View) -> tuple[str, ...]:
        pairs = zip(self.night.state.kept_out, view.kept_out, strict=True)
        return tuple([one.name or self.removed_earlier.get(one.guest, name) for one, name in pairs])

    def name_the_removed(self, names: dict[str, str]) -> None:
        if names != self.removed_earlier:
            self.removed_earlier = names
            self._revise()

    def _seen_by(self, eyes: Eyes) -> View:
        if self._prepared is not None:
            view = self._prepared.view(eyes, self.grace, self.ahead)
        else:
            if self._views is None:
                self._views = viewer_of(self.night, self.grace, self.ahead)
            if self._encoder is None:
                self._encoder = ViewEncoder()
                asyncio.get_running_loop().call_later(_KEEP_VIEWS_SECONDS, self._rest)
            view = self._views(eyes)
        view, state = self.marked(view), self.night.state
        if self._fault and self._fault[0] == view.seq and view.fault is None:
            view = replace(view, fault=self._fault[1])
        if self._rolled_back or self._choosing:
            view = replace(view, rolled_back=self._rolled_back, choosing=self._choosing)
        if self.wait.shown or self._claims:
            view = replace(view, goes_on_at=self.wait.shown, claims=self._claims)
        if self._finale and not self.rematch:
            view = replace(view, finale=self._finale)
        if not self.away:
            return view
        away = tuple([n for n, seat in enumerate(state.seats) if seat.guest in self.away])
        return replace(view, away=away, host_away=state.host in self.away)

    def _forget_views(self) -> None:
        self._views, self._encoded = None, {}

    def _rest(self) -> None:
        self._encoder = None
        self._forget_views()

    def own(self, guest: str | None) -> str | None:
        """An imported night is nobody's, whichever guests its log names."""
        return None if self.imported else guest

    def require_own(self) -> None:
        if self.imported:
            raise Untimely("read_only", "This night was imported, so it can only be watched.")
