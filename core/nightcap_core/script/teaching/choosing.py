"""Finding a short stretch of play that shows how someone scores, and cutting it into frames."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ..drawings import Drawing, ShownDrawing
from ..pictures import Move, Picture
from ..run.runner import Setting
from ..run.views import SceneView
from ..sentences import Line
from .rehearsal import Step, rehearsed

_REHEARSALS = 24
_MOST_REVEALS, _MOST_FRAMES = 2, 4
_QUESTION_LETTERS, _CAPTION_LETTERS = 65, 80
_PODIUM = 3
_NAME_LETTERS = 5


class Frame(Struct, frozen=True, omit_defaults=True):
    """A question with one seat's `answer`, or without a `seat`, a reveal.

    Of its scene, `headline` is the question, `picture` what is shown, and `news` the caption. A
    question's `drawing` is the one on display, or if there is no `answer`, what the seat draws.
    """

    scene: SceneView
    seat: int | None = None
    answer: Line = ()


def best_stretch(setting: Setting) -> tuple[Frame, ...]:
    found = []
    # A script may be unable to play on a blank question. It then opens with its sentence alone.
    with suppress(Exception):
        for number in range(_REHEARSALS):
            for steps in _stretches(rehearsed(setting, f"example {number}")):
                frames = _frames(steps, setting.script.example_says)
                said = " ".join(map(_words, frames))
                wanted = sum([bit in said for bit in setting.script.example_says])
                found.append(((wanted, *_interest(frames, steps[-1].before.revealed)), frames))
    return max(found, key=lambda one: one[0])[1] if found else ()


def _words(frame: Frame) -> str:
    lines = frame.scene.headline, frame.answer, *frame.scene.news
    return " ".join([str(part) for line in lines for part in line])


def _stretches(steps: Iterator[Step]) -> Iterator[Sequence[Step]]:
    """Each ends with a step that decides something."""
    stretch = []
    for step in steps:
        stretch.append(step)
        judged = any(one.gain or one.mark for shown in _reveals(step) for one in _new(shown))
        if judged or step.last or step.after.out != step.before.out:
            yield stretch
            stretch = []


def _reveals(step: Step) -> Sequence[Picture]:
    count = min(step.after.revealed - step.before.revealed, _MOST_REVEALS)
    return step.after.reveals[-count:] if count else ()


def _new(picture: Picture) -> Sequence[Move]:
    return picture.moves[picture.settled :]


def _frames(steps: Sequence[Step], says: Sequence[str]) -> tuple[Frame, ...]:
    """The stretch's first kind of question, its last question, and what comes of that."""
    last = steps[-1]
    *early, final = _reveals(last) or (None,)
    hero = _hero(final)
    groups = {kind: [one for one in steps if one.kind == kind] for kind in _kinds(steps)}
    frames = [
        _sketching(alike[-1], last) if alike[-1].sketches else _asking(alike, hero)
        for alike in groups.values()
    ]
    if sum(_letters(one.scene.headline) for one in frames) > _QUESTION_LETTERS * len(frames):
        del frames[:-1]
    for one in early:
        if one and final and one.kind != final.kind and any(move.mark for move in one.moves):
            frames.append(Frame(_shown(last.before, one)))
    if len(frames) == _MOST_FRAMES:
        # The reveal of a vote repeats its question.
        del frames[-2]
    scene, caption = _shown(last.after, final), _caption(last, hero, says)
    return (*frames, Frame(replace(scene, news=caption, headline=()) if caption else scene))


def _kinds(steps: Sequence[Step]) -> list[object]:
    """A drawing is no question yet, so the one about it is shown too."""
    opening = steps[:2] if steps[0].sketches else steps[:1]
    return [one.kind for one in (*opening, steps[-1])]


def _hero(picture: Picture | None) -> int | None:
    """Whoever gained or lost most. The example follows them."""
    moves = reversed(_new(picture) if picture else ())
    best = max(moves, key=lambda one: (abs(one.gain or 0), one.mark == "good"), default=None)
    return best.seat if best else None


def _asking(steps: Sequence[Step], hero: int | None) -> Frame:
    """The latest of these questions that went to the hero, or else the latest."""
    step = max(reversed(steps), key=lambda one: hero in one.answers)
    scene, seat = step.before, max(step.answers, key=lambda one: one == hero)
    question, answer = step.answers[seat]
    old = [one for one in scene.reveals[-1:] if one.round == scene.round and one.kind != "answers"]
    picture = next(filter(_adds_something, [scene.picture] if scene.picture else old), None)
    tiles = () if scene.picture and scene.picture.spots else scene.shown
    shown = replace(_shown(scene, picture), headline=question, shown=tiles, drawing=scene.drawing)
    return Frame(shown, seat, answer)


def _adds_something(picture: Picture) -> bool:
    """Bare faces do not, and nor does one tile that repeats the question."""
    if picture.kind == "answers" and not picture.moves:
        return len(picture.spots) > 1
    return bool(picture.spots) or any(one.note or one.cards for one in picture.moves)


def _sketching(step: Step, last: Step) -> Frame:
    """It follows whoever draws what is on display in the end."""
    drawings = {seat: Drawing(strokes) for seat, strokes in step.sketches.items()}
    seat = max(drawings, key=lambda one: drawings[one].id == last.before.drawing)
    drawn = ShownDrawing(drawings[seat].id, step.sketches[seat])
    shown = replace(_shown(step.before, None), headline=step.answers[seat][0])
    return Frame(replace(shown, drawing=drawn.id, drawings=(drawn,)), seat)


def _shown(scene: SceneView, picture: Picture | None) -> SceneView:
    title = picture.title if picture else ()
    bare = SceneView((), 0, (), scene.tally, (), picture, headline=title, out=scene.out)
    return replace(bare, drawings=scene.drawings)


def _caption(step: Step, hero: int | None, says: Sequence[str]) -> tuple[Line, ...]:
    """As much of the step's news as can be read in passing, and first of all the hero's."""
    # The final scores name every side.
    everyone = (
        min(len(step.after.tally), _PODIUM) if step.last and step.after.tally[1:] else math.inf
    )
    lines = [*takewhile(lambda line: _names(line) < everyone, step.news)]
    wanted = [line for line in lines if any(bit in str(part) for part in line for bit in says)]
    if sum(map(_letters, lines)) > _CAPTION_LETTERS:
        lines = [line for line in lines if hero in line or line in wanted] or lines
    for line in [one for one in lines if one not in wanted]:
        if len(lines) > 1 and sum(map(_letters, lines)) > _CAPTION_LETTERS:
            lines.remove(line)
    return tuple(lines)


def _names(line: Line) -> int:
    return len({part for part in line if isinstance(part, int)})


def _letters(line: Line) -> int:
    return sum(len(part) if isinstance(part, str) else _NAME_LETTERS for part in line)


def _interest(frames: Sequence[Frame], earlier_reveals: int) -> tuple[int, ...]:
    """It is best if someone scores, if players fare in different ways, and if one does best."""
    moves = [one for frame in frames if (shown := frame.scene.picture) for one in _new(shown)]
    gains = [one.gain or 0 for one in moves]
    most = max(gains, default=0)
    judged = [one for one in moves if one.gain is not None or one.mark]
    fates = {((one.gain or 0) > 0, (one.gain or 0) < 0, one.mark) for one in judged}
    notes = {"".join(filter(str.isalpha, one.note)) for one in judged}
    return (
        most > 0 or any(one.mark == "good" for one in moves),
        any(frame.scene.drawing and not frame.answer for frame in frames),
        # A caption's gains must not seem to differ from the picture's.
        {*map(int, re.findall(r"[+-]\d+", _words(frames[-1])))} <= {*gains},
        len(fates) + len(notes),
        gains.count(most) == 1,
        # At the start, the scores are only what the example shows.
        -earlier_reveals,
        most,
        bool(moves) and moves[-1].mark == "good",
    )
