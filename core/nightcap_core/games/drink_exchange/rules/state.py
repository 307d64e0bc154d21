"""The state of the exchange, and how each event changes it."""

from operator import add
from typing import assert_never

from msgspec import Struct
from msgspec.structs import astuple, replace

from . import messages as m
from .constants import DRINK_COUNT, DRINKS, EventId
from .rulebook import Rulebook


class Round(Struct, frozen=True, gc=False):
    """A finished round, all of it public. `stages` are in the order in which they happened."""

    event: EventId
    orders: tuple[m.Units, ...]
    autopilot: tuple[int, ...]
    rolls: tuple[m.Roll, ...]
    stages: tuple[m.Stage, ...]


class Exchange(Struct, frozen=True, gc=False):
    rules: Rulebook
    timer: int | None
    prices: tuple[int, ...]
    coins: tuple[int, ...]
    stock: tuple[tuple[int, ...], ...]
    orders: tuple[m.OrderPlaced | None, ...]
    board: m.RoundOpened
    stages: tuple[m.Stage, ...] = ()
    history: tuple[Round, ...] = ()
    boards: tuple[m.RoundOpened, ...] = ()
    """Every round's, in a resampled night. Otherwise the seed deals them."""

    @property
    def seats(self) -> int:
        return len(self.coins)

    @property
    def over(self) -> bool:
        return len(self.history) == self.rules.rounds

    @property
    def trading(self) -> bool:
        return len(self.history) < self.board.round


def first_state(rules: Rulebook, timer: int | None, seats: int) -> Exchange:
    return Exchange(
        rules=rules,
        timer=timer,
        prices=(rules.start_price,) * DRINK_COUNT,
        coins=(rules.start_coins,) * seats,
        stock=((0,) * DRINK_COUNT,) * seats,
        orders=(None,) * seats,
        # Round 0 is never seen: the record that starts a night also opens round 1.
        board=m.RoundOpened(0, "football", None),
    )


def evolve(state: Exchange, event: m.ExchangeEvent) -> Exchange:
    match event:
        case m.OrderPlaced():
            orders = list(state.orders)
            orders[event.seat] = event
            return replace(state, orders=tuple(orders))
        case m.PricesMoved():
            stock = _cleared(state, event) if event.sold_out or event.spilled else state.stock
            return _staged(state, event, event.payouts, stock)
        case m.DemandMoved():
            return _staged(state, event, (), state.stock)
        case m.TradesFilled():
            stock = tuple(map(_added, state.stock, map(astuple, event.fills)))
            return _staged(state, event, event.payouts, stock)
        case m.RoundClosed():
            history = (*state.history, _finished_round(state))
            return replace(state, orders=(None,) * state.seats, stages=(), history=history)
        case m.RoundOpened():
            return replace(state, board=event)
        case m.TimerSet(timer):
            return replace(state, timer=timer)
        case _:
            assert_never(event)


def _staged(
    state: Exchange, stage: m.Stage, payouts: tuple[int, ...], stock: tuple[tuple[int, ...], ...]
) -> Exchange:
    stages = (*state.stages, stage)
    coins = _added(state.coins, payouts) if any(payouts) else state.coins
    return replace(state, prices=astuple(stage.prices), coins=coins, stock=stock, stages=stages)


def _added(left: tuple[int, ...], right: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(add, left, right))


def _cleared(state: Exchange, stage: m.PricesMoved) -> tuple[tuple[int, ...], ...]:
    gone = stage.sold_out + stage.spilled
    return tuple(
        tuple(0 if drink in gone else units for drink, units in zip(DRINKS, held, strict=True))
        for held in state.stock
    )


def _finished_round(state: Exchange) -> Round:
    placed = [order for order in state.orders if order is not None]
    return Round(
        event=state.board.event,
        orders=tuple([order.units for order in placed]),
        autopilot=tuple([order.seat for order in placed if order.autopilot]),
        rolls=tuple([stage.roll for stage in state.stages if isinstance(stage, m.DiceRolled)]),
        stages=state.stages,
    )
