"""Drink Exchange on a batch of tables. The rules' arithmetic and the traders are the core's own."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nightcap_core import luck
from nightcap_core.games.drink_exchange import pushes
from nightcap_core.games.drink_exchange.features import observation, portfolios
from nightcap_core.games.drink_exchange.homies.levels import Trader
from nightcap_core.games.drink_exchange.rules import arithmetic as rule
from nightcap_core.games.drink_exchange.rules import constants, draws, rulebook
from nightcap_core.games.drink_exchange.rules.constants import (
    ALL_DRINKS,
    DRINK_COUNT,
    MAX_SEATS,
    MIN_SEATS,
    NO_TIP,
    ROLLS,
)
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders import position, scripted, values
from nightcap_core.games.drink_exchange.traders.position import Position
from nightcap_gym.compiling import jit
from nightcap_gym.compiling.jit import CACHE_LINE, borrowed, called, inlined
from nightcap_gym.drink_exchange import exact, opponents, sparring
from nightcap_gym.drink_exchange.kernel import hashing, layout
from nightcap_gym.drink_exchange.kernel.layout import DECK_BLOCK, DICE_BLOCK, LEARNER, POLICY, TABLE
from nightcap_gym.drink_exchange.opponents import SCRIPTED

SEAT, ROUND, WORTH, GAIN, WINNERS, OVER = REPORT = range(6)
"""What a report says of the learner. `WINNERS` is how many share its win, or 0."""

_CARD_RANGE = 1 << NO_TIP.bit_length()
_ACTIONS = pushes.ACTION_COUNT
# Tables go through each stage in groups whose data fits the first cache. The stage's code stays
# in the processor's decoded cache then, which a whole round would overflow.
_GROUP = 32
_AHEAD = 2 * TABLE.itemsize


def _affordable(coins: int, price: int) -> int:
    """Exact below 2**53, which is a hundred times what eight perfect rounds could earn."""
    return int(coins / price)


jit.inline_all(rule, affordable=_affordable)
jit.inline_all(observation, portfolios, pushes, scripted, sparring)
inlined(values.price_after_demand)
inlined(exact.exact_order)


def _one_of(traders: Sequence[Trader]) -> Any:
    """Compiled code cannot index a list of functions, so this nests one test for each."""
    trader = traders[0]
    rest = _one_of(traders[1:]) if traders[1:] else None

    @called
    def first(table: Any, seat: int) -> None:
        seat %= MAX_SEATS
        trader(_position(table, seat), table.whims[seat, _turn(table)], _book(table)[seat])

    def only(number: int, table: Any, seat: int) -> None:
        first(table, seat)

    def either(number: int, table: Any, seat: int) -> None:
        if number == 0:
            first(table, seat)
        else:
            rest(number - 1, table, seat)  # type: ignore[misc]

    return inlined(either if rest else only)


_order_by_script = _one_of(list(SCRIPTED.values()))


@inlined
def _seats(table: Any) -> Any:
    """`table.seats`, in a way that tells the compiler how short the loops over them are."""
    return (table.seats - 1) % MAX_SEATS + 1


@inlined
def _turn(table: Any) -> Any:
    """From 0. Here and below, `%` tells the compiler that an index is not negative."""
    return (table.round - 1) % V1.rounds


@inlined
def _card(table: Any, place: int) -> Any:
    return table.deck[place] % _CARD_RANGE


@inlined
def _book(table: Any) -> Any:
    return table.orders[table.book % 2, _turn(table)]


@inlined
def _position(table: Any, seat: int) -> Position:
    # Who holds the tip is hard to predict, so it is picked without a branch.
    tip = NO_TIP + (table.deck[table.round % V1.rounds] - NO_TIP) * (table.holder == seat)
    return Position(
        seat % MAX_SEATS,
        _seats(table),
        table.round,
        _card(table, _turn(table)),
        tip % _CARD_RANGE,
        table.seen,
        table.prices,
        table.coins,
        table.worth,
        table.stock,
    )


@called
def _begin(table: Any) -> None:
    for card in range(V1.rounds):
        table.deck[card] = _word(table, DECK_BLOCK, card)
    rule.deal(V1, table.deck, table.deck)
    table.round, table.over, table.seen = 1, 0, 0
    table.holder = rule.tip_holder(V1, 1, table.seats)
    for drink in range(DRINK_COUNT):
        table.prices[drink] = V1.start_price
    for seat in range(_seats(table)):
        table.coins[seat] = table.worth[seat] = V1.start_coins
        for drink in range(DRINK_COUNT):
            table.stock[seat, drink] = 0


@inlined
def _word(table: Any, block: int, position: int) -> Any:
    return np.int64(table.luck[block, position] >> np.uint64(1))


@inlined
def _orders(table: Any, row: int, actions: Any, shares: Any) -> None:
    if table.over:
        raise ValueError("A table's night is over.")
    seat = table.learner
    # The learner's seat comes first: at a fixed place, its turn is no surprise to the processor.
    for _ in range(_seats(table)):
        trader, watched = table.trader[seat], seat == table.learner
        if trader >= 0:
            _order_by_script(trader, table, seat)
        elif trader == LEARNER and len(shares):
            _order_exactly(table, seat, shares[row])
        elif trader == LEARNER and watched and len(actions):
            _order_from_menu(table, seat, actions[row])
        elif trader >= POLICY:
            _order_from_menu(table, seat, np.int64(table.action[seat]))
        seat = (seat + 1) * (seat + 1 < table.seats)


@called
def _order_from_menu(table: Any, seat: int, action: Any) -> None:
    if not 0 <= action < _ACTIONS:
        raise ValueError("There is no such action.")
    order = _book(table)[seat % MAX_SEATS]
    pushes.menu_order(_position(table, seat), action, order)


@called
def _order_exactly(table: Any, seat: int, shares: Any) -> None:
    order = _book(table)[seat % MAX_SEATS]
    exact.exact_order(_position(table, seat), shares, order)


@called
def _settle(table: Any) -> None:
    orders, event = _book(table), _card(table, _turn(table))
    _demand(table, orders)
    _trades(table, orders)
    for drink in range(DRINK_COUNT):
        _move(table, drink, rule.after_event(V1, table.prices[drink], event, drink), 0)
    for roll in range(ROLLS):
        _roll(table, _word(table, DICE_BLOCK, (table.round - 1) * ROLLS + roll))
    for seat in range(_seats(table)):
        table.worth[seat] = rule.worth(table.coins[seat], table.stock[seat], table.prices)
    table.seen |= 1 << event
    if table.round < V1.rounds:
        table.round += 1
        table.holder = rule.tip_holder(V1, table.round, table.seats)
    else:
        table.over, table.book = 1, 1 - table.book


@inlined
def _demand(table: Any, orders: Any) -> None:
    excess = rule.per_drink(orders, _seats(table))
    for drink in range(DRINK_COUNT):
        table.prices[drink] = values.price_after_demand(
            table.prices[drink], excess[drink], _seats(table)
        )


@inlined
def _trades(table: Any, orders: Any) -> None:
    for seat in range(_seats(table)):
        table.coins[seat] = rule.trade(table.coins[seat], orders[seat], table.prices, table.fills)
        for drink in range(DRINK_COUNT):
            table.stock[seat, drink] += table.fills[drink]


@inlined
def _roll(table: Any, word: int) -> None:
    face, direction, amount = rule.dice(word)
    first, last = (0, DRINK_COUNT) if face == ALL_DRINKS else (face, face + 1)
    for drink in range(first, last):
        price, pour = rule.after_roll(V1, table.prices[drink], drink, face, direction, amount)
        _move(table, drink, price, pour)


@inlined
def _move(table: Any, drink: int, price: int, pour: int) -> None:
    table.prices[drink], sale, gone = rule.after_limits(V1, price)
    if gone or pour:
        for seat in range(_seats(table)):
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


@inlined
def _require_rows(tables: Any, rows: Any, begun: bool) -> None:
    """Compiled code checks no index, so all that an index comes from is checked first."""
    for row in rows:
        if not 0 <= row < len(tables):
            raise IndexError("There is no such table.")
        table = tables[row]
        if not (MIN_SEATS <= table.seats <= MAX_SEATS and 0 <= table.learner < table.seats):
            raise ValueError("A table needs 2 to 8 seats, and the learner in one of them.")
        if begun and not table.round:
            raise ValueError("A table's night has not begun.")


@inlined
def _fetch_next(table: Any) -> None:
    """What a later table will read, if it is in the same round. A batch outgrows the caches."""
    orders, turn = _book(table), _turn(table)
    for line in range(9):
        _fetch(table.deck, line * CACHE_LINE)
    for line in range(3):
        _fetch(orders, line * CACHE_LINE)
    for seat in range(_seats(table)):
        _fetch(table.whims[seat, turn], 0)
    _fetch(table.luck[DICE_BLOCK], 8 * ROLLS * turn)


@inlined
def _fetch(array: Any, offset: int) -> None:
    jit.prefetch(np.intp(array.ctypes.data) + _AHEAD + offset)


def _begin_all(tables: Any, rows: Any, seen: Any, reports: Any) -> None:
    _require_rows(tables, rows, False)
    seen, reports = borrowed(seen), borrowed(reports)
    for row in rows:
        table = tables[row]
        _begin(table)
        _observe(table, table.learner, seen[row])
        _report(table, V1.start_coins, reports, row)


def _play_all(tables: Any, rows: Any, actions: Any, shares: Any, seen: Any, reports: Any) -> None:
    """The learner's order comes from `shares` if there are any, and else from `actions`."""
    tables, rows, actions = borrowed(tables), borrowed(rows), borrowed(actions)
    shares, seen, reports = borrowed(shares), borrowed(seen), borrowed(reports)
    for first in range(0, len(rows), _GROUP):
        group = rows[first : first + _GROUP]
        _require_rows(tables, group, True)
        for row in group:
            _fetch_next(tables[row])
            _orders(tables[row], row, actions, shares)
        for row in group:
            table = tables[row]
            worth = table.worth[table.learner]
            _settle(table)
            _report(table, worth, reports, row)
        for row in group:
            _observe(tables[row], tables[row].learner, seen[row])


def _observe_all(tables: Any, rows: Any, seats: Any, seen: Any) -> None:
    _require_rows(tables, rows, True)
    seen = borrowed(seen)
    for number in range(len(rows)):
        table = tables[rows[number]]
        if not 0 <= seats[number] < table.seats:
            raise IndexError("There is no such seat.")
        _observe(table, seats[number], seen[number])


_SOURCES = jit.fingerprint(luck, draws, position, constants, rulebook, values, opponents, layout)

hash_luck = jit.kernel(hashing.hash_luck, _SOURCES, vectorize=True)
begin = jit.kernel(_begin_all, _SOURCES)
play = jit.kernel(_play_all, _SOURCES)
observe = jit.kernel(_observe_all, _SOURCES)
