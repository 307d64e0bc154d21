"""Twin nights that differ in one secret, and everything that an outsider can get from them.

Two secrets can be told without knowing the game: the luck that has not been drawn yet, and an
answer to a question that other seats, asked in the same turn, have still to answer. Whom a game
shows the luck that it has drawn, such as a tip, is for that game's own tests.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from nightcap_core import Night, Record, Refusal
from nightcap_core.records import commands as c
from nightcap_core.testing.random_play import HOST, random_answer, some

Tries = list[tuple[str | None, Any]]
"""Pairs of a prompt's key and a command."""

SAMPLES = 12


class Leak(AssertionError):
    pass


def check_the_seeds_future(night: Night, rng: Random) -> None:
    running = [step for step in night.steps() if not step.over]
    for step in some(running, rng, SAMPLES):
        opened = replace(step.state.opened, seed="another future")
        twin = replace(step, state=replace(step.state, opened=opened))
        guests = _guests(step, (), rng)
        tries = _tries(step, guests, rng)
        _compare(step, twin, guests, tries, "The seed's future")
        if step.state.opened.seed in repr(_heard(step, guests, tries)):
            raise Leak(f"The seed is out after record {step.seq}")


def check_open_answers(night: Night, rng: Random) -> int:
    """Returns how many pairs of twins it compared."""
    steps, compared = list(night.steps()), 0
    for record in some([record for record in night.records if record.prompt], rng, SAMPLES):
        before = steps[record.seq - 2]
        prompt = next(one for one in before.state.prompts if one.key == record.prompt)
        other = _another_answer(before, record, rng)
        if other is None:
            continue
        question = (prompt.kind, prompt.turn)
        asked_too = {p.key for p in before.state.prompts if (p.kind, p.turn) == question}
        guests = _guests(before, prompt.seats, rng)
        guesses: Tries = [(prompt.key, one) for one in (record.command, other, c.Autopilot())]
        twin = before
        for step in steps[record.seq - 1 :]:
            if asked_too.isdisjoint(p.key for p in step.state.prompts):
                break
            move = step.history.last.move
            twin = twin.moved(replace(move, command=other) if twin is before else move)
            tries = guesses + _tries(step, guests, rng)
            _compare(step, twin, guests, tries, f"The answer to {prompt.key}")
            compared += 1
    return compared


def _another_answer(night: Night, record: Record[Any, Any], rng: Random) -> Any:
    prompt = next(p for p in night.seat_view(record.seat or 0).prompts if p.key == record.prompt)
    answers = (night.checked(random_answer(night, prompt, rng)) for _ in range(10))
    return next((answer for answer in answers if answer != record.command), None)


def _guests(night: Night, in_the_know: Sequence[int], rng: Random) -> list[str]:
    """A stranger, the host and two more, but for those who sit in a seat that knows."""
    seated = [seat.guest for seat in night.state.seats if seat.guest and seat.guest != HOST]
    guests = ["stranger", HOST, *some(seated, rng, 2)]
    return [guest for guest in guests if not {*night.state.seats_of(guest)} & {*in_the_know}]


def _tries(night: Night, guests: Sequence[str], rng: Random) -> Tries:
    """Each guest's answers are also tried by the others, for whom they are out of turn."""
    prompts = [prompt for guest in guests for prompt in night.view(guest).prompts[:1]]
    answers = [(prompt.key, random_answer(night, prompt, rng)) for prompt in prompts]
    unprompted = [(None, command) for _, command in answers[:1]]
    return [*answers, *unprompted, ("no-such-key", c.Autopilot()), (None, c.Resume())]


def _heard(night: Night, guests: Sequence[str], tries: Tries) -> list[object]:
    views = [msgspec.json.encode(night.view(guest)) for guest in guests]
    refusals = [
        _refusal(night.submit, guest, command, prompt=key)
        for guest in guests
        for key, command in tries
    ]
    return [*views, *refusals, _refusal(night.join, "stranger", "Stranger")]


def _refusal(act: Callable[..., Night], *arguments: Any, **keywords: Any) -> object:
    try:
        act(*arguments, **keywords)
    except Refusal as refusal:
        return type(refusal), refusal.code, refusal.detail
    return None


def _compare(night: Night, twin: Night, guests: Sequence[str], tries: Tries, secret: str) -> None:
    for one, other in zip(_heard(night, guests, tries), _heard(twin, guests, tries), strict=True):
        if one != other:
            raise Leak(f"{secret} shows after record {night.seq}: {one} or {other}")
