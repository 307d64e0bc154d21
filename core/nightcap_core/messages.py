"""The values that pass between a game and the night around it."""

from typing import Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

Options = TypeVar("Options", bound=Struct)

By: TypeAlias = Literal["guest", "host", "homie", "autopilot"]
Viewer: TypeAlias = tuple[int, ...]
"""The seats whose secrets may be shown: none for a spectator, several on a shared tablet."""


class Message(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Anything that is read from outside or kept in a log. It is JSON, so it is in no cycle."""


class Player(Message, frozen=True):
    """A seat as everyone sees it. `homie` is its level, or null for a person."""

    name: str
    homie: str | None


class Actor(Struct, frozen=True, gc=False):
    """Who gives a command, and which open prompt it answers, if any."""

    by: By
    seat: int | None = None
    prompt: str | None = None
    players: tuple[Player, ...] = ()
    """Who plays each seat now. A guest who is on autopilot counts as a Homie."""
    timed_out: bool = False
    repeated: bool = False
    """It is an unprompted command of a fork's parent, and so fishes for no secret."""
    afterwards: bool = False
    """The night is over, so its replay shows every secret, and a refusal has none to guard."""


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
    default: Any = None
    """The command that is given when the time runs out, in place of the autopilot's.

    It need not be one of `choices`. Whoever asks for a Homie's help gets that Homie's answer.
    """
    race: bool = False
    """An answer to it may close the other open prompts, so it matters who is first.

    Where there is no clock, seats answer in the order of these prompts.
    """
    lead_in: int = 0
    """The seconds that screens take to tell what led to it. Its timer and the Homies wait for them.

    Deadlines are logged, so this is a rule, and must not depend on any wording.
    """


class SeatPrompt(Struct, frozen=True, omit_defaults=True, gc=False):
    """A prompt as one seat sees it. `deadline` is Unix time in milliseconds."""

    key: str
    seat: int
    kind: str
    deadline: int | None
    choices: tuple[Any, ...] | None = None


def to_seat(prompt: Prompt, seat: int) -> SeatPrompt:
    """For a Homie or a learner, who has no deadline."""
    return SeatPrompt(prompt.key, seat, prompt.kind, None, prompt.choices)


class Evolved(list[Any]):
    """Events, with the state after them: for a game whose `decide` has worked that out anyway."""

    __slots__ = ("state",)
    state: Any


class Begin(Struct, frozen=True):
    """The host has started the night."""


class Latecomer(Struct, frozen=True):
    """Someone asks for the next seat while the night runs."""

    player: Player


class NewOptions(Struct, Generic[Options], frozen=True):
    """The host asks to change the options while the night runs."""

    options: Options
