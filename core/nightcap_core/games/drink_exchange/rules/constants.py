"""What every version shares. Drinks, events and die faces are indices into these tuples."""

from typing import Literal, TypeAlias, get_args

Drink: TypeAlias = Literal["beer", "wine", "cocktails", "shots", "soda"]
Direction: TypeAlias = Literal["up", "down", "pour_out"]
EventId: TypeAlias = Literal[
    "football",
    "heatwave",
    "wine_tasting",
    "stag_party",
    "happy_hour",
    "police_check",
    "dj",
    "rain",
    "book_reading",
    "regulars",
    "influencer",
    "empty_keg",
    "broken_ice_machine",
    "market_crash",
]

DRINKS: tuple[Drink, ...] = get_args(Drink)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
EVENTS: tuple[EventId, ...] = get_args(EventId)
DRINK_COUNT = len(DRINKS)
EVENT_COUNT = len(EVENTS)

MIN_SEATS = 2
MAX_SEATS = 8
ROLLS = 2
MARKET_CRASH = EVENTS.index("market_crash")
NO_TIP = EVENT_COUNT

ALL_DRINKS = DRINK_COUNT
"""The sixth face of the drink die."""
UP, DOWN, POUR_OUT = range(len(DIRECTIONS))
