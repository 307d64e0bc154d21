"""A script played at random with no night around it, and played again with something changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from nightcap_core.script.drawings import COLOURS, GRID
from nightcap_core.script.kit.asking import UNSET, Answer, Asking, Race
from nightcap_core.script.kit.hidden import Audience, Dealer, Draws, Secret
from nightcap_core.script.run.runner import Runner, Setting
from nightcap_core.testing.differences import require
from nightcap_core.testing.purity import pure

T = TypeVar("T")
Answers: TypeAlias = Mapping[int, Answer]

MAX_STEPS = 10_000
WORD = "word"
"""Most typed answers are this and a number, which no sentence holds by chance."""
_FREE = {"say": str, "sketch": tuple}
_STEPS_WATCHED, _MOST_CALLS = 40, 1_000_000
_ODD_TEXTS = "", "the same", "The Same", "{0} <b> 12", "é" * 120


class Course(NamedTuple):
    """All that decides a run."""

    setting: Setting
    questions: Sequence[Any]
    secret: str
    draws: Draws = ()
    steps: Sequence[Answers] = ()
    mixes: Sequence[Sequence[Any]] = ()
    """The values of each `mix`, in the order in which they came out."""


class Draw(NamedTuple):
    number: int
    step: int
    items: Sequence[Any]


class Recorder(Dealer):
    """Deals what a course says for as long as that fits, and keeps what it has dealt and shown."""

    def __init__(self, course: Course) -> None:
        super().__init__(course.secret, questions=course.questions)
        self._course, self.step = course, 0
        self.sightings = []
        self.dealt: list[Sequence[int]] = []
        self.draws: list[Draw] = []
        self.mixes: list[Sequence[Any]] = []
        self.secret_questions: list[tuple[int, int]] = []
        """The number of each, and the step in which it was taken."""
        self.shown: list[tuple[Secret[Any], Audience]] = []

    def places(self, size: int, count: int) -> Sequence[int]:
        given = self._course.draws[len(self.dealt) :][:1]
        fits = given and len(given[0]) == count and all(place < size for place in given[0])
        self.dealt.append(given[0] if fits else super().places(size, count))
        return self.dealt[-1]

    def draw(
        self, items: Sequence[T], count: int, parents: Sequence[Secret[T]] = ()
    ) -> list[Secret[T]]:
        self.draws.append(Draw(len(self.dealt), self.step, list(items)))
        return super().draw(items, count, parents)

    def mix(self, secrets: Sequence[Secret[T]]) -> list[Secret[T]]:
        """In the same order as before, if only their owners have changed."""
        mixed = [secrets[place] for place in self.places(len(secrets), len(secrets))]
        for before in self._course.mixes[len(self.mixes) :][:1]:
            for at, value in enumerate(before):
                found = (n for n in range(at, len(mixed)) if mixed[n].value == value)
                if (place := next(found, None)) is not None:
                    mixed[at], mixed[place] = mixed[place], mixed[at]
        self.mixes.append([secret.value for secret in mixed])
        for value in self.mixes[-1]:
            self.note(value, None)
        return mixed

    def secret_question(self) -> Secret[Any]:
        self.secret_questions.append((self.asked, self.step))
        return super().secret_question()

    def show(self, secret: Secret[Any], to: Audience, among: Sequence[Secret[Any]] = ()) -> None:
        self.shown.append((secret, to))
        super().show(secret, to, among)


def random_course(course: Course, rng: Random) -> Course:
    """`course` with its luck and its answers filled in, up to its end."""
    dealer, steps = Recorder(course), list[Answers]()
    with in_step(0), pure(_MOST_CALLS):
        run = Runner(course.setting, dealer, watched=True)
    require(run.asks, "The script ends without asking anything. Is an `await` missing?")
    while run.asks:
        if len(steps) == MAX_STEPS:
            last = next(iter(run.asks.values())).template
            raise AssertionError(f"The script still asks {last!r} after {MAX_STEPS:,} steps")
        steps.append(_random_answers(run, rng))
        watch = pure(_MOST_CALLS) if len(steps) < _STEPS_WATCHED else nullcontext()
        with in_step(len(steps), steps[-1]), watch:
            run.answer(steps[-1])
    return course._replace(draws=tuple(dealer.dealt), steps=steps, mixes=dealer.mixes)


def replayed(course: Course, watched: bool = True) -> Iterator[tuple[Runner, Recorder]]:
    """The run at its start and after each step, while the answers fit what it asks."""
    dealer = Recorder(course)
    with in_step(0):
        run = Runner(course.setting, dealer, watched=watched)
    yield run, dealer
    for answers in course.steps:
        if not _fit(run, answers):
            return
        dealer.step, dealer.sightings, dealer.shown = dealer.step + 1, [], []
        with in_step(dealer.step, answers):
            run.answer(answers)
        yield run, dealer


@contextmanager
def in_step(step: int, answers: Answers | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        silent = [seat for seat, answer in (answers or {}).items() if answer is None]
        error.add_note(f"In the script's step {step}, {_when(step, silent)}.")
        raise


def _when(step: int, silent: Sequence[int]) -> str:
    if not step:
        return "up to its first question"
    late = f", on which seat {silent[0]} let the time run out" if silent else ""
    return f"after question {step}{late}"


def _fit(run: Runner, answers: Answers) -> bool:
    return run.asks.keys() == answers.keys() and all(
        answer is None or answer in one.legal or type(answer) is _FREE.get(one.kind)
        for one, answer in [(run.asks[seat], answer) for seat, answer in answers.items()]
    )


def _random_answers(run: Runner, rng: Random) -> Answers:
    crowd = run.table.crowd
    for one in run.asks.values():
        can_answer = one.legal or one.kind in _FREE
        require(can_answer, f"The question {one.template!r} has no option to choose")
    answers = {int(who): _random_answer(one, crowd, rng) for who, one in run.asks.items()}
    if type(run.asks) is not Race:
        return answers
    first = rng.choice([*answers, None])
    return {n: one if n == first else run.asks[n].legal[-1] for n, one in answers.items()}


def _random_answer(asking: Asking[Any], crowd: bool, rng: Random) -> Answer:
    if (crowd or asking.kind in _FREE or asking.default is not UNSET) and rng.random() < 0.08:
        return None
    if asking.kind == "sketch":
        lengths = [rng.randint(1, 4) for _ in range(rng.randrange(6))]
        return tuple(
            [(rng.randrange(COLOURS), *rng.choices(range(GRID), k=2 * n)) for n in lengths]
        )
    if not asking.typed:
        return rng.choice(asking.legal)
    return rng.choice(_ODD_TEXTS) if rng.random() < 0.2 else f"{WORD}{rng.randrange(10**6)}"
