"""Other orders tried in a seat's place, on a batch of tables. Only training compiles this."""

from typing import Any

from nightcap_core.games.drink_exchange import pushes
from nightcap_core.games.drink_exchange.features import afterstates
from nightcap_gym.compiling import jit
from nightcap_gym.compiling.jit import borrowed
from nightcap_gym.drink_exchange.kernel.rounds import _SOURCES, _position

jit.inlined(afterstates.after_trades)


def _trade_all(tables: Any, rows: Any, orders: Any, prices: Any, coins: Any, stock: Any) -> None:
    """All but `tables` are by trial."""
    orders, prices, coins, stock = (
        borrowed(orders),
        borrowed(prices),
        borrowed(coins),
        borrowed(stock),
    )
    for trial in range(len(rows)):
        at = _position(tables[rows[trial]], 0)
        afterstates.after_trades(at, orders[trial], prices[trial], coins[trial], stock[trial])


def _order_all(tables: Any, rows: Any, seats: Any, actions: Any, orders: Any) -> None:
    orders = borrowed(orders)
    for trial in range(len(rows)):
        at = _position(tables[rows[trial]], seats[trial])
        pushes.menu_order(at, actions[trial], orders[trial])


trade = jit.kernel(_trade_all, _SOURCES + jit.fingerprint())
order_from_menu = jit.kernel(_order_all, _SOURCES + jit.fingerprint())
