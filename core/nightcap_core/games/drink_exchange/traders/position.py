"""One seat's view as plain numbers: the input of every trader and of the observation."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from ..rules.arithmetic import Row
from ..rules.constants import DRINK_COUNT, EVENTS, MAX_SEATS, NO_TIP
from ..rules.messages import PerDrink
from ..rules.rulebook import V1
from ..rules.view import ExchangeTable, Holdings

Ints: TypeAlias = NDArray[np.int64]

_NUMBERS = {None: NO_TIP} | {event: number for number, event in enumerate(EVENTS)}


class Position(NamedTuple):
    seat: int
    seats: int
    round: int
    event: int
    tip: int
    """`NO_TIP` unless this seat holds it."""
    seen: int
    """A bit for each event of an earlier round."""
    prices: Row
    coins: Row
    worth: Row
    stock: Sequence[Row]


class Positions(NamedTuple):
    """Many positions, each field as one array. A seat that a table lacks has nothing."""

    seat: Ints
    seats: Ints
    round: Ints
    event: Ints
    tip: Ints
    seen: Ints
    prices: Ints
    coins: Ints
    worth: Ints
    stock: Ints

    @classmethod
    def of(cls, positions: Sequence[Position]) -> Self:
        books = np.zeros((len(positions), MAX_SEATS, 2 + DRINK_COUNT), np.int64)
        for book, at in zip(books, positions, strict=True):
            book[: at.seats] = np.column_stack([at.coins, at.worth, at.stock])
        *numbers, prices, _, _, _ = zip(*positions, strict=True)
        coins, worth, stock = books[..., 0], books[..., 1], books[..., 2:]
        return cls._make([*np.array(numbers), np.array(prices), coins, worth, stock])

    def take(self, rows: Ints) -> "Positions":
        return Positions(*(field[rows] for field in self))


def position(table: ExchangeTable, seat: int) -> Position:
    """Traders know version 1, so another version's round and prices are cut to its range."""
    seen, tip = 0, table.tip if table.tip_holder == seat else None
    for past in table.history:
        seen |= 1 << _NUMBERS[past.event]
    number = table.round if table.round < V1.rounds else V1.rounds
    own = seat, len(table.seats), number, _NUMBERS[table.event], _NUMBERS[tip], seen
    # Past `Position`'s own constructor, which is written in Python and costs as much as all this.
    return tuple.__new__(Position, own + _rows(table.prices, table.seats))


@lru_cache(256)
def _rows(prices: PerDrink, seats: tuple[Holdings, ...]) -> tuple[Row, Row, Row, Sequence[Row]]:
    """The same for every seat, all through a round."""
    coins, stock, worth = zip(*map(astuple, seats), strict=True)
    cut = [price if price < V1.sold_out_at else V1.sold_out_at - 1 for price in astuple(prices)]
    return tuple(cut), coins, worth, tuple(map(astuple, stock))
