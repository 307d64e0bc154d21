"""The bodies of requests and answers, other than views and problems."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from nightcap_core import Message, Player
from nightcap_core.listing import Listing
from nightcap_core.night.state import Phase
from nightcap_core.packs.preview import Preview
from nightcap_core.records.commands import AS_PLAYED
from nightcap_replays.evening import Standing

Label = Annotated[str, Meta(max_length=128)]


class OpenNight(Message, frozen=True):
    """The caller takes seat 0 and is the host. A `seed` is flagged to everyone as chosen.

    `game` is an id, for the newest rules, or pins a version, as `ID/1` does.
    """

    game: Label
    name: str
    homies: Annotated[tuple[Label, ...], Meta(max_length=128)] = ()
    options: dict[str, Any] = field(default_factory=dict)
    seed: str | None = None


class OpenRoom(Message, frozen=True):
    """A night with no seat taken, as a TV opens it. The first guest who joins is its host."""

    game: Label
    options: dict[str, Any] = field(default_factory=dict)


class TakeSeat(Message, frozen=True, omit_defaults=True):
    """A name that a seat has already gets a number after it."""

    name: str
    face: Label | None = None


class React(Message, frozen=True, omit_defaults=True):
    """`backs` is a seat that the sender expects to win."""

    reaction: Literal["cheers", "laugh", "wow", "groan", "love", "fire"]
    backs: int | None = None


class Reaction(React, frozen=True, kw_only=True):
    """`seat` is the sender's, or null for a spectator."""

    seat: int | None


class Choosing(Message, frozen=True):
    """Whether the caller is picking the evening's next game."""

    on: bool


class SetFinale(Message, frozen=True):
    """Every screen plays the finale from `slide` on, or from its start. Clients name the slides."""

    on: bool
    slide: Label = ""


class OpenFork(Message, frozen=True, omit_defaults=True):
    """The fork goes on after the record `step`, or else from the start of `round`.

    `others` is `as_played`, or the level of Homies that play anew. One that is `paused` waits for
    `resume`, so that a screen misses nothing while it loads.
    """

    seat: int
    step: int | UnsetType = UNSET
    round: int | UnsetType = UNSET
    others: Label = AS_PLAYED
    paused: bool = False


class SendCommand(Message, frozen=True):
    """`prompt` is the key of the prompt that `command` answers, if it answers one."""

    command: dict[str, Any]
    prompt: Label | None = None


class AskForPass(Message, frozen=True):
    seat: Annotated[int, Meta(ge=0, le=9999)]


class UsePass(Message, frozen=True):
    seat_pass: Label = field(name="pass")


class AnswerClaim(Message, frozen=True):
    allow: bool


class AskForQr(Message, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=400)]


class Qr(Struct, frozen=True):
    """A `1` for each dark module, without the quiet zone."""

    rows: list[str]


class Reach(Struct, frozen=True):
    """Likeliest first. Only a caller on the server's own machine gets more than `public`."""

    urls: list[str]
    public: str | None = None


class ReadPack(Struct, frozen=True, omit_defaults=True):
    """`pack` is ready to be a night's option of that name."""

    pack: Any
    warning: str | None
    preview: Preview | None = None
    """If one was asked for. Then `pack` is null unless the file has something to use."""
    text: str | None = None
    """With a preview, the file's text."""
    code_pages: dict[str, str] | None = None
    """With a preview of a file that is not Unicode, the choices for `encoding`."""


class Seated(Struct, frozen=True):
    """`seat` is null only on a retry, if that seat has changed hands since."""

    night: str
    token: str
    seat: int | None


class NightOpened(Seated, frozen=True):
    code: str


class GivenPass(Struct, frozen=True):
    """Moves one seat to another browser, once."""

    seat_pass: str = field(name="pass")
    seat: int
    expires_at: int


class MadeClaim(Struct, frozen=True):
    """The pass works once the view's `claims` says that the one with this `id` is allowed."""

    id: str
    seat_pass: str = field(name="pass")


class FoundNight(Struct, frozen=True):
    night: str


class RoomOpened(FoundNight, frozen=True):
    code: str


class PastNight(Struct, frozen=True):
    night: str
    game: str
    phase: Phase
    seq: int
    opened_at: int
    updated_at: int
    seats: tuple[Player, ...]
    yours: tuple[int, ...]
    winners: tuple[int, ...] | None
    fork: bool
    chosen_seed: str | None = None
    unplayed: bool = False


class Evening(Struct, frozen=True):
    """A night and those that led to it, oldest first, and the standings over the finished ones."""

    nights: list[PastNight]
    standings: list[Standing]


class Page(Struct, frozen=True):
    """Pass `next` as `cursor` for the following page. It is null on the last one."""

    nights: list[PastNight]
    next: str | None


class GameRecord(Struct, frozen=True):
    """A shared win is split. Any other field is the sum of a game's own tally, or else null."""

    game: str
    nights: int = 0
    wins: float = 0.0


class GuestRecord(Struct, frozen=True):
    games: list[Any]


class GameInfo(Struct, frozen=True):
    """`options` holds the defaults. `reference` is what the game's cards and dice say."""

    id: str
    title: str
    rules: str
    min_seats: int
    max_seats: int
    options: dict[str, Any]
    options_schema: dict[str, Any]
    reference: dict[str, Any]
    homies: list[str]
    characters: dict[str, str]
    reviews: bool
    version: int
    versions: list[int]
    pitch: str
    homies_fill_in: bool
    commands_schema: dict[str, Any]
    screens: str | None
    listing: Listing
    picture: str | None
    people_only: bool


class Games(Struct, frozen=True):
    """The newest version of each game, and a sentence on each plug-in that failed to load."""

    games: list[GameInfo]
    broken: list[str]


class Health(Struct, frozen=True):
    """The counts are of what this process holds in memory.

    `status` is `ok`, or `full` while running nights go on but new ones are refused.
    """

    status: str
    version: str
    nights: int
    streams: int
    timers: int
    tasks: int
