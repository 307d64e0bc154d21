"""The core's functions of one seat's position, as kernels over many tables.

Each compiles when it is first used, so nobody waits for a trader or an observation of no use.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange import forecast, pushes
from nightcap_core.games.drink_exchange.encoding import OBSERVATIONS
from nightcap_core.games.drink_exchange.features import afterstates, by_drink, factored, observation
from nightcap_core.games.drink_exchange.homies.levels import Trader
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, MAX_SEATS
from nightcap_core.games.drink_exchange.traders.position import Ints, Position
from nightcap_core.learning.networks import Floats
from nightcap_core.luck import WHIM_BYTES
from nightcap_gym.drink_exchange import exact
from nightcap_gym.drink_exchange.kernel import jit
from nightcap_gym.drink_exchange.kernel.jit import borrowed
from nightcap_gym.drink_exchange.kernel.layout import book, checked, fetch, position, seats_at, turn
from nightcap_gym.drink_exchange.opponents import SCRIPTED


def _trading(trader: Trader) -> Any:
    def trade(tables: Any, rows: Any, number: int) -> None:
        """Writes the orders of the seats that have the opponent of that number."""
        tables = borrowed(tables)
        for row in rows:
            table = checked(tables, row, 0)
            fetch(table.trader, 9)
            fetch(book(table), 3)
            seat = table.learner
            # Counted from the learner's, the seats' turns are no surprise to the processor.
            for _ in range(seats_at(table)):
                seat %= MAX_SEATS
                if table.trader[seat] == number:
                    fetch(table.whims[seat, turn(table)], 1)
                    trader(position(table, seat), table.whims[seat, turn(table)], book(table)[seat])
                seat = (seat + 1) * (seat + 1 < table.seats)

    return jit.kernel(trade, trader.__name__)


def _ordering(order: Callable[[Position, Any, Any], None]) -> Any:
    def orders(tables: Any, rows: Any, seats: Any, actions: Any, out: Any) -> None:
        """All but `tables` are by seat, and the actions are of their space.

        With an empty `out`, the orders go into the tables' books.
        """
        tables, actions, out = borrowed(tables), borrowed(actions), borrowed(out)
        for one in range(len(rows)):
            table, seat = checked(tables, rows[one], seats[one]), seats[one] % MAX_SEATS
            fetch(table.trader, 9)
            order(position(table, seat), actions[one], out[one] if len(out) else book(table)[seat])

    return jit.kernel(orders, order.__name__)


def _observing(observe: Callable[[Position, Any], None]) -> Any:
    def observations(tables: Any, rows: Any, seats: Any, places: Any, out: Any) -> None:
        """`places` are the seats' rows in `out`."""
        tables, out = borrowed(tables), borrowed(out)
        for one in range(len(rows)):
            table = checked(tables, rows[one], seats[one])
            fetch(table.trader, 9)
            observe(position(table, seats[one]), out[places[one]])

    return jit.kernel(observations, observe.__name__)


def _forecasts(tables: Any, rows: Any, seats: Any, places: Any, out: Any) -> None:
    """As `_observing`'s, with room to work in."""
    books, lists = (
        np.zeros((2, MAX_SEATS, DRINK_COUNT), np.int64),
        np.zeros((3, MAX_SEATS), np.int64),
    )
    whims: Any = np.zeros(WHIM_BYTES, np.uint8)
    room = forecast.Room(books[0], books[1], lists[0], lists[1], lists[2], whims)
    tables, out = borrowed(tables), borrowed(out)
    for one in range(len(rows)):
        at = position(checked(tables, rows[one], seats[one]), seats[one])
        observation.observe(at, out[places[one]])
        forecast.forecast(at, room, out[places[one]])


def _after_trades(tables: Any, rows: Any, books: Any, prices: Any, coins: Any, stock: Any) -> None:
    """All but `tables` are by trial of other orders."""
    books, prices, coins, stock = (
        borrowed(books),
        borrowed(prices),
        borrowed(coins),
        borrowed(stock),
    )
    for one in range(len(rows)):
        at = position(checked(tables, rows[one], 0), 0)
        afterstates.after_trades(at, books[one], prices[one], coins[one], stock[one])


TRADE = {level: _trading(trader) for level, trader in SCRIPTED.items()}
OBSERVE = {
    observation.OBSERVATION_VERSION: _observing(observation.observe),
    forecast.FORECAST_VERSION: jit.kernel(_forecasts),
    by_drink.BY_DRINK_VERSION: _observing(by_drink.observe_by_drink),
}
after_trades = jit.kernel(_after_trades)
from_menu = _ordering(pushes.menu_order)
from_shares = _ordering(exact.exact_order)
from_parts = _ordering(factored.factored_order)


def observed(tables: Any, rows: Ints, seats: Ints, version: int) -> Floats:
    seen = np.empty((len(rows), len(OBSERVATIONS[version][0])), np.float32)
    OBSERVE[version](tables, rows, seats, np.arange(len(rows)), seen)
    return seen
