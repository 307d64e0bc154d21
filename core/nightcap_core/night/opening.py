"""The moment after the start in which screens say how to win. No clock runs, and Homies wait."""

from typing import Any

from msgspec import Struct

from nightcap_core.messages import Viewer
from nightcap_core.night.state import NightState
from nightcap_core.records import events as e


class Opening(Struct, frozen=True):
    """As a view has it. It is over once `ends` has passed."""

    ends: int
    brief: bool
    """The table has had it earlier this evening."""
    skipped: Viewer
    """The seats of those who have seen enough."""


def seconds_for(state: NightState) -> int:
    first, again = state.game.opening_seconds
    return round((again if state.game.id in state.taught else first) * state.time_scale)


def skip(state: NightState, guest: str, for_all: bool, at: int) -> list[Any]:
    """It ends early for the host's word, or once nobody is left watching."""
    if at >= state.opening_ends:
        return []
    seats = tuple([seat for seat in state.seats_of(guest) if seat not in state.skipped])
    if for_all or state.roster.people <= {*state.skipped, *seats}:
        return [e.OpeningTimed(at)]
    return [e.OpeningSkipped(seats)] if seats else []


def shown(state: NightState, ahead: int) -> Opening | None:
    if not state.opening_ends or state.phase != "playing":
        return None
    return Opening(state.opening_ends - ahead, state.game.id in state.taught, state.skipped)


def taught_after(state: NightState) -> tuple[str, ...]:
    """The games whose opening the evening has had, with this night's."""
    own = [state.game.id] if state.opening_ends else []
    return tuple(dict.fromkeys([*state.taught, *own]))
