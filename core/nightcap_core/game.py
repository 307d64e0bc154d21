"""All that the rest of Nightcap knows of a game: a pure decider."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

from nightcap_core.luck import Luck
from nightcap_core.refusal import Illegal
from nightcap_core.reviewer import Reviewer
from nightcap_core.terminal import Terminal

if TYPE_CHECKING:
    from nightcap_core.policy import Policy

Options = TypeVar("Options", bound=Struct)
State = TypeVar("State")
Command = TypeVar("Command", bound=Struct)
Event = TypeVar("Event", bound=Struct)
Table = TypeVar("Table", bound=Struct)

By: TypeAlias = Literal["guest", "host", "homie", "autopilot"]
Viewer: TypeAlias = tuple[int, ...]
"""The seats whose secrets may be shown: none for a spectator, several on a shared tablet."""


class Message(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Anything that is read from outside or kept in a log. It is JSON, so it is in no cycle."""


class Player(Message, frozen=True):
    """A seat as everyone sees it. `homie` is its level, or null for a person."""

    name: str
    homie: str | None


class Actor(Struct, frozen=True):
    """Who gives a command, and which open prompt it answers, if any."""

    by: By
    seat: int | None = None
    prompt: str | None = None
    players: tuple[Player, ...] = ()
    """Who plays each seat now. A guest who is on autopilot counts as a Homie."""
    timed_out: bool = False


class Prompt(Struct, frozen=True, gc=False):
    """A question that the game is waiting on. The first of `seats` to answer settles it."""

    key: str
    """Never used twice in one night."""
    seats: tuple[int, ...]
    kind: str
    turn: int
    """Where a Homie reads its whims: a count of rounds or turns, from 0."""
    seconds: int | None = None
    choices: tuple[Any, ...] | None = None
    for_host: bool = False
    """Of `seats`, only the host's are asked, if the host has any."""


class SeatPrompt(Struct, frozen=True, omit_defaults=True):
    """A prompt as one seat sees it. `deadline` is Unix time in milliseconds."""

    key: str
    seat: int
    kind: str
    deadline: int | None
    choices: tuple[Any, ...] | None = None


class Begin(Struct, frozen=True):
    """The host has started the night."""


class Latecomer(Struct, frozen=True):
    """Someone asks for the next seat while the night runs."""

    player: Player


class NewOptions(Struct, Generic[Options], frozen=True):
    """The host asks to change the options while the night runs."""

    options: Options


class Homie(Struct, frozen=True):
    """A computer player: `answer(table, prompt, whims)` gives a command."""

    answer: Callable[[Any, SeatPrompt, bytes], Any]
    character: str = ""
    names: tuple[str, ...] = ("Homie",)


Homies: TypeAlias = Mapping[str, Homie]


class Game(ABC, Generic[Options, State, Command, Event, Table]):
    id: str
    version: int
    title: str
    min_seats: int
    max_seats: int
    options_type: type[Options]
    table_type: type[Table]
    command_types: tuple[type[Command], ...]
    event_types: tuple[type[Event], ...]
    homies: Homies
    autopilot: str
    """The level of the Homie that answers for people who don't."""
    terminal: Terminal[Table] = Terminal()
    reference: Mapping[str, Any] = MappingProxyType({})
    """What a client needs to draw the game without knowing it: card texts, dice, a board."""
    reviewer: Reviewer[State] | None = None
    dealt: str = "Every card and every roll follows from it."
    """What verifying a night shows of its seed."""
    homies_fill_in: bool = False
    """Homies take the seats that are missing at the start, and give way to latecomers."""

    @property
    def rules(self) -> str:
        return f"{self.id}/{self.version}"

    @abstractmethod
    def setup(self, options: Options, seats: Sequence[Player]) -> State:
        """The first state. It holds no luck: that arrives with the events of `Begin`."""

    @abstractmethod
    def prompts(self, state: State) -> Sequence[Prompt]: ...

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
    def view(self, state: State, viewer: Viewer) -> Table: ...

    @abstractmethod
    def outcome(self, state: State) -> tuple[int, ...] | None:
        """The winning seats in ascending order, once there are any."""

    def rotates(self, seats: int) -> bool:
        """Whether a rematch moves every seat up by one."""
        return True

    def warnings(self, options: Options, seats: Sequence[Player]) -> Sequence[str]:
        """What the table should know before the start."""
        return ()

    def shown_options(self, options: Options) -> Options:
        """The options as views carry them, without anything bulky."""
        return options

    def read_pack(self, text: str) -> Struct:
        """A host's own cards, from the text of their file, as the option `pack` takes them."""
        raise Illegal("bad_pack", f"{self.title} takes no card packs.")

    def policy_homie(self, policy: "Policy") -> Homie:
        """A Homie that plays by a trained policy. Refuses one that does not fit this game."""
        raise Illegal("bad_policy", f"{self.title} has no trained Homies.")


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]


def win_share(seat: int, winners: Collection[int] | None) -> float:
    return 1 / len(winners) if winners and seat in winners else 0.0
