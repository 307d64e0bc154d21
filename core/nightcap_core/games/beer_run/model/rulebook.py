"""All that one version of the rules is free to choose."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from nightcap_core import Script
from nightcap_core.lazy import lazy
from nightcap_core.words import Added

from .board import Board
from .cards import MinigameCard
from .components import DrunkCard, Item, ItemId


class Crawl(Struct, frozen=True, forbid_unknown_fields=True):
    """The board with forks, and what comes with it."""

    board: Board
    items: Mapping[ItemId, Item]
    drunk_cards: tuple[DrunkCard, ...]


class Rulebook(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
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
    minigames: Mapping[str, Script] = {}
    """By card id, the phone forms."""
    crawl: Crawl | None = None
    deals_questions: bool = False
    """From the scripts' `content`, so that none repeats. Benched partners play those cards too."""
    stand_in: str | None = None
    """The card for a pile that the filters leave empty. Without one, they are overruled."""
    exact_corrections: bool = False
    """A result that is reported again is paid at the stakes of the first, and moves the sips."""
    gamble_wins_from: int = 4
    whole_rounds: Added[bool] = False
    """On the board, last orders let the round under way be played to its end."""
    named_questions: Added[bool] = False
    """The host must say which question a crowd moves on from."""
    whole_questions: Added[bool] = False
    """A host's whole sentence is asked as it is written."""
    typing_grace: Added[int] = 0
    """Seconds after the time for typing, in which what was typed can still arrive."""
    among_people: Added[Mapping[str, Script]] = {}
    """By card id, the forms that each team with a person plays for itself, while Homies sit out."""

    def script(self, card: str, homies_sit_out: bool) -> Script:
        return (self.among_people if homies_sit_out else self.minigames)[card]

    def on_the_crawl(self) -> "Rulebook":
        return self._on_the_crawl

    @lazy
    def _on_the_crawl(self) -> "Rulebook":
        return replace(self, **asdict(self.crawl)) if self.crawl else self

    def __deepcopy__(self, memo: object) -> Self:
        return self
