"""Luck and secrets. The script may look at them all; players learn only what it shows them."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar, overload

from msgspec import Struct

from nightcap_core.luck import Luck

from .content import checksum

T = TypeVar("T")

Audience: TypeAlias = Sequence[int] | None
"""The seats that are shown something, or None for everyone."""
Draws: TypeAlias = tuple[Sequence[int], ...]
"""For each draw, the places of what it took in the list that it drew from."""

_BLOCK = struct.Struct("<17Q")
_ALL: Any = object()


class Secret(Struct, Generic[T], eq=False):
    """A die, a card or an answer that not everyone has seen. `by` rolled or gave it."""

    value: T
    dealer: "Dealer"
    by: Any = None
    origin: Any = None
    """For a dealer that has to find it again."""
    cup: "Pile[Any] | None" = None
    """Where it lies, if anyone is watching."""

    def reveal(self) -> T:
        """Shows it to everyone."""
        dealer = self.dealer
        if dealer.sightings is not None:
            dealer.show(self, None)
        if dealer.turned is not None:
            dealer.turn_up(self.cup, [self.value])
        return self.value

    def show(self, *players: int) -> T:
        """Lets these players know it."""
        if self.dealer.sightings is not None:
            self.dealer.show(self, players)
        return self.value

    def __iter__(self) -> NoReturn:
        raise TypeError("This is a Secret. Use its `.value`, or `.reveal()` it.")

    def __bool__(self) -> NoReturn:
        self.__iter__()


class Dealer:
    """All luck of one run: first the given `draws`, and then whatever follows from `secret`."""

    def __init__(self, secret: str, draws: Draws = (), questions: Sequence[Any] = ()) -> None:
        self._secret, self._blocks = secret, 0
        self._words: list[int] = []
        self._draws = list(draws[::-1]) if draws else None
        self.direct = not draws and type(self) is Dealer
        """Nothing steers or tapes its draws, so they need not go through `draw` and `places`."""
        self.questions, self.asked = questions, 0
        self.sightings: list[tuple[Audience, Any]] | None = None
        """Who has been shown what in this step, if anyone keeps track."""
        self.turned: list[tuple[Any, Sequence[Any]]] | None = None
        """What has been turned up in this step, if anyone is watching."""

    def reseed(self, secret: str) -> None:
        """All luck from here on follows from that secret."""
        self._secret, self._blocks, self._words, self._draws = secret, 0, [], None
        self.direct = type(self) is Dealer

    def _next_block(self) -> None:
        """As `Luck.words`, whose halving is left to `below`, since most words go unused."""
        self._words += _BLOCK.unpack(Luck(self._secret).block(f"{self._blocks}", _BLOCK.size))
        self._blocks += 1

    def below(self, count: int) -> int:
        if not self._words:
            self._next_block()
        return (self._words.pop() >> 1) % count

    def sample(self, items: Iterable[T], count: int | None = None) -> list[T]:
        """The values of a `direct` draw. It has `below` written out, for a deck's sake."""
        left, taken, words = [*items], [], self._words
        for size in range(len(left), 0 if count is None else len(left) - count, -1):
            if not words:
                self._next_block()
            taken.append(left.pop((words.pop() >> 1) % size))
        return taken

    def places(self, size: int, count: int) -> Sequence[int]:
        """`count` different places in a list of that size. All of a subclass's luck is this."""
        if self._draws:
            return self._draws.pop()
        if count == 1:
            return (self.below(size),)
        left = list(range(size))
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def draw(
        self, items: Sequence[T], count: int, parents: Sequence[Secret[T]] = ()
    ) -> list[Secret[T]]:
        """`parents` are the secrets whose values `items` are, if they are shuffled again."""
        if self.direct:
            return [Secret(item, self) for item in self.sample(items, count)]
        return [Secret(items[place], self) for place in self.places(len(items), count)]

    def draw_one(self, items: Sequence[T], parents: Sequence[Secret[T]] = ()) -> Secret[T]:
        if self.direct:
            return Secret(items[self.below(len(items))], self)
        return self.draw(items, 1, parents)[0]

    def seal(self, value: T, by: int) -> Secret[T]:
        return Secret(value, self, by)

    def mix(self, secrets: Sequence[Secret[T]]) -> list[Secret[T]]:
        mixed = [secrets[place] for place in self.places(len(secrets), len(secrets))]
        for secret in mixed:
            self.note(secret.value, None)
        return mixed

    def unmix(self, mixed: Sequence[Secret[Any]]) -> None:
        for secret in mixed:
            self.note(secret.by, None)
        for secret in mixed:
            self.show(secret, None)

    def hint(self, fact: object, dice: Sequence[Secret[Any]]) -> None:
        self.note(fact, None)

    def question(self) -> Any:
        question = self.next_question()
        if self.sightings is not None:
            self.note(checksum(question), None)
        return question

    def secret_question(self) -> Secret[Any]:
        return Secret(self.next_question(), self)

    def next_question(self) -> Any:
        if self.asked == len(self.questions):
            raise LookupError(
                f"This night was dealt {self.asked} questions, and the script takes more. "
                "It needs more `content`, or a higher `questions_needed`."
            )
        question, self.asked = self.questions[self.asked], self.asked + 1
        return question

    def show(self, secret: Secret[Any], to: Audience, among: Sequence[Secret[Any]] = ()) -> None:
        """With `among`, the audience learns only that it is one of those.

        It may go uncalled while there are no `sightings`.
        """
        if self.sightings is not None:
            self.sightings.append((to, secret.value))

    def put_away(self, secrets: Iterable[Secret[Any]]) -> None:
        """They have left the game unseen."""

    def note(self, value: object, to: Audience) -> None:
        if self.sightings is not None:
            self.sightings.append((to, value))

    def turn_up(self, pile: "Pile[Any] | None", values: Sequence[Any]) -> None:
        if self.turned is not None and pile is not None and pile.tile != "":
            self.turned.append((pile, values))


class Pile(Sequence[T]):
    """A deck, a hand or a cup of dice. It is dealt from the front, and added to at the back."""

    __slots__ = ("_dealer", "kind", "name", "owner", "secrets", "seen_by", "tile")

    def __init__(
        self,
        dealer: Dealer,
        secrets: list[Secret[T]],
        kind: Sequence[T],
        seen_by: Audience = (),
        tile: str | None = None,
    ) -> None:
        self._dealer, self.secrets, self.seen_by = dealer, secrets, seen_by
        self.kind = kind
        """All that it could hold."""
        self.tile = tile
        """The template for each of its cards. With an empty one, none is ever drawn."""
        self.name: str | None = None
        self.owner: Any = None

    def __len__(self) -> int:
        return len(self.secrets)

    def __iter__(self) -> Iterator[T]:
        return iter([secret.value for secret in self.secrets])

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> list[T]: ...
    def __getitem__(self, at: int | slice) -> T | list[T]:
        return [secret.value for secret in self.secrets][at]

    def __repr__(self) -> str:
        return repr(list(self))

    def at(self, place: int) -> Secret[T]:
        """The card in that place, to show or reveal. It stays where it is."""
        secret = self.secrets[place]
        if self._dealer.turned is not None:
            secret.cup = self
        return secret

    def swap(self, place: int, other: "Pile[T]", there: int) -> None:
        """Exchanges two cards by their places. Whoever sees a pile sees what comes into it."""
        self.secrets[place], other.secrets[there] = other.secrets[there], self.secrets[place]
        self._shown([self.secrets[place]], self.seen_by)
        self._shown([other.secrets[there]], other.seen_by)

    def deal(self, to: "Pile[T]", count: int = 1, *, at: int = 0) -> list[T]:
        """Moves `count` there from the place `at` on, or as many as are left."""
        secrets = self.secrets
        first = at + len(secrets) if at < 0 else at
        dealt = secrets[first : first + count]
        del secrets[first : first + count]
        to.secrets += dealt
        return to._shown(dealt, to.seen_by)

    def turn(self, to: "Pile[T] | None" = None, *, at: int = 0) -> T:
        """Takes the card in that place, and shows it to everyone."""
        if not self.secrets:
            raise IndexError(f"The pile {self.name or ''} is empty, so nothing can be turned.")
        return self._played(at, to, ())

    def play(self, card: T, to: "Pile[T] | None" = None) -> T:
        """Takes that card out, and shows it to everyone."""
        return self._played(self._place(card), to, self.secrets)

    def move(self, card: T, to: "Pile[T] | None" = None, at: int | None = None) -> None:
        """Takes that card out face down. Only those who see one of the piles learn which."""
        place, there = self._place(card), () if to is None else to.seen_by
        seen_by = None if self.seen_by is None or there is None else (*self.seen_by, *there)
        self._dealer.show(self.secrets[place], seen_by, self.secrets)
        secret = self.secrets.pop(place)
        if to is not None:
            to.secrets.insert(len(to) if at is None else at, secret)

    def reveal(self, card: T = _ALL) -> list[T]:
        """Shows everyone all of it, or just that card. Nothing leaves the pile."""
        if card is _ALL:
            shown = self._shown(self.secrets, None)
        else:
            self._dealer.show(self.secrets[self._place(card)], None, self.secrets)
            shown = [card]
        self._dealer.turn_up(self, shown)
        return shown

    def show(self, *players: int, count: int | None = None) -> list[T]:
        """Lets these players know all of it, or the first `count`."""
        return self._shown(self.secrets[:count], players)

    def shuffle(self) -> None:
        dealer, before = self._dealer, self.secrets
        self.secrets = dealer.draw([secret.value for secret in before], len(before), before)
        if dealer.sightings is not None:
            self._shown(self.secrets, self.seen_by)

    def clear(self) -> None:
        self._dealer.put_away(self.secrets)
        self.secrets = []

    def _shown(self, secrets: Sequence[Secret[T]], to: Audience) -> list[T]:
        if self._dealer.sightings is not None:
            for secret in secrets:
                self._dealer.show(secret, to)
        return [secret.value for secret in secrets]

    def _played(self, place: int, to: "Pile[T] | None", among: Sequence[Secret[T]]) -> T:
        dealer = self._dealer
        if dealer.sightings is not None:
            dealer.show(self.secrets[place], None, among)
        secret = self.secrets.pop(place)
        if to is not None:
            to.secrets.append(secret)
        if dealer.turned is not None:
            dealer.turn_up(self, [secret.value])
        return secret.value

    def _place(self, card: T) -> int:
        for place, secret in enumerate(self.secrets):
            if secret.value == card:
                return place
        raise ValueError(f"The pile {self.name or ''} does not hold {card}.")
