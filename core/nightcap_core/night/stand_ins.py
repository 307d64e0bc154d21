"""The moves that no person makes: the Homies', and the autopilot's in someone's place."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar

from nightcap_core.game import Homie, Homies
from nightcap_core.messages import By, Prompt
from nightcap_core.night import admission, decide, repeating, seating
from nightcap_core.night.faults import GameFault
from nightcap_core.night.history import History
from nightcap_core.night.homies import Ahead, ask
from nightcap_core.night.state import NightState
from nightcap_core.records.codec import codec_of
from nightcap_core.records.commands import LiftVeil
from nightcap_core.records.record import AnyRecord, Move, Record, record_of
from nightcap_core.refusal import Malformed, Refusal, Untimely

T = TypeVar("T")
NextPrompt: TypeAlias = Callable[[NightState], Prompt | None]
_Recorded: TypeAlias = tuple[AnyRecord, NightState]

HOMIE_BATCH = 256
_CHOICES_TRIED = 16


class LiveHomies(dict[str, Homie]):
    """A server's Homies. People are waiting, so `failed` hears of a failure, and play goes on."""

    failed: Callable[[Exception], GameFault]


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
        name = seating.name_at(state, seat)
        raise Untimely("nothing_to_answer", f"The night is not waiting for {name}.")
    return prompt, seat


def have_work(state: NightState, homie_prompt: NextPrompt) -> bool:
    if homie_prompt(state) is not None or repeating.may_be_behind(state):
        return True
    return seating.veil_to_lift(state) is not None


def homies_answer(
    history: History,
    state: NightState,
    homies: Homies,
    homie_prompt: NextPrompt,
    now: int,
) -> tuple[History, NightState]:
    """After at most `HOMIE_BATCH` answers to prompts that no person could answer."""

    def record(command: object, stood_in: bool, prompt: Prompt, seat: int) -> _Recorded:
        by: By = "autopilot" if stood_in or state.seats[seat].guest else "homie"
        events, after = decide.decide(state, Move(now, by, None, command, seat, prompt.key), now)
        return Record(seq, now, by, None, seat, prompt.key, command, events), after

    def next_record(prompt: Prompt) -> _Recorded:
        repeats = state.precedent and repeating.stands_in(state, prompt)
        if repeats and (again := repeating.answer(state, prompt, now)):
            return record_of(seq, *again[:2]), again[2]
        return answered(state, prompt, prompt.seats[0], homies, record, ahead)

    ahead: Ahead = {}
    history, state = repeating.caught_up(*_veils_lifted(history, state, now), now)
    end, prompt = min(len(history) + HOMIE_BATCH, admission.MAX_RECORDS), homie_prompt(state)
    while prompt is not None and (seq := len(history)) < end:
        # A page of records at a time, since a `History` for each would cost as much as the rules.
        last = min(seq + (1 if state.roster.veiled or state.precedent else history.room), end)
        records: list[AnyRecord] = []
        before = state
        while prompt is not None and seq < last:
            seq += 1
            try:
                made, state = next_record(prompt)
            except GameFault:
                # The table has been told, and the moves before this one still count.
                return history.extended(records, state), state
            records.append(made)
            prompt = homie_prompt(state)
        history = history.extended(records, state)
        if state.roster.veiled or state.precedent:
            history, state = repeating.caught_up(*_veils_lifted(history, state, now), now, before)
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


def answered(
    state: NightState,
    prompt: Prompt,
    seat: int,
    homies: Homies,
    play: Callable[[Any, bool, Prompt, int], T],
    ahead: Ahead | None = None,
    timed_out: bool = False,
) -> T:
    """What `play` makes of the answer of the seat's Homie, or else of the autopilot's."""
    try:
        if timed_out and prompt.default is not None:
            return play(codec_of(state.game).command(prompt.default), True, prompt, seat)
        try:
            return play(*ask(state, prompt, seat, homies, ahead), prompt, seat)
        except Refusal as refusal:
            homie = homies.get(state.seats[seat].player.homie or "")
            if homie is None or homie.refused is None:
                raise
            homie.refused(prompt.key, refusal.detail)
            return play(*ask(state, prompt, seat, {}), prompt, seat)
    except Exception as error:
        if not isinstance(homies, LiveHomies):
            raise
        fault = homies.failed(error)
    for stand_in in _stand_ins(state, prompt, seat):
        with suppress(Exception):
            return play(stand_in(), True, prompt, seat)
    raise fault


def _stand_ins(state: NightState, prompt: Prompt, seat: int) -> Iterator[Callable[[], Any]]:
    """The autopilot, then some of the prompt's choices, and last the game's other Homies."""
    game, level = state.game, state.seats[seat].player.homie

    def answer_of(homies: Homies) -> Any:
        return ask(state, prompt, seat, homies)[0]

    if level not in (None, game.autopilot):
        yield partial(answer_of, {})
    # Not always the first choice, with which a game may go round in circles.
    choices = state.luck.shuffled(f"stand-in/{prompt.key}", prompt.choices or ())
    for choice in choices[:_CHOICES_TRIED]:
        yield partial(codec_of(game).command, choice)
    for other, homie in game.homies.items():
        if other not in (level, game.autopilot):
            yield partial(answer_of, {level or "": homie})
