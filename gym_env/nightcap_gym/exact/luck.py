"""Luck that falls only when it is read, so that the order of a deck is no part of a position."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, NoReturn, TypeAlias, TypeVar

from nightcap_core.script.kit.hidden import Audience, Dealer, Secret
from nightcap_gym.exact.limits import MOST_DRAWS, NotExact, require_within

T = TypeVar("T")

Tape: TypeAlias = tuple[int, ...]
"""For each value that was read, its place among those that its draw had left, if several."""

_UNREAD: Any = object()


class Urn:
    __slots__ = ("left", "unread")

    def __init__(self, items: Iterable[Any], unread: int) -> None:
        self.left, self.unread = [*items], unread


class _Undrawn(Secret[Any], eq=False):
    """`origin` is its urn. Its value stays in the slot of a plain `Secret`."""


_peek, _put = vars(Secret)["value"].__get__, vars(Secret)["value"].__set__


def _read(secret: Any) -> Any:
    value = _peek(secret)
    if value is _UNREAD:
        dealer, urn = secret.dealer, secret.origin
        urn.unread -= 1
        left = urn.left
        place = 0 if len(left) == 1 else dealer.tape.pop() if dealer.tape else dealer.fresh(left)
        value = dealer.held[secret] = left.pop(place)
        _put(secret, value)
    return value


# A struct's body cannot put a property in the place of a field.
_Undrawn.value = property(_read, _put)  # type: ignore[misc]


def peek(secret: Secret[Any]) -> Any:
    """Its value, or None while nobody has read it."""
    value = _peek(secret)
    return None if value is _UNREAD else value


class LazyDealer(Dealer):
    """It follows the `tape` of earlier steps, and then notes each way that this step could fall."""

    def __init__(self, tape: Tape, hidden: bool) -> None:
        super().__init__("")
        self.tape, self.sightings, self._hidden = [*tape[::-1]], [], hidden
        self.urns: list[Urn] = []
        self.held: dict[object, Any] = {}
        """The values that the script has read, and not everyone has seen."""
        self.shuffles_reveals = False
        """It showed values in another order than it read them, which can hide whose each is."""
        self.news: Sequence[Any] = ()
        self.begin(())

    def begin(self, wanted: Tape | Random) -> None:
        """Of a step. Beyond what is `wanted`, each draw takes the first of what it has left."""
        self._wanted, self.chance = wanted, 1.0
        self.luck: Tape = ()
        self.forks: tuple[dict[int, int], ...] = ()
        self.drawn_from: tuple[Any, ...] = ()
        self.said_first: int | None = None
        """How long the news was at the step's first draw."""

    def fresh(self, left: Sequence[Any]) -> int:
        wanted, drawn = self._wanted, len(self.luck)
        if drawn == MOST_DRAWS:
            require_within(drawn + 1, MOST_DRAWS, "draws in one step")
        kinds = _kinds(left)
        self.drawn_from += (left[:],)
        if isinstance(wanted, Random):
            (place,) = wanted.choices([*kinds], [*kinds.values()])
        else:
            place = wanted[drawn] if drawn < len(wanted) and wanted[drawn] in kinds else 0
        if not drawn:
            self.said_first = len(self.news)
        self.chance *= kinds[place] / len(left)
        self.luck += (place,)
        self.forks += (kinds,)
        return place

    def others(self, given: int) -> Iterator[Tape]:
        """How the other outcomes of the step begin, of those that share its first draws."""
        for at in range(given, len(self.luck)):
            yield from [(*self.luck[:at], place) for place in self.forks[at] if place]

    def draw(
        self, items: Sequence[T], count: int, parents: Sequence[Secret[T]] = ()
    ) -> list[Secret[T]]:
        if count > len(items):
            raise ValueError(f"It draws {count} from {len(items)}.")
        self.urns.append(urn := Urn(items, count))
        return [_Undrawn(_UNREAD, self, None, urn) for _ in range(count)]

    def places(self, size: int, count: int) -> Sequence[int]:
        return [secret.value for secret in self.draw(range(size), count)]

    def below(self, count: int) -> int:
        return self.places(count, 1)[0]

    def sample(self, items: Iterable[T], count: int | None = None) -> list[T]:
        listed = [*items]
        places = self.places(len(listed), len(listed) if count is None else count)
        return [listed[place] for place in places]

    def seal(self, value: T, by: int) -> Secret[T]:
        self.held[secret := super().seal(value, by)] = value
        return secret

    def show(self, secret: Secret[Any], to: Audience, among: Sequence[Secret[Any]] = ()) -> None:
        value, held = secret.value, self.held
        if to is None and secret in held:
            if len(held) > 1 and next(iter(held)) is not secret:
                self.shuffles_reveals = True
            del held[secret]
        if self._hidden:
            self.note(value, to)

    def put_away(self, secrets: Iterable[Secret[Any]]) -> None:
        for secret in secrets:
            # What was read and never shown must still mark the game as one with secrets.
            if self._hidden:
                self.held.pop(secret, None)

    def next_question(self) -> NoReturn:
        raise NotExact("It asks questions from a list, where what counts is knowing the answers.")


def _kinds(left: Sequence[Any]) -> dict[int, int]:
    """By the place of the first of its kind, how many are the same number or text."""
    firsts: dict[Any, int] = {}
    kinds: dict[int, int] = {}
    for place, item in enumerate(left):
        kind = type(item)
        first = firsts.setdefault(item, place) if kind is int or kind is str else place
        kinds[first] = kinds.get(first, 0) + 1
    return kinds
