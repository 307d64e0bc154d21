"""A night's state, and the fold that builds it from events."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.lazy import lazy
from nightcap_core.luck import Luck
from nightcap_core.messages import Player, Prompt, Viewer
from nightcap_core.night.precedent import ParentMoves, Precedent, Turns
from nightcap_core.records import events as e
from nightcap_core.records.commands import TIME_SCALES, Place, Speed

Phase: TypeAlias = Literal["lobby", "playing", "over"]


class Seat(Struct, frozen=True):
    player: Player
    guest: str | None
    ticket: int
    """Names one stay in one seat: it survives a shuffle, and not a change of hands."""
    passed_on: bool = False
    on_autopilot: bool = False
    face: str | None = None
    colour: int = 0
    first_guest: str | None = None
    """Who sat down under this name, however often the seat has moved since."""
    veil: tuple[object] | None = None
    """Holds the game's state from when the seat changed hands, with a secret in it."""
    file: str | None = None


class Roster(Struct, frozen=True):
    """What follows from the seats, which every move needs and few change."""

    players: tuple[Player, ...] = ()
    """As the game sees them."""
    people: frozenset[int] = frozenset()
    bots: Viewer = ()
    """The seats of guests who have said that they are programs."""
    faces: tuple[str | None, ...] = ()
    colours: tuple[int, ...] = ()
    share_a_device: bool = False
    veiled: Viewer = ()
    by_guest: dict[str | None, Viewer] = {}


class NightState(Struct, frozen=True, dict=True):
    game: AnyGame
    opened: e.Opened[Any]
    options: Any
    host: str
    phase: Phase = "lobby"
    seats: tuple[Seat, ...] = ()
    tickets: int = 0
    shuffles: int = 0
    table: Any = None
    """The game's own state, from the start on."""
    deadlines: dict[str, int] = {}
    given_up: tuple[str, ...] = ()
    """The keys of the last prompts for which the server stopped waiting."""
    paused_at: int | None = None
    opening_ends: int = 0
    skipped: Viewer = ()
    taught: tuple[str, ...] = ()
    ended: e.Ended | None = None
    locked: bool = False
    reactions: bool = True
    speed: Speed = "normal"
    absent_host: str | None = None
    kept_out: tuple[e.KeptOut, ...] = ()
    bot_guests: frozenset[str] = frozenset()
    roster: Roster = Roster()
    precedent: Precedent | None = None
    """In a fork."""

    @property
    def luck(self) -> Luck:
        return Luck(self.opened.seed)

    @property
    def time_scale(self) -> float:
        return TIME_SCALES[self.speed]

    @lazy
    def prompts(self) -> Sequence[Prompt]:
        if self.phase != "playing":
            return ()
        prompts = self.game.prompts(self.table)
        for prompt in prompts:
            if prompt.for_host:
                return [self._to_host(one) if one.for_host else one for one in prompts]
        return prompts

    @lazy
    def questions(self) -> dict[str, str]:
        """By key, what a fork knows each open prompt by."""
        ids = self.game.question_ids(self.table, self.prompts) if self.prompts else ()
        return {prompt.key: one for prompt, one in zip(self.prompts, ids, strict=True)}

    @lazy
    def turns(self) -> Turns:
        if self.precedent is None or self.phase != "playing" or not self.precedent.moves.listed:
            return Turns(self.prompts, {}, None)
        questions = [*self.questions.values()]
        return self.precedent.turns(self.prompts, questions, self.game.round_of(self.table))

    @property
    def in_turn(self) -> Sequence[Prompt]:
        """The open prompts that a Homie need not hold back from, in the order of answering."""
        return self.prompts if self.precedent is None else self.turns.prompts

    @property
    def players(self) -> tuple[Player, ...]:
        return self.roster.players

    @property
    def vacated(self) -> Viewer:
        """The seats that Homies play for guests who have gone."""
        return tuple([n for n, seat in enumerate(self.seats) if seat.passed_on and not seat.guest])

    @property
    def host_seat(self) -> int | None:
        """Of several on the host's device, the one that was taken first."""
        return min(self.seats_of(self.host), key=lambda n: self.seats[n].ticket, default=None)

    @property
    def bots(self) -> Viewer:
        return self.roster.bots

    def _to_host(self, prompt: Prompt) -> Prompt:
        seats = tuple([seat for seat in self.seats_of(self.host) if seat in prompt.seats])
        return replace(prompt, seats=seats or prompt.seats)

    def prompt(self, key: str) -> Prompt | None:
        for prompt in self.prompts:
            if prompt.key == key:
                return prompt
        return None

    def seats_of(self, guest: str | None) -> Viewer:
        return self.roster.by_guest.get(guest, ())

    def seats_seen_by(self, guest: str | None) -> Viewer:
        """The seats whose secrets `guest` may know."""
        seats, veiled = self.seats_of(guest), self.roster.veiled
        return tuple([seat for seat in seats if seat not in veiled]) if veiled else seats

    def has_member(self, guest: str | None) -> bool:
        return guest == self.host or bool(self.seats_of(guest))

    def absent_after(self, guest: str) -> str | None:
        """Who may take the role back once `guest` is the host: the first host who was gone."""
        absent = self.absent_host or self.host
        return None if absent == guest else absent

    def keeps_out(self, guest: str | None) -> bool:
        return any(one.guest == guest for one in self.kept_out)

    def seat_with(self, ticket: int | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.ticket == ticket), None)


def first_state(game: AnyGame, events: Sequence[Any]) -> NightState:
    opened, *rest = events
    precedent = opened.fork and Precedent.of(opened.fork)
    return fold(NightState(game, opened, opened.options, opened.host, precedent=precedent), rest)


def fold(state: NightState, events: Iterable[Any]) -> NightState:
    evolve_table, table, before = state.game.evolve, state.table, state
    for event in events:
        if type(event) in NIGHT_EVENTS:
            state = _evolve(replace(state, table=table), event)
            table = state.table
        else:
            table = evolve_table(table, event)
    if state.seats is not before.seats or state.bot_guests is not before.bot_guests:
        state = replace(state, roster=roster_of(state))
    return state if table is state.table else replace(state, table=table)


def roster_of(state: NightState) -> Roster:
    seats, autopilot = state.seats, state.game.autopilot
    veiled = tuple([number for number, seat in enumerate(seats) if seat.veil is not None])
    players = [
        Player(one.player.name, autopilot) if one.on_autopilot or number in veiled else one.player
        for number, one in enumerate(seats)
    ]
    if state.precedent and state.precedent.players:
        players = [*state.precedent.players]
    bots = [number for number, seat in enumerate(seats) if seat.guest in state.bot_guests]
    guests = [number for number, seat in enumerate(seats) if seat.guest]
    faces = tuple([seat.face for seat in seats])
    people = frozenset(guests).difference(bots)
    share = len({seats[number].guest for number in people}) < len(people)
    by_guest: dict[str | None, Viewer] = {}
    for number in guests:
        by_guest[seats[number].guest] = (*by_guest.get(seats[number].guest, ()), number)
    faces = faces if any(faces) else ()
    colours = tuple([seat.colour for seat in seats])
    return Roster(tuple(players), people, tuple(bots), faces, colours, share, veiled, by_guest)


NIGHT_EVENTS = frozenset((*e.PLAIN, *e.WITH_OPTIONS))


def _evolve(state: NightState, event: object) -> NightState:
    seats = state.seats
    match event:
        case e.Timed(deadlines):
            return replace(state, deadlines=deadlines)
        case e.WaitEnded(keys):
            return replace(state, given_up=keys)
        case e.RaceClosed():
            return state
        case e.SeatTaken(place):
            return replace(state, seats=(*seats, _seat(state, place)), tickets=state.tickets + 1)
        case e.SeatPassed(seat, place, veiled):
            return _passed(state, seat, place, veiled)
        case e.VeilLifted(number):
            return _with_seat(state, number, veil=None)
        case e.SeatRemoved(seat):
            return replace(state, seats=seats[:seat] + seats[seat + 1 :])
        case e.SeatsShuffled(order):
            shuffled = tuple(seats[old] for old in order)
            return replace(state, seats=shuffled, shuffles=state.shuffles + 1)
        case e.AutopilotSet(number, on):
            return _with_seat(state, number, on_autopilot=on)
        case e.FaceSet(number, face):
            return _with_seat(state, number, face=face)
        case e.ReactionsSet(on):
            return replace(state, reactions=on)
        case e.SpeedSet(speed):
            return replace(state, speed=speed)
        case e.OptionsSet(options):
            return replace(state, options=options)
        case e.OptionsAmended(changes):
            merged = msgspec.to_builtins(state.options) | changes
            return replace(state, options=msgspec.convert(merged, state.game.options_type))
        case e.KeptOut():
            return replace(state, kept_out=(*state.kept_out, event))
        case e.LetIn(guest):
            others = tuple([one for one in state.kept_out if one.guest != guest])
            return replace(state, kept_out=others)
        case e.DoorSet(locked):
            return replace(state, locked=locked)
        case e.BotDeclared(guest):
            return replace(state, bot_guests=state.bot_guests | {guest})
        case e.HostChanged(host, absent):
            return replace(state, host=host, absent_host=absent)
        case e.Started():
            table = state.game.setup(state.options, roster_of(state).players)
            return replace(state, phase="playing", table=table)
        case e.OpeningTimed(ends):
            return replace(state, opening_ends=ends)
        case e.OpeningSkipped(numbers):
            return replace(state, skipped=(*state.skipped, *numbers))
        case e.Taught(games):
            return replace(state, taught=games)
        case e.Paused(at):
            return replace(state, paused_at=at)
        case e.Resumed():
            return replace(state, paused_at=None)
        case e.ForkMovesNoted() | e.ForkCued() | e.ForkSeated() if state.precedent:
            return _in_a_fork(state, state.precedent, event)
        case e.Ended():
            for number in state.roster.veiled:
                state = _with_seat(state, number, veil=None)
            return replace(state, phase="over", ended=event, paused_at=None, deadlines={})
    raise TypeError(f"A night that is open cannot take the event {type(event).__name__}.")


def _in_a_fork(state: NightState, known: Precedent, event: Any) -> NightState:
    if isinstance(event, e.ForkMovesNoted):
        moves = ParentMoves((*known.moves.listed, *event.moves))
        return replace(state, precedent=replace(known, moves=moves))
    if isinstance(event, e.ForkCued):
        return replace(state, precedent=replace(known, cued=event.move))
    number, place = event.seat, event.place
    players = (*known.players[:number], event.player, *known.players[number + 1 :])
    named = replace(state.seats[number].player, name=place.name)
    colour = state.seats[number].colour if place.colour is None else place.colour
    state = _with_seat(state, number, player=named, face=place.face, colour=colour)
    return replace(state, precedent=replace(known, players=players))


def _seat(state: NightState, place: Place) -> Seat:
    player = Player(place.name, place.homie)
    if (colour := place.colour) is None:
        taken = {seat.colour for seat in state.seats}
        colour = next(one for one in count() if one not in taken)
    seat = Seat(player, place.guest, state.tickets, face=place.face, colour=colour)
    return replace(seat, first_guest=place.guest, file=place.file)


def _passed(state: NightState, number: int, place: Place, veiled: bool) -> NightState:
    old, new = state.seats[number], _seat(state, place)
    same_person = old.player.name == place.name and old.first_guest
    veil = (state.table,) if veiled else old.veil
    seat = replace(
        new,
        passed_on=True,
        colour=old.colour,
        first_guest=same_person or place.guest,
        veil=veil if place.guest else None,
    )
    seats = (*state.seats[:number], seat, *state.seats[number + 1 :])
    return replace(state, seats=seats, tickets=state.tickets + 1)


def _with_seat(state: NightState, number: int, **changes: Any) -> NightState:
    seats = state.seats
    changed = replace(seats[number], **changes)
    return replace(state, seats=(*seats[:number], changed, *seats[number + 1 :]))
