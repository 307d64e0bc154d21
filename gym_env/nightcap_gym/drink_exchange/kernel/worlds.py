"""Resampling on a batch of tables."""

from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, EVENT_COUNT, MAX_SEATS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_gym.drink_exchange.kernel import jit
from nightcap_gym.drink_exchange.kernel.jit import inlined
from nightcap_gym.drink_exchange.kernel.layout import DECK_BLOCK, word


@inlined
def _copy_public(table: Any, world: Any) -> None:
    world.round, world.over = table.round, table.over
    world.seen, world.holder = table.seen, table.holder
    for drink in range(DRINK_COUNT):
        world.prices[drink] = table.prices[drink]
    for seat in range(MAX_SEATS):
        world.coins[seat], world.worth[seat] = table.coins[seat], table.worth[seat]
        for drink in range(DRINK_COUNT):
            world.stock[seat, drink] = table.stock[seat, drink]


@inlined
def _deal_unknown(table: Any, world: Any) -> None:
    """As `Luck.shuffled` does, each word picks one of the cards left."""
    known, dealt = table.round + (table.holder == table.learner), 0
    for place in range(V1.rounds):
        if place < known:
            card: Any = np.int64(table.deck[place])
        else:
            card = word(world, DECK_BLOCK, place - known) % (EVENT_COUNT - place)
            for other in range(EVENT_COUNT):
                card += (other <= card) & (dealt >> other & 1)
        world.deck[place], dealt = card, dealt | 1 << card


def _resample_all(tables: Any, origins: Any, worlds: Any) -> None:
    """Each of the `worlds` is seated like its origin, and has its own luck."""
    for row in range(len(worlds)):
        if row >= len(origins) or not 0 <= origins[row] < len(tables):
            raise IndexError("There is no such table.")
        _copy_public(tables[origins[row]], worlds[row])
        _deal_unknown(tables[origins[row]], worlds[row])


resample = jit.kernel(_resample_all)
