"""The minigame cards."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from nightcap_core import Message, Words

Title: TypeAlias = Annotated[str, Meta(max_length=60)]
Pile: TypeAlias = Literal["free-for-all", "two-vs-two", "one-vs-three", "one-vs-one"]
Supply: TypeAlias = Literal["cups", "balls", "paper"]

PILES: tuple[Pile, ...] = get_args(Pile)
SUPPLIES: tuple[Supply, ...] = get_args(Supply)
COIN_TOSS = "coin-toss"
"""The card of the coin space, which is in no pile."""


class MinigameCard(Message, frozen=True):
    """`table` says how to play it in the room, and `phone` how the server plays it, if it can."""

    id: str
    title: Words[Title]
    table: Words[tuple[str, ...]]
    piles: tuple[Pile, ...] = ()
    phone: Words[tuple[str, ...]] = ()
    crowd: Words[tuple[str, ...]] = ()
    """How a large party plays it, if it is one of the ten."""
    crowd_table: Words[tuple[str, ...]] = ()
    """How a large party plays it in the room, if `crowd` is for phones."""
    supplies: tuple[Supply, ...] = ()
    """What its table form needs."""
    complex: bool = False
    people_only: bool = False
    water: bool = False
    house: bool = False
    """Ours, and so outside the list: the random card of its piles stands for it."""
