"""What is in the box besides the minigame cards: the board, the items and the drunk cards."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from nightcap_core import Message

from .cards import data

TEAMS = 4
START_COINS = 10
BEER_PRICE = 20
BEERS = 3
SPACE_COINS = 3
WIN_COINS = 10
STAKES = (5, 5, 5, 10, 10, 10)
"""A battle's, by the die's face."""
HAND_LIMIT = 3
SHOP_SLOTS = 3
COPIES = 3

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
        return min((self.sites[site - 1] - space - 1) % len(self.spaces) + 1 for site in beers)


class Item(Message, frozen=True):
    id: ItemId
    title: str
    text: str
    price: int
    amount: int = 0


class DrunkCard(Message, frozen=True, omit_defaults=True):
    """A dare has its effects only if it is done. `each` is coins from every other team."""

    title: Annotated[str, Meta(max_length=60)]
    text: Annotated[str, Meta(max_length=300)]
    coins: Annotated[int, Meta(ge=-50, le=50)] = 0
    each: Annotated[int, Meta(ge=-20, le=20)] = 0
    steps: Annotated[int, Meta(ge=-12, le=12)] = 0
    items: Annotated[int, Meta(ge=-1, le=1)] = 0
    dare: bool = False


def _listed(name: str, kind: Any) -> list[Any]:
    (found,) = data(name, dict[str, list[kind]]).values()
    return found


BOARD = data("board", Board)
ITEMS: dict[ItemId, Item] = {item.id: item for item in _listed("items", Item)}
DRUNK_CARDS: tuple[DrunkCard, ...] = tuple(_listed("drunk_cards", DrunkCard))


def colour_of(space: Space) -> Colour:
    return space if space in ("blue", "red") else "green"
