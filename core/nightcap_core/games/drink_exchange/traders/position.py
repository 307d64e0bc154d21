"""One seat's view as plain numbers: the input of every trader and of the observation."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from ..rules.arithmetic import Row
from ..rules.constants import EVENTS, NO_TIP
from ..rules.view import ExchangeTable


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


def position(table: ExchangeTable, seat: int) -> Position:
    return Position(
        seat=seat,
        seats=len(table.seats),
        round=table.round,
        event=EVENTS.index(table.event),
        tip=NO_TIP if table.tip is None or table.tip_holder != seat else EVENTS.index(table.tip),
        seen=sum(1 << EVENTS.index(past.event) for past in table.history),
        prices=astuple(table.prices),
        coins=[holdings.coins for holdings in table.seats],
        worth=[holdings.worth for holdings in table.seats],
        stock=[astuple(holdings.stock) for holdings in table.seats],
    )
