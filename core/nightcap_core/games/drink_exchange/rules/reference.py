"""What is printed on the cards and the dice, so that a client need not know it."""

from typing import Any

from . import constants as t
from .draws import roll_of_faces


def reference() -> dict[str, Any]:
    faces = [roll_of_faces((face, face, face)) for face in range(1, 7)]
    return {
        "drinks": t.DRINKS,
        "deal": 1,
        "rolls": t.ROLLS,
        "hours": t.HOURS,
        "start_coins": t.START_COINS,
        "start_price": t.START_PRICE,
        "max_demand_move": t.MAX_DEMAND_MOVE,
        "pour_out_from": t.POUR_OUT_FROM,
        "sold_out_at": t.SOLD_OUT_AT,
        "sold_out_pays": t.SOLD_OUT_PAYS,
        "dice_reach": dict(zip(t.DRINKS, t.DICE_REACH, strict=True)),
        "dice": faces,
        "events": {event: _card(event) for event in t.EVENTS},
    }


def _card(event: t.EventId) -> dict[str, Any]:
    card = t.EVENTS.index(event)
    moves = t.EVENT_MOVES[card * t.DRINK_COUNT :][: t.DRINK_COUNT]
    return {
        "title": t.EVENT_TITLES[event],
        "moves": {drink: move for drink, move in zip(t.DRINKS, moves, strict=True) if move},
        "halves": card == t.MARKET_CRASH,
    }
