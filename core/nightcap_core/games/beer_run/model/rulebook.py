"""All that one version of the rules is free to choose."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from ..minigames.kit.script import Minigame
from .cards import MinigameCard
from .components import Board, DrunkCard, Item, ItemId


class Rulebook(Struct, frozen=True, forbid_unknown_fields=True):
    start_coins: int
    beer_price: int
    beers: int
    space_coins: int
    win_coins: int
    stakes: tuple[int, ...]
    """A battle's, by the die's face."""
    hand_limit: int
    shop_slots: int
    item_copies: int
    sides_die: int
    """The faces of the die that picks Mini's sides."""
    redraws: int
    typing_factor: int
    """How many times longer the timer runs for a typed answer."""
    most_opponents: int
    """A loser sips for no more than these."""
    most_rounds: int
    """Where a Mini that is played to a number of wins ends all the same."""
    board: Board
    items: Mapping[ItemId, Item]
    drunk_cards: tuple[DrunkCard, ...]
    cards: Mapping[str, MinigameCard]
    party: tuple[str, ...]
    """The cards that a large party plays."""
    minigames: Mapping[str, Minigame] = {}
    """By card id, the phone forms."""

    def __deepcopy__(self, memo: object) -> Self:
        return self
