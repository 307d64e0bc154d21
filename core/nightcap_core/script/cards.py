"""Playing cards, as numbers that sort by rank and then by suit. Aces are high."""

from functools import cache

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("♣", "♦", "♥", "♠")
_FACES = tuple([rank + suit for rank in RANKS for suit in SUITS])


class Card(int):
    """`rank` and `suit` are places in `RANKS` and `SUITS`. In a sentence, it reads "10♥"."""

    __slots__ = ()

    @property
    def rank(self) -> int:
        return self // 4

    @property
    def suit(self) -> int:
        return self % 4

    def __str__(self) -> str:
        return _FACES[self]


@cache
def cards(lowest: str = "2") -> tuple[Card, ...]:
    """A pack, from that rank up."""
    return tuple(map(Card, range(RANKS.index(lowest) * len(SUITS), len(RANKS) * len(SUITS))))
