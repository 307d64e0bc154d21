"""A script under way, as a value: its answers so far, and where it stands after them."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.exhibits import Exhibit
from nightcap_core.lazy import lazy
from nightcap_core.luck import Luck

from ..drawings import Drawing
from ..kit.asking import Answer
from ..kit.hidden import Dealer, Draws
from ..kit.script import Scores
from ..sentences import HIDDEN
from ..text.slurs import holds_a_slur
from .runner import Memory, Runner, Setting
from .secrecy import Confidant, secret_since
from .views import Scene, SceneView
from .worlds import Worlds

Answers: TypeAlias = tuple[tuple[int, Answer], ...]
"""Pairs of seat and answer."""


def race_order(secret: str, step: int, seats: Sequence[int]) -> list[int]:
    """In which they get their chance, where there is no clock."""
    return Luck(secret).shuffled(f"race/{step}", seats)


def scored_sides(setting: Setting, scores: Scores) -> list[tuple[tuple[int, ...], float]]:
    if len(scores) != len(setting.sides):
        raise ValueError(f"`play` returns {len(scores)} scores for {len(setting.sides)} sides.")
    return list(zip(setting.sides, scores, strict=True))


class Match(Struct, frozen=True, dict=True):
    """Its first successor takes over the running script. Any other runs it again from the top."""

    setting: Setting
    secret: str
    steps: tuple[Answers, ...] = ()
    open_answers: Answers = ()
    questions: tuple[Any, ...] = ()
    hidden: tuple[str, ...] = ()
    """The typed answers that the host has hidden, and the ids of such drawings."""
    draws: Draws = ()
    """In a resampled match, the luck so far."""
    remembers: bool = False
    """Whether its scenes hold each seat's memory."""
    watched: bool = True
    """If not, it makes no sentences or pictures until someone asks for a view."""

    @lazy
    def scene(self) -> Scene:
        if run := self.__dict__.pop("behind", None):
            run.answer(dict(self.steps[-1]))
        return self._scene_of(run or self.unseen_run() or self._caught_up(self.watched))

    @lazy
    def scores(self) -> Scores | None:
        """None until it is over. At its start, and once it is `played`, it takes no scene."""
        if self.steps or "scene" in self.__dict__:
            return self.scene.scores
        run = self._caught_up(self.watched)
        scores, self.__dict__["unseen"] = run.scores, run
        return scores

    def unseen_run(self) -> Runner | None:
        """Gives away the run that `scores` has begun, unless a scene has been made of it."""
        run: Runner | None = self.__dict__.pop("unseen", None)
        return run

    def _caught_up(self, watched: bool) -> Runner:
        seats = chain(*self.setting.sides) if self.remembers else ()
        return self._run(watched=watched, remembering=[*seats])

    def _scene_of(self, run: Runner) -> Scene:
        scene = Scene(self.setting, run)
        self.__dict__["run"] = run if run.asks else None
        return scene

    @property
    def awaited(self) -> list[int]:
        if not self.open_answers:
            return list(self.scene.asks)
        answered = dict(self.open_answers)
        return [seat for seat in self.scene.asks if seat not in answered]

    def answered(self, seat: int, answer: Answer) -> Self:
        answers, scene = (*self.open_answers, (seat, answer)), self.scene
        run = self.__dict__.pop("run", None)
        pressed = scene.race and answer not in (None, len(scene.asks[seat].labels) - 1)
        if len(answers) < len(scene.asks) and not pressed:
            after = replace(self, open_answers=answers)
            after.__dict__.update(scene=scene, run=run)
            return after
        # In the order asked, so that who was quickest changes nothing.
        given = dict(answers)
        step = tuple([(asked, given.get(asked)) for asked in scene.asks])
        after = replace(self, steps=(*self.steps, step), open_answers=())
        after.__dict__["behind"] = run
        return after

    def played(self, steps: Sequence[Mapping[int, Answer]], run: Runner) -> Self:
        """The match after these steps, which `run` has taken already."""
        after = replace(self, steps=tuple([tuple(step.items()) for step in steps]))
        after.__dict__["scores"] = run.scores
        return after

    def view(self, viewer: Sequence[int], cards_up: bool = False) -> SceneView:
        answers = {seat: self._shown(one) for seat, one in self.open_answers if seat in viewer}
        if not self.scene.watched:
            self.__dict__["scene"] = self._scene_of(self._caught_up(watched=True))
        return self.scene.view(viewer, answers, cards_up, self.hidden)

    def typed(self) -> list[str]:
        """The typed answers whose step is over."""
        return [one for step in self.steps for _, one in step if one and isinstance(one, str)]

    def typed_like(self, text: str) -> list[str]:
        """Those that are this text but for capitals, in which a script may show an answer.

        An option of the open vote counts as one, so that trying to hide it tells the host nothing.
        """
        typed = self.typed()
        ballot = [str(one) for one in self.scene.ballot if typed and isinstance(one, str)]
        return [one for one in (*typed, *ballot) if one.upper() == text.upper()]

    def holds(self, hidden: str) -> bool:
        """Whether an answer of the open step is this text, or the drawing with this id."""
        given = [Drawing(one).id if isinstance(one, tuple) else one for _, one in self.open_answers]
        return _among(hidden, [one for one in given if isinstance(one, str)])

    def hiding(self, texts: Sequence[str]) -> Self:
        hidden = [one for text in texts for one in (text, *self.typed_like(text))]
        return replace(self, hidden=tuple(dict.fromkeys(hidden)))

    def hides(self, text: str) -> bool:
        return _among(text, self.hidden) and {*self.typed_like(text)} <= {*self.hidden}

    def exhibits(self) -> list[Exhibit]:
        return [one.exhibit(self.hidden) for one in self._run(watched=True).table.credits]

    def secret_since(self, seat: int) -> int | None:
        """None if the seat holds no secret. It changes once all that it holds now are out."""
        known = self.scene.secrets_since
        if seat not in known:
            dealer = Confidant(seat, self.secret, self.draws, self.questions)
            run = Runner(self.setting, dealer, remembering=[seat])
            known[seat] = secret_since(run, dealer, [dict(step) for step in self.steps])
        return known[seat]

    def memory(self, seat: int) -> Memory:
        return self.scene.memory(seat) or self._run(remembering=[seat]).memories[seat]

    def resampled(self, seat: int, luck: Luck, content: Sequence[Any] = ()) -> Self:
        """A match that `seat` cannot tell from this one, made from nothing but its memory.

        `content` has all the questions that could have been dealt.
        """
        worlds = Worlds(self.setting, seat, self.memory(seat), luck, content, len(self.questions))
        world = worlds.find()
        return replace(
            self,
            secret=world.secret,
            steps=tuple([tuple(step.items()) for step in world.steps]),
            open_answers=tuple([one for one in self.open_answers if one[0] == seat]),
            questions=world.questions,
            draws=world.draws,
        )

    def _run(self, **how: Any) -> Runner:
        dealer = Dealer(self.secret, self.draws, self.questions)
        run = Runner(self.setting, dealer, hidden=self.hidden, **how)
        for step in self.steps:
            run.answer(dict(step))
        return run

    def _shown(self, answer: Answer) -> Answer:
        """A replay shows a seat's own answer to anyone."""
        hidden = isinstance(answer, str) and (_among(answer, self.hidden) or holds_a_slur(answer))
        return HIDDEN if hidden else answer


def _among(text: str, texts: Sequence[str]) -> bool:
    return any(one.upper() == text.upper() for one in texts)
