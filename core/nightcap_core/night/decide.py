"""From a move to its events. Live play and verifying both come through here."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.luck import seed_hash
from nightcap_core.messages import Actor, Begin, Evolved, NewOptions, Prompt
from nightcap_core.night import absence, deadlines, fork_rules, seating
from nightcap_core.night.homies import is_unmanned
from nightcap_core.night.opening import skip
from nightcap_core.night.state import NightState, Phase, fold
from nightcap_core.records import commands as c
from nightcap_core.records import events as e
from nightcap_core.records.codec import codec_of
from nightcap_core.records.record import Move
from nightcap_core.refusal import Forbidden, Illegal, Malformed, Untimely
from nightcap_core.text import check_logged, quoted


def decide_opening(game: AnyGame, move: Move) -> list[Any]:
    opening = move.command
    by_host = move == Move(move.at, "host", move.guest, opening)
    if not isinstance(opening, c.Open) or move.guest is None or not by_host:
        raise Untimely("not_open", "A night begins with its host opening it.")
    if opening.rules != game.rules:
        raise Illegal("other_rules", f"{quoted(opening.rules)} are not the rules of {game.rules}.")
    check_logged("seed", opening.seed)
    for what, label in ("guest", move.guest), ("code", opening.code), ("night", opening.rematch_of):
        if label is not None:
            seating.check_label(what, label)
    if len(opening.places) > game.max_seats:
        raise Illegal("too_many_seats", seating.too_many_seats(game))
    for place in opening.places:
        seating.check_place(place)
    if opening.fork is not None:
        fork_rules.check_opening(game, opening, opening.fork)
    opened = e.Opened(
        rules=game.rules,
        seed=opening.seed,
        seed_hash=seed_hash(opening.seed),
        seed_chosen=opening.seed_chosen,
        options=checked_options(game, opening.options),
        host=move.guest,
        code=opening.code,
        rematch_of=opening.rematch_of,
        fork=opening.fork,
        time_for_each=opening.time_for_each,
        time_to_watch=opening.time_to_watch,
    )
    return [opened, *map(e.SeatTaken, opening.places), *_carried(move.guest, opening.carried)]


def _carried(host: str, carried: c.Carried | None) -> Iterator[Any]:
    if carried is None:
        return
    for place in carried.kept_out:
        seating.check_place(place)
        yield e.KeptOut(place.guest or "", place.name)
    if carried.locked:
        yield e.DoorSet(locked=True)
    if not carried.reactions:
        yield e.ReactionsSet(on=False)
    if carried.speed != "normal":
        yield e.SpeedSet(carried.speed)
    for game in carried.taught:
        seating.check_label("game", game)
    if carried.taught:
        yield e.Taught(carried.taught)
    if carried.absent_host is not None:
        seating.check_label("guest", carried.absent_host)
        yield e.HostChanged(host, carried.absent_host)


def checked_options(game: AnyGame, options: dict[str, Any]) -> Any:
    checked = codec_of(game).options(options)
    game.check_options(checked)
    return checked


def decide(state: NightState, move: Move, last_at: int) -> tuple[tuple[Any, ...], NightState]:
    """The events of `move` and the state after them. `last_at` is the last record's time."""
    if not hides_afterwards(state, move):
        require_running(state)
    if move.at < last_at:
        raise Illegal("time_runs_back", "A record cannot be older than the one before it.")
    events = _answer(state, move) if move.prompt is not None else _unprompted(state, move)
    after = replace(state, table=events.state) if type(events) is Evolved else fold(state, events)
    if state.phase == "over":
        return tuple(events), after
    winners = after.game.outcome(after.table) if after.phase == "playing" else None
    closing: list[Any] = (
        deadlines.timing(state, after, move) if winners is None else [e.Ended(winners, early=False)]
    )
    if move.prompt is not None and (
        lost := _outrun(state, after, move.prompt, winners is not None)
    ):
        closing.insert(0, e.RaceClosed(lost))
    return ((*events, *closing), fold(after, closing)) if closing else (tuple(events), after)


def hides_afterwards(state: NightState, move: Move) -> bool:
    """The one thing that a finished night still takes, since its answers are shown again."""
    is_over = state.phase == "over" and state.table is not None
    return is_over and move.prompt is None and isinstance(move.command, state.game.hiding_commands)


def _outrun(before: NightState, after: NightState, key: str, over: bool) -> tuple[str, ...]:
    """The other prompts of a race that an answer to `key` has closed."""
    answered = before.prompt(key)
    if answered is None or not answered.race:
        return ()
    kept = {key, *(() if over else [one.key for one in after.prompts])}
    return tuple([one.key for one in before.prompts if one.race and one.key not in kept])


def require_running(state: NightState) -> None:
    if state.phase == "over":
        raise Untimely("night_over", "This night is over.")


def require_host(state: NightState, guest: str | None) -> None:
    if guest != state.host:
        raise Forbidden("not_host", "Only the host can do that.")


def no_such_prompt() -> Untimely:
    return Untimely("no_such_prompt", "That question is not open any more, or never was.")


def not_your_prompt() -> Forbidden:
    return Forbidden("not_your_prompt", "That question is for someone else.")


def _answer(state: NightState, move: Move) -> Sequence[Any]:
    key = move.prompt or ""
    prompt = state.prompt(key)
    if prompt is None:
        raise no_such_prompt()
    if move.seat not in prompt.seats or not (
        _speaks_for_seat(state, prompt, move) or fork_rules.repeats(state, move)
    ):
        raise not_your_prompt()
    if not isinstance(move.command, state.game.command_types):
        raise Malformed("unexpected_prompt", "That command answers no prompt: leave `prompt` out.")
    players = state.roster.players if state.precedent is None else fork_rules.players(state, move)
    actor = Actor(move.by, move.seat, key, players, timed_out(state, prompt, move))
    return _play(state, actor, move.command)


def timed_out(state: NightState, prompt: Prompt, move: Move) -> bool:
    if move.guest is None:
        return move.by == "autopilot" and not is_unmanned(state, prompt, move.seat or 0)
    return move.guest == c.REPEATER_OF_A_TIME_OUT and state.precedent is not None


def _speaks_for_seat(state: NightState, prompt: Prompt, move: Move) -> bool:
    holder = state.seats[move.seat or 0].guest
    if holder is None:
        return move.guest is None and move.by in ("homie", "autopilot")
    if move.by != "autopilot":
        return move.by == "guest" and move.guest == holder
    if move.guest is not None:
        return move.guest in (holder, state.host)
    if is_unmanned(state, prompt, move.seat or 0) or prompt.key in state.given_up:
        return True
    return move.at >= deadlines.running(state).get(prompt.key, move.at + 1)


def _play(state: NightState, actor: Actor, command: object) -> Sequence[Any]:
    if state.phase == "over":
        # `decide` lets only hiding come this far.
        actor = replace(actor, afterwards=True)
    hides_too = actor.repeated and isinstance(command, state.game.hiding_commands)
    if state.phase == "lobby" or (state.paused_at is not None and not hides_too):
        _require_phase(state, "playing")
        raise Untimely("paused", "The night is paused. The host can resume it.")
    events = state.game.decide(state.table, actor, command, state.luck)
    return events if state.precedent is None else fork_rules.reworded(state, actor.prompt, events)


def _unprompted(state: NightState, move: Move) -> Sequence[Any]:
    guest, command = move.guest, move.command
    if move == Move(move.at, "autopilot", None, c.End()):
        return [e.Ended((), early=True)]
    if isinstance(command, c.LiftVeil):
        if (
            move != Move(move.at, "autopilot", None, command)
            or command.seat not in state.roster.veiled
        ):
            raise Illegal("not_veiled", "Only the server lifts a veil, and only one that is there.")
        return [e.VeilLifted(command.seat)]
    if isinstance(command, c.StopWaiting):
        return absence.wait_ended(state, move)
    if isinstance(command, c.FORK_COMMANDS):
        return fork_rules.bookkeeping(state, move)
    if fork_rules.repeats(state, move) and isinstance(command, c.SetOptions):
        return _set_options(state, command)
    if fork_rules.repeats(state, move) and isinstance(command, state.game.command_types):
        return _play(state, Actor(move.by, move.seat, None, state.players, repeated=True), command)
    if guest is None or move != unprompted_move(state, guest, command, move.at):
        raise Forbidden("wrong_actor", "That command is not in the name of the guest who gave it.")
    if isinstance(command, c.HOST_COMMANDS):
        require_host(state, guest)
        return _hosting(state, command, move.at)
    match command:
        case c.Join(name, face, veiled):
            hosts = [e.HostChanged(guest)] if state.host == c.NO_HOST else []
            return [*seating.take(state, c.Place(name, guest, face=face), veiled), *hosts]
        case c.MoveIn(seat, veiled):
            return seating.move_in(state, seat, guest, veiled)
        case c.Leave(seat):
            require_seat(state, guest, seat)
            last_out = guest == state.host and state.roster.people == {seat}
            unhosted = last_out and state.phase == "lobby" and state.opened.host == c.NO_HOST
            return [*seating.vacate(state, seat), *([e.HostChanged(c.NO_HOST)] if unhosted else [])]
        case c.SetFace(seat, face):
            require_seat(state, guest, seat)
            seating.check_place(c.Place("", guest, face=face))
            return [e.FaceSet(seat, face)]
        case c.SetAutopilot(seat, on):
            if seat not in state.seats_of(guest):
                require_host(state, guest)
            seating.guest_at(state, seat)
            return [e.AutopilotSet(seat, on)]
        case c.Open():
            raise Untimely("already_open", "This night is open already.")
    require_member(state, guest)
    if isinstance(command, c.TakeOver):
        return [e.HostChanged(guest)]
    if isinstance(command, c.ReplaceHost):
        return [e.HostChanged(guest, state.absent_after(guest))]
    if isinstance(command, c.SkipOpening):
        if command.for_all:
            require_host(state, guest)
        return skip(state, guest, command.for_all, move.at)
    if isinstance(command, c.DeclareBot):
        return [e.BotDeclared(guest)]
    # A shared device may do whatever one of its seats may.
    for number in state.seats_of(guest)[:-1]:
        with suppress(Forbidden):
            return _play(state, Actor(move.by, number, None, state.players), command)
    last = max(state.seats_of(guest), default=None)
    return _play(state, Actor(move.by, last, None, state.players), command)


def unprompted_move(state: NightState, guest: str, command: object, at: int) -> Move:
    """How a command without a prompt is attributed: to the guest's first seat, if any."""
    seat = min(state.seats_of(guest), default=None)
    return Move(at, "host" if guest == state.host else "guest", guest, command, seat)


def require_member(state: NightState, guest: str) -> None:
    if not state.has_member(guest):
        raise Forbidden("not_seated", "You have no seat in this night.")


def require_seat(state: NightState, guest: str | None, seat: int) -> None:
    if seat not in state.seats_of(guest):
        raise Forbidden("not_your_seat", "That seat is not yours.")


def _hosting(state: NightState, command: object, at: int) -> list[Any]:
    match command:
        case c.Start(seconds):
            return _start(state) + [e.OpeningTimed(at + 1000 * seconds)] * bool(seconds)
        case c.AddHomie(level, name, file):
            _require_phase(state, "lobby")
            return seating.take(state, c.Place(name or "", homie=level, file=file))
        case c.RemoveHomie(seat):
            _require_phase(state, "lobby")
            if seating.seat_at(state, seat).guest is not None:
                name = seating.name_at(state, seat)
                raise Illegal("not_a_homie", f"{name} is a guest, not a Homie.")
            return [e.SeatRemoved(seat)]
        case c.RemoveGuest(seat, keep_out):
            return seating.remove(state, seat) if keep_out else seating.vacate(state, seat)
        case c.LetBack(index):
            if not 0 <= index < len(state.kept_out):
                raise Illegal("not_kept_out", f"`kept_out` has no guest at {index}.")
            return [e.LetIn(state.kept_out[index].guest)]
        case c.SetDoor(locked):
            return [e.DoorSet(locked)]
        case c.SetReactions(on):
            return [e.ReactionsSet(on)]
        case c.SetSpeed(speed):
            return [e.SpeedSet(speed)]
        case c.Shuffle():
            _require_phase(state, "lobby")
            order = state.luck.shuffled(f"seating/{state.shuffles}", range(len(state.seats)))
            return [e.SeatsShuffled(tuple(order))]
        case c.Arrange(order_wanted):
            return seating.arrange(state, order_wanted)
        case c.SetOptions():
            return _set_options(state, command)
        case c.Pause():
            _require_phase(state, "playing")
            if state.paused_at is not None:
                raise Untimely("paused", "The night is paused already.")
            return [e.Paused(at)]
        case c.Resume():
            if state.paused_at is None:
                raise Untimely("not_paused", "The night is not paused.")
            return [e.Resumed()]
        case c.HandOver(seat):
            return [e.HostChanged(seating.guest_at(state, seat))]
        case _:
            return [e.Ended((), early=True)]


def _host(state: NightState) -> Actor:
    return Actor("host", players=state.players)


def _start(state: NightState) -> list[Any]:
    _require_phase(state, "lobby")
    game = state.game
    if len(state.seats) < game.min_seats:
        raise Untimely(
            "too_few_seats",
            f"{game.title} needs at least {game.min_seats} seats, and has {len(state.seats)}. "
            "Wait for a guest, or add a Homie.",
        )
    started = e.Started()
    return [started, *game.decide(fold(state, [started]).table, _host(state), Begin(), state.luck)]


def _set_options(state: NightState, command: c.SetOptions) -> list[Any]:
    merged = msgspec.to_builtins(state.options) | command.options
    options = checked_options(state.game, merged)
    amends = isinstance(command, c.AmendOptions)
    events: list[Any] = [e.OptionsAmended(command.options) if amends else e.OptionsSet(options)]
    if state.phase == "playing":
        events += under_new_options(state, options)
    return events


def under_new_options(state: NightState, options: Any) -> Sequence[Any]:
    return state.game.decide(state.table, _host(state), NewOptions(options), state.luck)


def _require_phase(state: NightState, phase: Phase) -> None:
    if state.phase == phase:
        return
    if phase == "lobby":
        raise Untimely("already_started", "That is only possible before the night starts.")
    raise Untimely("not_started", "The night has not started yet.")
