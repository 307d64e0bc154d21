"""Who and what a night lets in today. Verifying does not check this, so it is free to tighten."""

from nightcap_core.game import too_few_people
from nightcap_core.night.decide import hides_afterwards
from nightcap_core.night.history import History, weight
from nightcap_core.night.state import NightState
from nightcap_core.records import commands as c
from nightcap_core.records.record import Move
from nightcap_core.refusal import Forbidden, Untimely
from nightcap_core.text import MAX_NAME, MAX_SEED, check_typed

MAX_RECORDS = 50_000
SEATS_A_GUEST = 12
CHANGES_A_GUEST, CHANGES_A_HOST = 200, 3000
# Tokens are free, but it takes as many to get this far as to fill the largest table.
MOST_GUESTS, CHANGES_OF_GUESTS = 1000, 20_000
TAKE_OVER_AFTER_MS = 120_000
ABANDONED_AFTER_MS = 7 * 24 * 3_600_000


def admit_opening(opening: c.Open) -> None:
    check_typed("seed", opening.seed, MAX_SEED)
    for place in opening.places:
        check_typed("name", place.name, MAX_NAME)


def admit(state: NightState, move: Move, history: History) -> None:
    if isinstance(move.command, c.End) and move.guest is not None:
        return
    if len(history) >= MAX_RECORDS and not isinstance(move.command, c.End):
        raise too_long()
    if move.prompt is not None or (state.phase == "over" and not hides_afterwards(state, move)):
        return
    still_for, hosting = move.at - history.last.at, move.guest == state.host
    _require_allowance(state, move, history)
    match move.command:
        case c.Join() | c.Arrange() if state.opened.fork:
            raise private_fork()
        case c.Join(name):
            check_typed("name", name, MAX_NAME)
            if state.phase == "playing" and (why := state.game.why_too_late(state.table)):
                raise Untimely("already_started", f"{why} You can still watch it.")
            if not hosting:
                _admit_guest(state, move.guest)
        case c.MoveIn(seat) if state.keeps_out(move.guest) and seat not in state.vacated:
            # Only the host gives passes for vacated seats, and so has relented.
            raise kept_out()
        case command if isinstance(command, state.game.command_types) and not hosting:
            if state.seats_seen_by(move.guest) != state.seats_of(move.guest):
                raise veiled()
        case c.Start() if hosting and state.phase == "lobby":
            if why := too_few_people(state.game, state.players):
                raise Untimely("too_few_seats", why)
        case c.AddHomie(_, name):
            check_typed("name", name or "", MAX_NAME)
        case c.TakeOver() if move.guest in (state.host, state.absent_host):
            pass
        case c.TakeOver() if still_for < TAKE_OVER_AFTER_MS:
            raise Untimely(
                "host_present",
                f"You can take over once the night has stood still for {TAKE_OVER_AFTER_MS // 1000}"
                " seconds. Until then, the host can hand over.",
            )
        case c.End() if still_for < ABANDONED_AFTER_MS:
            raise Untimely("not_abandoned", "Only the host can end a night that is in use.")


def too_long() -> Untimely:
    detail = f"A night has {MAX_RECORDS} records at most. The host can end it."
    return Untimely("night_too_long", detail)


def private_fork() -> Untimely:
    return Untimely(
        "already_started", "A what-if is for one player, and its seats stay as they are."
    )


def veiled() -> Untimely:
    detail = "That seat holds a secret that is not yours. The autopilot plays it until that is out."
    return Untimely("seat_veiled", detail)


def require_open_door(state: NightState) -> None:
    if state.locked:
        raise Forbidden("door_locked", "The host has locked the door. Ask them to let you in.")


def _admit_guest(state: NightState, guest: str | None) -> None:
    require_open_door(state)
    if state.keeps_out(guest):
        raise kept_out()
    held = len(state.seats_of(guest))
    if held and state.phase == "playing":
        raise Forbidden("not_host", "During play, only the host seats more people on one device.")
    if held >= SEATS_A_GUEST:
        raise Forbidden("too_many_seats", f"One device seats {SEATS_A_GUEST} people at most.")


def kept_out() -> Forbidden:
    return Forbidden("kept_out", "The host has removed you. Ask them to let you back in.")


def _require_allowance(state: NightState, move: Move, history: History) -> None:
    """Answers are limited by the game's prompts. Anything else could fill the night."""
    spent, hosting = history.unprompted, move.guest == state.host
    if move.guest is None or isinstance(move.command, c.Start | c.Resume | c.Leave):
        return
    own = spent.get(move.guest, 0) + weight(move.command)
    if own > (CHANGES_A_HOST if hosting else CHANGES_A_GUEST):
        raise Untimely(
            "too_many_changes", "This night takes no more changes from you. You can still play."
        )
    if not state.has_member(move.guest) and (
        len(spent) >= MOST_GUESTS or sum(spent.values()) >= CHANGES_OF_GUESTS
    ):
        raise Untimely("too_many_changes", "So many have come and gone that this night is full.")
