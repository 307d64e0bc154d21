"""All that the rest of Nightcap knows of a game: a pure decider."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, Generic, Self, TypeAlias, TypeVar

from msgspec import Struct

from nightcap_core.game_parts import (
    LEARNED,
    Admission,
    Command,
    Evening,
    Hindsight,
    Homie,
    Homies,
    Learning,
    Lobby,
    Presentation,
    Secrecy,
    State,
    Table,
    WhatIfs,
    encoding_of,
    yardstick,
)
from nightcap_core.luck import Luck
from nightcap_core.messages import (
    Actor,
    Begin,
    Latecomer,
    NewOptions,
    Options,
    Player,
    Prompt,
    Viewer,
)

__all__ = [
    "LEARNED",
    "AnyGame",
    "Game",
    "Homie",
    "Homies",
    "State",
    "encoding_of",
    "win_share",
    "yardstick",
]

Event = TypeVar("Event", bound=Struct)


class Game(
    Presentation[State, Command, Table],
    Lobby[Options],
    Admission[State, Command],
    Evening[State],
    Hindsight[State],
    WhatIfs[State, Command],
    Secrecy[State, Table],
    Learning[Table],
    Generic[Options, State, Command, Event, Table],
):
    """One version of one game: six pure methods, and the facts below them.

    All else is optional, and stands in the base classes. A game holds no state, so all instances
    of a class are equal.
    """

    @abstractmethod
    def setup(self, options: Options, seats: Sequence[Player]) -> State:
        """The first state. It holds no luck: that arrives with the events of `Begin`."""

    @abstractmethod
    def prompts(self, state: State) -> Sequence[Prompt]:
        """The questions that are open."""

    @abstractmethod
    def decide(
        self,
        state: State,
        actor: Actor,
        command: Command | Begin | Latecomer | NewOptions[Options],
        luck: Luck,
    ) -> Sequence[Event]:
        """The events that follow. Raises a `Refusal` that names the broken rule."""

    @abstractmethod
    def evolve(self, state: State, event: Event) -> State:
        """The next state. Draws nothing and refuses nothing."""

    @abstractmethod
    def view(self, state: State, viewer: Viewer) -> Table:
        """What those seats may know."""

    @abstractmethod
    def outcome(self, state: State) -> tuple[int, ...] | None:
        """The winning seats in ascending order, once there are any."""

    id: str
    version: int
    title: str
    min_seats: int
    max_seats: int
    options_type: type[Options]
    table_type: type[Table]
    command_types: tuple[type[Command], ...]
    event_types: tuple[type[Event], ...]
    autopilot: str
    """The level of the Homie that answers for people who don't."""

    @cached_property
    def homies(self) -> Homies:
        """By level. A game needs one at least."""
        return {}

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __deepcopy__(self, memo: object) -> Self:
        return self


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]


def too_few_people(game: AnyGame, players: Sequence[Player]) -> str | None:
    """Why a game for people cannot start. A table of Homies alone can, as in the arena."""
    people = sum(not one.homie for one in players)
    if not (game.people_only and 0 < people < game.min_seats):
        return None
    homies = " Homies sit this game out." * (people < len(players))
    return f"{game.title} needs at least {game.min_seats} people, and has {people}.{homies}"


def win_share(seat: int, winners: Collection[int] | None) -> float:
    return 1 / len(winners) if winners and seat in winners else 0.0
