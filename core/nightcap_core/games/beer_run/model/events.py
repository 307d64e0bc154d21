"""Beer Run's events. `Public` ones are told to everyone, in the view's feed."""

from typing import Any, Literal, TypeAlias

from nightcap_core import Message, Words
from nightcap_core.words import Added

from .board import Board, Colour, Space
from .cards import Pile, Title
from .commands import Form
from .components import DrunkCard, ItemId

Purpose: TypeAlias = Literal["round", "battle", "showdown", "coin"]
Sides: TypeAlias = tuple[tuple[int, ...], ...]
Presence: TypeAlias = Literal["here", "quiet", "away"]
"""Someone who is quiet let a whole phone game pass, and is not dealt into the next."""


class Gain(Message, frozen=True, omit_defaults=True):
    team: int
    coins: int = 0
    beers: int = 0
    wins: int = 0
    points: int = 0


class CardsUnpacked(Message, frozen=True, tag="cards_unpacked"):
    """The piles of each card in this night's box, by id."""

    cards: dict[str, tuple[Pile, ...]]


class BoardUnpacked(Message, frozen=True, tag="board_unpacked"):
    board: Board
    prices: dict[ItemId, int]
    deck: tuple[ItemId, ...]
    """Secret, but for its first cards, which lie open as the shop."""


class OptionsChanged(Message, frozen=True, tag="options_changed"):
    changes: dict[str, Any]


class PartnersJoined(Message, frozen=True, tag="partners_joined"):
    """In a question game. Those who were benched come last in each side."""

    players: Sides


class SatOut(Message, frozen=True, tag="sat_out"):
    """The Homies' `teams` leave this card to the others, who each play for themselves.

    With no teams, all are back, in the sides that were called.
    """

    teams: tuple[int, ...]
    players: Sides


class QuestionsDealt(Message, frozen=True, tag="questions_dealt"):
    """Verifying takes them from the log, so the decks are free to change."""

    questions: Words[tuple[str, ...]]


class AnswerHidden(Message, frozen=True, tag="answer_hidden"):
    text: str


class MatchBegan(Message, frozen=True, tag="match_began"):
    secret: str
    """The seed of the phone minigame's own luck."""


class Answered(Message, frozen=True, tag="answered"):
    seat: int
    answer: int | str | None


class Joined(Message, frozen=True, tag="joined"):
    seat: int


class RoundBegan(Message, frozen=True, tag="round_began"):
    round: int


class TurnBegan(Message, frozen=True, tag="turn_began"):
    team: int


class Rolled(Message, frozen=True, tag="rolled"):
    team: int
    dice: tuple[int, ...]


class Walked(Message, frozen=True, tag="walked"):
    team: int
    steps: int
    to: int


class Slipped(Message, frozen=True, tag="slipped"):
    """On the spilled pint of the team `on`, which is then mopped up."""

    team: int
    on: int


class Jumped(Message, frozen=True, tag="jumped"):
    """A move that passes no beers, and has no effect where it ends."""

    team: int
    to: int


class BeerReached(Message, frozen=True, tag="beer_reached"):
    team: int
    site: int
    affordable: bool


class BeerBought(Message, frozen=True, tag="beer_bought"):
    team: int
    price: int


class BeerPlaced(Message, frozen=True, tag="beer_placed"):
    """The last of `rolls` is the new site. `away` is the site that it left, if any."""

    rolls: tuple[int, ...]
    away: int | None


class Passed(Message, frozen=True, tag="passed"):
    team: int
    on: Literal["beer", "shop", "dare", "gamble"]


class Landed(Message, frozen=True, tag="landed"):
    team: int
    space: Space


class CoinsChanged(Message, frozen=True, tag="coins_changed"):
    gains: tuple[Gain, ...]


class ShopEntered(Message, frozen=True, tag="shop_entered"):
    team: int
    affordable: bool


class ItemBought(Message, frozen=True, tag="item_bought"):
    team: int
    item: ItemId
    price: int


class ItemDrawn(Message, frozen=True, tag="item_drawn"):
    team: int
    item: ItemId


class ItemUsed(Message, frozen=True, tag="item_used"):
    team: int
    item: ItemId
    target: int | None


class ItemLost(Message, frozen=True, tag="item_lost"):
    team: int
    item: ItemId


class DrunkCardDrawn(Message, frozen=True, tag="drunk_card_drawn"):
    team: int
    number: int
    card: DrunkCard
    reshuffled: bool


class DareMet(Message, frozen=True, tag="dare_met"):
    team: int


class Gambled(Message, frozen=True, tag="gambled"):
    team: int
    face: int
    won: bool


class Targeted(Message, frozen=True, tag="targeted"):
    team: int
    rival: int


class TurnEnded(Message, frozen=True, tag="turn_ended"):
    team: int
    colour: Colour


class MinigameCalled(Message, frozen=True, tag="minigame_called"):
    """`dice` are the rolls that set a battle's stake, or Mini's sides."""

    purpose: Purpose
    pile: Pile | None
    sides: Sides
    players: Sides
    stake: int
    dice: tuple[int, ...]


class CardDrawn(Message, frozen=True, tag="card_drawn"):
    """`slot` is the card's place in its pile: its id, or that of the pile's random card."""

    card: str
    title: Words[Title]
    slot: str
    forms: tuple[Form, ...]
    reshuffled: bool


class Switched(Message, frozen=True, tag="switched"):
    team: int
    seat: int


class PlayBegan(Message, frozen=True, tag="play_began"):
    form: Form
    crowd: tuple[int, ...] | None
    """In a large party, who takes part."""


class Decided(Message, frozen=True, tag="decided"):
    """`tie_break` holds the die that each level side rolled, if that settled it."""

    title: Words[Title]
    places: Sides
    gains: tuple[Gain, ...]
    tie_break: tuple[tuple[int, int], ...]


class Voided(Message, frozen=True, tag="voided"):
    ends_round: bool


class Sipped(Message, frozen=True, tag="sipped"):
    """A notice, and nothing more. Without `sips`, they finish their drink."""

    teams: tuple[int, ...]
    sips: int | None
    hand_out: bool


class PresenceChanged(Message, frozen=True, tag="presence_changed"):
    teams: tuple[int, ...]
    presence: Presence


class TakenBack(Message, frozen=True, tag="taken_back"):
    title: Words[Title]
    gains: tuple[Gain, ...]


class Adjusted(Message, frozen=True, tag="adjusted"):
    gains: tuple[Gain, ...]


class RoundsAdded(Message, frozen=True, tag="rounds_added"):
    """With 0 rounds, it only takes back the last call."""

    rounds: int


class LastCalled(Message, frozen=True, tag="last_called", omit_defaults=True):
    after_round: Added[bool] = False
    """The round under way is played to its end first."""


class MovedOn(Message, frozen=True, tag="moved_on"):
    """The host closed a crowd's question, with this many answers missing."""

    missing: int


class ClosingBegan(Message, frozen=True, tag="closing_began"):
    pass


class Confirmed(Message, frozen=True, tag="confirmed"):
    """`gains` are the bonus beers, and `winners` are teams."""

    gains: tuple[Gain, ...]
    winners: tuple[int, ...]


Public: TypeAlias = (
    Joined
    | RoundBegan
    | TurnBegan
    | Rolled
    | Walked
    | Slipped
    | Jumped
    | BeerReached
    | BeerBought
    | BeerPlaced
    | Passed
    | Landed
    | CoinsChanged
    | ShopEntered
    | ItemBought
    | ItemDrawn
    | ItemUsed
    | ItemLost
    | DrunkCardDrawn
    | DareMet
    | Gambled
    | Targeted
    | TurnEnded
    | MinigameCalled
    | CardDrawn
    | Switched
    | PlayBegan
    | Decided
    | Voided
    | Sipped
    | PresenceChanged
    | TakenBack
    | Adjusted
    | RoundsAdded
    | LastCalled
    | MovedOn
    | OptionsChanged
    | ClosingBegan
    | Confirmed
)
Event: TypeAlias = (
    Public
    | CardsUnpacked
    | BoardUnpacked
    | SatOut
    | PartnersJoined
    | MatchBegan
    | QuestionsDealt
    | Answered
    | AnswerHidden
)
