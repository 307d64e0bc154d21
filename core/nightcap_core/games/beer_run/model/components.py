"""What is in the box besides the minigame cards: the board, the items and the drunk cards."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from nightcap_core import Message, Words

from .cards import Title

TEAMS = 4

Space: TypeAlias = Literal[
    "start", "blue", "red", "shop", "item", "drunk", "swap_a", "swap_b", "coin", "battle"
]
Colour: TypeAlias = Literal["blue", "red", "green"]
ItemId: TypeAlias = Literal[
    "showdown",
    "double",
    "loaded_die",
    "stool_swap",
    "sticky_fingers",
    "moving_day",
    "taxi",
    "tip_jar",
]


class Board(Message, frozen=True):
    spaces: tuple[Space, ...]
    sites: tuple[int, ...]
    """The space of each beer site. Sites count from 1, as the die does."""

    def ahead(self, space: int, steps: int) -> int:
        return (space + steps) % len(self.spaces)

    def steps_to_beer(self, space: int, beers: tuple[int, ...]) -> int:
        """At least 1: a team that stands on a beer has had its offer."""
        size, sites = len(self.spaces), self.sites
        return min([(sites[site - 1] - space - 1) % size + 1 for site in beers])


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


def colour_of(space: Space) -> Colour:
    return space if space in ("blue", "red") else "green"
