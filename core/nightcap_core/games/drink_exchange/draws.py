"""What a night's seed deals: the events and the dice."""

from nightcap_core.games.drink_exchange import arithmetic
from nightcap_core.games.drink_exchange.messages import Roll, RoundOpened
from nightcap_core.games.drink_exchange.tables import (
    ALL_DRINKS,
    DIRECTIONS,
    DRINKS,
    EVENTS,
    ROLLS,
    ROUNDS,
)
from nightcap_core.luck import Luck

DECK = "deck"
DICE = "dice"


def board(luck: Luck, round_number: int) -> RoundOpened:
    deck = [0] * ROUNDS
    arithmetic.deal(luck.words(DECK, ROUNDS), deck)
    tip = EVENTS[deck[round_number]] if round_number < ROUNDS else None
    return RoundOpened(round_number, EVENTS[deck[round_number - 1]], tip)


def rolls(luck: Luck, round_number: int) -> list[Roll]:
    words = luck.words(DICE, ROLLS * round_number)[-ROLLS:]
    return [
        Roll("all" if face == ALL_DRINKS else DRINKS[face], DIRECTIONS[direction], amount)
        for face, direction, amount in map(arithmetic.dice, words)
    ]
