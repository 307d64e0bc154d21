"""What the games of questions and of typed answers share."""

from collections.abc import Callable
from importlib.resources import files

import nightcap_core as nc
from nightcap_core.script.kit.content import unmarked
from nightcap_core.script.sentences import Sentence
from nightcap_core.script.text.english import EnglishForms
from nightcap_core.script.text.spelling import Spelling

from .house import Minigame


def deck(name: str) -> nc.Content[str]:
    return nc.Content(str, files(__package__) / "questions.toml", name)


class QuestionGame(Minigame, frozen=True):
    people_only = True

    def asker(self, table: nc.Play) -> Callable[[], str]:
        """What gives the next question."""
        return table.question


class Comparing(QuestionGame, frozen=True, kw_only=True):
    """It has to tell whether two typed answers are the same."""

    spelling: Spelling = EnglishForms()


def worded(frame: str, question: str, note: str = "") -> Sentence:
    """A fragment fills the `{}` of `frame`. A host's whole sentence gets only the `note`."""
    text, whole = unmarked(question)
    return nc.sentence(
        "{text}", text=text + f" ({note})" * bool(note) if whole else frame.format(text)
    )


def quoted(text: nc.Typed) -> Sentence:
    return nc.sentence("“{text}”" if text else "{text}", text=text)
