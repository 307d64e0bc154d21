"""The rules' arithmetic, each piece once.

These functions take integers and plain rows of them, and allocate nothing, so that a compiled
kernel can run them on its arrays just as the core does on lists.
"""

from collections.abc import MutableSequence, Sequence
from typing import TypeAlias

from .constants import ALL_DRINKS, DRINK_COUNT, EVENT_COUNT, MARKET_CRASH, POUR_OUT, UP
from .rulebook import Rulebook

Row: TypeAlias = Sequence[int]
Out: TypeAlias = MutableSequence[int]


def deal(rules: Rulebook, words: Row, deck: Out) -> None:
    """Each word picks one of the cards left, counted in the table's order."""
    for card in range(rules.rounds):
        # The crash is the table's last card, so leaving one out keeps it from coming first.
        left = EVENT_COUNT - max(card, 1)
        deck[card] = words[card] % left
    for card in range(rules.rounds - 2, -1, -1):
        for later in range(card + 1, rules.rounds):
            deck[later] += deck[later] >= deck[card]


def dice(word: int) -> tuple[int, int, int]:
    """One roll's drink, direction and amount, from three six-sided dice."""
    faces = word % 216
    return faces % 6, faces // 6 % 6 // 2, faces // 36 // 2 + 1


def tip_holder(rules: Rulebook, round_number: int, seats: int) -> int:
    """The seat that is told the next event, or -1 in the last round."""
    return (round_number - 1) % seats if round_number < rules.rounds else -1


def worth(coins: int, stock: Row, prices: Row) -> int:
    a, b = stock, prices
    return coins + a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4]


def affordable(coins: int, price: int) -> int:
    """A function of its own, so that a kernel can divide in a faster way. `coins` is 0 or more."""
    return coins // price


def demand_move(rules: Rulebook, excess: int, seats: int) -> int:
    """`excess / (2 * seats)`, with halves rounded away from zero, and capped."""
    size, units = 0, abs(excess)
    for step in range(rules.max_demand_move):
        size += units >= (2 * step + 1) * seats
    return size if excess >= 0 else -size


def after_demand(rules: Rulebook, price: int, excess: int, seats: int) -> int:
    price += demand_move(rules, excess, seats)
    price = price if price > rules.spilled_at else rules.spilled_at + 1
    return price if price < rules.sold_out_at else rules.sold_out_at - 1


def per_drink(rows: Sequence[Row], seats: int) -> tuple[int, int, int, int, int]:
    """The sums of the seats' stock, or of their orders."""
    beer = wine = cocktails = shots = soda = 0
    for seat in range(seats):
        row = rows[seat]
        beer, wine, cocktails = beer + row[0], wine + row[1], cocktails + row[2]
        shots, soda = shots + row[3], soda + row[4]
    return beer, wine, cocktails, shots, soda


def trade(coins: int, order: Row, prices: Row, fills: Out) -> int:
    """Fills one seat's order, sales first, and returns the coins left."""
    for drink in range(DRINK_COUNT):
        fills[drink] = sold = order[drink] if order[drink] < 0 else 0
        coins -= sold * prices[drink]
    for drink in range(DRINK_COUNT):
        if order[drink] > 0:
            wanted, price = order[drink], prices[drink]
            fills[drink] = wanted if wanted * price <= coins else affordable(coins, price)
            coins -= fills[drink] * price
    return coins


def cut_down(coins: int, stock: Row, prices: Row, order: Out) -> None:
    """Makes any order legal: sales stop at the stock, and purchases where the coins run out."""
    for drink in range(DRINK_COUNT):
        order[drink] = units = order[drink] if order[drink] > -stock[drink] else -stock[drink]
        coins -= (units if units < 0 else 0) * prices[drink]
    for drink in range(DRINK_COUNT):
        if order[drink] > 0:
            order[drink] = min(order[drink], affordable(coins, prices[drink]))
            coins -= order[drink] * prices[drink]


def after_event(rules: Rulebook, price: int, event: int, drink: int) -> int:
    """The price before the limits are checked."""
    if event == MARKET_CRASH:
        return max(1, price // 2)
    return price + rules.event_moves[event * DRINK_COUNT + drink]


def after_roll(
    rules: Rulebook, price: int, drink: int, face: int, direction: int, amount: int
) -> tuple[int, int]:
    """The price before the limits are checked, and what each unit held is paid."""
    if face not in (drink, ALL_DRINKS):
        return price, 0
    if direction == POUR_OUT:
        return price, amount if price >= rules.pour_out_from else 0
    sign = 1 if direction == UP else -1
    return price + sign * amount * rules.dice_reach[drink], 0


def after_limits(rules: Rulebook, price: int) -> tuple[int, int, bool]:
    """The price, what each unit held is paid, and whether those units are gone."""
    if price >= rules.sold_out_at:
        return rules.start_price, rules.sold_out_pays, True
    if price <= rules.spilled_at:
        return rules.start_price, 0, True
    return price, 0, False
