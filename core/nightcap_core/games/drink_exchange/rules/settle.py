"""A round, from the last order on: demand, trades, the event and the dice."""

from collections.abc import Sequence
from itertools import repeat
from operator import add, le, mul, neg
from typing import TypeAlias

from msgspec.structs import astuple, replace

from nightcap_core import Illegal

from . import arithmetic as rule
from . import messages as m
from .constants import ALL_DRINKS, DIRECTIONS, DRINK_COUNT, DRINKS, EVENTS, Drink, EventId
from .state import Exchange

_Drinks: TypeAlias = tuple[Drink, ...]
_Moved: TypeAlias = tuple[m.PerDrink, tuple[int, ...], _Drinks, _Drinks, _Drinks, tuple[int, ...]]
"""The fields of `PricesMoved`."""
_SOLD_OUT, _SPILLED, _POURED = range(3)


def check_order(state: Exchange, seat: int, units: m.Units) -> None:
    order = astuple(units)
    held_enough = all(map(le, map(neg, order), state.stock[seat]))
    if held_enough and sum(map(mul, order, state.prices)) <= state.coins[seat]:
        return
    for drink, wanted, held in zip(DRINKS, order, state.stock[seat], strict=True):
        if -wanted > held:
            raise Illegal(
                "not_enough_stock", f"You cannot sell {-wanted} {drink}: you hold {held}."
            )
    amounts = list(map(mul, order, state.prices))
    cost = sum(amount for amount in amounts if amount > 0)
    raise Illegal(
        "not_enough_coins",
        f"These purchases cost {cost} coins at the prices shown. "
        f"You have {state.coins[seat]}, and {cost - sum(amounts)} from your sales.",
    )


def settle(state: Exchange, orders: Sequence[m.Units], rolls: Sequence[m.Roll]) -> list[m.Stage]:
    return [*Books(state).round(orders, state.board.event, rolls)]


class Books:
    """A scratch copy of the table. Each step changes it, and returns the stage that says how."""

    def __init__(self, state: Exchange) -> None:
        self.rules, self.prices = state.rules, list(state.prices)
        self.coins, self.stock = state.coins, state.stock

    def round(
        self, orders: Sequence[m.Units], event: EventId, rolls: Sequence[m.Roll]
    ) -> tuple[m.Stage, ...]:
        return self.demand(orders), self.trades(orders), self.event(event), *map(self.roll, rolls)

    def entered(self, state: Exchange, stages: tuple[m.Stage, ...]) -> Exchange:
        """`state` as these stages evolve it."""
        prices, coins, stock = tuple(self.prices), self.coins, self.stock
        return replace(state, prices=prices, coins=coins, stock=stock, stages=stages)

    def demand(self, orders: Sequence[m.Units]) -> m.DemandMoved:
        prices, seats = self.prices, len(orders)
        excess = rule.per_drink(list(map(astuple, orders)), seats)
        for drink, units in enumerate(excess):
            if units:
                prices[drink] = rule.after_demand(self.rules, prices[drink], units, seats)
        return m.DemandMoved(m.Units(*excess), m.PerDrink(*prices), self._worth())

    def trades(self, orders: Sequence[m.Units]) -> m.TradesFilled:
        fills, payouts, stock, filled = [], [], [], [0] * DRINK_COUNT
        for order, coins, held in zip(orders, self.coins, self.stock, strict=True):
            payouts.append(rule.trade(coins, astuple(order), self.prices, filled) - coins)
            fills.append(m.Units(*filled))
            stock.append(tuple(map(add, held, filled)))
        self.coins, self.stock = tuple(map(add, self.coins, payouts)), tuple(stock)
        return m.TradesFilled(tuple(fills), tuple(payouts), m.PerDrink(*self.prices), self._worth())

    def event(self, event: EventId) -> m.EventApplied:
        card, rules = EVENTS.index(event), self.rules
        moves = [
            (drink, rule.after_event(rules, price, card, drink), 0)
            for drink, price in enumerate(self.prices)
        ]
        return m.EventApplied(*self._move(moves), event)

    def roll(self, roll: m.Roll) -> m.DiceRolled:
        face = ALL_DRINKS if roll.drink == "all" else DRINKS.index(roll.drink)
        direction, moves = DIRECTIONS.index(roll.direction), []
        for drink in range(DRINK_COUNT) if face == ALL_DRINKS else (face,):
            price = self.prices[drink]
            price, pour = rule.after_roll(self.rules, price, drink, face, direction, roll.amount)
            moves.append((drink, price, pour))
        return m.DiceRolled(*self._move(moves), roll)

    def _move(self, moves: Sequence[tuple[int, int, int]]) -> _Moved:
        """Takes drinks with their new prices and pour-outs, and checks the limits."""
        payouts = (0,) * len(self.coins)
        kinds: list[_Drinks] = [(), (), ()]
        for drink, price, pour in moves:
            self.prices[drink], sale, gone = rule.after_limits(self.rules, price)
            if gone or pour:
                kinds[_POURED if pour else _SOLD_OUT if sale else _SPILLED] += (DRINKS[drink],)
                paid = [held[drink] * (pour + sale) for held in self.stock]
                payouts = tuple(map(add, payouts, paid))
                self.coins = tuple(map(add, self.coins, paid))
            if gone:
                self.stock = tuple([(*held[:drink], 0, *held[drink + 1 :]) for held in self.stock])
        sold_out, spilled, poured = kinds
        return m.PerDrink(*self.prices), payouts, sold_out, spilled, poured, self._worth()

    def _worth(self) -> tuple[int, ...]:
        return tuple(map(rule.worth, self.coins, self.stock, repeat(self.prices)))
