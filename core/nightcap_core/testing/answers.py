"""Tries answers that a night did not get: every choice, the default, and some that are wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

import msgspec

from nightcap_core import Night, Refusal, SeatPrompt
from nightcap_core.messages import Actor, Prompt, to_seat
from nightcap_core.night.state import fold
from nightcap_core.records import commands as c
from nightcap_core.testing.differences import brief, require
from nightcap_core.testing.random_play import HOST, random_answer, some

_RACE_CHOICES = 4


def check_answers(night: Night, given: Sequence[Any], rng: Random, most: int | None) -> None:
    """Every choice is accepted. Anything else may be refused, but must raise nothing more."""
    for unprompted in c.SetOptions({}), *some(given, rng, 2):
        with suppress(Refusal):
            night.submit(HOST, unprompted)
    for prompt in night.state.prompts[:3]:
        _check_default(night, prompt)
    for guest in [seat.guest for seat in night.state.seats if seat.guest][:3]:
        for asked in night.view(guest).prompts:
            choices = asked.choices or ()
            for answer in *some(choices, rng, most or len(choices)), c.Autopilot():
                _check_choice(night, guest, asked, answer)
            spoiled = list(_spoiled(msgspec.to_builtins(random_answer(night, asked, rng))))
            for other in *some(given, rng, 4), *some(spoiled, rng, 4):
                _check_other_answer(night, guest, asked, other)


def advice_on_answers(night: Night, rng: Random) -> Iterator[str]:
    state = night.state
    for prompt in state.prompts[:1]:
        seat, whims = prompt.seats[0], rng.randbytes(16)
        asked = to_seat(prompt, seat)
        table, homie = state.game.view(state.table, (seat,)), rng.choice([*state.game.homies])
        first, *again = [state.game.homies[homie].answer(table, asked, whims) for _ in range(3)]
        if any(one != first for one in again):
            yield (
                f"The Homie {homie} answers one question in two ways, so a seed does not fix its "
                "play. Take its luck from `whims`."
            )
        if len(state.prompts) > 1 and prompt.choices:
            closes = [_closes_others(night, prompt, one) for one in prompt.choices[:_RACE_CHOICES]]
            if any(closes) and not prompt.race:
                yield (
                    f"An answer to a `{prompt.kind}` prompt closes other seats' prompts. Give them "
                    "`race=True`, or Homies are always first."
                )
            elif prompt.race and all(closes) and len(closes) == len(prompt.choices):
                yield (
                    f"Every choice of the race `{prompt.kind}` ends it. Add one to pass, since "
                    "learners and the terminal have no time-out."
                )


def _closes_others(night: Night, prompt: Prompt, choice: Any) -> bool:
    state = night.state
    actor = Actor("guest", prompt.seats[0], prompt.key, state.players)
    events = state.game.decide(state.table, actor, choice, state.luck)
    left = {one.key for one in fold(state, events).prompts}
    question = prompt.kind, prompt.turn
    others = [one for one in state.prompts if (one.kind, one.turn) == question and one != prompt]
    return any(one.key not in left for one in others)


def _check_default(night: Night, prompt: Prompt) -> None:
    if prompt.default is not None:
        state = night.state
        actor = Actor("autopilot", prompt.seats[0], prompt.key, state.players, timed_out=True)
        with _accepted(f"The default {brief(prompt.default)} of {prompt.key}"):
            state.game.decide(state.table, actor, night.checked(prompt.default), state.luck)


def _check_choice(night: Night, guest: str, prompt: SeatPrompt, answer: object) -> None:
    with _accepted(f"The answer {brief(answer)} to {prompt.key}"):
        answered = night.submit(guest, answer, prompt=prompt.key)
    again = answered.submit(guest, answer, prompt=prompt.key)
    require(again is answered, f"The prompt {prompt.key} stays open after an answer")


@contextmanager
def _accepted(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"{what} must be accepted.")
        raise


def _check_other_answer(night: Night, guest: str, prompt: SeatPrompt, answer: object) -> None:
    try:
        night.submit(guest, answer, prompt=prompt.key).view(guest)
    except Refusal:
        return
    except Exception as error:
        error.add_note(f"The answer {answer} to {prompt.key} must be taken or refused.")
        raise
    listed = prompt.choices is None or night.checked(answer) in prompt.choices
    require(listed, f"{answer} is accepted, but is no choice of {prompt.key}")


def _spoiled(value: object) -> Iterator[object]:
    """Copies of a command's JSON, each with one part empty or out of range."""
    if isinstance(value, dict):
        for key, part in value.items():
            if key != "type":
                yield from (value | {key: odd} for odd in _spoiled(part))
    elif isinstance(value, list | tuple):
        yield []
        if value:
            yield from ([odd, *value[1:]] for odd in _spoiled(value[0]))
    elif isinstance(value, str):
        yield ""
    elif type(value) is int:
        yield from (-1, 0, 1_000)
