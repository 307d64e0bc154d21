"""All that one version of the rules is free to choose, and version 1's choices."""

from typing import NamedTuple

from .constants import DRINK_COUNT, DRINKS, EVENTS, Drink, EventId


class Rulebook(NamedTuple):
    """A plain tuple of numbers, so that a compiled kernel can take it too."""

    rounds: int
    start_coins: int
    start_price: int
    max_demand_move: int
    pour_out_from: int
    sold_out_at: int
    sold_out_pays: int
    spilled_at: int
    event_moves: tuple[int, ...]
    """Flat: one move for each drink, for each event. The crash halves prices instead."""
    dice_reach: tuple[int, ...]
    """By drink: how far a pip moves its price."""
    reveal_seconds: int
    """Added to the timer from round 2 on."""

    def moves(self, event: EventId) -> dict[Drink, int]:
        row = self.event_moves[EVENTS.index(event) * DRINK_COUNT :]
        return {drink: move for drink, move in zip(DRINKS, row, strict=False) if move}


_V1_MOVES: dict[EventId, dict[Drink, int]] = {
    "football": {"beer": 3, "soda": 1},
    "heatwave": {"soda": 3, "cocktails": 2, "wine": -1},
    "wine_tasting": {"wine": -3},
    "stag_party": {"shots": 4, "beer": 1},
    "happy_hour": dict.fromkeys(DRINKS, -2),
    "police_check": {"shots": -3, "soda": 2},
    "dj": {"cocktails": 3, "shots": 1},
    "rain": {"beer": -2, "wine": 2},
    "book_reading": {"wine": 3, "shots": -2},
    "regulars": {"beer": 2, "shots": 1},
    "influencer": {"cocktails": 4, "beer": -1},
    "empty_keg": {"beer": 4},
    "broken_ice_machine": {"cocktails": -3, "soda": -2},
    "market_crash": {},
}
V1 = Rulebook(
    rounds=8,
    start_coins=100,
    start_price=10,
    max_demand_move=3,
    pour_out_from=10,
    sold_out_at=20,
    sold_out_pays=25,
    spilled_at=0,
    event_moves=tuple(_V1_MOVES[event].get(drink, 0) for event in EVENTS for drink in DRINKS),
    dice_reach=(1, 1, 2, 2, 1),
    reveal_seconds=8,
)
