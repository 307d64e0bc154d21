"""Drink Exchange's options, its one command, and its events."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from nightcap_core import Message

from .constants import Direction, Drink, EventId

# Out of any night's reach, and exact in a JavaScript number.
MAX_UNITS = 10**15
Count: TypeAlias = Annotated[int, Meta(ge=-MAX_UNITS, le=MAX_UNITS)]


class ExchangeOptions(Message, frozen=True):
    """`timer` is the seconds for an order when two or more people play; null for no timer."""

    timer: Annotated[int, Meta(ge=10, le=600)] | None = 40


class Units(Message, frozen=True, omit_defaults=True):
    """Signed units of each drink, positive to buy. A drink that is left out counts as 0."""

    beer: Count = 0
    wine: Count = 0
    cocktails: Count = 0
    shots: Count = 0
    soda: Count = 0


class PerDrink(Message, frozen=True):
    beer: int
    wine: int
    cocktails: int
    shots: int
    soda: int


class Roll(Message, frozen=True):
    drink: Literal[Drink, "all"]
    direction: Direction
    amount: int


class Order(Message, frozen=True, tag="order"):
    """This round's secret order. Empty `units` sit the round out."""

    units: Units


class TimerSet(Message, frozen=True, tag="timer_set"):
    timer: int | None


class RoundOpened(Message, frozen=True, tag="round_opened"):
    round: int
    event: EventId
    tip: EventId | None


class OrderPlaced(Message, frozen=True, tag="order_placed"):
    seat: int
    units: Units
    autopilot: bool


class DemandMoved(Message, frozen=True, tag="demand_moved"):
    """The orders have moved the prices. `worth` is each seat's afterwards, as in every stage."""

    excess: Units
    prices: PerDrink
    worth: tuple[int, ...]


class TradesFilled(Message, frozen=True, tag="trades_filled"):
    """The units that each seat got, and the change in its coins."""

    fills: tuple[Units, ...]
    payouts: tuple[int, ...]
    prices: PerDrink
    worth: tuple[int, ...]


class PricesMoved(Message, frozen=True):
    prices: PerDrink
    payouts: tuple[int, ...]
    sold_out: tuple[Drink, ...]
    spilled: tuple[Drink, ...]
    poured: tuple[Drink, ...]
    worth: tuple[int, ...]


class EventApplied(PricesMoved, frozen=True, tag="event_applied"):
    """The round's event has taken effect. Stock of what sold out or spilled is gone."""

    event: EventId


class DiceRolled(PricesMoved, frozen=True, tag="dice_rolled"):
    """One roll has taken effect. `poured` lists the drinks that paid their holders."""

    roll: Roll


class RoundClosed(Message, frozen=True, tag="round_closed"):
    pass


Stage: TypeAlias = DemandMoved | TradesFilled | EventApplied | DiceRolled
ExchangeEvent: TypeAlias = TimerSet | RoundOpened | OrderPlaced | Stage | RoundClosed
