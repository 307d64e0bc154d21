"""The rulebook's numbers. Drinks, events and die faces are indices into these tuples."""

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
HOURS = ("8 p.m.", "9 p.m.", "10 p.m.", "11 p.m.", "Midnight", "1 a.m.", "2 a.m.", "3 a.m.")
ROUNDS = len(HOURS)
ROLLS = 2

START_COINS = 100
START_PRICE = 10
MAX_DEMAND_MOVE = 3
POUR_OUT_FROM = 10
SOLD_OUT_AT = 20
SOLD_OUT_PAYS = 25
SPILLED_AT = 0

_CARDS: dict[EventId, tuple[str, dict[Drink, int]]] = {
    "football": ("Football on TV", {"beer": 3, "soda": 1}),
    "heatwave": ("Heatwave", {"soda": 3, "cocktails": 2, "wine": -1}),
    "wine_tasting": ("Wine tasting next door", {"wine": -3}),
    "stag_party": ("Stag party", {"shots": 4, "beer": 1}),
    "happy_hour": ("Happy hour", dict.fromkeys(DRINKS, -2)),
    "police_check": ("Police check", {"shots": -3, "soda": 2}),
    "dj": ("DJ set", {"cocktails": 3, "shots": 1}),
    "rain": ("Rain", {"beer": -2, "wine": 2}),
    "book_reading": ("Book reading", {"wine": 3, "shots": -2}),
    "regulars": ("Regulars are in", {"beer": 2, "shots": 1}),
    "influencer": ("Influencer visit", {"cocktails": 4, "beer": -1}),
    "empty_keg": ("Empty keg", {"beer": 4}),
    "broken_ice_machine": ("Broken ice machine", {"cocktails": -3, "soda": -2}),
    "market_crash": ("Market crash", {}),
}
EVENT_TITLES = {event: _CARDS[event][0] for event in EVENTS}
EVENT_MOVES = tuple(_CARDS[event][1].get(drink, 0) for event in EVENTS for drink in DRINKS)
"""Flat: `DRINK_COUNT` moves for each event."""
MARKET_CRASH = EVENTS.index("market_crash")
NO_TIP = EVENT_COUNT

ALL_DRINKS = DRINK_COUNT
"""The sixth face of the drink die."""
UP, DOWN, POUR_OUT = range(len(DIRECTIONS))
DICE_REACH = tuple(2 if drink in ("cocktails", "shots") else 1 for drink in DRINKS)
