"""The checks of a script, and the tables and Homies with which its nights are played."""

import warnings
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from nightcap_core import Homie, Luck, Night, SeatPrompt, Untimely
from nightcap_core.night.decide import checked_options
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.game.options import house_rules, table_sizes, teams_of
from nightcap_core.script.homies.levels import has_strategy
from nightcap_core.script.kit.hidden import Secret
from nightcap_core.script.kit.script import Script, sides_of
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Memory, Runner
from nightcap_core.script.run.worlds import Worlds
from nightcap_core.script.sentences import frozen, plain
from nightcap_core.testing.differences import require, require_same
from nightcap_core.testing.random_play import LARGEST_TABLE, some
from nightcap_core.testing.scripts import declarations
from nightcap_core.testing.scripts.leaks import Leaks
from nightcap_core.testing.scripts.runs import Course, in_step, random_course, replayed
from nightcap_core.testing.worlds import check_worlds

_SLOW_WORLD = 3000
_THINKS = 8
"""Of 256 answers. The search is the kit's, so a little of it shows whether it copes."""


def sizes_of(game: ScriptGame, options: Mapping[str, Any]) -> list[int]:
    script = game.script
    sizes = sorted(table_sizes(script, teams_of(script, checked_options(game, dict(options)))))
    require(sizes, "No table size fits its line-up")
    largest = max(LARGEST_TABLE, sizes[0], *[n for n in sizes if n >= (script.crowd_from or 0)][:1])
    return [size for size in sizes if size <= largest]


def variations(script: type[Script]) -> Iterator[dict[str, Any]]:
    """Each other line-up, and all house rules at their least and at their most."""
    yield from ({"teams": teams} for teams in list(script.teams)[1:])
    for bound in "ge", "le":
        rules = {one.name: _bound(one.type, bound, one.default) for one in house_rules(script)}
        if any(rules[one.name] != one.default for one in house_rules(script)):
            yield rules


def _bound(kind: Any, bound: str, default: Any) -> Any:
    if isinstance(default, bool):
        return bound == "le"
    found = getattr(msgspec.inspect.type_info(kind).type, bound, None)  # type: ignore[attr-defined]
    return default if found is None else found


@cache
def with_quick_homies(game: ScriptGame) -> ScriptGame:
    if has_strategy(game.rulebook):
        return game
    homies = {
        level: replace(one, answer=partial(_quick, one)) for level, one in game.homies.items()
    }
    quick: ScriptGame = type(type(game).__name__, (type(game),), {"homies": homies})()
    return quick


def _quick(homie: Homie, table: Any, prompt: SeatPrompt, whims: bytes) -> Any:
    if prompt.choices and whims[-1] >= _THINKS:
        return prompt.choices[int.from_bytes(whims[:8]) % len(prompt.choices)]
    return homie.answer(table, prompt, whims)


def check_script(
    game: ScriptGame, seats: int, options: Mapping[str, Any], rng: Random, thorough: bool
) -> Iterator[str]:
    """Plays runs until it has seen enough answers. Yields advice."""
    answers_left, runs = (250, 8) if thorough else (60, 6)
    leaks = Leaks(rng, thorough)
    for _ in range(runs):
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            course = random_course(_dealt(game, seats, options, rng), rng)
        for one in warned:
            if "never awaited" in str(one.message):
                raise AssertionError(f"An `await` is missing near line {one.lineno}: {one.message}")
        yield from _check_steps(game, course)
        leaks.look(course)
        asked = Counter(seat for step in course.steps for seat in step)
        if (most := max(asked.values())) > course.setting.script.most_turns:
            yield f"A player is asked {most} times, so OpenSpiel needs a higher `most_turns`."
        if (answers_left := answers_left - asked.total()) <= 0:
            break
    leaks.require_none()


def check_resampling(steps: Sequence[Night], rng: Random) -> Iterator[str]:
    for night in sorted(steps, key=lambda one: one.seq):
        match, seat = night.state.table.match, rng.choice(night.state.table.playing)
        memory = match.memory(seat)
        if _is_slow(match, seat, memory):
            yield _where_it_gets_slow(match, seat, memory)
            return
        check_worlds(night, seat, may_forget=False)


def _is_slow(match: Match, seat: int, memory: Memory) -> bool:
    setting = match.setting
    content = setting.script.content_for(setting.crowd)
    worlds = Worlds(setting, seat, memory, Luck("check"), content, len(match.questions))
    try:
        worlds.find(_SLOW_WORLD + len(memory))
    except Untimely:
        return True
    return False


def _where_it_gets_slow(match: Match, seat: int, memory: Memory) -> str:
    steps = range(len(memory) - 1)
    step = bisect_left(steps, True, key=lambda n: _is_slow(match, seat, memory[: n + 1]))
    when = "before the first question"
    if step:
        asks = replace(match, steps=match.steps[: step - 1], open_answers=()).scene.asks
        when = f"after question {step}, {next(iter(asks.values())).asking.template!r}"
    return (
        f"Few guesses at the secrets fit what seat {seat} learns {when}. They are slow to "
        "resample, so Homies that search play badly from there. Show the cards or dice that it "
        "follows from, or write a `strategy`."
    )


def _dealt(game: ScriptGame, seats: int, options: Mapping[str, Any], rng: Random) -> Course:
    chosen = checked_options(game, dict(options))
    numbers = {one.name: getattr(chosen, one.name) for one in house_rules(game.script)}
    setting = game.setting(sides_of(teams_of(game.script, chosen), seats), numbers)
    script, crowd = setting.script, setting.crowd
    questions = some(script.content_for(crowd), rng, script.questions_needed(seats, crowd))
    return Course(setting, questions, f"{rng.getrandbits(64):x}")


def _check_steps(game: ScriptGame, course: Course) -> list[str]:
    dealt, told, advice = set[Secret[Any]](), [], list[str]()
    features = declarations.Features(game.rulebook)
    for run, dealer in replayed(course):
        with in_step(dealer.step):
            declarations.check_sentences(run)
            advice += features.check(course.setting, run)
            if not game.open_hands:
                declarations.check_hands(run, dealer, dealt)
        told.append(_standing(run, len(dealer.dealt)))
    again = "when it is run again, as it would if a variable outlived `play`"
    unwatched = "when nobody watches, as in training. Only pictures may depend on `table.watched`"
    whole = not run.asks and len(told) > len(course.steps)
    require(whole, f"After its step {dealer.step}, the script asks something else {again}")
    for watched, when in (True, again), (False, unwatched):
        for first, (run, dealer) in zip(told, replayed(course, watched), strict=False):
            now = _standing(run, len(dealer.dealt))
            require_same(first, now, f"The script's step {dealer.step} differs {when}")
    return advice


def _standing(run: Runner, draws: int) -> dict[str, Any]:
    table = run.table
    return {
        "asked": {
            int(who): {"options": plain(frozen(one.options)), "allowed": list(one.legal)}
            for who, one in run.asks.items()
        },
        "points": [player.points for player in table.players],
        "out": [player.out for player in table.players],
        "things": {name: thing.read() for name, thing in table.things.items()},
        "draws": draws,
        "scores": run.scores,
    }
