"""The moves that no person makes: the Homies', and the autopilot's in someone's place."""

from collections.abc import Callable
from typing import Any, TypeAlias

from nightcap_core.game import Homies
from nightcap_core.messages import By, Prompt
from nightcap_core.night import admission, decide, seating
from nightcap_core.night.history import History
from nightcap_core.night.homies import ask, homie_prompt
from nightcap_core.night.state import NightState
from nightcap_core.records.commands import LiftVeil
from nightcap_core.records.record import Move, Record
from nightcap_core.refusal import Illegal, Malformed, Refusal, Untimely

Blame: TypeAlias = Callable[[NightState, Prompt], str]

HOMIE_BATCH = 256


def person_in(state: NightState, prompt: Prompt) -> int | None:
    return next((seat for seat in prompt.seats if state.seats[seat].guest), None)


def waiting_for(state: NightState, guest: str, seat: int | None) -> tuple[Prompt, int]:
    """The prompt and seat that `guest` wants the autopilot to answer for."""
    if seat is None:
        raise Malformed("bad_command", "The autopilot needs a `prompt`, or the host's `seat`.")
    if seat not in state.seats_of(guest):
        decide.require_host(state, guest)
    decide.require_running(state)
    seating.guest_at(state, seat)
    prompt = next((prompt for prompt in state.prompts if seat in prompt.seats), None)
    if prompt is None:
        raise Untimely("nothing_to_answer", f"The night is not waiting for seat {seat}.")
    return prompt, seat


def autopilot(state: NightState, now: int, guest: str | None, prompt: Prompt, seat: int) -> Move:
    return Move(now, "autopilot", guest, ask(state, prompt, seat, {}), seat, prompt.key)


def homies_answer(
    history: History, state: NightState, homies: Homies, now: int, most: int, blame: Blame | None
) -> tuple[History, NightState]:
    """After at most `most` answers to prompts that no person could answer."""
    history, state = _veils_lifted(history, state, now)
    end, prompt = min(len(history) + most, admission.MAX_RECORDS), homie_prompt(state)
    while prompt is not None and (seq := len(history)) < end:
        # A page of records at a time, since a `History` for each would cost as much as the rules.
        last, records = min(seq + (1 if state.roster.veiled else history.room), end), []
        while prompt is not None and seq < last:
            seat, seq = prompt.seats[0], seq + 1
            by: By = "autopilot" if state.seats[seat].guest else "homie"
            try:
                command = _ask_or_stand_in(state, prompt, seat, homies)
                move = Move(now, by, None, command, seat, prompt.key)
                events, state = decide.decide(state, move, now)
            except Refusal as refusal:
                if blame is None:
                    raise
                raise Illegal(refusal.code, f"{blame(state, prompt)} {refusal}") from refusal
            records.append(Record(seq, now, by, None, seat, prompt.key, command, events))
            prompt = homie_prompt(state)
        history = history.extended(records, state)
        if state.roster.veiled:
            history, state = _veils_lifted(history, state, now)
            prompt = homie_prompt(state)
    return history, state


def _veils_lifted(history: History, state: NightState, now: int) -> tuple[History, NightState]:
    """Before the autopilot can give such a seat its next secret."""
    while (seat := seating.veil_to_lift(state)) is not None:
        lift = LiftVeil(seat)
        events, state = decide.decide(state, Move(now, "autopilot", None, lift), now)
        record = Record(len(history) + 1, now, "autopilot", None, None, None, lift, events)
        history = history.extended([record], state)
    return history, state


def _ask_or_stand_in(state: NightState, prompt: Prompt, seat: int, homies: Homies) -> Any:
    homie = homies.get(state.seats[seat].player.homie or "")
    if homie is None or homie.refused is None:
        return ask(state, prompt, seat, homies)
    try:
        command = ask(state, prompt, seat, homies)
        decide.decide(state, Move(0, "homie", None, command, seat, prompt.key), 0)
    except Refusal as refusal:
        homie.refused(prompt.key, refusal.detail)
        return ask(state, prompt, seat, {})
    return command
