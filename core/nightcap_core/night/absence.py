"""Going on without people who are out of reach. Only a server knows who they are."""

from typing import NamedTuple

from nightcap_core.night.homies import is_unmanned
from nightcap_core.night.state import NightState
from nightcap_core.records.events import WaitEnded
from nightcap_core.records.record import Move
from nightcap_core.refusal import Illegal


class Awaited(NamedTuple):
    """The open prompts that no Homie answers."""

    keys: tuple[str, ...] = ()
    guests: frozenset[str] = frozenset()
    lead_in: float = 0
    timed: bool = False


def awaited(state: NightState) -> Awaited:
    """Empty in a pause, and while the host is asked: nobody makes up a real table's result."""
    if state.paused_at is not None or any(prompt.for_host for prompt in state.prompts):
        return Awaited()
    keys, guests, lead_in, timed = [], set[str](), 0, True
    for prompt in state.prompts:
        if seats := [seat for seat in prompt.seats if not is_unmanned(state, prompt, seat)]:
            keys.append(prompt.key)
            guests.update(state.seats[seat].guest or "" for seat in seats)
            lead_in, timed = max(lead_in, prompt.lead_in), timed and prompt.key in state.deadlines
    return Awaited(tuple(keys), frozenset(guests), lead_in * state.time_scale, timed)


def wait_ended(state: NightState, move: Move) -> list[WaitEnded]:
    keys = move.command.prompts
    by_server = move == Move(move.at, "autopilot", None, move.command)
    if not (by_server and keys and {*keys} <= {*awaited(state).keys}):
        raise Illegal("not_awaited", "Only the server stops waiting, and only for open prompts.")
    return [WaitEnded(keys)]
