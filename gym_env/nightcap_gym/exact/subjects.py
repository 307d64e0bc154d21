"""Whoever is to be exploited: what it reads of a run, and its odds from that."""

from abc import ABC, abstractmethod
from math import ceil

import numpy as np

from nightcap_core.learning.policy import Policy
from nightcap_core.script.features.observer import Observer, SceneReader
from nightcap_core.script.features.values import packed
from nightcap_core.script.homies.levels import Level
from nightcap_core.script.homies.odds import CERTAIN, counted
from nightcap_core.script.homies.questions import AboutNeeded, Question, questions_of
from nightcap_core.script.run.runner import Runner, Setting
from nightcap_core.script.run.views import Scene
from nightcap_gym.exact.arrays import Ints, Reals
from nightcap_gym.exact.limits import NotExact
from nightcap_gym.exact.trails import Answers, News, Trail


class Subject(ABC):
    trail: type[Trail] = Trail
    width: int

    @abstractmethod
    def row(self, run: Runner, seat: int) -> bytes:
        """`width` numbers as float32, for a seat that is asked."""

    @abstractmethod
    def odds(self, rows: Reals, legal: Ints) -> Reals:
        """By row, for each of its legal options."""


class ByStrategy(Subject):
    """`easy`, `normal` or `hard`. Its row is its odds."""

    def __init__(self, setting: Setting, level: Level) -> None:
        self._questions, self._focus = questions_of(setting.script), ceil(256 * level.focus) / 256
        self.width = setting.script.most_options

    def row(self, run: Runner, seat: int) -> bytes:
        try:
            question = self._questions.asked(run.asks[seat])
            return question.features.get(self._focus) or self._of_question(question)
        except AboutNeeded:
            return self.row(run, seat)

    def _of_question(self, question: Question) -> bytes:
        legal = question.legal
        require_room(legal[-1], self.width)
        try:
            chances = counted(question.script, question.ask)
        except ValueError as error:
            raise NotExact(f"The Homie's odds cannot be worked out. {error}") from None
        if sum([chances[option] for option in legal]) != sum(chances):
            raise NotExact("The script's strategy picks an option that is barred.")
        row = [0.0] * self.width
        for option in legal:
            row[option] = self._focus * chances[option] / CERTAIN + (1 - self._focus) / len(legal)
        question.features[self._focus] = odds = packed(row)
        return odds

    def odds(self, rows: Reals, legal: Ints) -> Reals:
        odds = np.take_along_axis(rows, legal, 1).astype(np.float64)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class ByPolicy(Subject):
    def __init__(self, policy: Policy) -> None:
        self.policy, self.width = policy, policy.inputs

    def odds(self, rows: Reals, legal: Ints) -> Reals:
        require_room(int(legal.max()), self.policy.outputs)
        logits = self.policy.logits(rows.astype(np.float32, copy=False))
        if not self.policy.about.unmasked:
            return _softmax(np.take_along_axis(logits, legal, 1))
        odds = np.take_along_axis(_softmax(logits), legal, 1)
        odds[:, 0] += 1 - odds.sum(axis=1)
        return odds


class OnFeatures(ByPolicy):
    trail = Answers

    def __init__(self, setting: Setting, policy: Policy, observer: Observer) -> None:
        super().__init__(policy)
        self.observer = observer
        seats = range(sum(map(len, setting.sides)))
        self._rows = [observer.reading(setting, seat).row for seat in seats]

    def row(self, run: Runner, seat: int) -> bytes:
        return self._rows[seat](run)


class OnScenes(ByPolicy):
    trail = News

    def __init__(self, setting: Setting, policy: Policy, read: SceneReader) -> None:
        super().__init__(policy)
        self._setting, self._read = setting, read

    def row(self, run: Runner, seat: int) -> bytes:
        scene = Scene(self._setting, run).view((seat,), {})
        return self._read(scene, self._setting.sides, seat).tobytes()


def _softmax(logits: Reals) -> Reals:
    # By column, since NumPy is slow to go along short rows.
    odds = np.array(logits.T, np.float64, order="C")
    odds -= odds.max(axis=0)
    np.exp(odds, out=odds)
    odds /= odds.sum(axis=0)
    return odds.T


def require_room(option: int, room: int) -> None:
    if option >= room:
        raise NotExact(f"A question has more options than the script's `most_options`, {room}.")
