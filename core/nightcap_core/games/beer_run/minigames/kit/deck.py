"""Playing cards, as numbers that sort by rank and then by suit. Aces are high."""

from collections.abc import Sequence

from .script import Play, Who

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("♣", "♦", "♥", "♠")


def cards(lowest: str = "2") -> range:
    return range(RANKS.index(lowest) * len(SUITS), len(RANKS) * len(SUITS))


def rank(card: int) -> int:
    return card // len(SUITS)


def suit(card: int) -> int:
    return card % len(SUITS)


def face(card: int) -> str:
    return RANKS[rank(card)] + SUITS[suit(card)]


def faces(hand: Sequence[int]) -> list[str]:
    return [face(card) for card in hand]


def matches(card: int, hand: Sequence[int]) -> int:
    return sum(rank(held) == rank(card) for held in hand)


def deal(
    play: Play, players: Sequence[Who], each: int, lowest: str = "2"
) -> tuple[dict[Who, list[int]], list[int]]:
    """Sorted hands from one shuffled pack, and the rest of it."""
    left = play.sample(cards(lowest))
    hands = {p: sorted(left[each * place : each * (place + 1)]) for place, p in enumerate(players)}
    play.hands |= {player: faces(hand) for player, hand in hands.items()}
    return hands, left[each * len(players) :]
