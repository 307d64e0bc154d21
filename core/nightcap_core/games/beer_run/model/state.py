"""The state of a Beer Run. What is left to do is a stack of tasks, whose top one is being done."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.script.run.match import Match

from . import events as e
from .board import Board, Colour
from .cards import Pile
from .components import TEAMS, DrunkCard, ItemId
from .options import AnyOptions, PartyOptions
from .rulebook import Rulebook


class Team(Struct, frozen=True):
    """In a large party, each seat is a team of one."""

    coins: int = 0
    beers: int = 0
    wins: int = 0
    points: int = 0
    space: int = 0
    distance: int = 0
    items: tuple[ItemId, ...] = ()
    swaps: int = 0
    """How often its minigame player has changed."""
    presence: e.Presence = "here"


class Turn(Struct, frozen=True):
    team: int
    item: ItemId | None = None


class Walk(Struct, frozen=True):
    team: int
    steps: int


class TurnEnd(Struct, frozen=True):
    team: int


class Choice(Struct, frozen=True):
    team: int
    kind: Literal["beer", "shop", "discard"]


class Dare(Struct, frozen=True):
    """A drunk card that waits for the team's answer."""

    team: int
    card: DrunkCard


class Contest(Struct, frozen=True):
    """A minigame, from being called to its result. `players` are the seats, laid out as `sides`."""

    purpose: e.Purpose
    pile: Pile | None
    sides: e.Sides
    players: e.Sides
    stake: int
    step: Literal["draw", "intro", "phone", "table", "correction"] = "draw"
    drawn: e.CardDrawn | None = None
    draws: int = 0
    match: Match | None = None
    spent: tuple[e.Gain, ...] = ()
    """What earlier results gave and take-backs took. The sum was gone before it could be taken."""
    purses: tuple[int, ...] = ()
    """By team: its coins when the minigame was first decided."""
    overturned: e.Sides = ()
    """The places that were taken back."""
    sitting_out: tuple[int, ...] = ()
    """The teams of Homies, for as long as the card is one for people."""
    called: tuple[e.Sides, e.Sides] | None = None
    """Meanwhile, the `sides` and `players` that any other card has."""

    @property
    def as_called(self) -> "Contest":
        if self.called is None:
            return self
        sides, players = self.called
        return replace(self, sides=sides, players=players, sitting_out=(), called=None)

    @property
    def line_up(self) -> e.Sides:
        """`players`, without the benched partners who have joined a question game."""
        if self.players == self.sides:
            return self.players
        sides = zip(self.players, self.sides, strict=True)
        return tuple([seats[: len(teams)] for seats, teams in sides])


class Closing(Struct, frozen=True):
    pass


Task: TypeAlias = Turn | Walk | TurnEnd | Choice | Dare | Contest | Closing


class Result(Struct, frozen=True):
    contest: Contest
    decided: e.Decided


class Run(Struct, frozen=True):
    rules: Rulebook
    options: AnyOptions
    seats: int
    teams: tuple[Team, ...]
    homies: frozenset[int]
    """The seats that Homies had at the start."""
    tasks: tuple[Task, ...] = ()
    asked: int = 0
    """Goes up whenever the open prompts change, and so keeps their keys apart."""
    round: int = 0
    extra_rounds: int = 0
    round_over: bool = True
    last_call: bool = False
    finishing: bool = False
    """The last call waits for the end of this round."""
    shelved: tuple[Task, ...] = ()
    """What the last call interrupted, in case play goes on after all."""
    last: Result | None = None
    earlier: tuple[Result, ...] = ()
    """Those before it that are still some team's last, since Homies can play on at once."""
    winners: tuple[int, ...] | None = None
    feed: tuple[e.Public, ...] = ()
    told: int = 0

    draws: int = 0
    used: tuple[tuple[Pile | None, str], ...] = ()
    heard: tuple[str, ...] = ()
    """The questions that this night has dealt."""
    begun: tuple[str, ...] = ()
    """The secret of each match so far, also of those that were called off."""
    hidden: tuple[tuple[str, str], ...] = ()
    """Each answer that the host has hidden, after the secret of its match."""
    line_ups: tuple[tuple[Pile | None, e.Sides], ...] = ()

    board: Board | None = None
    prices: dict[ItemId, int] = {}
    deck: tuple[ItemId, ...] = ()
    """Its first cards are the shop."""
    put_under: int = 0
    """How many items everyone has seen go under the deck."""
    beers: tuple[int, ...] = ()
    beers_placed: int = 0
    colours: tuple[Colour, ...] = ()
    drunk_used: tuple[int, ...] = ()
    spills: tuple[tuple[int, int], ...] = ()
    """The space of each spilled pint, and its team."""
    discount: int = 0
    """On a beer, until this turn ends."""

    @property
    def task(self) -> Task | None:
        return self.tasks[-1] if self.tasks else None

    @property
    def crowd(self) -> bool:
        return isinstance(self.options, PartyOptions)

    @property
    def has_pairs(self) -> bool:
        """Without any, each team's number is that of its seat."""
        return self.seats > len(self.teams)

    @property
    def rounds(self) -> int:
        return self.options.rounds + self.extra_rounds

    @property
    def beer_price(self) -> int:
        return self.rules.beer_price - self.discount

    @property
    def shop(self) -> tuple[ItemId, ...]:
        return self.deck[: self.rules.shop_slots]

    def members(self, team: int) -> tuple[int, ...]:
        """Seat 4 is seat 0's partner, and so on."""
        return (team,) if self.seats == len(self.teams) else tuple(range(team, self.seats, TEAMS))

    def team_of(self, seat: int) -> int:
        return seat if self.crowd else seat % TEAMS
