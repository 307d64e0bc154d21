"""Positions made by hand, and positions at the edges of what a night can reach."""

import numpy as np

from nightcap_core.games.drink_exchange.rules.constants import EVENTS, NO_TIP
from nightcap_core.games.drink_exchange.traders.position import Position


def at_table(coins, stock, prices=(10,) * 5, event="empty_keg", round=1, tip=NO_TIP):
    worth = [own + int(np.dot(held, prices)) for own, held in zip(coins, stock, strict=True)]
    seen = 2 ** (round - 1) - 1
    return Position(
        0, len(coins), round, EVENTS.index(event), tip, seen, prices, coins, worth, stock
    )


def extreme_positions(count):
    draw = np.random.RandomState(0)  # The legacy generator's stream never changes.
    for _ in range(count):
        seats, scale = draw.randint(2, 9), draw.choice([1, 3, 30, 5000])
        coins = draw.randint(0, 10 * scale, seats) * draw.randint(0, 2, seats)
        stock = draw.randint(0, scale, (seats, 5)) * draw.randint(0, 2, (seats, 5))
        prices, event = draw.randint(1, 20, 5).tolist(), EVENTS[draw.randint(7, 14)]
        tip = int(draw.choice([NO_TIP, 7]))
        yield at_table(coins.tolist(), stock.tolist(), prices, event, draw.randint(1, 9), tip)
