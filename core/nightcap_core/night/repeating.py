"""Giving the parent's moves again in a fork, for as long as they still make sense."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, TypeAlias

from nightcap_core import strict_json
from nightcap_core.messages import Prompt
from nightcap_core.night import admission, decide
from nightcap_core.night.faults import GameFault
from nightcap_core.night.history import History
from nightcap_core.night.state import NightState
from nightcap_core.records import commands as c
from nightcap_core.records.codec import codec_of
from nightcap_core.records.record import Move, record_of
from nightcap_core.refusal import Refusal

Decided: TypeAlias = tuple[Move, tuple[Any, ...], NightState]

_LOGGED_ONLY = {"amend_options": c.AmendOptions, "fork_seat": c.ForkSeat}


def stands_in(state: NightState, prompt: Prompt) -> bool:
    """Whether one of the prompt's seats is there to repeat."""
    return any(state.seats[seat].player.homie == c.AS_PLAYED for seat in prompt.seats)


def command_for(state: NightState, prompt: Prompt) -> Any:
    """The answer that means what the parent's meant, if the prompt offers one."""
    game, played = state.game, state.turns.answers.get(prompt.key)
    if played is None:
        return None
    command = _command(state, played)
    if played.meaning is None:
        command = game.made_legal(state.table, _seat(prompt, played), command)
        fits = prompt.choices is None or command in prompt.choices or command == prompt.default
        return command if fits else None
    # Where two options mean the same, the one that was picked comes first.
    choices = sorted(prompt.choices or (), key=lambda choice: choice != command)
    meant = (one for one in choices if game.meaning_of(state.table, prompt, one) == played.meaning)
    return next(meant, None)


def repeatable(state: NightState, keys: Collection[str]) -> tuple[str, ...]:
    found = []
    for prompt in state.prompts:
        with suppress(Refusal, GameFault):
            if prompt.key in keys and command_for(state, prompt) is not None:
                found.append(prompt.key)
    return tuple(found)


def answer(state: NightState, prompt: Prompt, at: int) -> Decided | None:
    """The parent's answer to the same question, if the rules still take it."""
    with suppress(Refusal, GameFault):
        if (command := command_for(state, prompt)) is not None:
            played = state.turns.answers[prompt.key]
            move = Move(at, played.by, played.guest, command, _seat(prompt, played), prompt.key)
            return move, *decide.decide(state, move, at)
    return None


def may_be_behind(state: NightState) -> bool:
    """Whether `caught_up` could have anything to do."""
    if state.precedent is None or state.table is None or state.paused_at is not None:
        return False
    return bool(state.precedent.moves.hiding) or state.turns.cue is not None


def caught_up(
    history: History, state: NightState, at: int, before: NightState | None = None
) -> tuple[History, NightState]:
    """After the unprompted moves that are due. `before` is the state before the last answer."""
    if may_be_behind(state):
        history, state = hidden(history, state, at, before)
    while len(history) < admission.MAX_RECORDS - 1 and may_be_behind(state):
        if state.precedent is None or (cue := state.turns.cue) is None:
            break
        played = state.precedent.moves.listed[cue]
        history, state = _after(history, state, Move(at, "autopilot", None, c.ForkCue(cue)))
        history, state = hidden(*_again(history, state, played, at), at, state)
    return history, state


def hidden(
    history: History, state: NightState, at: int, before: NightState | None
) -> tuple[History, NightState]:
    """What the parent's host hid is hidden as soon as it can be, whenever they got round to it."""
    hiding = state.precedent.moves.hiding if state.precedent else ()
    if hiding and not (before and _only_picked(before, state, history.last.prompt)):
        return given_again(history, state, hiding, at)
    return history, state


def given_again(
    history: History, state: NightState, moves: Iterable[c.ParentMove], at: int
) -> tuple[History, NightState]:
    for played in moves:
        history, state = _again(history, state, played, at)
    return history, state


def _only_picked(before: NightState, after: NightState, key: str | None) -> bool:
    """Such an answer, in a step that goes on, brings up nothing that could be hidden."""
    answered = before.prompt(key or "")
    goes_on = any(before.prompt(one.key) for one in after.prompts[:1])
    return goes_on and answered is not None and answered.choices is not None


def _again(
    history: History, state: NightState, played: c.ParentMove, at: int
) -> tuple[History, NightState]:
    """In a night that has gone otherwise, a correction may have nothing to correct."""
    with suppress(Refusal):
        command = _command(state, played)
        if isinstance(command, c.ForkSeat):
            return _after(history, state, Move(at, "autopilot", None, command))
        if not (played.hides and state.game.changes_nothing(state.table, command)):
            return _after(history, state, Move(at, played.by, played.guest, command, played.seat))
    return history, state


def _after(history: History, state: NightState, move: Move) -> tuple[History, NightState]:
    if len(history) >= admission.MAX_RECORDS:
        raise admission.too_long()
    events, state = decide.decide(state, move, move.at)
    return history.extended([record_of(len(history) + 1, move, events)], state), state


def _seat(prompt: Prompt, played: c.ParentMove) -> int:
    return (
        played.seat if played.seat is not None and played.seat in prompt.seats else prompt.seats[0]
    )


def _command(state: NightState, played: c.ParentMove) -> Any:
    command = played.command or {}
    if kind := _LOGGED_ONLY.get(str(command.get("type"))):
        return strict_json.convert(command, kind, "command")
    return codec_of(state.game).command(command)
