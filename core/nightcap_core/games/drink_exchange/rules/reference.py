"""What is printed on the cards and the dice, so that a client need not know it."""

from typing import Any

from .constants import DRINKS, EVENTS, MARKET_CRASH, ROLLS
from .draws import roll_of_faces
from .rulebook import Rulebook
from .words import TITLES, hour

_NUMBERS = "start_coins start_price max_demand_move pour_out_from sold_out_at sold_out_pays"
_DEAL = 1
"""Tells a client that checks the dice how `draws` reads the seed."""


def reference(rules: Rulebook) -> dict[str, Any]:
    return {
        "drinks": DRINKS,
        "deal": _DEAL,
        "rolls": ROLLS,
        "hours": [hour(number + 1) for number in range(rules.rounds)],
        **{name: getattr(rules, name) for name in _NUMBERS.split()},
        "dice_reach": dict(zip(DRINKS, rules.dice_reach, strict=True)),
        "dice": [roll_of_faces((face, face, face)) for face in range(1, 7)],
        "events": {
            event: {
                "title": TITLES[event],
                "moves": rules.moves(event),
                "halves": card == MARKET_CRASH,
            }
            for card, event in enumerate(EVENTS)
        },
    }
