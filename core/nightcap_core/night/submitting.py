"""What a guest's command comes to, before and after it is decided. Verifying needs none of it."""

import msgspec

from nightcap_core.game import Homies
from nightcap_core.night import decide, fork_rules, opening, seating
from nightcap_core.night.history import History
from nightcap_core.night.homies import find_homie, free_name
from nightcap_core.night.state import NightState
from nightcap_core.records import commands as c
from nightcap_core.records.events import RaceClosed
from nightcap_core.records.record import AnyRecord
from nightcap_core.refusal import Untimely


def as_logged(state: NightState, command: object, homies: Homies | None) -> object:
    """What today's Nightcap chooses is logged as input, so that changing it breaks no log."""
    match command:
        case c.AddHomie(level, name):
            homie = find_homie(homies or state.game.homies, level)
            taken = {seat.player.name for seat in state.seats}
            name = free_name(homie, taken) if name is None else name.strip()
            return c.AddHomie(level, seating.told_apart(state, name), homie.file)
        case c.Start(True):
            return c.Start(opening.seconds_for(state) or False)
        case c.RemoveGuest(seat, None):
            return c.RemoveGuest(seat, keep_out=True)
        case c.SetOptions(wanted) if state.game.shown_options(state.options) != state.options:
            old, new = msgspec.json.decode(msgspec.json.encode([state.options, wanted]))
            changes = {name: one for name, one in new.items() if old.get(name, ...) != one}
            return c.AmendOptions(changes)
    return command


def changes_nothing(before: NightState, after: NightState, command: object) -> bool:
    if isinstance(command, before.game.command_types):
        return before.game.changes_nothing(before.table, command)
    return after == before


def require_repeat(
    state: NightState, history: History, guest: str, command: object, key: str
) -> None:
    """For a prompt that is not open: refuses all but the answer that `guest` gave before."""
    record = next((one for one in reversed(history.after(1)) if _settles(one, key)), None)
    if record is None:
        decide.require_running(state)
        raise decide.no_such_prompt()
    if record.prompt != key:
        raise Untimely("too_late", "Too late: someone else was quicker.")
    # Whose answer it was comes first, or a guess could be tested against a secret order.
    if record.seat not in state.seats_seen_by(guest) and (record.by, record.guest) != (
        "guest",
        guest,
    ):
        name = seating.name_at(state, record.seat or 0)
        raise Untimely("already_answered", f"{name} has answered that already.")
    by_autopilot = record.by == "autopilot" or fork_rules.repeats(state, record.move)
    if not (by_autopilot if isinstance(command, c.Autopilot) else command == record.command):
        who = "The autopilot has" if by_autopilot else "You have"
        raise Untimely("already_answered", f"{who} answered that already, and an answer is final.")


def _settles(record: AnyRecord, key: str) -> bool:
    return record.prompt == key or any(
        type(event) is RaceClosed and key in event.prompts for event in record.events
    )
