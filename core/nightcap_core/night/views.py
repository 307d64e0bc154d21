"""A night's state as a view. A field is secret until it is named here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.messages import Player, SeatPrompt, Viewer
from nightcap_core.night import admission, deadlines, opening, repeating, seating
from nightcap_core.night.decide import require_running, under_new_options
from nightcap_core.night.faults import Fault, GameFault
from nightcap_core.night.history import History
from nightcap_core.night.opening import Opening
from nightcap_core.night.played import why_unplayed
from nightcap_core.night.recent import ShownMove, recent_moves
from nightcap_core.night.state import NightState, Phase
from nightcap_core.records.commands import NO_HOST, Parent, Place, Speed
from nightcap_core.refusal import Refusal

NAMELESS = "A guest of an earlier game"


class Claim(Struct, frozen=True):
    """Someone on another device says that a seat is theirs. `id` is on their screen too."""

    id: str
    seat: int
    allowed: bool


class Finale(Struct, frozen=True):
    """The end of the evening is being shown, and its `slide` began at the time `at`."""

    slide: str
    at: int
    edition: int
    """It changes when the recap does, as when the host hides an answer."""


class View(Struct, frozen=True):
    """A night as one guest, one seat or a spectator may know it."""

    night: str
    game: str
    rules: str
    phase: Phase
    seq: int
    seed_hash: str
    seed: str | None
    seed_chosen: bool
    winners: tuple[int, ...] | None
    ended_early: bool
    code: str | None
    options: Any
    seats: tuple[Player, ...]
    vacated: tuple[int, ...]
    on_autopilot: tuple[int, ...]
    warnings: tuple[str, ...]
    host: int | None
    hosting: bool
    paused: bool
    yours: tuple[int, ...]
    waiting: tuple[int, ...]
    deadline: int | None
    prompts: tuple[SeatPrompt, ...]
    table: Any
    rematch_of: str | None
    fork_of: Parent | None
    rematch: str | None = None
    imported: bool = False
    locked: bool = False
    kept_out: tuple[str, ...] = ()
    """For the host alone: the names of removed guests who cannot join again."""
    bots: tuple[int, ...] = ()
    """The seats that programs play from outside the server."""
    faces: tuple[str | None, ...] = ()
    """By seat, or empty if nobody has picked one."""
    reactions: bool = True
    unhosted: bool = False
    """The first guest who joins becomes the host."""
    absent_host: int | None = None
    """The seat of a host who was replaced while gone, and can take the role back."""
    evening_code: str | None = None
    """The join code, also while nobody can take a seat. A locked door hides it."""
    away: tuple[int, ...] = ()
    """The seats of guests of whom a server has heard nothing for a minute."""
    host_away: bool = False
    choosing: bool = False
    """The host is picking the evening's next game."""
    goes_on_at: int | None = None
    """When a server stops waiting, since all who are awaited are out of reach."""
    claims: tuple[Claim, ...] = ()
    tickets: tuple[int, ...] = ()
    """By seat, a number that changes when it changes hands."""
    veiled: tuple[int, ...] = ()
    """Seats that changed hands while they held a secret. The autopilot plays until it is out."""
    fault: Fault | None = None
    """The game's own code has failed at this step."""
    rolled_back: bool = False
    """The database has lost the records after this one, so `seq` may be lower than before."""
    moves: tuple[ShownMove, ...] = ()
    """The last ones, oldest first. Empty in a game whose table tells its own story."""
    places: tuple[int, ...] = ()
    """By seat, from 1, once the night has winners. Empty if the game places only those."""
    options_fixed: bool = False
    """For the host alone: the game is under way, and takes no new options."""
    colours: tuple[int, ...] = ()
    """By seat, a number that no other seat has, and that its player keeps all evening."""
    speed: Speed = "normal"
    time_scale: float = 1
    """What the host's speed multiplies the time of a reveal by."""
    opening: Opening | None = None
    """If the game began with one."""
    finale: Finale | None = None
    repeatable: tuple[str, ...] = ()
    """In a fork, the keys of those of `prompts` to which the parent's answer still fits."""
    reviewable: bool = False
    """The night is over, and enough was played for a review."""


class Eyes(NamedTuple):
    """Whose view it is. `visibility` says who gets which."""

    yours: Viewer = ()
    seen: Viewer = ()
    """The seats whose secrets and prompts it shows."""
    hosting: bool = False
    of_the_host: bool = False
    """Whether it is the night's present host who looks, at whichever step or seat."""


def views_of(
    night: str, history: History, state: NightState, not_before: int = 0, ahead: int = 0
) -> Callable[[Eyes], View]:
    """For many viewers. What all may know is worked out once.

    `not_before` is the end of a server's grace period, until which no deadline fires.
    `ahead` is how far the night's own time is ahead of the viewers' clock.
    """
    game, opened, ended, prompts = state.game, state.opened, state.ended, state.prompts
    due = {key: max(at - ahead, not_before) for key, at in deadlines.running(state).items()}
    public = View(
        night=night,
        game=game.id,
        rules=opened.rules,
        phase=state.phase,
        seq=len(history),
        seed_hash=opened.seed_hash,
        seed=opened.seed if ended else None,
        seed_chosen=opened.seed_chosen,
        winners=ended.winners if ended else None,
        ended_early=ended is not None and ended.early,
        code=opened.code if opened.code and why_closed(state) is None else None,
        options=game.shown_options(state.options),
        seats=tuple([seat.player for seat in state.seats]),
        vacated=state.vacated,
        on_autopilot=tuple([n for n, seat in enumerate(state.seats) if seat.on_autopilot]),
        warnings=tuple(
            game.warnings(state.options, state.players) if state.phase == "lobby" else ()
        ),
        host=state.host_seat,
        hosting=False,
        paused=state.paused_at is not None,
        yours=(),
        waiting=tuple(sorted({seat for prompt in prompts for seat in prompt.seats})),
        deadline=min(due.values(), default=None),
        prompts=(),
        table=None,
        rematch_of=opened.rematch_of,
        fork_of=opened.fork.parent if opened.fork else None,
        locked=state.locked,
        bots=state.bots,
        faces=state.roster.faces,
        colours=state.roster.colours,
        reactions=state.reactions,
        speed=state.speed,
        time_scale=state.time_scale,
        unhosted=state.host == NO_HOST,
        absent_host=min(state.seats_of(state.absent_host), default=None),
        evening_code=None if state.locked or opened.fork else opened.code,
        tickets=tuple([seat.ticket for seat in state.seats]),
        veiled=state.roster.veiled,
        opening=opening.shown(state, ahead),
        moves=recent_moves(history, state),
        places=tuple(game.places(state.table)) if ended and ended.winners else (),
        reviewable=ended is not None and why_unplayed(state, history) is None,
    )

    def seen_by(eyes: Eyes) -> View:
        yours, viewer, hosting, of_the_host = eyes
        own = [
            SeatPrompt(prompt.key, seat, prompt.kind, due.get(prompt.key), prompt.choices)
            for prompt in prompts
            for seat in prompt.seats
            if seat in (yours if prompt.for_host else viewer)
        ]
        table = None if state.table is None else game.view(state.table, viewer)
        view = replace(public, hosting=hosting, yours=yours, prompts=tuple(own), table=table)
        if own and state.precedent:
            view = replace(view, repeatable=repeating.repeatable(state, [one.key for one in own]))
        if hosting and _options_fixed(state):
            view = replace(view, options_fixed=True)
        if state.kept_out and of_the_host:
            return replace(view, kept_out=tuple([one.name or NAMELESS for one in state.kept_out]))
        return view

    return seen_by


def _options_fixed(state: NightState) -> bool:
    if state.phase != "playing":
        return False
    try:
        under_new_options(state, state.options)
    except (Refusal, GameFault):
        return True
    return False


def why_closed(state: NightState) -> str | None:
    """Why nobody can join now, if that is so."""
    try:
        require_running(state)
        admission.require_open_door(state)
        seating.take(state, Place("Anyone", guest="anyone"))
    except Refusal as refusal:
        return refusal.detail
    except GameFault as error:
        return error.fault.detail
    return None
