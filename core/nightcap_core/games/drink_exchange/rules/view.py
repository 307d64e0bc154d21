"""The table as a viewer may know it."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple

from nightcap_core import Viewer

from . import arithmetic
from .constants import EventId
from .messages import Order, PerDrink, Units
from .state import Exchange, Round
from .words import hour


class Holdings(Struct, frozen=True):
    coins: int
    stock: PerDrink
    worth: int


class OpenOrder(Struct, frozen=True):
    seat: int
    units: Units


class ExchangeTable(Struct, frozen=True):
    """`tip` and `your_orders` are the viewer's own secrets. The rest is public."""

    round: int
    hour: str
    event: EventId
    tip_holder: int | None
    tip: EventId | None
    prices: PerDrink
    seats: tuple[Holdings, ...]
    your_orders: tuple[OpenOrder, ...]
    history: tuple[Round, ...]


def view(state: Exchange, viewer: Viewer) -> ExchangeTable:
    board, orders = state.board, state.orders
    holder = arithmetic.tip_holder(state.rules, board.round, len(orders))
    prices, seats = _holdings(state.prices, state.coins, state.stock)
    own = tuple([OpenOrder(seat, order.units) for seat in viewer if (order := orders[seat])])
    return ExchangeTable(
        board.round,
        hour(board.round),
        board.event,
        holder if holder >= 0 else None,
        board.tip if holder in viewer else None,
        prices,
        seats,
        own,
        state.history,
    )


@lru_cache(256)
def _holdings(
    prices: tuple[int, ...], coins: tuple[int, ...], stock: tuple[tuple[int, ...], ...]
) -> tuple[PerDrink, tuple[Holdings, ...]]:
    """The same for every viewer, all through a round."""
    seats = [
        Holdings(cash, PerDrink(*held), arithmetic.worth(cash, held, prices))
        for cash, held in zip(coins, stock, strict=True)
    ]
    return PerDrink(*prices), tuple(seats)


def made_legal(table: ExchangeTable, seat: int, order: list[int]) -> Order:
    own = table.seats[seat]
    arithmetic.cut_down(own.coins, astuple(own.stock), astuple(table.prices), order)
    return Order(Units(*order))
