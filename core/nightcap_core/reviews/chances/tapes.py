"""A script as it was played, and as it could have gone on from any step with fresh luck."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from nightcap_core.luck import WHIM_BYTES, Luck
from nightcap_core.messages import Player
from nightcap_core.script.homies.levels import LEVELS, Level, answer_to, has_strategy
from nightcap_core.script.homies.questions import AboutNeeded, questions_of
from nightcap_core.script.kit.asking import Answer, Asking, Race
from nightcap_core.script.kit.hidden import Audience, Dealer, Draws, Secret
from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Runner
from nightcap_core.script.run.views import bare_ask

T = TypeVar("T")

_NEVER = 2**62
_TYPED = 4
"""A script takes about so many times as long over a typed answer as over a pick."""


class _Draw:
    """`seen` holds, for each thing that it took, the step in which anyone first saw that."""

    def __init__(self, step: int, size: int, places: Sequence[int]) -> None:
        self.step, self.size, self.places = step, size, places
        self.seen = [step] * len(places)

    def keeping_seen(self, step: int, seed: str) -> Sequence[int]:
        """By swaps in a fresh order, so that one more card seen changes little else."""
        if max(self.seen, default=0) <= step:
            return self.places
        order = Dealer(seed).sample(range(self.size))
        for at, (place, seen) in enumerate(zip(self.places, self.seen, strict=True)):
            if seen <= step:
                there = order.index(place)
                order[at], order[there] = place, order[at]
        return order[: len(self.places)]


class _Taping(Dealer):
    def __init__(self, match: Match) -> None:
        super().__init__(match.secret, match.draws, match.questions)
        self.sightings, self.step = [], 0
        self.tape: list[_Draw] = []

    def places(self, size: int, count: int) -> Sequence[int]:
        self.tape.append(_Draw(self.step, size, super().places(size, count)))
        return self.tape[-1].places

    def draw(
        self, items: Sequence[T], count: int, parents: Sequence[Secret[T]] = ()
    ) -> list[Secret[T]]:
        # A later draw counts places among these, which must then be what they were.
        self.hint(None, parents)
        secrets = super().draw(items, count, parents)
        self.tape[-1].seen = [_NEVER] * count
        for at, secret in enumerate(secrets):
            secret.origin = self.tape[-1].seen, at
        return secrets

    def show(self, secret: Secret[Any], to: Audience, among: Sequence[Secret[Any]] = ()) -> None:
        if to is None or len(to):
            self.hint(None, [secret])

    def hint(self, fact: object, dice: Sequence[Secret[Any]]) -> None:
        for seen, at in [one.origin for one in dice if one.origin]:
            seen[at] = min(seen[at], self.step)

    def note(self, value: object, to: Audience) -> None:
        pass


class Tape:
    """Luck counts as having happened once anyone has seen it: a deck's order is still to come."""

    def __init__(self, match: Match) -> None:
        self.setting, self._questions = match.setting, match.questions
        self._steps = [dict(step) for step in match.steps]
        dealer = _Taping(match)
        run = Runner(self.setting, dealer)
        self._marks = [_mark(run)]
        self._asked = questions_of(self.setting.script)
        self.forced = set[int]()
        """The steps in which nobody had more than one option."""
        borrows = False
        for answers in self._steps:
            dealer.step += 1
            if all(len(one.legal) == 1 for one in run.asks.values()):
                self.forced.add(dealer.step)
            borrows = borrows or any(map(self._beyond_homies, run.asks.values()))
            run.answer(answers)
            self._marks.append(_mark(run))
        # Borrowed answers fit only the real letters and subjects, so those stay.
        self._same_luck = match.secret if borrows else None
        self._draws = [] if borrows else dealer.tape
        self.lucky = {
            step for one in self._draws if one.size > 1 for step in (one.step, *one.seen)
        } - {_NEVER}
        """The steps in which something was drawn or first seen. The deal is step 0."""
        self.work = sum(map(work_of, self._steps))
        self._has_strategy = has_strategy(self.setting.script)
        self._unseen_until = max([max(one.seen, default=0) for one in self._draws], default=0)

    def __len__(self) -> int:
        return len(self._steps)

    def _beyond_homies(self, asking: Asking[Any]) -> bool:
        script = self.setting.script
        return not asking.legal and not script.strategy(bare_ask(asking), bytes(8))

    def run(self, step: int, known: int, seed: str) -> Runner:
        """After the real answers of so many steps, with the real luck up to step `known`."""
        draws = [one for one in self._draws if one.step <= known]
        run = None
        if draws and known < self._unseen_until:
            unseen = tuple([one.keeping_seen(known, f"{seed}/{n}") for n, one in enumerate(draws)])
            # A script may have acted on what nobody saw, and then the real answers do not fit.
            with suppress(Exception):
                run = self._replayed(unseen, known, seed)
        if run is None or _mark(run) != self._marks[known]:
            run = self._replayed(tuple([one.places for one in draws]), known, seed)
        if not self._same_luck:
            run.table.dealer.reseed(f"{seed}/step/{known}")
        for answers in self._steps[max(known, 0) : step]:
            run.answer(answers)
        return run

    def _replayed(self, draws: Draws, steps: int, seed: str) -> Runner:
        run = Runner(self.setting, Dealer(self._same_luck or seed, draws, self._questions))
        for answers in self._steps[: max(steps, 0)]:
            run.answer(answers)
        return run

    def play_on(
        self, run: Runner, levels: Sequence[Level], seed: str
    ) -> Iterator[Mapping[int, Answer]]:
        """Homies answer one step after another. None searches, which would take too long."""
        while asks := run.asks:
            # Luck goes by the step, so that playouts from two positions can be compared in pairs.
            race, step = type(asks) is Race, run.table.step
            whims = Luck(seed).block(f"whims/{step}", WHIM_BYTES * len(asks))
            answers = {
                who: self._answer(asking, levels[who], whims[at : at + WHIM_BYTES], race, step)
                for at, (who, asking) in zip(count(0, WHIM_BYTES), asks.items())
            }
            if not self._same_luck:
                run.table.dealer.reseed(f"{seed}/step/{step}")
            run.answer(answers)
            yield answers

    def _answer(
        self, asking: Asking[Any], level: Level, whims: bytes, race: bool, step: int
    ) -> Answer:
        if not asking.legal:
            # Homies can't write or draw as people do, so they borrow from anyone at this table.
            real = self._steps[step].values() if self._same_luck and step < len(self) else ()
            kind = str if asking.typed else tuple
            if given := [one for one in real if one and isinstance(one, kind)]:
                return given[int.from_bytes(whims[:4]) % len(given)]
        elif not self._has_strategy:
            return asking.legal[int.from_bytes(whims[:4]) % len(asking.legal)]
        try:
            return answer_to(self._asked.asked(asking), level, whims, race, None)
        except AboutNeeded:
            return self._answer(asking, level, whims, race, step)


def work_of(answers: Mapping[int, Answer]) -> int:
    return len(answers) * (_TYPED if type(next(iter(answers.values()))) is str else 1)


def levels_of(players: Sequence[Player]) -> list[Level]:
    """A person plays on as `normal`, and any other program as `hard`."""
    return [LEVELS.get(one.homie or "normal", LEVELS["hard"]) for one in players]


def _mark(run: Runner) -> object:
    asked = [(int(who), len(one.options), tuple(one.legal)) for who, one in run.asks.items()]
    return asked, [(one.points, one.out_at) for one in run.table.players], run.scores
