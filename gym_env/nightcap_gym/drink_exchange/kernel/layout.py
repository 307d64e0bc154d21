"""A batch of nights as one NumPy record array, and how compiled code reads a table."""

from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange.rules.constants import (
    DRINK_COUNT,
    MAX_SEATS,
    MIN_SEATS,
    NO_TIP,
    ROLLS,
)
from nightcap_core.games.drink_exchange.rules.draws import DECK, DICE
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders.position import Position
from nightcap_core.luck import WHIM_BYTES, whims_purpose
from nightcap_gym.drink_exchange.kernel.jit import CACHE_LINE, inlined, prefetch

LEARNER = -1
"""A seat's `trader`, unless it is an opponent's number. It has no use for whims."""

PURPOSES = (DECK, DICE, *map(whims_purpose, range(MAX_SEATS)))
DECK_BLOCK, DICE_BLOCK, FIRST_WHIMS_BLOCK = range(3)
BLOCK_WORDS = max(ROLLS * V1.rounds, WHIM_BYTES * V1.rounds // 8)

_FIELDS = np.dtype(
    [
        ("seats", np.int64),
        ("learner", np.int64),
        ("round", np.int64),
        ("over", np.int64),
        ("seen", np.int64),
        ("book", np.int64),
        ("holder", np.int64),
        ("trader", np.int8, MAX_SEATS),
        ("deck", np.int64, V1.rounds),
        ("prices", np.int64, DRINK_COUNT),
        ("fills", np.int64, DRINK_COUNT),
        ("coins", np.int64, MAX_SEATS),
        ("worth", np.int64, MAX_SEATS),
        ("stock", np.int64, (MAX_SEATS, DRINK_COUNT)),
        ("luck", np.uint64, (len(PURPOSES), BLOCK_WORDS)),
        # Two books of orders take turns, so that the last finished night can still be saved.
        ("orders", np.int64, (2, V1.rounds, MAX_SEATS, DRINK_COUNT)),
    ]
)
_LAYOUT: Any = {name: field[:2] for name, field in (_FIELDS.fields or {}).items()}
_WHIMS = np.dtype((np.uint8, (MAX_SEATS, V1.rounds, WHIM_BYTES)))

TABLE = np.dtype(
    _LAYOUT | {"whims": (_WHIMS, _LAYOUT["luck"][1] + 8 * FIRST_WHIMS_BLOCK * BLOCK_WORDS)}
)
"""`whims` is no field of its own, but the seats' blocks of `luck` seen as bytes."""

_CARD_RANGE = 1 << NO_TIP.bit_length()
_AHEAD = 3 * TABLE.itemsize


@inlined
def checked(tables: Any, row: int, seat: int) -> Any:
    """Compiled code checks no index, so all that an index comes from is checked here."""
    if not 0 <= row < len(tables):
        raise IndexError("There is no such table.")
    table = tables[row]
    if not (MIN_SEATS <= table.seats <= MAX_SEATS and 0 <= table.learner < table.seats):
        raise ValueError("A table needs 2 to 8 seats, and the learner in one of them.")
    if not table.round:
        raise ValueError("A table's night has not begun.")
    if not 0 <= seat < table.seats:
        raise IndexError("There is no such seat.")
    return table


@inlined
def seats_at(table: Any) -> Any:
    """`table.seats`, in a way that tells the compiler how short the loops over them are."""
    return (table.seats - 1) % MAX_SEATS + 1


@inlined
def turn(table: Any) -> Any:
    """From 0. Here and below, `%` tells the compiler that an index is not negative."""
    return (table.round - 1) % V1.rounds


@inlined
def event_of(table: Any) -> Any:
    return table.deck[turn(table)] % _CARD_RANGE


@inlined
def book(table: Any) -> Any:
    return table.orders[table.book % 2, turn(table)]


@inlined
def word(table: Any, block: int, place: int) -> Any:
    return np.int64(table.luck[block, place] >> np.uint64(1))


@inlined
def position(table: Any, seat: int) -> Position:
    # Who holds the tip is hard to predict, so it is picked without a branch.
    tip = NO_TIP + (table.deck[table.round % V1.rounds] - NO_TIP) * (table.holder == seat)
    return Position(
        seat % MAX_SEATS,
        seats_at(table),
        table.round,
        event_of(table),
        tip % _CARD_RANGE,
        table.seen,
        table.prices,
        table.coins,
        table.worth,
        table.stock,
    )


@inlined
def fetch(array: Any, lines: int) -> None:
    """Asks early for the same part of a later table, since a batch outgrows the caches."""
    for line in range(lines):
        prefetch(np.intp(array.ctypes.data) + _AHEAD + line * CACHE_LINE)
