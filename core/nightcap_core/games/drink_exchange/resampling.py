"""An exchange that fits a seat's view. It is given nothing else, so it cannot cheat."""

from msgspec.structs import astuple

from nightcap_core import Luck

from .rules import draws
from .rules.constants import EVENTS, EventId
from .rules.messages import OrderPlaced, RoundOpened
from .rules.rulebook import Rulebook
from .rules.state import Exchange
from .rules.view import ExchangeTable


def known_cards(table: ExchangeTable) -> list[EventId]:
    """From round 1 on."""
    return [*(past.event for past in table.history), table.event, *filter(None, [table.tip])]


def from_view(rules: Rulebook, timer: int | None, table: ExchangeTable, luck: Luck) -> Exchange:
    """The dice and the Homies' whims need no drawing: they come from `luck` as play goes on."""
    known = known_cards(table)
    left = luck.shuffled(draws.DECK, [event for event in EVENTS if event not in known])
    deck = [*known, *left][: rules.rounds]
    boards = tuple(map(RoundOpened, range(1, rules.rounds + 1), deck, [*deck[1:], None]))
    own = {order.seat: OrderPlaced(order.seat, order.units, False) for order in table.your_orders}
    return Exchange(
        rules=rules,
        timer=timer,
        prices=astuple(table.prices),
        coins=tuple([seat.coins for seat in table.seats]),
        stock=tuple([astuple(seat.stock) for seat in table.seats]),
        orders=tuple(map(own.get, range(len(table.seats)))),
        board=boards[table.round - 1],
        history=table.history,
        boards=boards,
    )
