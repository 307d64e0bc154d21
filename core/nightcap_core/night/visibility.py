"""Who sees what. Every view that leaves a night, of whichever step, is made through here.

While a night runs, a guest sees what their seats learnt while they held them. Once it is over,
anyone may look through any seat. Whom the host has removed is the host's alone. What the host has
hidden, and the code of a door that is locked, stay hidden at earlier steps too.
"""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from nightcap_core.night.history import History
from nightcap_core.night.seating import seat_at
from nightcap_core.night.state import NightState
from nightcap_core.night.views import Eyes, View, views_of
from nightcap_core.refusal import Forbidden

Through: TypeAlias = int | Literal["all"] | None
"""One seat, all of them, or else the guest's own."""


def require_over(state: NightState, what: str) -> None:
    if state.phase != "over":
        raise Forbidden("not_over", f"{what} only once the night is over.")


def own_eyes(state: NightState, guest: str | None) -> Eyes:
    hosting = guest == state.host
    return Eyes(state.seats_of(guest), state.seats_seen_by(guest), hosting, hosting)


def seat_eyes(state: NightState, through: Through) -> Eyes:
    """For whoever may know everything. With no seat, or before it was taken, a spectator's."""
    seats = tuple([n for n in range(len(state.seats)) if through in (n, "all")])
    return Eyes(seats, seats, through in state.seats_of(state.host))


def eyes_for(now: NightState, then: NightState, guest: str | None, through: Through) -> Eyes:
    """Those that `guest` gets for an earlier state of a night, or for the present one."""
    if through is None:
        eyes = own_eyes(then, guest)
    elif through == "all":
        require_over(now, "All cards are up")
        eyes = seat_eyes(then, through)
    else:
        seat_at(now, through)
        eyes = seat_eyes(then, through)
        if now.phase != "over":
            if through not in now.seats_of(guest):
                detail = "That seat's view is its own until the night is over."
                raise Forbidden("not_your_seat", detail)
            if through not in then.seats_seen_by(guest):
                eyes = eyes._replace(seen=())
    return eyes._replace(of_the_host=guest == now.host)


def view_back(night: str, history: History, now: NightState, then: NightState, eyes: Eyes) -> View:
    """`then` was the state after `history`."""
    if then.table is not None and then is not now:
        then = replace(then, table=now.game.in_hindsight(then.table, now.table))
    if then.table is not None and now.phase == "over" and len(eyes.seen) == len(then.seats):
        then = replace(then, table=now.game.cards_up(then.table))
    view = views_of(night, history, then)(eyes)
    return without_code(view) if now.locked else view


def without_code(view: View) -> View:
    return replace(view, code=None, evening_code=None)
