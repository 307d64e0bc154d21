"""Playing a finished night again as a fork, move by move, and noting what each move answered."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from nightcap_core.messages import Actor
from nightcap_core.night import decide, fork_rules, repeating
from nightcap_core.night.night import Night
from nightcap_core.night.precedent import NO_QUESTION
from nightcap_core.night.state import NIGHT_EVENTS, NightState, first_state, fold
from nightcap_core.records import commands as c
from nightcap_core.records.record import AnyRecord, Move, record_of
from nightcap_core.refusal import Forbidden, Illegal
from nightcap_core.words import without_words


class Step(NamedTuple):
    """A record of the parent, between two states that lack all of the game's events."""

    record: AnyRecord
    before: NightState
    after: NightState


class Copied(NamedTuple):
    """The copy after the parent's record `seq`, and what a fork needs to repeat that record."""

    seq: int
    night: Night
    moves: Sequence[c.ParentMove]


def steps_in_play(parent: Night) -> Iterator[Step]:
    """From the record that starts the game to the one that ends it."""
    state = first_state(parent.state.game, parent.records[0].events)
    for record in parent.records[1:]:
        before, state = state, fold(state, [x for x in record.events if type(x) in NIGHT_EVENTS])
        if state.table is not None and before.phase != "over":
            yield Step(record, before, state)


def hiding_moves(parent: Night) -> list[c.ParentMove]:
    hid = dict.fromkeys([one.command for one in parent.records if _hides(parent.state, one)])
    return [c.ParentMove(command=_plain(command), by="host", hides=True) for command in hid]


def _hides(state: NightState, record: AnyRecord) -> bool:
    return record.prompt is None and isinstance(record.command, state.game.hiding_commands)


def places_of(state: NightState) -> list[c.Place]:
    """Who is in each seat, with the level that the game sees there."""
    return [
        c.Place(seat.player.name, None, player.homie, seat.face, seat.colour)
        for seat, player in zip(state.seats, state.players, strict=True)
    ]


def copies(lobby: Night, start: Step, steps: Iterator[Step], last: NightState) -> Iterator[Copied]:
    """`lobby` is the fork's, and `last` is the state in which the parent ended."""
    at, host = lobby.history.last.at, lobby.state.host
    begun = lobby.decided(Move(at, "host", host, c.Start()))
    decided = _of_the_game(begun.history.last)
    logged = map(_topped_up, _as_logged(start.record, decided), decided)
    night = _reworded(lobby, begun, list(logged))
    yield Copied(start.record.seq, night, ())
    for step in steps:
        notes: list[c.ParentMove] = []
        for move in _moves(night.state, step, last, at):
            state, note = night.state, _note(night.state, move)
            after = night.decided(move)
            # Of one record's moves, only the last can have events of the game's.
            if decided := _of_the_game(after.history.last):
                logged_events = _as_logged(step.record, decided)
                if logged_events != decided:
                    after = _reworded(night, after, logged_events)
                    key = fork_rules.words_key(state, move.prompt, decided)
                    note = replace(note, words={key: _plain(logged_events)})
            notes += [note, *_unanswered(state, after.state, move)]
            night = Night(after.id, *repeating.hidden(after.history, after.state, at, state))
        yield Copied(step.record.seq, night, notes)


def _moves(copy: NightState, step: Step, last: NightState, at: int) -> Iterator[Move]:
    """All of a record that the game hears of. Pauses, timers and the like are left behind."""
    record, before, after = step
    command = record.command
    if record.prompt is not None:
        # The game took this for the autopilot's answer, and a fork would take it for a person's.
        too_quick = (
            record.by == "guest"
            and not before.precedent
            and before.seats[record.seat or 0].on_autopilot
        )
        by = "homie" if too_quick and copy.game.people_only else record.by
        yield Move(at, by, _repeater(copy, step, last), command, record.seat, record.prompt)
    elif isinstance(command, c.SetOptions):
        yield Move(at, "host", c.REPEATER, command)
    elif isinstance(command, copy.game.command_types) and not _hides(copy, record):
        yield Move(at, record.by, c.REPEATER, command, _acting_seat(copy, step))
    if after.seats is not before.seats and after.phase == "playing":
        old = places_of(before)
        for seat, place in enumerate(places_of(after)):
            if old[seat : seat + 1] != [place]:
                yield Move(at, "autopilot", None, c.ForkSeat(seat, place))


def _repeater(copy: NightState, step: Step, last: NightState) -> str:
    record, before, _ = step
    if record.guest in c.REPEATERS and before.precedent:
        return record.guest
    prompt, fork = copy.prompt(record.prompt or ""), last.opened.fork
    if prompt and decide.timed_out(before, prompt, record.move):
        return c.REPEATER_OF_A_TIME_OUT
    by_a_bot = before.seats[record.seat or 0].guest in last.bot_guests
    return c.REPEATER_OF_A_BOT if by_a_bot or (fork and record.prompt in fork.bots) else c.REPEATER


def _acting_seat(copy: NightState, step: Step) -> int | None:
    """A shared device's command is logged under its first seat, and may have been another's."""
    record = step.record
    seats = step.before.seats_of(record.guest)
    for seat in seats[:-1]:
        with suppress(Forbidden):
            actor = Actor(record.by, seat, None, copy.players)
            copy.game.decide(copy.table, actor, record.command, copy.luck)
            return seat
    return seats[-1] if seats else record.seat


def _note(state: NightState, move: Move) -> c.ParentMove:
    game, command = state.game, _plain(move.command)
    note = c.ParentMove(command=command, by=move.by, guest=move.guest or c.REPEATER, seat=move.seat)
    if prompt := state.prompt(move.prompt or ""):
        listed = move.command in (prompt.choices or ())
        meaning = game.meaning_of(state.table, prompt, move.command) if listed else None
        return replace(
            note, question=state.questions[prompt.key], prompt=prompt.key, meaning=meaning
        )
    # Of two open questions, one is a stand-in's, and so stays open until this move is made.
    during = tuple(state.questions.values())[:2] or (NO_QUESTION,)
    lasts = not isinstance(move.command, game.command_types)
    return replace(note, during=during, lasts_from=game.round_of(state.table) if lasts else None)


def _unanswered(before: NightState, after: NightState, move: Move) -> list[c.ParentMove]:
    """The questions that the move has closed for others, as a race or a correction does."""
    still_open = {move.prompt, *[prompt.key for prompt in after.prompts]}
    closed = [prompt.key for prompt in before.prompts if prompt.key not in still_open]
    return [c.ParentMove(before.questions[key], key) for key in closed]


def _of_the_game(record: AnyRecord) -> list[Any]:
    return [event for event in record.events if type(event) not in NIGHT_EVENTS]


def _as_logged(record: AnyRecord, decided: list[Any]) -> list[Any]:
    """The parent's events, which may differ from the copy's in their words alone."""
    logged = _of_the_game(record)
    if logged != decided and without_words(logged) != without_words(decided):
        why = (
            f"Step {record.seq} goes otherwise when it is played again, so this night has no forks."
        )
        raise Illegal("no_fork", why)
    return logged


def _topped_up(logged: Any, decided: Any) -> Any:
    """A guest's log lacks the questions that were dealt and not asked. A fork may need as many."""
    longer = {
        name: (*old, *[one for one in new if one not in old])[: len(new)]
        for name, old in asdict(logged).items()
        if isinstance(old, tuple) and len(old) < len(new := getattr(decided, name))
    }
    return replace(logged, **longer)


def _reworded(before: Night, after: Night, words: Sequence[Any]) -> Night:
    record, given = after.history.last, iter(words)
    events = [one if type(one) in NIGHT_EVENTS else next(given) for one in record.events]
    if tuple(events) == record.events:
        return after
    return before.extended([record_of(record.seq, record.move, events)])


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
