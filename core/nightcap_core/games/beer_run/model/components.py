"""What is in the box besides the board and the minigame cards: the items and the drunk cards."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from nightcap_core import Message, Words
from nightcap_core.words import Added

from .cards import Title

TEAMS = 4
FEWEST_PEOPLE = 3
"""For a game that Homies sit out."""

ItemId: TypeAlias = Literal[
    "showdown",
    "double",
    "loaded_die",
    "stool_swap",
    "sticky_fingers",
    "moving_day",
    "taxi",
    "tip_jar",
    "happy_hour",
    "spilled_pint",
]


class Item(Message, frozen=True):
    id: ItemId
    title: Words[Title]
    text: Words[str]
    price: int
    amount: int = 0


class DrunkCard(Message, frozen=True, omit_defaults=True):
    """A dare has its effects only if it is done. `each` is coins from every other team."""

    title: Words[Title]
    text: Words[Annotated[str, Meta(max_length=300)]]
    coins: Annotated[int, Meta(ge=-50, le=50)] = 0
    each: Annotated[int, Meta(ge=-20, le=20)] = 0
    steps: Annotated[int, Meta(ge=-12, le=12)] = 0
    items: Annotated[int, Meta(ge=-1, le=1)] = 0
    dare: bool = False
    gamble: Added[Annotated[int, Meta(ge=0, le=50)]] = 0
    """The coins that a roll of 4 or more wins, if the team gives up the card's other effects."""
    rival: Added[Annotated[int, Meta(ge=-20, le=20)]] = 0
    """Coins from one team of its choice."""

    @property
    def asks(self) -> Literal["dare", "gamble", "rival"] | None:
        return "dare" if self.dare else "gamble" if self.gamble else "rival" if self.rival else None
