"""The minigame cards. Their words may improve; the rest is part of the rules."""

import tomllib
from importlib.resources import files
from typing import Any, Literal, TypeAlias, TypeVar, get_args

import msgspec

from nightcap_core import Message

T = TypeVar("T")

Pile: TypeAlias = Literal["free-for-all", "two-vs-two", "one-vs-three", "one-vs-one"]
Supply: TypeAlias = Literal["cups", "balls", "paper"]

PILES: tuple[Pile, ...] = get_args(Pile)
SUPPLIES: tuple[Supply, ...] = get_args(Supply)


class MinigameCard(Message, frozen=True):
    """`table` says how to play it in the room, and `phone` how the server plays it, if it can."""

    id: str
    title: str
    table: tuple[str, ...]
    piles: tuple[Pile, ...] = ()
    phone: tuple[str, ...] = ()
    crowd: tuple[str, ...] = ()
    """How a large party plays it, if it is one of the ten."""
    supplies: tuple[Supply, ...] = ()
    """What its table form needs."""
    complex: bool = False
    people_only: bool = False
    water: bool = False
    house: bool = False
    """Ours, and so outside the list: the random card of its piles stands for it."""


def data(name: str, kind: type[T]) -> T:
    text = (
        files("nightcap_core.games.beer_run")
        .joinpath("data", f"{name}.toml")
        .read_text(encoding="utf-8")
    )
    return msgspec.convert(tomllib.loads(text), kind)


def _read(name: str) -> list[MinigameCard]:
    kind: Any = dict[str, list[MinigameCard]]
    cards: list[MinigameCard] = data(name, kind)["card"]
    return cards


CARDS = {
    card.id: card for name in ("phone_cards", "table_cards", "house_cards") for card in _read(name)
}
COIN_TOSS = CARDS["coin-toss"]
"""The coin space's game, which is in no pile."""
