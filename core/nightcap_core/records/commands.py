"""The commands that every night takes, whatever its game."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, field

from nightcap_core.messages import By, Message, Player
from nightcap_core.words import Added

AS_PLAYED = "as_played"
"""The level of a fork's Homie that repeats its seat's answers in the parent."""

REPEATER, REPEATER_OF_A_BOT, REPEATER_OF_A_TIME_OUT = "as:played", "as:bot", "as:timed-out"
REPEATERS = frozenset({REPEATER, REPEATER_OF_A_BOT, REPEATER_OF_A_TIME_OUT})
"""In a fork's log, the `guest` of a move that is the parent's. No real guest has such an id."""

NO_HOST = "no:host"
"""Opens a night for a TV. The first guest who joins takes its place."""

Speed: TypeAlias = Literal["relaxed", "normal", "brisk"]
TIME_SCALES: dict[Speed, float] = {"relaxed": 1.5, "normal": 1, "brisk": 0.625}
"""How long it takes to tell what happened. Logged deadlines depend on these."""


class Place(Message, frozen=True, omit_defaults=True):
    """Someone to be seated: a guest, or a Homie of some level."""

    name: str
    guest: str | None = None
    homie: str | None = None
    face: str | None = None
    colour: Annotated[int, Meta(ge=0, le=999)] | None = None
    """From an earlier game. Without one, a new seat gets the first that is free."""
    file: Added[str | None] = None
    """Of a policy or an agent: `policy:` or `agent:`, and a digest."""


class Carried(Message, frozen=True, omit_defaults=True):
    """What the next game takes over from the night before, besides its seats."""

    absent_host: str | None = None
    kept_out: tuple[Place, ...] = ()
    locked: bool = False
    reactions: bool = True
    remembered: dict[str, Any] | None = None
    """Options that the evening's earlier games have left for its later ones."""
    speed: Speed = "normal"
    taught: tuple[str, ...] = ()
    """The games whose opening the table has had."""


class Parent(Message, frozen=True, omit_defaults=True):
    """The night that a fork left, and where. `homies` are by seat, and `scores` by round first."""

    night: str
    log_hash: Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
    round: int
    seat: int
    others: str
    homies: tuple[str | None, ...]
    scores: tuple[tuple[Annotated[int, Meta(ge=0, le=10**15)], ...], ...]
    step: Annotated[int, Meta(ge=1)] | None = None
    winners: tuple[int, ...] = ()
    places: tuple[int, ...] = ()
    is_fork: bool = False


class Fork(Message, frozen=True, omit_defaults=True):
    """`players` are the parent's at its start.

    A fork without a `step` has `script` instead, with the answers to repeat by prompt
    key, and `bots`, with the keys of those that were a bot's.
    """

    parent: Parent
    script: dict[str, dict[str, Any]]
    bots: tuple[str, ...] = ()
    players: tuple[Player, ...] = ()


class Open(Message, frozen=True, tag="open", omit_defaults=True):
    rules: str
    seed: str
    seed_chosen: bool
    options: dict[str, Any]
    places: tuple[Place, ...]
    code: str | None = None
    rematch_of: str | None = None
    fork: Fork | None = None
    carried: Carried | None = None
    time_for_each: bool = False
    """Whether the seats of one device are timed one after another, as in every new night."""
    time_to_watch: bool = False
    """Whether the first of them also has the time to watch a reveal, as in every new night."""
    rulebook: dict[str, str] | None = None
    """A digest of each part of the game's rulebook."""


class ParentMove(Message, frozen=True, omit_defaults=True):
    """A later move in a fork's parent: an answer, a question left open, or an unprompted move."""

    question: str | None = None
    """As the game's `question_ids` names it."""
    prompt: str | None = None
    command: dict[str, Any] | None = None
    by: By = "homie"
    guest: str = REPEATER
    seat: int | None = None
    meaning: str | None = None
    during: tuple[str, ...] = ()
    """Some of the questions that were open at an unprompted move."""
    lasts_from: int | None = None
    """The round of a change of seats or options, which holds whatever else is asked."""
    hides: bool = False
    words: dict[str, Any] = field(default_factory=dict)
    """The events that followed, if the fork would word them otherwise."""


class ForkMoves(Message, frozen=True, tag="fork_moves"):
    """The server's, in a fork: some of the parent's later moves, to be repeated."""

    moves: tuple[ParentMove, ...]


class ForkCue(Message, frozen=True, tag="fork_cue"):
    """The server's, in a fork: the time has come for that unprompted one of the parent's moves."""

    move: int


class ForkSeat(Message, frozen=True, tag="fork_seat"):
    """The server's, in a fork: the seat stands for this person or Homie of the parent's."""

    seat: int
    place: Place


class Join(Message, frozen=True, tag="join", omit_defaults=True):
    name: str
    face: str | None = None
    veiled: bool = False


class MoveIn(Message, frozen=True, tag="move_in", omit_defaults=True):
    """Take over a seat. The server has checked the pass, which is no part of the log."""

    seat: int
    veiled: bool = False


class LiftVeil(Message, frozen=True, tag="lift_veil"):
    """The server's: the secret that a seat held when it changed hands no longer counts."""

    seat: int


class StopWaiting(Message, frozen=True, tag="stop_waiting"):
    """The server's: all who could answer these prompts are out of reach, so their time is up."""

    prompts: tuple[str, ...]


class Start(Message, frozen=True, tag="start", omit_defaults=True):
    """Host: close the lobby and begin.

    With `opening`, clocks and Homies wait while screens say how to win: for so many seconds, or if
    it is true, for as long as this game needs at this table. A log holds the seconds.
    """

    opening: bool | Annotated[int, Meta(ge=0, le=120)] = False


class SkipOpening(Message, frozen=True, tag="skip_opening", omit_defaults=True):
    """You have seen enough. It ends once everyone has, or if the host skips it `for_all`."""

    for_all: bool = False


class AddHomie(Message, frozen=True, tag="add_homie", omit_defaults=True):
    """Host: seat a Homie, in the lobby. The server fills in `file`."""

    level: str
    name: str | None = None
    file: Added[str | None] = None


class RemoveHomie(Message, frozen=True, tag="remove_homie"):
    """Host: take a Homie's seat away, in the lobby."""

    seat: int


class RemoveGuest(Message, frozen=True, tag="remove_guest", omit_defaults=True):
    """Host: take a guest's seat away. Once play has begun, a Homie plays it on.

    A guest who is left without a seat cannot join again, unless `keep_out` is false.
    """

    seat: int
    keep_out: bool | None = None


class LetBack(Message, frozen=True, tag="let_back"):
    """Host: let a removed guest join again. `index` is their place in the view's `kept_out`."""

    index: int


class SetDoor(Message, frozen=True, tag="set_door"):
    """Host: let nobody join from now on, or let them again."""

    locked: bool


class SetReactions(Message, frozen=True, tag="set_reactions"):
    """Host: stop reactions from being sent, or let them again."""

    on: bool


class SetSpeed(Message, frozen=True, tag="set_speed"):
    """Host: set how quickly screens tell what happened. The time to answer stays."""

    speed: Speed


class SetFace(Message, frozen=True, tag="set_face"):
    """Pick the face of one of your seats. Clients draw the ids that they know."""

    seat: int
    face: str | None


class Shuffle(Message, frozen=True, tag="shuffle"):
    """Host: draw a new seating order, in the lobby."""


class Arrange(Message, frozen=True, tag="arrange"):
    """Host: choose the seating, in the lobby. `order` has the old number of each new seat.

    In a game of teams that is under way, it can swap one seat with a Homie's.
    """

    order: tuple[int, ...]


class SetAutopilot(Message, frozen=True, tag="set_autopilot"):
    """Let a Homie answer for a guest's seat from now on, or no longer. The guest keeps the seat."""

    seat: int
    on: bool


class SetOptions(Message, frozen=True, tag="set_options"):
    """Host: change the named options. Running timers start again."""

    options: dict[str, Any]


class AmendOptions(SetOptions, frozen=True, tag="amend_options"):
    """How `set_options` is logged where the options are bulky, so that they are not repeated."""


class Pause(Message, frozen=True, tag="pause"):
    """Host: stop the clock and the play."""


class Resume(Message, frozen=True, tag="resume"):
    """Host: go on, with the time that was left."""


class HandOver(Message, frozen=True, tag="hand_over"):
    """Host: make the guest in a seat the host."""

    seat: int


class End(Message, frozen=True, tag="end"):
    """Host: end the night now, without winners."""


class Rematch(Message, frozen=True, tag="rematch", omit_defaults=True):
    """Host: open a new night for the same table. With `game`, that is the evening's next game."""

    game: Annotated[str, Meta(max_length=128)] | None = None
    options: dict[str, Any] | None = None


class Leave(Message, frozen=True, tag="leave"):
    """Give up your own seat. Once play has begun, a Homie plays it on."""

    seat: int


class TakeOver(Message, frozen=True, tag="take_over"):
    """Become the host once the host is gone, or take the role back after being gone."""


class ReplaceHost(Message, frozen=True, tag="replace_host"):
    """How `take_over` is logged when the server has seen the host go."""


class DeclareBot(Message, frozen=True, tag="declare_bot"):
    """Say that a program plays your seats. It is marked for all to see, and cannot be undone."""


class Autopilot(Message, frozen=True, tag="autopilot"):
    """Let a Homie answer the quoted prompt. With `seat` and no prompt, for a seat that is away.

    In a fork, `as_played` gives the parent's answer to the quoted prompt, if that still fits.
    """

    seat: int | None = None
    as_played: bool = False


HOST_COMMANDS = (
    Start,
    AddHomie,
    RemoveHomie,
    RemoveGuest,
    LetBack,
    SetDoor,
    SetReactions,
    SetSpeed,
    Shuffle,
    Arrange,
    SetOptions,
    Pause,
    Resume,
    HandOver,
    End,
)
_ANYONES = (Leave, TakeOver, SetAutopilot, SetFace, SkipOpening, DeclareBot)
# A log holds the command that the autopilot chose, and a rematch is a log of its own.
FORK_COMMANDS = (ForkMoves, ForkCue, ForkSeat)
_SERVERS = (LiftVeil, StopWaiting, *FORK_COMMANDS)
LOGGED = (Open, Join, MoveIn, *_SERVERS, AmendOptions, ReplaceHost, *_ANYONES, *HOST_COMMANDS)
SENT = (Autopilot, Rematch, *_ANYONES, *HOST_COMMANDS)
