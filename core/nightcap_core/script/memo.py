"""What a script's values have led to before, for code that meets the same ones again and again."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.msgpack import Encoder, Ext

from .cards import Card, cards
from .sentences import SeatNumber, Sentence, Typed, frozen

K = TypeVar("K")
V = TypeVar("V")

_SEAT, _CARD, _OTHER = range(3)
_SEATS = [Ext(_SEAT, bytes([seat])) for seat in range(256)]
_CARDS = [Ext(_CARD, bytes([card])) for card in cards()]


def kept(memo: dict[K, V], key: K, value: V, most: int = 4096) -> V:
    """A full memo starts afresh, which costs a hit nothing."""
    if len(memo) >= most:
        memo.clear()
    memo[key] = value
    return value


def _marked(value: Any) -> Any:
    if isinstance(value, SeatNumber):
        return _SEATS[value]
    if type(value) is Card:
        return _CARDS[value]
    if isinstance(value, Iterator):
        raise TypeError("It can be read only once.")
    if (listed := frozen(value)) is not value:
        return listed
    return Ext(_OTHER, repr(value.shown() if type(value) is Typed else str(value)).encode())


exact = Encoder(enc_hook=_marked).encode
"""A key for a value. A player, a card and a number can be equal, and their keys are not."""


def has_own_key(value: Any) -> bool:
    """`exact` leaves out the class of an enum's member, a struct, a dataclass or a named tuple."""
    kind = type(value)
    if kind is int or kind is Card or kind is str or isinstance(value, SeatNumber):
        return True
    if kind is Sentence or kind is dict:
        return all(map(has_own_key, (value if kind is dict else value.values).values()))
    if kind in (tuple, list, set, frozenset):
        return all(map(has_own_key, value))
    return not (isinstance(value, Enum | Struct | tuple) or is_dataclass(value))
