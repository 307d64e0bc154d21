"""A script played by sample players, on questions that no night asks."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from typing import Any

import msgspec
from msgspec import Struct

from nightcap_core.luck import Luck

from ..drawings import Strokes
from ..homies.levels import Situation, answer_of
from ..kit.script import Ask, Script
from ..run.match import Match
from ..run.runner import Setting
from ..run.views import SceneView
from ..sentences import Line

_MOST_STEPS = 60
_ANY_ANSWERS = "Otters", "A pickle", "Jazz", "Tuesday", "Socks"
_ANY_DRAWING = ((1, 100, 310, 200, 80, 300, 310, 70, 170, 330, 170, 100, 310),)


class Step(Struct, frozen=True):
    before: SceneView
    after: SceneView
    kind: object
    """Equal for steps that ask the same but for names and numbers, and for all that are typed."""
    answers: dict[int, tuple[Line, Line]]
    """By seat, the question and the answer. Of a race, only the one that ended it."""
    news: tuple[Line, ...]
    """What was said of it, without the start of the next round."""
    last: bool
    sketches: dict[int, Strokes]


def rehearsed(setting: Setting, seed: str) -> Iterator[Step]:
    script, luck = setting.script, Luck(seed)
    needed = script.questions_needed(sum(map(len, setting.sides)), setting.crowd)
    questions = tuple(islice(cycle(_questions(script, setting.crowd)), needed))
    match = Match(setting, luck.block("script", 16).hex(), questions=questions)
    texts = cycle(script.sample_answers or _ANY_ANSWERS)
    drawings = cycle(script.sample_drawings or [_ANY_DRAWING])

    def answer(seat: int, ask: Ask) -> int | str | Strokes:
        if ask.sketch:
            return next(drawings)
        if script.sample_answers and not ask.options:
            return next(texts)
        whims = luck.whims(seat, len(match.steps))
        given = answer_of(Situation("normal", setting, seat, ask, None, whims, match.scene.race))
        return next(texts) if given == "" else given

    while (asks := match.scene.asks) and len(match.steps) < _MOST_STEPS:
        before, steps, race = match.view(()), len(match.steps), match.scene.race
        answers: dict[int, tuple[Line, Line]] = {}
        sketches: dict[int, Strokes] = {}
        for seat, asked in asks.items():
            if len(match.steps) == steps:
                match = match.answered(seat, given := answer(seat, asked.ask))
                said: Line = ()
                if isinstance(given, tuple):
                    sketches[seat] = given
                else:
                    said = (given,) if isinstance(given, str) else asked.ask.options[given]
                answers = ({} if race else answers) | {seat: (asked.ask.question, said)}
        first = next(iter(asks.values())).asking
        kind, last = (first.kind, "" if first.typed else first.template), not match.scene.asks
        after = match.view(())
        news = after.news[len(after.news) - after.fresh :]
        if after.round != before.round:
            news = news[: max(match.scene.said_before_round - before.said, 0)]
        yield Step(before, after, kind, answers, news, last, sketches)


def _questions(script: Script, crowd: bool) -> Sequence[Any]:
    if script.sample_questions or not (content := script.content_for(crowd)):
        return script.sample_questions
    blank = _blanked(msgspec.to_builtins(content[0]), count())
    return [msgspec.convert(blank, type(content[0]))]


def _blanked(part: Any, numbers: Iterator[int]) -> Any:
    """A question's shape, with none of its words. Its first text is what is asked."""
    if isinstance(part, dict):
        return {name: _blanked(one, numbers) for name, one in part.items()}
    if isinstance(part, list | tuple):
        return [_blanked(one, numbers) for one in part]
    if not isinstance(part, str):
        return part
    number = next(numbers)
    return f"Answer {number}" if number else "A question" + " ____" * ("__" in part)
