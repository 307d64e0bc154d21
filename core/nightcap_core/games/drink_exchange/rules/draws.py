"""What a night's seed deals: the events and the dice."""

from collections.abc import Sequence
from functools import cache, lru_cache

from nightcap_core import Luck

from . import arithmetic
from .constants import ALL_DRINKS, DIRECTIONS, DRINKS, EVENTS, ROLLS
from .messages import Roll, RoundOpened
from .rulebook import Rulebook

DECK = "deck"
DICE = "dice"
_ROUNDS_AT_ONCE = 8


def board(rules: Rulebook, luck: Luck, round_number: int) -> RoundOpened:
    deck = _deck(rules, luck)
    tip = EVENTS[deck[round_number]] if round_number < rules.rounds else None
    return RoundOpened(round_number, EVENTS[deck[round_number - 1]], tip)


@lru_cache(256)
def _deck(rules: Rulebook, luck: Luck) -> Sequence[int]:
    deck = [0] * rules.rounds
    arithmetic.deal(rules, luck.words(DECK, rules.rounds), deck)
    return deck


def rolls(luck: Luck, round_number: int) -> list[Roll]:
    return _dice(luck, -(-round_number // _ROUNDS_AT_ONCE))[ROLLS * (round_number - 1) :][:ROLLS]


@lru_cache(256)
def _dice(luck: Luck, blocks: int) -> list[Roll]:
    return [_roll(word % 216) for word in luck.words(DICE, ROLLS * _ROUNDS_AT_ONCE * blocks)]


def roll_of_faces(faces: Sequence[int]) -> Roll:
    """From the pips on the drink, direction and amount dice."""
    return _roll(sum((pips - 1) * 6**die for die, pips in enumerate(faces)))


@cache
def _roll(word: int) -> Roll:
    face, direction, amount = arithmetic.dice(word)
    return Roll("all" if face == ALL_DRINKS else DRINKS[face], DIRECTIONS[direction], amount)
