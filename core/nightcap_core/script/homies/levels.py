"""`easy`, `normal` and `hard`, for any script: by its strategy if it has one, or by search."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from nightcap_core.luck import Luck

from ..drawings import Strokes
from ..kit.script import Ask, Script
from ..run.runner import Memory, Setting
from .questions import Question, unworded
from .search import best_option

T = TypeVar("T")
Search: TypeAlias = Callable[[Sequence[int], int, Luck], int | None]
"""From the legal options and an amount of work, the best option."""


class Level(Struct, frozen=True):
    focus: float
    """How often it thinks, and does not pick at random."""
    rash: float
    """How often it then joins a race all the same."""
    work: int
    character: str
    names: tuple[str, ...]


class Situation(NamedTuple):
    """All that a Homie answers from. It holds nothing but what the seat is shown."""

    level: str
    setting: Setting
    seat: int
    asked: Ask
    memory: Memory | None
    whims: bytes
    race: bool = False


LEVELS = {
    "easy": Level(
        0.15,
        0.5,
        300,
        "Carefree: mostly plays whatever comes to hand.",
        ("Shandy", "Suds", "Peanut", "Wobble", "Hiccup", "Pretzel", "Radler"),
    ),
    "normal": Level(
        0.7,
        0,
        1_000,
        "Steady: mostly pays attention.",
        ("Amber", "Cooper", "Malty", "Bock", "Hazel", "Pils", "Tapper"),
    ),
    "hard": Level(
        1.0,
        0,
        6_000,
        "Sharp: thinks every move through.",
        ("Saaz", "Stout", "Citra", "Tripel", "Dunkel", "Simcoe", "Brett"),
    ),
}


def has_strategy(script: Script) -> bool:
    return type(script).strategy is not Script.strategy


def searches(setting: Setting) -> bool:
    """Whether its Homies do, where it is a game of its own."""
    return not (has_strategy(setting.script) or setting.crowd)


def answer_of(situation: Situation) -> int | str | Strokes:
    """An option's index, a text, or no strokes."""
    level, setting, seat, asked, memory, whims, race = situation
    question = Question(setting.script, unworded(asked))
    search = None if memory is None else partial(best_option, setting, seat, memory)
    return answer_to(question, LEVELS[level], whims, race, search)


def answer_to(
    question: Question, level: Level, whims: bytes, race: bool, search: Search | None
) -> int | str | Strokes:
    if not (legal := question.legal):
        if question.ask.sketch:
            return ()
        good, decoys = question.good(whims), question.script.decoys(question.ask)
        return str(good) if good is not None else _any(decoys, whims) if decoys else ""
    if attends(level, whims):
        if search and len(legal) > 1:
            good = search(legal, level.work, Luck(whims.hex()))
        else:
            good = question.good(whims)
        if good is not None:
            return good if type(good) is int else int(good)
    elif race and misses(level, whims):
        return legal[-1]
    return _any(legal, whims)


def attends(level: Level, whims: bytes) -> bool:
    return whims[0] < 256 * level.focus


def misses(level: Level, whims: bytes) -> bool:
    """Whether it misses a race to which it pays no attention."""
    return whims[8] >= 256 * level.rash


def _any(choices: Sequence[T], whims: bytes) -> T:
    return choices[int.from_bytes(whims[1:8]) % len(choices)]
