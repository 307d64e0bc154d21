"""A short menu of orders that are legal in every position. This also runs compiled."""

from itertools import combinations

from ..rules.arithmetic import Out, affordable
from ..rules.constants import DRINK_COUNT, DRINKS
from ..traders.position import Position

# Each entry gives, for some drinks, the halves of the seat's worth to hold in them.
_REBALANCING: dict[str, dict[str, int]] = {
    "cash": {},
    **{f"all_{drink}": {drink: 2} for drink in DRINKS},
    **{f"half_{drink}": {drink: 1} for drink in DRINKS},
    **{f"{one}_and_{other}": {one: 1, other: 1} for one, other in combinations(DRINKS, 2)},
}
_HALVES = tuple(halves.get(drink, 0) for halves in _REBALANCING.values() for drink in DRINKS)
_FIRST_ADD = 1 + len(_REBALANCING)

PORTFOLIOS = ("hold", *_REBALANCING, *(f"add_{drink}" for drink in DRINKS))


def portfolio_order(at: Position, portfolio: int, order: Out) -> None:
    stock, worth = at.stock[at.seat], at.worth[at.seat]
    for drink in range(DRINK_COUNT):
        order[drink] = 0
    if portfolio >= _FIRST_ADD:
        drink = portfolio - _FIRST_ADD
        order[drink] = affordable(at.coins[at.seat], at.prices[drink])
    elif portfolio > 0:
        for drink in range(DRINK_COUNT):
            halves = _HALVES[(portfolio - 1) * DRINK_COUNT + drink]
            wanted = affordable(worth * halves, 2 * at.prices[drink])
            order[drink] = wanted - stock[drink]
