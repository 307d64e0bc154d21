"""A script's values as numbers from -1 to 1. Zero stands for nothing there.

Each value becomes a row of float32 as bytes, which is worked out once. An observation, or a whole
batch of them, is such rows joined.
"""

from array import array
from bisect import bisect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from ..cards import RANKS, SUITS, Card, cards

CARDS = {str(card): card for card in cards()}

_MOST_STEPS, _FEWER_STEPS = 24, 8
_MOST_NAMED = 64
"""In a longer list, a value has no feature of its own."""
_MOST_SLOTS, _LAST_SLOTS = 16, 4
_SPELLED_OUT = 48
"""The most features for the steps of all a list's slots."""
_ROWS_KEPT = 4096


class Chair(Struct, frozen=True, gc=False):
    """A player, counted from the one who looks. None for one who has no features."""

    number: int | None

    def __str__(self) -> str:
        return f"chair{self.number}"


def packed(values: Iterable[float]) -> bytes:
    return array("f", values).tobytes()


def blank(width: int) -> bytes:
    return bytes(4 * width)


def squashed(number: float, half: float) -> float:
    return number / (abs(number) + half)


def key_of(value: Any, chairs: Mapping[int, int] | None) -> Hashable:
    """A value of a view, with its players as chairs. Without `chairs`, each has its seat's."""
    kind = type(value)
    if kind is list or kind is tuple:
        return tuple([part if type(part) is int else key_of(part, chairs) for part in value])
    if kind is dict:
        if type(seat := value.get("seat")) is not int:
            return ""
        return Chair(seat if chairs is None else chairs.get(seat))
    key: Hashable = value
    return key


def leaves(key: Any) -> Iterator[Any]:
    if type(key) is tuple:
        for part in key:
            yield from leaves(part)
    else:
        yield key


class Block:
    """The features of one thing or fact."""

    names: list[str]
    nothing: bytes
    row: Callable[[Any], bytes]
    holds: Callable[[Any], bool]

    def __init__(self, members: Sequence[Hashable]) -> None:
        self.members, parts = members, [*leaves(tuple(members))]
        self.names_players = Chair in map(type, parts)
        has_cards = any(one in CARDS for one in parts)
        has_numbers = any(isinstance(one, int | float) for one in parts)
        self.unambiguous = self.names_players + has_cards + has_numbers < 2
        """Whether equal values have one row. In a script, a player or a card equals a number."""
        self.by_value: dict[Any, bytes] = {}
        """The rows so far, by a script's own values."""


class One(Block):
    """None, or one of `members`: numbers and cards by their order, and all else by name."""

    def __init__(self, name: str, members: Sequence[Hashable], steps: int = _MOST_STEPS) -> None:
        super().__init__(members)
        self.cards = [CARDS[one] for one in members if isinstance(one, str) and one in CARDS]
        count = len(members)
        columns: dict[str, Sequence[float]] = {}
        if self.cards and len(self.cards) == count:
            ranks = sorted({card.rank for card in self.cards})
            places = [ranks.index(card.rank) for card in self.cards]
            columns = _ordered(name, [RANKS[rank] for rank in ranks], places, steps)
            columns[f"{name}.suit"] = [(card.suit + 1) / len(SUITS) for card in self.cards]
            for suit, sign in enumerate(SUITS if steps > _FEWER_STEPS else ()):
                columns[f"{name}={sign}"] = [card.suit == suit for card in self.cards]
        elif count == 2:
            columns[f"{name}={members[1]}"] = -1, 1
        elif all(isinstance(one, int | float) for one in members):
            columns = _ordered(name, members, range(count), steps)
        elif steps and count <= _MOST_NAMED:
            columns = {f"{name}={one}": [one == other for other in members] for one in members}
        else:
            columns = _ordered(name, members, range(count), 0)
        self.names, self.nothing = list(columns), blank(len(columns))
        rows = map(packed, zip(*columns.values(), strict=True))
        self._rows = dict(zip(members, rows, strict=True))
        numbers: list[Any] = [one for one in members if isinstance(one, int | float)]
        self._rising = numbers if sorted(numbers) == [*members] else []

    def row(self, key: Any) -> bytes:
        return self._rows.get(key) or self._between(key) or self.nothing

    def holds(self, key: Any) -> bool:
        return key is None or key == Chair(None) or key in self._rows or bool(self._between(key))

    def _between(self, key: Any) -> bytes | None:
        """Values can go up in steps of the table's size, and not every size is looked at."""
        rising = self._rising
        if rising and isinstance(key, int | float) and rising[0] < key < rising[-1]:
            return self._rows[rising[bisect(rising, key) - 1]]
        return None


def _ordered(
    name: str, members: Sequence[Any], places: Sequence[int], steps: int
) -> dict[str, Sequence[float]]:
    """A network is slow to tell one number from the next, so it gets steps as well."""
    columns: dict[str, Sequence[float]] = {name: [(at + 1) / len(members) for at in places]}
    stride = -(-(len(members) - 1) // steps) if steps else 0
    for step in range(stride, len(members), stride) if stride else ():
        columns[f"{name}>={members[step]}"] = [1 if at >= step else -1 for at in places]
    return columns


class Several(Block):
    """A list of up to `most`: its size, how many it has of each member, and what lies where."""

    def __init__(
        self, name: str, members: Sequence[Hashable], most: int, *, brief: bool, sort: bool
    ) -> None:
        """With `sort`, its order means nothing, as in a hand."""
        super().__init__(members)
        self._most, self._sort = most, sort
        self._places = {one: place for place, one in enumerate(members)}
        self._from_the_end = most > _MOST_SLOTS
        count = _LAST_SLOTS * (not sort) if self._from_the_end else most
        steps = _MOST_STEPS * (not brief and count * (len(members) - 1) <= _SPELLED_OUT)
        self._slots = [
            One(f"{name}[{-1 - n if self._from_the_end else n}]", members, steps)
            for n in range(count)
        ]
        self._any = One(name, members, 0)
        self._kinds = _kinds(members, self._any.cards, brief)
        self.names = [
            f"{name}.length",
            *[f"{name}.has.{kind}" for kind in self._kinds],
            *[one for slot in self._slots for one in slot.names],
        ]
        self.nothing = blank(len(self.names))
        self._counted_in: dict[Any, list[int]] = {}
        for place, alike in enumerate(self._kinds.values()):
            for one in alike:
                self._counted_in.setdefault(one, []).append(place)
        self.row = lru_cache(_ROWS_KEPT)(self._row)

    def holds(self, key: Any) -> bool:
        if type(key) is not tuple:
            return key is None
        listed = self._listed(key)
        return len(listed) <= self._most and all(map(self._any.holds, listed))

    def _listed(self, key: tuple[Any, ...]) -> list[Any]:
        """A list of lists is read as one list."""
        return [one for part in key for one in ([part] if part in self._places else leaves(part))]

    def _row(self, key: Any) -> bytes:
        if type(key) is not tuple:
            return self.nothing
        listed = self._listed(key)
        if self._sort:
            listed.sort(key=lambda one: self._places.get(one, -1))
        counts = [0] * len(self._kinds)
        for one in listed:
            for place in self._counted_in.get(one, ()):
                counts[place] += 1
        size = min(len(listed) + 1, self._most + 1) / (self._most + 1)
        lying = (listed[::-1] if self._from_the_end else listed) + [None] * len(self._slots)
        slots = [slot.row(one) for slot, one in zip(self._slots, lying, strict=False)]
        return b"".join([packed([size]), *map(_count, counts), *slots])


@lru_cache(256)
def _count(count: int) -> bytes:
    return packed([squashed(count, 1)])


def _kinds(members: Sequence[Hashable], pack: Sequence[Card], brief: bool) -> dict[str, set[Any]]:
    """What is counted in a list, with the members that count for it."""
    kinds: dict[str, set[Any]] = {}
    if len(members) <= _MOST_NAMED and not (pack and brief):
        kinds = {str(one): {one} for one in members}
    for name in *[RANKS[card.rank] for card in pack], *[SUITS[card.suit] for card in pack]:
        alike = {str(card) for card in pack if name in (RANKS[card.rank], SUITS[card.suit])}
        kinds.setdefault(name, alike)
    return kinds


def block_of(
    name: str, members: Sequence[Hashable], most: int | None, *, brief: bool, sort: bool = False
) -> Block:
    """`brief` is for what every chair has."""
    if most is None:
        return One(name, members, _FEWER_STEPS if brief else _MOST_STEPS)
    return Several(name, members, most, brief=brief, sort=sort)


class Open:
    """An option or an answer. It has no bounds, and can be a tuple of several values."""

    names = "number", "second", "member", "chair"

    def __init__(self, lists: Iterable[Sequence[Hashable]], chairs: int) -> None:
        self._chairs, self._members = chairs, dict[Hashable, float]()
        # A number can be in many lists. The longest tells it from its neighbours best.
        for members in sorted(lists, key=len):
            self._members |= {one: (at + 1) / len(members) for at, one in enumerate(members)}
        self.nothing = blank(len(self.names))
        self.row = lru_cache(_ROWS_KEPT)(self._row)

    def _row(self, key: Any) -> bytes:
        numbers: list[float] = []
        member, chair = self._members.get(key, 0.0), 0.0
        for one in leaves(key):
            if type(one) is Chair:
                chair = chair or (-1 if one.number is None else (one.number + 1) / self._chairs)
            elif one in CARDS:
                numbers += CARDS[one].rank + 2, CARDS[one].suit
            elif isinstance(one, int | float):
                numbers.append(one)
            else:
                member = member or self._members.get(one, 0.0)
        # Shifted by a half, so that a 0 differs from no number.
        first, second, *_ = *[squashed(number + 0.5, 8) for number in numbers], 0, 0
        return packed([first, second, member, chair])
