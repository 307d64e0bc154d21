"""Plays a game at random, and checks all that the rest of Nightcap relies on."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import msgspec

from nightcap_core import Night, Refusal, Script, View
from nightcap_core.digests import digest, rulebook_digests
from nightcap_core.game import AnyGame
from nightcap_core.registry import game_instance
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.building import game_of
from nightcap_core.testing import secrecy
from nightcap_core.testing.answers import advice_on_answers, check_answers
from nightcap_core.testing.differences import after, require, require_same, step_of
from nightcap_core.testing.encodings import check_encoding
from nightcap_core.testing.forking import check_forks
from nightcap_core.testing.hands import check_hands
from nightcap_core.testing.logs import check_log
from nightcap_core.testing.purity import check_purity
from nightcap_core.testing.random_play import LARGEST_TABLE, random_night, some
from nightcap_core.testing.scripts import checks as scripts
from nightcap_core.testing.scripts.policies import check_policies
from nightcap_core.testing.worlds import check_worlds
from nightcap_core.words import without_words

Live = Sequence[Night]
"""A night at each point of its play."""


class Table(NamedTuple):
    people: int
    homies: int
    options: Mapping[str, Any]


class Findings(NamedTuple):
    nights: list[Night]
    advice: list[str]


def check_game(
    game_type: type[AnyGame] | type[Script],
    *,
    options: Mapping[str, Any] | None = None,
    seats: Sequence[tuple[int, int]] = (),
    seed: str = "",
) -> list[str]:
    """Raises an `AssertionError` that says what the game does wrong, and else returns advice.

    `seats` are pairs of people and Homies, one for each night. By default they are the smallest
    table, the largest, and one that plays by itself.
    """
    game = game_instance(game_type)
    chosen = [Table(*pair, options or {}) for pair in seats or tables(game, options)]
    return examined(game, chosen, seed).advice


def tables(game: AnyGame, options: Mapping[str, Any] | None = None) -> list[tuple[int, int]]:
    """(people, Homies): the smallest table, the largest, and one that plays by itself."""
    sizes = playable_sizes(game, options or {})
    most = sizes[-1]
    return [(sizes[0], 0), _mixed(game, sizes, most - most // 3, most), (0, sizes[:2][-1])]


def _mixed(game: AnyGame, sizes: Sequence[int], people: int, seats: int) -> tuple[int, int]:
    """Where Homies sit out, the people must make a table by themselves."""
    if game.people_only:
        people = next(size for size in sizes if size >= people)
    return people, seats - people


def all_tables(game: AnyGame, options: Mapping[str, Any]) -> list[Table]:
    """Those three, two in between, and for a script each line-up and its house rules' bounds."""
    sizes = playable_sizes(game, options)
    between = [(sizes[len(sizes) // 3], 0), _mixed(game, sizes, 1, sizes[len(sizes) // 2])]
    found = [Table(*pair, options) for pair in (*tables(game, options), *between)]
    for changes in scripts.variations(game.script) if isinstance(game, ScriptGame) else ():
        if not changes.keys() <= options.keys():
            sizes = playable_sizes(game, varied := {**changes, **options})
            found.append(Table(sizes[len(sizes) // 3], 0, varied))
    return found


def playable_sizes(game: AnyGame, options: Mapping[str, Any]) -> Sequence[int]:
    if isinstance(game, ScriptGame):
        return scripts.sizes_of(game, options)
    return range(game.min_seats, max(min(game.max_seats, LARGEST_TABLE), game.min_seats) + 1)


def examined(game: AnyGame, chosen: Iterable[Table], seed: str, thorough: bool = False) -> Findings:
    nights, advice = [], list[str]()
    check_policies(game)
    if isinstance(game, ScriptGame):
        game = scripts.with_quick_homies(game)
    for number, (people, homies, options) in enumerate(chosen):
        rng = Random(f"{game.rules} {people} {homies} {seed}{number if thorough else ''}")
        try:
            if isinstance(game, ScriptGame):
                playing = people if game.people_only and people else people + homies
                advice += scripts.check_script(game, playing, options, rng, thorough)
            live = random_night(game, people, homies, rng, options)
            advice += check_night(live, rng, thorough)
        except Exception as error:
            under = f", and the options {dict(options)}" if options else ""
            error.add_note(f"In {game.rules} with {people} people and {homies} Homies{under}.")
            raise
        nights.append(live[-1])
    # The same advice comes from many steps, and ends in the same words.
    return Findings(nights, list({one[-40:]: one for one in reversed(advice)}.values()))


def rules_digests(game_type: type[AnyGame] | type[Script]) -> dict[str, str]:
    """By part of the rulebook, without its words. Keep those of a released version in a test."""
    game = (game_of(game_type) if issubclass(game_type, Script) else game_type)()
    defaults = without_words(game.options_type())
    return {
        "seats": digest((game.min_seats, game.max_seats)),
        **rulebook_digests(game),
        **{f"option {name}": digest(one) for name, one in defaults.items()},
    }


def check_night(live: Live, rng: Random, thorough: bool = False) -> list[str]:
    night, game, advice = live[-1], live[-1].state.game, list[str]()
    # What a script's night does with answers and secrets is the kit's, so fewer samples do.
    is_script = isinstance(game, ScriptGame)
    samples = (5 if thorough else 2) if is_script else secrecy.SAMPLES
    playing = [step for step in live[2:-1] if step.state.paused_at is None]
    if thorough or not is_script:
        check_purity(night, thorough)
    _check_winners(night)
    check_log(live)
    _check_views(live)
    _check_prompts(night)
    if not (is_script or game.open_hands):
        advice += check_hands(night)
    given = [record.command for record in night.records if record.prompt]
    of_each_kind = {one.kind: step for step in reversed(playing) for one in step.state.prompts[:1]}
    firsts = list(of_each_kind.values())
    for step in firsts + (some(playing, rng, samples) if is_script else playing[::7]):
        with after(step):
            with suppress(Refusal):
                _check_view(step.join("latecomer", "Latecomer").view("latecomer"), game)
            check_answers(step, given, rng, samples if is_script else None)
    sampled = firsts + some(playing, rng, samples)
    for step in sampled:
        with after(step):
            advice += advice_on_answers(step, rng)
        if not is_script:
            check_worlds(step, rng.randrange(len(step.state.seats)))
    if is_script:
        advice += scripts.check_resampling(sampled, rng)
    check_encoding(live, rng)
    advice += check_forks(night, rng, 3 if thorough else 1)
    secrecy.check_the_seeds_future(night, rng, samples)
    secrecy.check_open_answers(night, rng, samples)
    return advice


def _check_winners(night: Night) -> None:
    winners, seats = night.view().winners or (), range(len(night.state.seats))
    in_order = [seat for seat in seats if seat in winners]
    require([*winners] == in_order, f"`outcome` must list seats in ascending order: {winners}")


def _check_views(live: Live) -> None:
    for step in *live[2::5], live[-1]:
        seats = range(min(len(step.state.seats), 3))
        with after(step):
            for view in *map(step.seat_view, seats), step.view(), step.open_view():
                _check_view(view, step.state.game)


def _check_view(view: View, game: AnyGame) -> None:
    otherwise = "A view does not fit `table_type`"
    try:
        read = msgspec.json.decode(msgspec.json.encode(view.table), type=game.table_type)
    except (msgspec.ValidationError, TypeError) as error:
        raise AssertionError(f"{otherwise}: {error}") from None
    require_same({"table": view.table}, {"table": read}, f"{otherwise}, and changes as JSON")
    require(b"guest-" not in msgspec.json.encode(view), "A view holds a guest's id")


def _check_prompts(night: Night) -> None:
    closed, was_open = set[str](), set[str]()
    for step in night.steps():
        keys = [prompt.key for prompt in step.state.prompts]
        if twice := [key for key in keys if key in closed or keys.count(key) > 1]:
            raise AssertionError(f"The key {twice[0]} is used twice, after {step_of(step)}")
        closed |= was_open - {*keys}
        was_open = {*keys}
