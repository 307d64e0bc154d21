"""Captions for what every night has around its game: the lobby, the host's powers and the end."""

from collections.abc import Sequence

from nightcap_core.night.state import NightState, Seat
from nightcap_core.records import commands as c
from nightcap_core.records import events as e
from nightcap_core.records.record import AnyRecord
from nightcap_core.telling import Weight, listed

_DID: dict[type, str] = {
    c.Start: "starts the night",
    c.SkipOpening: "skips the opening",
    c.LetBack: "lets a removed guest back in",
    c.Shuffle: "shuffles the seats",
    c.Arrange: "arranges the seats",
    c.SetOptions: "changes the options",
    c.AmendOptions: "changes the options",
    c.SetFace: "picks a face",
    c.Pause: "pauses",
    c.Resume: "resumes",
    c.TakeOver: "takes over as host",
    c.ReplaceHost: "takes over from a host who is gone",
    c.DeclareBot: "says that it is a bot",
}
_WORTH_READING = (c.Start, c.Join, c.MoveIn, c.Leave, c.RemoveGuest, c.End)


def mover_of(record: AnyRecord, before: NightState, after: NightState) -> Seat | None:
    """A record's `seat` is the first on its guest's device, as the seats stood before it."""
    command = record.command
    if isinstance(command, c.Join):
        known = {seat.ticket for seat in before.seats}
        return next((seat for seat in after.seats if seat.ticket not in known), None)
    if isinstance(command, c.MoveIn | c.LiftVeil):
        return after.seats[command.seat]
    if isinstance(command, c.Leave | c.SetFace):
        return before.seats[command.seat]
    if record.by == "host" and record.prompt is None:
        return None if before.host_seat is None else before.seats[before.host_seat]
    return None if record.seat is None else before.seats[record.seat]


def around_the_game(
    record: AnyRecord, state: NightState, who: str, before: Sequence[str], after: Sequence[str]
) -> tuple[str, Weight]:
    """A sentence for one of the night's own commands, given in `state`."""
    text = _said(record, state, who, before, after)
    return f"{text}.", 1 if isinstance(record.command, _WORTH_READING) else 0


def result(ended: e.Ended, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in ended.winners]
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}!"


def _said(
    record: AnyRecord, state: NightState, who: str, before: Sequence[str], after: Sequence[str]
) -> str:
    match command := record.command:
        case c.Open():
            what = "a what-if" if command.fork else "the next game" if command.rematch_of else ""
            return f"{who} opens {what or 'the room'}"
        case c.Join():
            return f"{who} takes a seat"
        case c.ForkMoves() | c.ForkCue():
            return "The what-if looks up what happened next"
        case c.ForkSeat(seat) if seat >= len(before):
            return f"{after[seat]} takes a seat"
        case c.ForkSeat(seat, place):
            return f"{'A Homie' if place.homie else 'A person'} plays as {after[seat]} from here on"
        case c.MoveIn(seat):
            if state.opened.fork and not any(one.guest == state.host for one in state.seats):
                return f"The what-if begins, with {who}'s seat in new hands"
            return f"{who} {'moves to another device' if state.seats[seat].guest else 'is back'}"
        case c.LiftVeil():
            return f"{who} plays from here on"
        case c.StopWaiting():
            return "The table goes on without those who are out of reach"
        case c.End():
            idle = record.by == "autopilot"
            return "The night ends, since nobody plays on" if idle else f"{who} ends the night"
        case c.Leave(seat):
            return f"{before[seat]} leaves"
        case c.AddHomie():
            return f"{who} adds the Homie {after[-1]}"
        case c.RemoveHomie(seat) | c.RemoveGuest(seat):
            return f"{who} removes {before[seat]}"
        case c.HandOver(seat):
            return f"{who} makes {before[seat]} the host"
        case c.SetAutopilot(seat, on):
            return f"{who} switches the autopilot {'on' if on else 'off'} for {before[seat]}"
        case c.SetDoor(locked):
            return f"{who} {'locks' if locked else 'unlocks'} the door"
        case c.SetReactions(on):
            return f"{who} turns reactions {'on' if on else 'off'}"
        case c.SetSpeed(speed):
            return f"{who} sets the speed to {speed}"
    return f"{who} {_DID.get(type(command), 'changes a setting')}"
