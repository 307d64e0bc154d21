"""What a group chooses before the start."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from nightcap_core import Message
from nightcap_core.text import printable

from .cards import PILES, SUPPLIES, Pile, Supply
from .packs import Pack

MAX_ROUNDS = 100
MAX_HEARD = 2000

Rounds: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Wins: TypeAlias = Annotated[int, Meta(ge=1, le=25)]
Seconds: TypeAlias = Annotated[int, Meta(ge=10, le=600)]
Checksum: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]
SipCount: TypeAlias = Annotated[int, Meta(ge=0, le=5)]


class SipAmounts(Message, frozen=True):
    """`lost` is for each opposing team."""

    red: SipCount = 3
    blue: SipCount = 3
    lost: SipCount = 1


class CommonOptions(Message, frozen=True):
    rounds: Rounds = 10
    drinks: Literal["off", "soft", "on"] = "off"
    sips: SipAmounts = SipAmounts()
    remote: bool = False
    heard: Annotated[tuple[Checksum, ...], Meta(max_length=MAX_HEARD)] = ()
    """The CRC-32 of each question that the evening has had, oldest first."""


class TeamOptions(CommonOptions, frozen=True):
    timer: Seconds | None = None
    supplies: Annotated[tuple[Supply, ...], Meta(max_length=len(SUPPLIES))] = SUPPLIES
    complex: bool = False
    removed: Annotated[tuple[str, ...], Meta(max_length=200)] = ()
    pack: Pack | None = None


class FullOptions(TeamOptions, frozen=True):
    rounds: Rounds = 15
    bonus_beers: bool = True
    board: Literal["loop", "crawl"] = "loop"


class CrawlOptions(FullOptions, frozen=True):
    board: Literal["loop", "crawl"] = "crawl"


class MiniOptions(TeamOptions, frozen=True):
    """With `to_wins`, the first team to reach it wins, and `rounds` does not count."""

    piles: Annotated[tuple[Pile, ...], Meta(min_length=1, max_length=12)] = PILES[:3]
    to_wins: Wins | None = None


class PartyOptions(CommonOptions, frozen=True):
    """`to_wins` counts in the standard style, where `rounds` is the most that are played."""

    style: Literal["standard", "tournament", "fun", "custom"] = "standard"
    to_wins: Wins = 3
    timer: Seconds = 30
    forfeit: Annotated[str, Meta(max_length=300)] = ""
    own_rules: Annotated[str, Meta(max_length=2000)] = ""

    def __post_init__(self) -> None:
        for text in self.forfeit, self.own_rules.replace("\n", " "):
            if printable(text) != text:
                raise ValueError("A text cannot hold control characters")


class PartyPackOptions(PartyOptions, frozen=True):
    """Of a pack, a party plays only the questions."""

    pack: Pack | None = None


AnyOptions: TypeAlias = FullOptions | MiniOptions | PartyOptions

FIXED_IN_PLAY = ("rounds", "pack", "style", "board", "heard")
