"""Plays a game at random, and checks all that the rest of Nightcap relies on."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from nightcap_core import Night, Refusal
from nightcap_core.game import AnyGame
from nightcap_core.records import commands as c
from nightcap_core.records.codec import codec_of
from nightcap_core.testing import secrecy
from nightcap_core.testing.random_play import HOST, random_night, require, tables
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
    rulebook = game.rulebook._asdict() if hasattr(game.rulebook, "_asdict") else game.rulebook
    parts = {"seats": (game.min_seats, game.max_seats), **(without_words(rulebook) or {})}
    parts |= {f"option {name}": one for name, one in without_words(game.options_type()).items()}
    return {
        name: hashlib.sha256(msgspec.json.encode(part)).hexdigest()[:8]
        for name, part in parts.items()
    }


def check_night(live: Live, rng: Random) -> None:
    _check_winners(live[-1])
    _check_log(live)
    _check_views(live)
    _check_prompts(live[-1])
    _check_answers(live, rng)
    secrecy.check_the_seeds_future(live[-1], rng)
    secrecy.check_open_answers(live[-1], rng)


def _check_winners(night: Night) -> None:
    winners, seats = night.view().winners or (), range(len(night.state.seats))
    in_order = [seat for seat in seats if seat in winners]
    require([*winners] == in_order, f"`outcome` must list seats in ascending order: {winners}")


def _check_log(live: Live) -> None:
    night, game = live[-1], live[-1].state.game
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
        decided = decided.decided(step.history[-1].move)
        require(decided == step, f"Record {step.seq} comes out otherwise when it is decided again")


def _check_views(live: Live) -> None:
    for step in live[2::5]:
        for seat in range(min(len(step.state.seats), 3)):
            view = step.seat_view(seat)
            read = msgspec.json.decode(
                msgspec.json.encode(view.table), type=step.state.game.table_type
            )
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
            step.join("latecomer", "Latecomer")
        for unprompted in c.SetOptions({}), *rng.sample(given, min(len(given), 2)):
            with suppress(Refusal):
                step.submit(HOST, unprompted)
        for guest in [seat.guest for seat in step.state.seats if seat.guest][:3]:
            for prompt in step.view(guest).prompts:
                for answer in (*(prompt.choices or ()), c.Autopilot()):
                    after = step.submit(guest, answer, prompt=prompt.key)
                    again = after.submit(guest, answer, prompt=prompt.key)
                    require(again is after, f"The prompt {prompt.key} stays open after an answer")
                for other in rng.sample(given, min(len(given), 4)):
                    with suppress(Refusal):
                        step.submit(guest, other, prompt=prompt.key)
                        listed = prompt.choices is None or other in prompt.choices
                        require(listed, f"{other} is accepted, but is no choice of {prompt.key}")
