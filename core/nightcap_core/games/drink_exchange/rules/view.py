"""The table as a viewer may know it."""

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
    board, prices = state.board, state.prices
    holder = arithmetic.tip_holder(state.rules, board.round, state.seats)
    return ExchangeTable(
        round=board.round,
        hour=hour(board.round),
        event=board.event,
        tip_holder=holder if holder >= 0 else None,
        tip=board.tip if holder in viewer else None,
        prices=PerDrink(*prices),
        seats=tuple(
            [
                Holdings(coins, PerDrink(*stock), arithmetic.worth(coins, stock, prices))
                for coins, stock in zip(state.coins, state.stock, strict=True)
            ]
        ),
        your_orders=tuple(
            [OpenOrder(seat, order.units) for seat in viewer if (order := state.orders[seat])]
        ),
        history=state.history,
    )


def made_legal(table: ExchangeTable, seat: int, order: list[int]) -> Order:
    own = table.seats[seat]
    arithmetic.cut_down(own.coins, astuple(own.stock), astuple(table.prices), order)
    return Order(Units(*order))
