"""One seat's view as plain numbers: the input of every trader and of the observation."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from ..rules.arithmetic import Row
from ..rules.constants import EVENTS, NO_TIP
from ..rules.rulebook import V1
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
    """Traders know version 1, so another version's round and prices are cut to its range."""
    prices = astuple(table.prices)
    if max(prices) >= V1.sold_out_at:
        prices = tuple([min(price, V1.sold_out_at - 1) for price in prices])
    return Position(
        seat=seat,
        seats=len(table.seats),
        round=min(table.round, V1.rounds),
        event=EVENTS.index(table.event),
        tip=NO_TIP if table.tip is None or table.tip_holder != seat else EVENTS.index(table.tip),
        seen=sum(1 << EVENTS.index(past.event) for past in table.history),
        prices=prices,
        coins=[holdings.coins for holdings in table.seats],
        worth=[holdings.worth for holdings in table.seats],
        stock=[astuple(holdings.stock) for holdings in table.seats],
    )
