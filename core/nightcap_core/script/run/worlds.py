"""Worlds that one seat cannot tell from the real one, made from nothing but its memory.

The script is run with guessed luck and guessed answers. Where it shows the seat a card, a die or an
answer, the guess is pinned to what the seat saw. A run in which the seat would have seen anything
else is thrown away. So a world has the true odds, if rivals make their secret choices at random.
"""

from ast import literal_eval
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from nightcap_core.luck import Luck
from nightcap_core.refusal import Untimely

from ..drawings import GRID, Drawing
from ..kit.asking import Answer, Asking, Race
from ..kit.content import checksum
from ..kit.hidden import Audience, Dealer, Draws, Secret
from ..sentences import Typed
from .runner import Memory, Runner, Setting, Token, token

T = TypeVar("T")
_Key: TypeAlias = tuple[int, int]
"""A step, and the number of a draw in it, or else -1 less the seat that answers.

Below `_QUESTIONS`, it is a secret question.
"""
_QUESTIONS = -1000

MOST_WORK = 200_000
_FAIR_TRIES = 400
"""After so many, what fits is kept, and only the steps before a misfit are guessed again."""
_PATIENCE = 60
"""After so many tries that get no further, some pin is taken to be on the wrong card.

It doubles each time, since the step may only be an unlikely one.
"""


class Tape(NamedTuple):
    """A world: the luck and the answers that lead to it, and the secret of its luck to come."""

    secret: str
    draws: Draws
    questions: tuple[Any, ...]
    steps: Sequence[dict[int, Answer]]

    def run(self, setting: Setting) -> Runner:
        run = Runner(setting, Dealer(self.secret, self.draws, self.questions))
        for step in self.steps:
            run.answer(step)
        return run


class _Misfit(Exception):
    pass


class _Draw(NamedTuple):
    key: _Key
    items: Sequence[Any] | None
    """None for a text or a drawing, which can be anything."""
    parents: Sequence[Secret[Any]]
    made_of: Callable[[Any], Any] = Typed
    """Makes such a value of its token."""


class Worlds(Dealer):
    """`work` counts the steps that it has run."""

    def __init__(
        self,
        setting: Setting,
        seat: int,
        memory: Memory,
        luck: Luck,
        content: Sequence[Any] = (),
        dealt: int = 0,
        fair_tries: int = _FAIR_TRIES,
    ) -> None:
        super().__init__(luck.block("worlds", 16).hex())
        self._setting, self._seat, self._memory = setting, seat, memory
        self._content: dict[Token, list[Any]] = {}
        for one in content:
            self._content.setdefault(checksum(one), []).append(one)
        self._dealt, self._fair_tries = dealt, fair_tries
        self._pins: dict[_Key, dict[int, Token]] = {}
        self._mixed: dict[_Key, Token] = {}
        """Whose secret was which when they were mixed. Unlike a pin, it is only a guess."""
        self._unmixed: dict[_Key, int] = {}
        """Where each answer lay in its mix, once the seat has been shown that."""
        self._fitting: dict[_Key, int] = {}
        """The guessed dice that fit their hints so far, which stay while others are tried."""
        self._guesses: dict[int, list[int]] = {}
        self.work = 0

    def find(self, most_work: int = MOST_WORK) -> Tape:
        self._guesses, self._mixed, self._fitting, furthest, stuck = {}, {}, {}, 0, 0
        patience = _PATIENCE
        while self.work < most_work:
            try:
                return self._attempt()
            except _Misfit:
                pass
            except (ArithmeticError, LookupError, ValueError):
                if not self._mended:
                    raise
            furthest, stuck = (self._step, 0) if self._step > furthest else (furthest, stuck + 1)
            if stuck == patience:
                self._pins, furthest, stuck, patience = {}, 0, 0, 2 * patience
            if not self._mended:
                self._mixed, self._fitting, self._fair_tries = {}, {}, self._fair_tries - 1
            if self._fair_tries > 0:
                self._guesses = {}
            elif not self._mended:
                back = 1
                while back < self._step and self.below(2):
                    back *= 2
                self._guesses = {n: g for n, g in self._guesses.items() if n < self._step - back}
        raise Untimely("no_world", "No world was found that fits all that this seat has seen.")

    def _attempt(self) -> Tape:
        self._taped: list[Sequence[int]] = []
        self._seen_questions: list[Any] = []
        self._mended, self.asked, self.questions, steps = False, 0, range(self._dealt), []
        self._begin(0)
        run = Runner(self._setting, self, remembering=(self._seat,))
        seen = run.memories[self._seat]
        while seen[-1] == self._memory[self._step] and len(seen) < len(self._memory):
            self._begin(len(seen))
            steps.append(dict(self._race(run) if type(run.asks) is Race else self._answers(run)))
            run.answer(steps[-1])
        if self._mended or seen[-1] != self._memory[self._step]:
            raise _Misfit
        rest = [
            one
            for some in self._content.values()
            for one in some
            if one not in self._seen_questions
        ]
        later = super().places(len(rest), min(len(rest), self._dealt - self.asked)) if rest else ()
        questions = (*self._seen_questions, *[rest[place] for place in later])
        return Tape(f"{self.below(2**62):x}", tuple(self._taped), questions, steps)

    def _begin(self, step: int) -> None:
        self._step, self._drawn, self._guessed, self.work = step, 0, 0, self.work + 1
        self._sealed: dict[int, _Draw] = {}

    def _guess(self, count: int) -> int:
        guesses = self._guesses.setdefault(self._step, [])
        if self._guessed == len(guesses):
            guesses.append(self.below(2**62))
        self._guessed += 1
        return guesses[self._guessed - 1] % count

    def _next_seen(self, ahead: int = 0) -> Token:
        """What the seat was shown next in this step."""
        shown, at = self._memory[self._step], 1 + len(self.sightings or ()) + ahead
        if at >= len(shown):
            raise _Misfit
        return shown[at]

    def _answers(self, run: Runner) -> Iterator[tuple[int, Answer]]:
        ahead, fits = 0, True
        for who, asking in run.asks.items():
            if who == self._seat:
                own = self._next_seen(ahead)
                yield int(who), own if asking.kind == "pick" else self._answer_that_is(asking, own)
                ahead += 1 + (not asking.secret)
            elif asking.secret:
                yield int(who), self._secret_answer(asking)
            else:
                wanted, ahead = self._next_seen(ahead), ahead + 1
                try:
                    yield int(who), self._answer_that_is(asking, wanted)
                except _Misfit:
                    fits = False  # Go on, to pin the cards of a whole crowd in one run.
        if not fits:
            raise _Misfit

    def _race(self, run: Runner) -> Iterator[tuple[int, Answer]]:
        asked = self._seat in run.asks
        if asked:
            yield self._seat, self._next_seen()
        winner = self._next_seen(asked)
        if winner is not None and winner != self._seat:
            if winner not in run.asks:
                raise _Misfit
            yield int(winner), self._answer_that_is(run.asks[winner], self._next_seen(asked + 1))

    def _answer_that_is(self, asking: Asking[Any], wanted: Token) -> Answer:
        if asking.typed:
            return wanted
        if asking.kind == "sketch":
            return None if wanted is None else (*_drawing(wanted),)
        fits = [at for at in asking.legal if token(asking.options[at]) == wanted]
        if fits:
            return fits[self._guess(len(fits))] if fits[1:] else fits[0]
        if wanted is None or wanted == token(asking.default):
            return None
        held = _held(asking)
        if not (self._put_among(held, wanted, 1) and asking.options):
            raise _Misfit
        # It was a card in the hand. As after any mending, the run goes on with it.
        tokens = [token(option) for option in asking.options]
        if wanted in tokens:
            return tokens.index(wanted)
        card = next(one.value for one in held if token(one.value) == wanted)
        asking.options = (card, *asking.options[1:])
        return 0

    def _secret_answer(self, asking: Asking[Any]) -> Answer:
        key = self._step, -1 - asking.who
        items = [None, asking.default, *asking.options] if asking.kind == "pick" else None
        made_of = _drawing if asking.kind == "sketch" else Typed
        self._sealed[asking.who] = _Draw(key, items, _held(asking), made_of)
        if 0 in self._pins.get(key, ()):
            return self._answer_that_is(asking, self._pins[key][0])
        if key in self._mixed:
            return self._answer_that_is(asking, self._mixed[key])
        if asking.typed:
            return f"Answer {self._guess(10**6)}"
        if asking.kind == "sketch":
            return ((0, self._guess(GRID), self._guess(GRID)),) * self._guess(2)
        return asking.legal[self._guess(len(asking.legal))]

    def draw(
        self, items: Sequence[T], count: int, parents: Sequence[Secret[T]] = ()
    ) -> list[Secret[T]]:
        draw, self._drawn = _Draw((self._step, self._drawn), items, parents), self._drawn + 1
        left, pinned = list(range(len(items))), {}
        pins = self._pins.get(draw.key, {})
        tokens = [token(item) for item in items] if pins else []
        for at, wanted in reversed([*pins.items()]):
            if wanted in tokens and at < count:
                pinned[at] = left.pop(tokens.index(wanted))
                tokens.remove(wanted)
            else:
                if not self._put_among(parents, wanted, [*pins.values()].count(wanted)):
                    del pins[at]
                raise _Misfit
        if count == 1 and not pinned and self._fitting.get(draw.key) in left:
            pinned[0] = self._fitting[draw.key]
        places = [
            pinned[at] if at in pinned else left.pop(self._guess(len(left))) for at in range(count)
        ]
        self._taped.append(places)
        return [Secret(items[place], self, None, (draw, at)) for at, place in enumerate(places)]

    def seal(self, value: T, by: int) -> Secret[T]:
        draw = self._sealed.get(by)
        return Secret(value, self, by, draw and (draw, 0))

    def mix(self, secrets: Sequence[Secret[T]]) -> list[Secret[T]]:
        wanted = [self._next_seen(ahead) for ahead in range(len(secrets))]
        left, places = list(range(len(secrets))), [0] * len(secrets)
        # Those that cannot change take their places first, and then those that happen to fit.
        order = sorted(left, key=lambda n: (self._is_free(secrets[n]), self._guess(2**30)))
        keys = [secret.origin and secret.origin[0].key for secret in secrets]
        known = {n: self._unmixed[key] for n, key in enumerate(keys) if key in self._unmixed}
        left, misfits = [at for at in left if at not in known.values()], []
        for place in [n for n in order if n not in known]:
            fits = [at for at in left if wanted[at] == token(secrets[place].value)]
            if fits:
                left.remove(at := fits[self._guess(len(fits))])
                places[at] = place
            else:
                misfits.append(place)
        # Among typed answers, a question can only be one that the game has.
        for place in [n for n in misfits if (key := keys[n]) and key[1] <= _QUESTIONS]:
            tokens = {*map(token, secrets[place].origin[0].items)}
            if fits := [at for at in left if wanted[at] in tokens]:
                known[place] = fits[self._guess(len(fits))]
                left.remove(known[place])
                misfits.remove(place)
        for place, at in (*known.items(), *zip(misfits, left, strict=True)):
            places[at] = place
            if wanted[at] == token(secrets[place].value):
                continue
            if not self._is_free(secrets[place]):
                raise _Misfit
            draw, _ = secrets[place].origin
            if draw.key[1] < 0:
                self._mixed[draw.key] = wanted[at]
                self._set(secrets[place], wanted[at])
            else:
                self._pin(secrets[place], wanted[at])
        self._taped.append(places)
        for place in places:
            self.note(secrets[place].value, None)
        return [secrets[place] for place in places]

    def unmix(self, mixed: Sequence[Secret[Any]]) -> None:
        owners = [self._next_seen(ahead) for ahead in range(len(mixed))]
        for secret in mixed:
            if secret.origin and secret.by in owners:
                self._unmixed[secret.origin[0].key] = owners.index(secret.by)
        if owners != [secret.by for secret in mixed]:
            raise _Misfit
        super().unmix(mixed)

    def hint(self, fact: object, dice: Sequence[Secret[Any]]) -> None:
        fits = token(fact) == self._next_seen()
        for die in [one for one in dice if one.origin and one.origin[0].key[1] >= 0]:
            draw, _ = die.origin
            if fits:
                self._fitting[draw.key] = draw.items.index(die.value)
            else:
                self._fitting.pop(draw.key, None)
        self._mended |= not fits
        self.note(fact, None)

    def question(self) -> Any:
        wanted: Any = self._next_seen()
        if wanted not in self._content:
            raise _Misfit
        alike = self._content[wanted]
        self._seen_questions.append(alike[self._guess(len(alike))])
        self.asked += 1
        self.note(wanted, None)
        return self._seen_questions[-1]

    def secret_question(self) -> Secret[Any]:
        key, self.asked = (self._step, _QUESTIONS - self.asked), self.asked + 1
        every = [one for alike in self._content.values() for one in alike]
        if not every:
            raise _Misfit
        wanted = self._pins.get(key, {}).get(0, self._mixed.get(key))
        fits = [] if wanted is None else [one for one in every if token(one) == wanted]
        fits = fits or [one for one in every if one not in self._seen_questions] or every
        self._seen_questions.append(question := fits[self._guess(len(fits))])
        return Secret(question, self, None, (_Draw(key, every, ()), 0))

    def show(self, secret: Secret[Any], to: Audience, among: Sequence[Secret[Any]] = ()) -> None:
        if to is None or self._seat in to:
            wanted = self._next_seen()
            if among and token(secret.value) != wanted:
                self._put_among(among, wanted, 1)
                raise _Misfit
            if secret.origin:
                self._pin(secret, wanted)
            self.note(secret.value, to)

    def note(self, value: object, to: Audience) -> None:
        if to is None or self._seat in to:
            super().note(value, to)

    def _is_free(self, secret: Secret[Any]) -> bool:
        draw, at = secret.origin or (None, None)
        return draw is not None and at not in self._pins.get(draw.key, ())

    def _pin(self, secret: Secret[Any], wanted: Token) -> None:
        draw, at = secret.origin
        pins = self._pins.setdefault(draw.key, {})
        if at not in pins or pins[at] != wanted:
            # The newest pin comes last, and wins where two want one card.
            pins.pop(at, None)
            pins[at] = wanted
        if token(secret.value) != wanted:
            self._set(secret, wanted)

    def _set(self, secret: Secret[Any], wanted: Token) -> None:
        """The run goes on with the right value, to find more pins, and is then thrown away."""
        self._mended, draw = True, secret.origin[0]
        items = [draw.made_of(wanted)] if draw.items is None else draw.items
        fits = [one for one in items if draw.items is None or token(one) == wanted]
        if not fits:
            raise _Misfit
        secret.value = fits[0]

    def _put_among(self, secrets: Sequence[Secret[Any]], wanted: Token, needed: int) -> bool:
        """Pins cards so that these hold one more of that kind, if they hold too few."""
        held = [one for one in secrets if token(one.value) == wanted]
        free = [one for one in secrets if self._is_free(one) and one not in held]
        if len(held) >= needed or not free:
            return False
        for one in [*filter(self._is_free, held), free[self.below(len(free))]]:
            self._pin(one, wanted)
        return True


def _drawing(seen: Token) -> Drawing:
    """From its token. In a mix, a text can be tried in a drawing's place."""
    try:
        return Drawing(literal_eval(str(seen)))
    except (SyntaxError, TypeError, ValueError):
        raise _Misfit from None


def _held(asking: Asking[Any]) -> list[Secret[Any]]:
    return [secret for hand in asking.who.hands for secret in hand.secrets]
