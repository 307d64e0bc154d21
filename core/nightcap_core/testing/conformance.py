"""Plays a game at random, and checks all that the rest of Nightcap relies on."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from nightcap_core import Night, Refusal, SeatPrompt, View
from nightcap_core.digests import digest, rulebook_digests
from nightcap_core.game import AnyGame
from nightcap_core.records import commands as c
from nightcap_core.records import events as e
from nightcap_core.records.codec import codec_of
from nightcap_core.testing import secrecy
from nightcap_core.testing.encodings import check_encoding
from nightcap_core.testing.random_play import (
    HOST,
    random_answer,
    random_night,
    require,
    some,
    tables,
)
from nightcap_core.words import without_words

Live = Sequence[Night]
"""A night at each point of its play."""


def check_game(
    game_type: type[AnyGame],
    *,
    options: Mapping[str, Any] | None = None,
    seats: Sequence[tuple[int, int]] = (),
    seed: str = "",
) -> None:
    """Raises an `AssertionError` that says what the game does wrong.

    `seats` are pairs of people and Homies, one for each night. By default they are the smallest
    table, the largest, and one that plays by itself.
    """
    game = game_type()
    for people, homies in seats or tables(game):
        rng = Random(f"{game.rules} {people} {homies} {seed}")
        try:
            check_night(random_night(game, people, homies, rng, options), rng)
        except Exception as error:
            error.add_note(f"In {game.rules} with {people} people and {homies} Homies.")
            raise


def rules_digests(game_type: type[AnyGame]) -> dict[str, str]:
    """By part of the rulebook, without its words. Keep those of a released version in a test."""
    game = game_type()
    defaults = without_words(game.options_type())
    return {
        "seats": digest((game.min_seats, game.max_seats)),
        **rulebook_digests(game),
        **{f"option {name}": digest(one) for name, one in defaults.items()},
    }


def check_night(live: Live, rng: Random) -> None:
    _check_winners(live[-1])
    _check_log(live)
    _check_views(live)
    _check_prompts(live[-1])
    _check_answers(live, rng)
    check_encoding(live, rng)
    secrecy.check_the_seeds_future(live[-1], rng)
    secrecy.check_open_answers(live[-1], rng)


def _check_winners(night: Night) -> None:
    winners, seats = night.view().winners or (), range(len(night.state.seats))
    in_order = [seat for seat in seats if seat in winners]
    require([*winners] == in_order, f"`outcome` must list seats in ascending order: {winners}")


def _check_log(live: Live) -> None:
    night, game = live[-1], live[-1].state.game
    for record in night.records:
        for event in record.events:
            listed = type(event) in (*game.event_types, *e.PLAIN, *e.WITH_OPTIONS)
            require(listed, f"{type(event).__name__} is not in `event_types`")
    bodies = [msgspec.json.encode(record) for record in night.records]
    records = [codec_of(game).records.decode(body) for body in bodies]
    for read, written, body in zip(records, night.records, bodies, strict=True):
        same = read == written and msgspec.json.encode(read) == body
        require(same, f"Record {read.seq} changes on its way through JSON: {written}")
    steps = list(Night.rebuild(night.id, records, game).steps())
    for seen in live:
        same = steps[seen.seq - 1] == seen
        require(same, f"The state after record {seen.seq} does not follow from the events alone")
    decided = live[0]
    for step in steps[1:]:
        decided = decided.decided(step.history.last.move)
        require(decided == step, f"Record {step.seq} comes out otherwise when it is decided again")


def _check_views(live: Live) -> None:
    for step in *live[2::5], live[-1]:
        seats = range(min(len(step.state.seats), 3))
        for view in *map(step.seat_view, seats), step.view(), step.open_view():
            _check_view(view, step.state.game)


def _check_view(view: View, game: AnyGame) -> None:
    read = msgspec.json.decode(msgspec.json.encode(view.table), type=game.table_type)
    require(read == view.table, f"A view does not fit `table_type`: {view.table}")
    require(b"guest-" not in msgspec.json.encode(view), "A view holds a guest's id")


def _check_prompts(night: Night) -> None:
    closed, was_open = set[str](), set[str]()
    for step in night.steps():
        keys = [prompt.key for prompt in step.state.prompts]
        require(
            len(keys) == len({*keys} - closed), f"One of these prompt keys is used twice: {keys}"
        )
        closed |= was_open - {*keys}
        was_open = {*keys}


def _check_answers(live: Live, rng: Random) -> None:
    """Every choice is accepted. Anything else may be refused, but must raise nothing more."""
    given = [record.command for record in live[-1].records if record.prompt]
    for step in live[2::7]:
        if step.view().paused:
            continue
        with suppress(Refusal):
            _check_view(step.join("latecomer", "Latecomer").view("latecomer"), step.state.game)
        for unprompted in c.SetOptions({}), *some(given, rng, 2):
            with suppress(Refusal):
                step.submit(HOST, unprompted)
        for guest in [seat.guest for seat in step.state.seats if seat.guest][:3]:
            for prompt in step.view(guest).prompts:
                for answer in (*(prompt.choices or ()), c.Autopilot()):
                    after = step.submit(guest, answer, prompt=prompt.key)
                    again = after.submit(guest, answer, prompt=prompt.key)
                    require(again is after, f"The prompt {prompt.key} stays open after an answer")
                spoiled = list(_spoiled(msgspec.to_builtins(random_answer(step, prompt, rng))))
                for other in *some(given, rng, 4), *some(spoiled, rng, 4):
                    _check_other_answer(step, guest, prompt, other)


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
