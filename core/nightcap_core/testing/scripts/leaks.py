"""Finding a card, die, question or answer that a script says or shows, and has not revealed.

A script may tell what follows from a secret, such as "a hit". So one secret at a time is changed,
and it has leaked if the view of a seat that the kit has shown the same spells out each value.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

from nightcap_core.script.drawings import Drawing
from nightcap_core.script.kit.content import text_of
from nightcap_core.script.run.runner import Runner, token
from nightcap_core.script.run.views import Scene
from nightcap_core.script.sentences import SeatNumber, frozen, plain
from nightcap_core.testing.differences import Leak, Path, brief, differences, field, leaves
from nightcap_core.testing.scripts.runs import WORD, Course, Draw, Recorder, replayed

_Place: TypeAlias = tuple[str, str]
"""A field without its indices, and its text without the secret and its numbers."""

_VIEWERS, _OTHER_VALUES, _FIRST_CARDS = 3, 5, 40
_SCORES = "tally", "gain"
_VALUES = {"told", "known", "about", "values", "facts"}
_SURE, _SURE_OF_A_COIN = 3, 5
"""How many other values must have been spelled out in one place."""


class _Secret(NamedTuple):
    what: str
    step: int
    value: Any
    twins: list[tuple[Any, Course]]
    """Other values, each with the course in which it has that one."""


class _Moment(NamedTuple):
    scene: Scene
    shown: dict[int, list[object]]


class Leaks:
    """The evidence of several runs. One field may equal a secret by chance, as a maximum does."""

    def __init__(self, rng: Random, thorough: bool) -> None:
        self._rng = rng
        self._samples, self._horizon = (16, 50) if thorough else (4, 20)
        self._spelled: dict[_Place, str] = {}
        self._times = Counter[_Place]()
        self._derived: set[_Place] = set()
        self._coins = defaultdict[str, list[dict[_Place, str]]](list)

    def look(self, course: Course) -> None:
        seats = [seat for side in course.setting.sides for seat in side]
        viewers = self._rng.sample(seats, min(_VIEWERS, len(seats)))
        moments, secrets = list[_Moment](), list[_Secret]()
        for run, dealer in replayed(course):
            moments.append(_moment(course, run, dealer, viewers))
            secrets += _sealed(course, run, dealer.step)
        secrets += [one for draw in dealer.draws for one in _drawn(course, draw, self._rng)]
        secrets += [_question(course, *one, self._rng) for one in dealer.secret_questions]
        secrets.sort(key=lambda one: one.step)
        first, later = secrets[: self._samples // 2], secrets[self._samples // 2 :]
        for secret in *first, *self._rng.sample(later, min(len(later), self._samples // 2)):
            self._try(secret, moments)

    def require_none(self) -> None:
        for trials in self._coins.values():
            for place, times in Counter(place for one in trials for place in one).items():
                if times >= max(_SURE_OF_A_COIN, 0.9 * len(trials)):
                    self._spelled[place] = next(one[place] for one in trials if place in one)
                    self._times[place] += times
        for place, found in self._spelled.items():
            if self._times[place] >= _SURE and place not in self._derived:
                raise Leak(f"{found}\nIf they may know it, use `.reveal()` or `.show(player)`.")

    def _try(self, secret: _Secret, moments: Sequence[_Moment]) -> None:
        trials: list[dict[_Place, str]] = []
        for other, twin in secret.twins:
            if (found := self._compare(secret, other, twin, moments)) is not None:
                trials.append(found)
                if not found:
                    break
        typed = isinstance(secret.value, Drawing) or _spelling(secret.value).startswith(WORD)
        if len(secret.twins) == 1 and not typed:
            self._coins[secret.what] += trials
        elif len(trials) >= min(2, len(secret.twins)) > 0:
            for place in [one for one in trials[0] if all(one in trial for trial in trials)]:
                self._spelled.setdefault(place, trials[0][place])
                self._times[place] += _SURE if typed else len(trials)

    def _compare(
        self, secret: _Secret, other: Any, twin: Course, moments: Sequence[_Moment]
    ) -> dict[_Place, str] | None:
        """Where the first difference spells out both values. None if all viewers are shown it."""
        left, found = list(moments[0].shown), None
        # What is said as the game ends gives nothing away.
        steps = range(secret.step, min(secret.step + self._horizon, len(moments) - 1))
        for step, changed in zip(steps, _moments(twin, secret.step, [*left]), strict=False):
            left = [seat for seat in left if changed.shown[seat] == moments[step].shown[seat]]
            for seat in [*left]:
                found = found or {}
                one, two = (each.scene.view((seat,), {}) for each in (moments[step], changed))
                if one != two:
                    left.remove(seat)
                    for place, where in self._spelling_out(one, two, secret.value, other):
                        found[place] = (
                            f"Seat {seat} is told {secret.what} in the script's step {step}, and "
                            f"the kit has not shown it to them:\n  {where}"
                        )
            if not left:
                break
        return found

    def _spelling_out(
        self, one: Any, two: Any, value: Any, other: Any
    ) -> Iterator[tuple[_Place, str]]:
        changes = defaultdict[str, list[tuple[Path, Any, Any]]](list)
        for path, own, others in differences(one, two):
            if not {*path} & {*_SCORES}:
                name = ".".join(key for key in path if isinstance(key, str))
                changes[name].append((("scene", *path), own, others))
        for name, changed in changes.items():
            comes = any(_spells(at, new, old, other) for at, old, new in changed)
            goes = [change for change in changed if _spells(*change, value)]
            for where, old, new in goes if comes else ():
                yield _place(name, old, value), f"{field(where)}: {brief(old)} or {brief(new)}"
            if not (goes and comes):
                self._derived.update(_place(name, old, value) for _, old, _ in changed)


def _place(name: str, seen: Any, value: Any) -> _Place:
    return name, re.sub(r"\d+", "#", _word(value).sub("#", str(seen)))


def _word(value: Any) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(_spelling(value))}(?!\w)", re.IGNORECASE)


def _spells(path: Path, seen: Any, otherwise: Any, value: Any) -> bool:
    """As a word, or as a digit: dice of 5 and 3 may be told as 53."""
    here, there = (
        " ".join(str(leaf) for at, leaf in leaves(part, path) if _can_spell(at, leaf, value))
        for part in (seen, otherwise)
    )
    word, digit = _word(value), _spelling(value)
    if len(word.findall(here)) > len(word.findall(there)):
        return True
    return len(digit) == 1 and digit.isdigit() and here.count(digit) > there.count(digit)


def _can_spell(path: Path, leaf: Any, value: Any) -> bool:
    """Outside a script's own values, a number is a seat, a count or a place in a picture."""
    if isinstance(value, SeatNumber):
        return path[-1] == "seat"
    return isinstance(leaf, str) or (path[-1] != "seat" and not _VALUES.isdisjoint(path))


def _spelling(value: Any) -> str:
    if isinstance(value, Drawing):
        return value.id
    return str(int(value) if isinstance(value, SeatNumber) else plain(frozen(value)))


def _moment(course: Course, run: Runner, dealer: Recorder, viewers: Sequence[int]) -> _Moment:
    sightings = dealer.sightings or ()
    shown: dict[int, list[object]] = {
        seat: [token(value) for to, value in sightings if to is None or seat in to]
        for seat in viewers
    }
    return _Moment(Scene(course.setting, run), shown)


def _moments(twin: Course, first: int, viewers: Sequence[int]) -> Iterator[_Moment]:
    # Answers that were given to other cards may make no sense here.
    with suppress(ArithmeticError, LookupError, ValueError):
        for run, dealer in islice(replayed(twin), first, None):
            yield _moment(twin, run, dealer, viewers)


def _drawn(course: Course, draw: Draw, rng: Random) -> Iterator[_Secret]:
    places, items = course.draws[draw.number], draw.items
    for place in places[:_FIRST_CARDS]:
        # Best is one that was not drawn, and else one from the bottom, which few will see.
        spare = [*{*range(len(items))} - {*places}]
        rng.shuffle(spare)
        others: dict[object, int] = {token(items[place]): place}
        for other in *spare, *reversed(places):
            others.setdefault(token(items[other]), other)
            if len(others) > _OTHER_VALUES:
                break
        twins = []
        for other in [*others.values()][1:]:
            swapped = [{place: other, other: place}.get(one, one) for one in places]
            draws = (*course.draws[: draw.number], swapped, *course.draws[draw.number + 1 :])
            twins.append((items[other], course._replace(draws=draws)))
        if twins:
            yield _Secret(f"a secret draw from {brief(items)}", draw.step, items[place], twins)


def _question(course: Course, number: int, step: int, rng: Random) -> _Secret:
    dealt, setting = course.questions, course.setting
    spare = [one for one in setting.script.content_for(setting.crowd) if one not in dealt]
    twins = [
        (text_of(one), course._replace(questions=(*dealt[:number], one, *dealt[number + 1 :])))
        for one in rng.sample(spare, min(len(spare), _SURE))
    ]
    return _Secret("a secret question", step, text_of(dealt[number]), twins)


def _sealed(course: Course, run: Runner, step: int) -> Iterator[_Secret]:
    answers = course.steps[step] if run.asks else {}
    given = {n: one for n, one in answers.items() if one is not None and run.asks[n].secret}

    def twin(changes: dict[int, Any]) -> Course:
        steps = [*course.steps[:step], {**answers, **changes}, *course.steps[step + 1 :]]
        return course._replace(steps=steps)

    for seat, answer in given.items():
        asking = run.asks[seat]
        what = f"a secret answer to {asking.template!r}"
        if isinstance(answer, int):
            others = [one for one in asking.legal if one != answer][-_OTHER_VALUES:]
            twins = [(asking.options[one], twin({seat: one})) for one in others]
            yield _Secret(what, step + 1, asking.options[answer], twins)
        elif isinstance(answer, tuple):
            dotted = (*answer, (0, 0, 0))
            yield _Secret(
                what, step + 1, Drawing(answer), [(Drawing(dotted), twin({seat: dotted}))]
            )
        elif answer.startswith(WORD):
            yield _Secret(what, step + 1, answer, [(WORD, twin({seat: WORD}))])
            # Once answers are mixed, the secret is whose each is.
            rivals = [(n, one) for n, one in given.items() if WORD in str(one) and n != seat]
            for rival, text in rivals[:1]:
                yield _Secret(what, step + 1, answer, [(text, twin({seat: text, rival: answer}))])
