"""The events that every night has, whatever its game."""

from typing import Any, Generic

from nightcap_core.messages import Message, Options, Player
from nightcap_core.records.commands import Fork, ParentMove, Place, Speed
from nightcap_core.words import Added


class Opened(Message, Generic[Options], frozen=True, tag="opened", omit_defaults=True):
    rules: str
    seed: str
    seed_hash: str
    seed_chosen: bool
    options: Options
    host: str
    code: str | None = None
    rematch_of: str | None = None
    fork: Fork | None = None
    time_for_each: bool = False
    time_to_watch: bool = False


class SeatTaken(Message, frozen=True, tag="seat_taken"):
    place: Place


class SeatRemoved(Message, frozen=True, tag="seat_removed"):
    seat: int


class SeatPassed(Message, frozen=True, tag="seat_passed", omit_defaults=True):
    seat: int
    place: Place
    veiled: Added[bool] = False
    """The seat holds a secret that its new guest may not know, so the autopilot plays it on."""


class VeilLifted(Message, frozen=True, tag="veil_lifted"):
    seat: int


class SeatsShuffled(Message, frozen=True, tag="seats_shuffled"):
    order: tuple[int, ...]
    """The old number of each new seat."""


class AutopilotSet(Message, frozen=True, tag="autopilot_set"):
    seat: int
    on: bool


class OptionsSet(Message, Generic[Options], frozen=True, tag="options_set"):
    options: Options


class OptionsAmended(Message, frozen=True, tag="options_amended"):
    changes: dict[str, Any]


class KeptOut(Message, frozen=True, tag="kept_out"):
    guest: str
    name: str


class LetIn(Message, frozen=True, tag="let_in"):
    guest: str


class DoorSet(Message, frozen=True, tag="door_set"):
    locked: bool


class ReactionsSet(Message, frozen=True, tag="reactions_set"):
    on: bool


class SpeedSet(Message, frozen=True, tag="speed_set"):
    speed: Speed


class FaceSet(Message, frozen=True, tag="face_set"):
    seat: int
    face: str | None


class BotDeclared(Message, frozen=True, tag="bot_declared"):
    guest: str


class HostChanged(Message, frozen=True, tag="host_changed", omit_defaults=True):
    host: str
    absent: str | None = None
    """A host who was gone, and may take the role back."""


class Started(Message, frozen=True, tag="started"):
    pass


class OpeningTimed(Message, frozen=True, tag="opening_timed"):
    ends: int


class OpeningSkipped(Message, frozen=True, tag="opening_skipped"):
    seats: tuple[int, ...]


class Taught(Message, frozen=True, tag="taught"):
    games: tuple[str, ...]


class Paused(Message, frozen=True, tag="paused"):
    at: int


class Resumed(Message, frozen=True, tag="resumed"):
    pass


class Timed(Message, frozen=True, tag="timed"):
    deadlines: dict[str, int]
    """By prompt key. They replace all earlier deadlines."""


class WaitEnded(Message, frozen=True, tag="wait_ended"):
    prompts: tuple[str, ...]
    """The keys of those that count as out of time, whatever their deadlines."""


class RaceClosed(Message, frozen=True, tag="race_closed"):
    prompts: tuple[str, ...]
    """The keys of those that were still open."""


class ForkMovesNoted(Message, frozen=True, tag="fork_moves_noted"):
    moves: tuple[ParentMove, ...]


class ForkCued(Message, frozen=True, tag="fork_cued"):
    move: int


class ForkSeated(Message, frozen=True, tag="fork_seated"):
    seat: int
    place: Place

    @property
    def player(self) -> Player:
        return Player(self.place.name, self.place.homie)


class Ended(Message, frozen=True, tag="ended"):
    winners: tuple[int, ...]
    early: bool


WITH_OPTIONS = (Opened, OptionsSet)
PLAIN = (
    SeatTaken,
    SeatRemoved,
    SeatPassed,
    VeilLifted,
    SeatsShuffled,
    AutopilotSet,
    OptionsAmended,
    KeptOut,
    LetIn,
    DoorSet,
    ReactionsSet,
    SpeedSet,
    FaceSet,
    BotDeclared,
    HostChanged,
    Started,
    OpeningTimed,
    OpeningSkipped,
    Taught,
    Paused,
    Resumed,
    Timed,
    WaitEnded,
    RaceClosed,
    ForkMovesNoted,
    ForkCued,
    ForkSeated,
    Ended,
)
