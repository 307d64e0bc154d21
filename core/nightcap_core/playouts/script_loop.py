"""A script inside a playout. Its players answer its runner directly."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from nightcap_core.luck import WHIM_BYTES, Luck, whims_purpose
from nightcap_core.night.admission import MAX_RECORDS, too_long
from nightcap_core.playouts.seating import Part
from nightcap_core.refusal import Illegal
from nightcap_core.script.drawings import Strokes
from nightcap_core.script.homies.levels import Level, answer_to
from nightcap_core.script.homies.questions import AboutNeeded, questions_of
from nightcap_core.script.homies.search import best_option
from nightcap_core.script.kit.asking import Answer, Asking, Race
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.run.match import Match, race_order
from nightcap_core.script.run.runner import Runner
from nightcap_core.script.sentences import MAX_TEXT
from nightcap_core.text import printable

_FIRST_WHIMS = 8 * WHIM_BYTES
"""What one round of the hash gives."""

Waiting: TypeAlias = tuple[Callable[[Any], Sequence[Any]], Any, dict[Any, Any], Any, int]
"""What answers many questions at once, one question, the dict and the key for its answer, and
what to take from that answer to make an option of an action."""


class Whims(dict[int, bytes]):
    """By seat, as much of its random bytes as has been needed.

    They are those of `Luck.whims`, whose one cache is too small for hundreds of nights in step.
    """

    __slots__ = ("luck",)
    luck: Luck

    def at(self, seat: int, turn: int) -> bytes:
        end = WHIM_BYTES * (turn + 1)
        stream = self.get(seat, b"")
        if len(stream) < end:
            size = _FIRST_WHIMS if end <= _FIRST_WHIMS else 2 * end
            stream = self[seat] = self.luck.block(whims_purpose(seat), size)
        return stream[end - WHIM_BYTES : end]


class Steps(list[dict[int, Answer]]):
    """For each step of a script, by seat, the answers in the order in which a night has them."""

    stood_in: Sequence[tuple[int, int]] = ()
    """The steps and learners for which a Homie has answered."""


class WrongAnswer(Exception):
    """Holds the seat, the prompt's key and the refusal."""


class ScriptLoop:
    __slots__ = ("_open", "_questions", "_recall", "first_turn", "match", "parts", "run", "steps")

    def __init__(self, match: Match, first_turn: int, parts: Mapping[int, Part]) -> None:
        self.match, self.first_turn, self.parts = match, first_turn, parts
        self.run = match.unseen_run() or Runner(
            match.setting, Dealer(match.secret, (), match.questions)
        )
        self.steps = Steps()
        self._questions = questions_of(match.setting.script)
        self._open: dict[int, Any] | None = None
        """The answers of the step that is under way."""
        self._recall: Runner | None = None
        """A second run that keeps memories, which is slow. It moves only when a Homie searches."""

    def catch_up(self, steps: Steps, taken: int) -> None:
        for step in steps[:taken]:
            self.run.answer(step)
        self.steps, self._open = steps, steps[taken] if taken < len(steps) else None

    def play_on(
        self, asked: dict[int, Sequence[int]], waiting: list[Waiting], whims: Whims
    ) -> bool:
        """Until a learner is `asked` or a policy is `waiting`. True once the script is over."""
        run, parts, steps = self.run, self.parts, self.steps
        while not (asked or waiting):
            answers, asks = self._open, run.asks
            if answers is not None and (type(asks) is not Race or self._race_is_run(answers)):
                run.answer(answers)
                answers = self._open = None
                asks = run.asks
            if not asks:
                return True
            if answers is None:
                if len(steps) == MAX_RECORDS:
                    raise too_long()
                steps.append(answers := {})
                self._open = answers
            race, turn = type(asks) is Race, self.first_turn + len(steps) - 1
            unasked: dict[int, Any] | None = None
            for who, asking in self._next_racer(answers) if race else asks.items():
                part = parts[who]
                seat, reading = part.seat, part.reading
                if reading is None or not (legal := reading.legal(asking)):
                    given = self.answer(seat, part.level, asking, whims.at(seat, turn), race)
                elif part.policy is not None:
                    question, given = (reading.row(run), legal, whims.at(seat, turn)), None
                    waiting.append((part.policy.actions, question, answers, seat, reading.first))
                elif len(legal) > 1:
                    asked[seat] = legal
                    continue
                else:
                    unasked = {**(unasked or {}), seat: asking.legal[0]}
                    continue
                if part.learns:
                    unasked = {**(unasked or {}), seat: given}
                    steps.stood_in = *steps.stood_in, (len(steps) - 1, seat)
                else:
                    answers[seat] = given
            if unasked:
                answers |= unasked
        return False

    def answer(
        self, seat: int, level: Level, asking: Asking[Any], whims: bytes, race: bool
    ) -> int | str | Strokes:
        """Of a Homie of that level."""
        searches = self.match.remembers and not self.run.typed
        search = partial(self._search, seat) if searches else None
        try:
            given = answer_to(self._questions.asked(asking), level, whims, race, search)
        except AboutNeeded:
            return self.answer(seat, level, asking, whims, race)
        if given in asking.legal or asking.kind == "sketch":
            return given
        if type(given) is not str:
            refusal = Illegal("not_a_choice", "That is not one of the prompt's choices.")
        elif len(given) > MAX_TEXT or printable(given) != given:
            why = f"An answer has up to {MAX_TEXT} characters, and no control characters."
            refusal = Illegal("bad_text", why)
        else:
            return given.strip(" ")
        turn = self.first_turn + len(self.steps) - 1
        raise WrongAnswer(seat, f"{asking.kind}-{turn}-{seat}", refusal)

    def _search(self, seat: int, legal: Sequence[int], work: int, luck: Luck) -> int | None:
        match = self.match
        recall = self._recall = self._recall or Runner(
            match.setting, Dealer(match.secret, (), match.questions), remembering=self.parts
        )
        for step in self.steps[recall.table.step : self.run.table.step]:
            recall.answer(step)
        return best_option(match.setting, seat, recall.memories[seat], legal, work, luck)

    def _race_is_run(self, answers: Mapping[int, Any]) -> bool:
        seat, asks = next(reversed(answers)), self.run.asks
        return len(answers) == len(asks) or answers[seat] != len(asks[seat].options) - 1

    def _next_racer(self, answers: Mapping[int, Any]) -> Iterable[tuple[int, Asking[Any]]]:
        asks = self.run.asks
        who = race_order(self.match.secret, len(self.steps) - 1, list(asks))[len(answers)]
        return [(who, asks[who])]
