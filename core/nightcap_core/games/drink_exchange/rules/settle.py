"""A round, from the last order on: demand, trades, the event and the dice."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from nightcap_core import Illegal

from . import arithmetic as rule
from . import messages as m
from .constants import ALL_DRINKS, DIRECTIONS, DRINK_COUNT, DRINKS, EVENTS, Drink, EventId
from .state import Exchange


def check_order(state: Exchange, seat: int, units: m.Units) -> None:
    order = astuple(units)
    for drink, wanted, held in zip(DRINKS, order, state.stock[seat], strict=True):
        if -wanted > held:
            raise Illegal(
                "not_enough_stock", f"You cannot sell {-wanted} {drink}: you hold {held}."
            )
    amounts = [wanted * price for wanted, price in zip(order, state.prices, strict=True)]
    if sum(amounts) > state.coins[seat]:
        cost = sum(amount for amount in amounts if amount > 0)
        raise Illegal(
            "not_enough_coins",
            f"These purchases cost {cost} coins at the prices shown. "
            f"You have {state.coins[seat]}, and {cost - sum(amounts)} from your sales.",
        )


def settle(state: Exchange, orders: Sequence[m.Units], rolls: Sequence[m.Roll]) -> list[m.Stage]:
    books = Books(state)
    return [
        books.demand(orders),
        books.trades(orders),
        books.event(state.board.event),
        *map(books.roll, rolls),
    ]


class Books:
    """A scratch copy of the table. Each step changes it, and returns the stage that says how."""

    def __init__(self, state: Exchange) -> None:
        self.rules, self.prices = state.rules, list(state.prices)
        self.coins = list(state.coins)
        self.stock = [list(held) for held in state.stock]

    def demand(self, orders: Sequence[m.Units]) -> m.DemandMoved:
        excess = [sum(column) for column in zip(*map(astuple, orders), strict=True)]
        for drink, price in enumerate(self.prices):
            self.prices[drink] = rule.after_demand(self.rules, price, excess[drink], len(orders))
        return m.DemandMoved(m.Units(*excess), m.PerDrink(*self.prices), self._worth())

    def trades(self, orders: Sequence[m.Units]) -> m.TradesFilled:
        fills, payouts = [], []
        for seat, order in enumerate(orders):
            filled = [0] * DRINK_COUNT
            coins = rule.trade(self.coins[seat], astuple(order), self.prices, filled)
            fills.append(m.Units(*filled))
            payouts.append(coins - self.coins[seat])
            self.coins[seat] = coins
            self.stock[seat] = list(map(int.__add__, self.stock[seat], filled))
        return m.TradesFilled(tuple(fills), tuple(payouts), m.PerDrink(*self.prices), self._worth())

    def event(self, event: EventId) -> m.EventApplied:
        card = EVENTS.index(event)
        moves = [
            (rule.after_event(self.rules, price, card, drink), 0)
            for drink, price in enumerate(self.prices)
        ]
        return m.EventApplied(**self._move(moves), event=event)

    def roll(self, roll: m.Roll) -> m.DiceRolled:
        face = ALL_DRINKS if roll.drink == "all" else DRINKS.index(roll.drink)
        direction = DIRECTIONS.index(roll.direction)
        moves = [
            rule.after_roll(self.rules, price, drink, face, direction, roll.amount)
            for drink, price in enumerate(self.prices)
        ]
        return m.DiceRolled(**self._move(moves), roll=roll)

    def _move(self, moves: Sequence[tuple[int, int]]) -> dict[str, Any]:
        """Takes each drink's new price and pour-out, and checks the limits."""
        payouts = [0] * len(self.coins)
        sold_out: list[Drink] = []
        spilled: list[Drink] = []
        poured: list[Drink] = []
        for drink, (price, pour) in enumerate(moves):
            self.prices[drink], sale, gone = rule.after_limits(self.rules, price)
            if not (gone or pour):
                continue
            (poured if pour else sold_out if sale else spilled).append(DRINKS[drink])
            for seat, held in enumerate(self.stock):
                payouts[seat] += held[drink] * (pour + sale)
                held[drink] = 0 if gone else held[drink]
        self.coins = list(map(int.__add__, self.coins, payouts))
        return {
            "prices": m.PerDrink(*self.prices),
            "payouts": tuple(payouts),
            "sold_out": tuple(sold_out),
            "spilled": tuple(spilled),
            "poured": tuple(poured),
            "worth": self._worth(),
        }

    def _worth(self) -> tuple[int, ...]:
        holdings = zip(self.coins, self.stock, strict=True)
        return tuple([rule.worth(coins, held, self.prices) for coins, held in holdings])
