"""Drink Exchange's rounds on a batch of tables. The rules' arithmetic is the core's own."""

from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange.rules import arithmetic as rule
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, ROLLS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders import values
from nightcap_gym.drink_exchange.kernel import jit
from nightcap_gym.drink_exchange.kernel.jit import borrowed, inlined
from nightcap_gym.drink_exchange.kernel.layout import (
    DECK_BLOCK,
    DICE_BLOCK,
    book,
    checked,
    event_of,
    fetch,
    seats_at,
    turn,
    word,
)

SEAT, ROUND, WORTH, WINNERS, OVER = REPORT = range(5)
"""What a report says of the learner. `WINNERS` is how many share its win, or 0."""


# What becomes of a unit is looked up, since the processor cannot predict the dice.
_PRICE, _PAID, _KEPT = range(len(values.Unit._fields))
_AFTER_EVENT, _AFTER_ROLL = (
    np.stack(one, -1).astype(np.uint8) for one in (values.AFTER_EVENT, values.AFTER_ROLL)
)
_FACES = values.DICE.total()
_ROLL_OF = np.array([[*values.DICE].index(rule.dice(one)) for one in range(_FACES)], np.uint8)


@inlined
def _begin(table: Any) -> None:
    for card in range(V1.rounds):
        table.deck[card] = word(table, DECK_BLOCK, card)
    rule.deal(V1, table.deck, table.deck)
    table.over, table.seen = 0, 0
    table.holder = rule.tip_holder(V1, 1, table.seats)
    for drink in range(DRINK_COUNT):
        table.prices[drink] = V1.start_price
    for seat in range(seats_at(table)):
        table.coins[seat] = table.worth[seat] = V1.start_coins
        for drink in range(DRINK_COUNT):
            table.stock[seat, drink] = 0


@inlined
def _unit(event: int, drink: int, price: int, first: int, second: int) -> tuple[Any, Any, Any]:
    """The `Unit` after the event and both rolls."""
    a = _AFTER_EVENT[event, drink, np.uint8(price)]
    b = _AFTER_ROLL[drink, a[_PRICE], first]
    c = _AFTER_ROLL[drink, b[_PRICE], second]
    paid = a[_PAID] + a[_KEPT] * (b[_PAID] + b[_KEPT] * c[_PAID])
    return np.int64(c[_PRICE]), np.int64(paid), np.int64(a[_KEPT] & b[_KEPT] & c[_KEPT])


@inlined
def _settle(table: Any) -> None:
    orders, event, seats = book(table), event_of(table), seats_at(table)
    excess = rule.per_drink(orders, seats)
    for drink in range(DRINK_COUNT):
        table.prices[drink] = values.price_after_demand(table.prices[drink], excess[drink], seats)
    first = _ROLL_OF[word(table, DICE_BLOCK, ROLLS * turn(table)) % _FACES]
    second = _ROLL_OF[word(table, DICE_BLOCK, ROLLS * turn(table) + 1) % _FACES]
    units = (
        _unit(event, 0, table.prices[0], first, second),
        _unit(event, 1, table.prices[1], first, second),
        _unit(event, 2, table.prices[2], first, second),
        _unit(event, 3, table.prices[3], first, second),
        _unit(event, 4, table.prices[4], first, second),
    )
    for seat in range(seats):
        coins, worth = rule.trade(table.coins[seat], orders[seat], table.prices, table.fills), 0
        for drink in range(DRINK_COUNT):
            held, (price, paid, kept) = table.stock[seat, drink] + table.fills[drink], units[drink]
            table.stock[seat, drink] = held * kept
            coins, worth = coins + held * paid, worth + held * kept * price
        table.coins[seat], table.worth[seat] = coins, coins + worth
    for drink in range(DRINK_COUNT):
        table.prices[drink] = units[drink][_PRICE]
    table.seen |= 1 << event
    if table.round < V1.rounds:
        table.round += 1
        table.holder = rule.tip_holder(V1, table.round, table.seats)
    else:
        table.over, table.book = 1, 1 - table.book


@inlined
def _report(table: Any, reports: Any, row: int) -> None:
    worth, winners = table.worth[table.learner], 0
    for seat in range(table.seats if table.over else 0):
        if table.worth[seat] > worth:
            winners = 0
            break
        winners += table.worth[seat] == worth
    reports[SEAT, row], reports[ROUND, row], reports[WORTH, row] = table.learner, table.round, worth
    reports[WINNERS, row], reports[OVER, row] = winners, table.over


def _begin_all(tables: Any, rows: Any, reports: Any) -> None:
    tables, reports = borrowed(tables), borrowed(reports)
    for row in rows:
        if 0 <= row < len(tables):
            tables[row].round = 1
        table = checked(tables, row, 0)
        _begin(table)
        _report(table, reports, row)


def _settle_all(tables: Any, rows: Any, reports: Any) -> None:
    """Every seat's order is in the book."""
    tables, reports = borrowed(tables), borrowed(reports)
    for row in rows:
        table = checked(tables, row, 0)
        if table.over:
            raise ValueError("A table's night is over.")
        fetch(table.trader, 9)
        fetch(book(table), 3)
        fetch(table.luck[DICE_BLOCK, ROLLS * turn(table) :], 1)
        _settle(table)
        _report(table, reports, row)


begin, settle = jit.kernel(_begin_all), jit.kernel(_settle_all)
