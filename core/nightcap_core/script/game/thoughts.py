"""What went into the answer of a script's Homie, and its question in words."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from nightcap_core.choices import Thought, Wording
from nightcap_core.luck import Luck

from ..homies.levels import LEVELS, Situation, attends, misses
from ..homies.odds import CERTAIN, counted
from ..homies.questions import Question, unworded
from ..homies.search import scored_options
from ..kit.script import Ask
from ..run.views import SceneView
from .messages import Pick
from .terminal import spoken

_STRATEGY = "It paid attention. These are the odds that its strategy gives each option."


def ask_in(scene: SceneView, seat: int) -> Ask:
    return next(part.ask for part in scene.yours if part.seat == seat and part.ask)


def words_of(asked: Ask, commands: Sequence[Any], names: Sequence[str]) -> Wording | None:
    """None for a typed or drawn answer."""
    if not all(type(one) is Pick for one in commands):
        return None
    labels = [spoken(asked.options[one.option], names) for one in commands]
    labels = [one or f"Option {at.option + 1}" for one, at in zip(labels, commands, strict=True)]
    return Wording(spoken(asked.question, names), tuple(labels))


def thought_of(situation: Situation) -> Thought | None:
    """It follows `answer_of`. None if only many tries can tell its odds."""
    level, setting, seat, asked, memory, whims, race = situation
    question = Question(setting.script, unworded(asked))
    if not attends(LEVELS[level], whims):
        did = "missed the race" if race and misses(LEVELS[level], whims) else "picked at random"
        return Thought("careless", f"It was not paying attention, and {did}.")
    if memory is not None:
        work, luck = LEVELS[level].work, Luck(whims.hex())
        scores, left, worlds = scored_options(setting, seat, memory, question.legal, work, luck)
        if not worlds:
            return Thought("careless", "It could not work out what might be hidden, and guessed.")
        guesses = f"{worlds} guesses" if worlds > 1 else "one guess"
        says = (
            f"It played its options on in {guesses} at what it could not see. "
            "A score counts the lead that it stood to gain, and its chance to win."
        )
        dropped = tuple([Pick(one) for one in scores if one not in left])
        return Thought(
            "values", says, tuple([(Pick(n), one) for n, one in scores.items()]), dropped
        )
    try:
        odds = counted(setting.script, question.ask)
    except ValueError:
        return None
    weights = tuple([(Pick(at), odds[at] / CERTAIN) for at in question.legal])
    thought = Thought("odds", _STRATEGY, weights)
    if max(odds) - min([odds[at] for at in question.legal]) > CERTAIN // 10**6:
        return thought
    return replace(thought, says="It saw nothing to choose between them, and picked at random.")
