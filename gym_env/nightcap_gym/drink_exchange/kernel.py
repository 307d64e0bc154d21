"""Drink Exchange on a batch of tables. The rules' arithmetic and the traders are the core's own."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nightcap_core import luck
from nightcap_core.games.drink_exchange import arithmetic as rule
from nightcap_core.games.drink_exchange import (
    draws,
    observation,
    portfolios,
    position,
    pushes,
    traders,
    values,
)
from nightcap_core.games.drink_exchange import tables as rulebook
from nightcap_core.games.drink_exchange.homies import Trader
from nightcap_core.games.drink_exchange.position import Position
from nightcap_core.games.drink_exchange.tables import (
    ALL_DRINKS,
    DRINK_COUNT,
    NO_TIP,
    ROLLS,
    ROUNDS,
    START_COINS,
    START_PRICE,
)
from nightcap_gym import jit
from nightcap_gym.drink_exchange import exact, kernel_luck, opponents, sparring
from nightcap_gym.drink_exchange import tables as layout
from nightcap_gym.drink_exchange.opponents import SCRIPTED
from nightcap_gym.drink_exchange.tables import DECK_BLOCK, DICE_BLOCK, LEARNER, POLICY
from nightcap_gym.jit import called, inlined

SEAT, ROUND, WORTH, GAIN, WINNERS, OVER = REPORT = range(6)
"""What a report says of the learner. `WINNERS` is how many share its win, or 0."""

jit.inline_all(rule, observation, portfolios, pushes, traders, sparring)
inlined(exact.exact_order)


def _one_of(scripted: Sequence[Trader]) -> Any:
    """Compiled code cannot index a list of functions, so this nests one test for each."""
    first = scripted[0]
    rest = _one_of(scripted[1:]) if scripted[1:] else None

    def only(number: int, at: Position, whims: Any, order: Any) -> None:
        first(at, whims, order)

    def either(number: int, at: Position, whims: Any, order: Any) -> None:
        if number == 0:
            first(at, whims, order)
        else:
            rest(number - 1, at, whims, order)  # type: ignore[misc]

    return inlined(either if rest else only)


_trade = _one_of(list(SCRIPTED.values()))


@inlined
def _position(table: Any, seat: int) -> Position:
    tipped = rule.tip_holder(table.round, table.seats) == seat
    return Position(
        seat,
        table.seats,
        table.round,
        table.deck[table.round - 1],
        table.deck[table.round] if tipped else NO_TIP,
        table.seen,
        table.prices,
        table.coins,
        table.worth,
        table.stock,
    )


@called
def _begin(table: Any) -> None:
    for card in range(ROUNDS):
        table.deck[card] = _word(table, DECK_BLOCK, card)
    rule.deal(table.deck, table.deck)
    table.round, table.over, table.seen = 1, 0, 0
    for drink in range(DRINK_COUNT):
        table.prices[drink] = START_PRICE
    for seat in range(table.seats):
        table.coins[seat] = table.worth[seat] = START_COINS
        for drink in range(DRINK_COUNT):
            table.stock[seat, drink] = 0


@inlined
def _word(table: Any, block: int, position: int) -> Any:
    return np.int64(table.luck[block, position] >> np.uint64(1))


@called
def _order(table: Any, seat: int) -> None:
    trader, at = table.trader[seat], _position(table, seat)
    order = table.orders[table.book, table.round - 1, seat]
    if trader >= 0:
        _trade(trader, at, table.whims[seat, table.round - 1], order)
    else:
        pushes.menu_order(at, np.int64(table.action[seat]), order)  # type: ignore[arg-type]


@called
def _order_exactly(table: Any, shares: Any) -> None:
    order = table.orders[table.book, table.round - 1, table.learner]
    exact.exact_order(_position(table, table.learner), shares, order)


@called
def _settle(table: Any) -> None:
    orders, event = table.orders[table.book, table.round - 1], table.deck[table.round - 1]
    _demand(table, orders)
    _trades(table, orders)
    for drink in range(DRINK_COUNT):
        _move(table, drink, rule.after_event(table.prices[drink], event, drink), 0)
    for roll in range(ROLLS):
        _roll(table, _word(table, DICE_BLOCK, (table.round - 1) * ROLLS + roll))
    for seat in range(table.seats):
        table.worth[seat] = rule.worth(table.coins[seat], table.stock[seat], table.prices)
    table.seen |= 1 << event
    if table.round < ROUNDS:
        table.round += 1
    else:
        table.over, table.book = 1, 1 - table.book


@inlined
def _demand(table: Any, orders: Any) -> None:
    for drink in range(DRINK_COUNT):
        excess = 0
        for seat in range(table.seats):
            excess += orders[seat, drink]
        table.prices[drink] = rule.after_demand(table.prices[drink], excess, table.seats)


@inlined
def _trades(table: Any, orders: Any) -> None:
    for seat in range(table.seats):
        table.coins[seat] = rule.trade(table.coins[seat], orders[seat], table.prices, table.fills)
        for drink in range(DRINK_COUNT):
            table.stock[seat, drink] += table.fills[drink]


@inlined
def _roll(table: Any, word: int) -> None:
    face, direction, amount = rule.dice(word)
    first, last = (0, DRINK_COUNT) if face == ALL_DRINKS else (face, face + 1)
    for drink in range(first, last):
        price, pour = rule.after_roll(table.prices[drink], drink, face, direction, amount)
        _move(table, drink, price, pour)


@inlined
def _move(table: Any, drink: int, price: int, pour: int) -> None:
    table.prices[drink], sale, gone = rule.after_limits(price)
    if gone or pour:
        for seat in range(table.seats):
            table.coins[seat] += table.stock[seat, drink] * (pour + sale)
            table.stock[seat, drink] = 0 if gone else table.stock[seat, drink]


@called
def _observe(table: Any, seat: int, out: Any) -> None:
    observation.observe(_position(table, seat), out)


@inlined
def _report(table: Any, worth_before: int, reports: Any, row: int) -> None:
    worth, winners = table.worth[table.learner], 0
    for seat in range(table.seats if table.over else 0):
        if table.worth[seat] > worth:
            winners = 0
            break
        winners += table.worth[seat] == worth
    reports[SEAT, row], reports[ROUND, row], reports[WORTH, row] = table.learner, table.round, worth
    reports[GAIN, row], reports[WINNERS, row] = worth - worth_before, winners
    reports[OVER, row] = table.over


def _begin_all(tables: Any, rows: Any, seen: Any, reports: Any) -> None:
    for row in rows:
        table = tables[row]
        _begin(table)
        _observe(table, table.learner, seen[row])
        _report(table, START_COINS, reports, row)


def _play_all(tables: Any, rows: Any, actions: Any, shares: Any, seen: Any, reports: Any) -> None:
    """The learner's order comes from `shares` if there are any, and else from `actions`."""
    for row in rows:
        table = tables[row]
        worth = table.worth[table.learner]
        table.action[table.learner] = actions[row] if len(actions) else table.action[table.learner]
        for seat in range(table.seats):
            if table.trader[seat] == LEARNER and len(shares):
                _order_exactly(table, shares[row])
            elif table.trader[seat] >= POLICY:
                _order(table, seat)
        _settle(table)
        _observe(table, table.learner, seen[row])
        _report(table, worth, reports, row)


def _observe_all(tables: Any, rows: Any, seats: Any, seen: Any, whims: Any) -> None:
    for number in range(len(rows)):
        table = tables[rows[number]]
        _observe(table, seats[number], seen[number])
        for byte in range(whims.shape[1]):
            whims[number, byte] = table.whims[seats[number], table.round - 1, byte]


_SOURCES = jit.fingerprint(luck, draws, position, rulebook, values, opponents, layout)

hash_luck = jit.kernel(kernel_luck.hash_luck, _SOURCES)
begin = jit.kernel(_begin_all, _SOURCES)
play = jit.kernel(_play_all, _SOURCES)
observe = jit.kernel(_observe_all, _SOURCES)
