"""A position laid out by hand, and played on one step of a round at a time."""

from functools import reduce

from msgspec.structs import asdict, replace

from nightcap_core import Player
from nightcap_core.games.drink_exchange.rules import messages as m
from nightcap_core.games.drink_exchange.rules.settle import Books, check_order, settle
from tests.core.nights import GAME

DRINKS = ("beer", "wine", "cocktails", "shots", "soda")


def per_drink(default, **some):
    return dict.fromkeys(DRINKS, default) | some


def given(*, prices=None, stock=None, coins=100, seats=2):
    """`stock` and `coins` are seat 0's. The other seats are as at the start."""
    state = GAME.setup(m.ExchangeOptions(), [Player("Anyone", None)] * seats)
    state = replace(
        state,
        prices=tuple(per_drink(10, **prices or {}).values()),
        stock=(tuple(per_drink(0, **stock or {}).values()), *state.stock[1:]),
        coins=(coins, *state.coins[1:]),
    )
    return Table(state).after([m.RoundOpened(1, "rain", "dj")])


class Table:
    """Each step is decided, folded, and read back through seat 0's view."""

    def __init__(self, state):
        self.state = state
        view = GAME.view(state, (0,))
        self.prices = asdict(view.prices)
        self.seats = view.seats
        self.coins, self.worth = view.seats[0].coins, view.seats[0].worth
        self.stock = asdict(view.seats[0].stock)

    def after(self, events):
        return Table(reduce(GAME.evolve, events, self.state))

    def demand(self, *orders):
        return self.after([Books(self.state).demand(self._orders(orders))])

    def trade(self, *orders):
        """Demand, and then the trades."""
        check_order(self.state, 0, m.Units(**orders[0]))
        books, units = Books(self.state), self._orders(orders)
        return self.after([books.demand(units), books.trades(units)])

    def event(self, event):
        return self.after([Books(self.state).event(event)])

    def roll(self, *dice):
        return self.after([Books(self.state).roll(m.Roll(*dice))])

    def round(self, order, event, *rolls):
        state = GAME.evolve(self.state, m.RoundOpened(1, event, None))
        return self.after(settle(state, self._orders([order]), [m.Roll(*roll) for roll in rolls]))

    def _orders(self, orders):
        sitting_out = [m.Units()] * (self.state.seats - len(orders))
        return [m.Units(**order) for order in orders] + sitting_out
