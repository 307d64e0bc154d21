"""Deadlines follow from logged times, and are logged themselves whenever they change."""

from nightcap_core.messages import Prompt
from nightcap_core.night.homies import for_homies
from nightcap_core.night.state import NightState
from nightcap_core.records.commands import SetOptions
from nightcap_core.records.events import Timed
from nightcap_core.records.record import Move


def timing(before: NightState, after: NightState, move: Move) -> list[Timed]:
    """The event, if one is needed, that gives each open prompt its right deadline."""
    people, bots = after.roster.people, after.roster.bots
    if after.phase != "playing":
        return []
    if not (len(people) > 1 or bots or after.deadlines or (people and _in_a_race(after))):
        return []
    restart = isinstance(move.command, SetOptions) or after.opening_ends != before.opening_ends
    # While paused, the clock stands at the moment of the pause.
    now = move.at if after.paused_at is None else after.paused_at
    pause = 0 if before.paused_at is None else now - before.paused_at

    kept, wanted = {}, {}
    # People who pass one device around answer one after another, so their times add up.
    in_turn = after.opened.time_for_each and after.roster.share_a_device
    queued: dict[frozenset[str | None], int] = {}
    for prompt in after.prompts:
        old = after.deadlines.get(prompt.key)
        if old is not None:
            kept[prompt.key] = old
        # One person alone keeps nobody waiting, but a bot can keep them waiting, and a race is
        # against the clock.
        for_bots = bots and people.isdisjoint(prompt.seats) and not {*bots}.isdisjoint(prompt.seats)
        if prompt.seconds is not None and (len(people) > 1 or for_bots or (people and prompt.race)):
            shown = max(now, after.opening_ends) + round(1000 * prompt.lead_in * after.time_scale)
            fresh = shown + 1000 * prompt.seconds
            if in_turn and not for_bots:
                devices = frozenset([after.seats[seat].guest for seat in prompt.seats])
                first = queued.get(devices) or shown + _to_watch(after, prompt, move)
                fresh = queued[devices] = first + 1000 * prompt.seconds
            wanted[prompt.key] = fresh if old is None or restart else old + pause
            if in_turn:
                wanted[prompt.key] = min(wanted[prompt.key], fresh)
    return [] if wanted == kept else [Timed(wanted)]


def _to_watch(state: NightState, first: Prompt, move: Move) -> int:
    """A reveal with no lead-in runs on the clock, at the cost of a device's first player."""
    guest = state.seats[first.seats[0]].guest
    if not state.opened.time_to_watch or first.lead_in or first.race or guest is None:
        return 0
    own = {*state.seats_of(guest)}
    passed_on = first.key in state.deadlines and move.prompt is not None and move.seat in own
    others = [one for one in state.prompts if one.key != first.key and own.issuperset(one.seats)]
    return 500 * (first.seconds or 0) if others and not passed_on else 0


def _in_a_race(state: NightState) -> bool:
    return any(prompt.race for prompt in state.prompts)


def running(state: NightState) -> dict[str, int]:
    """The deadlines that are counting down, by prompt key."""
    if state.paused_at is not None or not state.deadlines:
        return {}
    known = state.deadlines
    return {prompt.key: known[prompt.key] for prompt in state.prompts if prompt.key in known}


def of_people(state: NightState) -> dict[str, int]:
    """As `running`, without the Homies' prompts, which never time out."""
    due = running(state)
    prompts = state.prompts if due else ()
    return {
        one.key: due[one.key] for one in prompts if one.key in due and not for_homies(state, one)
    }
