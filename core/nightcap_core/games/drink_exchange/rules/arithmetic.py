"""The rules' arithmetic, each piece once.

These functions take integers and plain rows of them, and allocate nothing, so that a compiled
kernel can run them on its arrays just as the core does on lists.
"""

from collections.abc import MutableSequence, Sequence
from typing import TypeAlias

from .constants import (
    ALL_DRINKS,
    DICE_REACH,
    DRINK_COUNT,
    EVENT_COUNT,
    EVENT_MOVES,
    MARKET_CRASH,
    MAX_DEMAND_MOVE,
    MAX_SEATS,
    POUR_OUT,
    POUR_OUT_FROM,
    ROUNDS,
    SOLD_OUT_AT,
    SOLD_OUT_PAYS,
    SPILLED_AT,
    START_PRICE,
    UP,
)

Row: TypeAlias = Sequence[int]
Out: TypeAlias = MutableSequence[int]


def deal(words: Row, deck: Out) -> None:
    """Each word picks one of the cards left, counted in the table's order."""
    for card in range(ROUNDS):
        # The crash is the table's last card, so leaving one out keeps it from coming first.
        left = EVENT_COUNT - max(card, 1)
        deck[card] = words[card] % left
    for card in range(ROUNDS - 2, -1, -1):
        for later in range(card + 1, ROUNDS):
            deck[later] += deck[later] >= deck[card]


def dice(word: int) -> tuple[int, int, int]:
    """One roll's drink, direction and amount, from three six-sided dice."""
    faces = word % 216
    return faces % 6, faces // 6 % 6 // 2, faces // 36 // 2 + 1


def tip_holder(round_number: int, seats: int) -> int:
    """The seat that is told the next event, or -1 in the last round."""
    return (round_number - 1) % seats if round_number < ROUNDS else -1


def worth(coins: int, stock: Row, prices: Row) -> int:
    for drink in range(DRINK_COUNT):
        coins += stock[drink] * prices[drink]
    return coins


def affordable(coins: int, price: int) -> int:
    """A function of its own, so that a kernel can divide in a faster way. `coins` is 0 or more."""
    return coins // price


def demand_move(excess: int, seats: int) -> int:
    """`excess / (2 * seats)`, with halves rounded away from zero, and capped."""
    size = 0
    for step in range(MAX_DEMAND_MOVE):
        size += abs(excess) >= (2 * step + 1) * seats
    return size if excess >= 0 else -size


def _prices_after_demand(seats: int) -> tuple[Row, ...]:
    moves = [demand_move(excess, seats) for excess in range(-_FULL_EXCESS, _FULL_EXCESS + 1)]
    return tuple(
        tuple([min(max(price + move, SPILLED_AT + 1), SOLD_OUT_AT - 1) for move in moves])
        for price in range(SOLD_OUT_AT)
    )


# Traders try many orders a round, so the answers are worked out once.
_FULL_EXCESS = (2 * MAX_DEMAND_MOVE - 1) * MAX_SEATS
_AFTER_DEMAND = tuple(map(_prices_after_demand, range(MAX_SEATS + 1)))


def after_demand(price: int, excess: int, seats: int) -> int:
    excess = excess if excess < _FULL_EXCESS else _FULL_EXCESS
    excess = excess if excess > -_FULL_EXCESS else -_FULL_EXCESS
    return _AFTER_DEMAND[seats][price][_FULL_EXCESS + excess]


def per_drink(rows: Sequence[Row], seats: int) -> tuple[int, int, int, int, int]:
    """The sums of the seats' stock, or of their orders."""
    sums = 0, 0, 0, 0, 0
    for seat in range(seats):
        a, b = sums, rows[seat]
        sums = a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4]
    return sums


def trade(coins: int, order: Row, prices: Row, fills: Out) -> int:
    """Fills one seat's order, sales first, and returns the coins left."""
    for drink in range(DRINK_COUNT):
        fills[drink] = min(order[drink], 0)
        coins -= fills[drink] * prices[drink]
    for drink in range(DRINK_COUNT):
        if order[drink] > 0:
            fills[drink] = min(order[drink], affordable(coins, prices[drink]))
            coins -= fills[drink] * prices[drink]
    return coins


def cut_down(coins: int, stock: Row, prices: Row, order: Out) -> None:
    """Makes any order legal: sales stop at the stock, and purchases where the coins run out."""
    for drink in range(DRINK_COUNT):
        order[drink] = max(order[drink], -stock[drink])
        coins -= min(order[drink], 0) * prices[drink]
    for drink in range(DRINK_COUNT):
        if order[drink] > 0:
            order[drink] = min(order[drink], affordable(coins, prices[drink]))
            coins -= order[drink] * prices[drink]


def after_event(price: int, event: int, drink: int) -> int:
    """The price before the limits are checked."""
    if event == MARKET_CRASH:
        return max(1, price // 2)
    return price + EVENT_MOVES[event * DRINK_COUNT + drink]


def after_roll(price: int, drink: int, face: int, direction: int, amount: int) -> tuple[int, int]:
    """The price before the limits are checked, and what each unit held is paid."""
    if face not in (drink, ALL_DRINKS):
        return price, 0
    if direction == POUR_OUT:
        return price, amount if price >= POUR_OUT_FROM else 0
    sign = 1 if direction == UP else -1
    return price + sign * amount * DICE_REACH[drink], 0


def after_limits(price: int) -> tuple[int, int, bool]:
    """The price, what each unit held is paid, and whether those units are gone."""
    if price >= SOLD_OUT_AT:
        return START_PRICE, SOLD_OUT_PAYS, True
    if price <= SPILLED_AT:
        return START_PRICE, 0, True
    return price, 0, False
