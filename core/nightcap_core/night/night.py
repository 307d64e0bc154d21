"""A night as a value: each method returns the night that follows, and changes nothing."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from nightcap_core import strict_json
from nightcap_core.digests import rulebook_digests
from nightcap_core.game import AnyGame, Homies
from nightcap_core.luck import new_seed
from nightcap_core.messages import Prompt
from nightcap_core.night import (
    admission,
    deadlines,
    decide,
    rematch,
    repeating,
    seating,
    stand_ins,
    submitting,
    visibility,
)
from nightcap_core.night.history import PAGE, History
from nightcap_core.night.homies import homie_prompt, person_in
from nightcap_core.night.pace import Pace
from nightcap_core.night.state import NightState, first_state, fold
from nightcap_core.night.views import View, views_of
from nightcap_core.records import commands as c
from nightcap_core.records.codec import codec_of
from nightcap_core.records.events import SeatPassed
from nightcap_core.records.record import AnyRecord, Millis, Move, record_of
from nightcap_core.refusal import Illegal, Malformed
from nightcap_core.registry import find_rules, newest_games


def new_id() -> str:
    return secrets.token_hex(16)


class Night(Struct, frozen=True, dict=True):
    id: str
    history: History
    state: NightState
    pace: Pace | None = None
    """Without one, Homies answer as soon as it is their turn."""

    @classmethod
    def open(
        cls,
        game: AnyGame,
        host: str,
        places: Sequence[c.Place],
        *,
        at: int = 0,
        seed: str | None = None,
        options: Mapping[str, Any] | None = None,
        code: str | None = None,
        rematch_of: str | None = None,
        fork: c.Fork | None = None,
        carried: c.Carried | None = None,
    ) -> Self:
        codec_of(game)
        opening = c.Open(
            rules=game.rules,
            seed=new_seed() if seed is None else seed,
            seed_chosen=seed is not None,
            options=dict(options or {}),
            places=tuple(places),
            code=code,
            rematch_of=rematch_of,
            fork=fork,
            carried=carried,
            time_for_each=True,
            time_to_watch=True,
            rulebook=rulebook_digests(game) or None,
        )
        move = Move(_time(at), "host", host, strict_json.convert(opening, c.Open, "opening"))
        admission.admit_opening(move.command)
        return cls.rebuild(new_id(), [record_of(1, move, decide.decide_opening(game, move))], game)

    @classmethod
    def rebuild(
        cls, night_id: str, records: Sequence[AnyRecord], game: AnyGame | None = None
    ) -> Self:
        """Folds the events, and trusts them. `nightcap_replays.verify` is what doubts them."""
        events = records[0].events
        state = first_state(game or find_rules(events[0].rules), events)
        return cls(night_id, History().extended(records[:1], state), state).extended(records[1:])

    def extended(self, records: Sequence[AnyRecord]) -> Self:
        history, state, done = self.history, self.state, 0
        while page := records[done : done + history.room]:
            state = fold(state, [event for record in page for event in record.events])
            history, done = history.extended(page, state), done + len(page)
        return type(self)(self.id, history, state, self.pace)

    @cached_property
    def records(self) -> tuple[AnyRecord, ...]:
        return self.records_after(0)

    def records_after(self, seq: int) -> tuple[AnyRecord, ...]:
        """As `records[seq:]`, at a cost that does not grow with the records before them."""
        return self.history.after(seq)

    @property
    def seq(self) -> int:
        return len(self.history)

    @property
    def over(self) -> bool:
        return self.state.phase == "over"

    @property
    def full(self) -> bool:
        """Nothing more can happen in a full night, but for the host ending it."""
        return self.seq >= admission.MAX_RECORDS

    @property
    def due(self) -> int | None:
        """When `advance` next has something to do, if nobody acts before then."""
        if self.full:
            return None
        state, last_at = self.state, self.history.last.at
        if pace := self._kept_pace:
            times = [at for at, _ in pace.times(state, last_at)]
        else:
            times = [] if homie_prompt(state) is None else [max(last_at, state.opening_ends)]
        return min([*times, *deadlines.of_people(state).values()], default=None)

    def paced(self, scale: float) -> Self:
        """With Homies that take a moment while a person is seated, `scale` times their usual."""
        if scale == (self.pace.scale if self.pace else 0):
            return self
        return type(self)(self.id, self.history, self.state, Pace(scale) if scale else None)

    @property
    def _kept_pace(self) -> Pace | None:
        return self.pace if self.state.roster.people else None

    def at_step(self, step: int) -> Self:
        """The night as it stood after record `step`."""
        if not 1 <= step <= self.seq:
            raise Illegal(
                "no_such_step", f"There is no step {step}: steps run from 1 to {self.seq}."
            )
        if step == self.seq:
            return self
        pages = step // PAGE
        records = [self.history[index] for index in range(PAGE * pages, step)]
        if not pages:
            return self.rebuild(self.id, records, self.state.game)
        return type(self)(self.id, *self.history.first_pages(pages)).extended(records)

    def view(self, guest: str | None = None, *, not_before: int = 0) -> View:
        """What `guest` may know; without one, what a spectator may."""
        eyes = visibility.own_eyes(self.state, guest)
        return views_of(self.id, self.history, self.state, not_before)(eyes)

    def seat_view(self, seat: int, *, not_before: int = 0) -> View:
        """What one seat may know; before that seat was taken, what a spectator may."""
        eyes = visibility.seat_eyes(self.state, seat)
        return views_of(self.id, self.history, self.state, not_before)(eyes)

    def open_view(self) -> View:
        """What all seats together may know: for looking back on a finished night."""
        return views_of(self.id, self.history, self.state)(visibility.seat_eyes(self.state, "all"))

    def replay(self, guest: str | None, step: int | None, through: visibility.Through) -> View:
        """What `guest` may see today of the night as it stood after record `step`."""
        then = self if step is None else self.at_step(step)
        eyes = visibility.eyes_for(self.state, then.state, guest, through)
        return visibility.view_back(self.id, then.history, self.state, then.state, eyes)

    def join(
        self,
        guest: str,
        name: str,
        *,
        at: int = 0,
        homies: Homies | None = None,
        face: str | None = None,
    ) -> Self:
        joining = c.Join(seating.told_apart(self.state, name.strip()), face)
        night = self._unprompted(guest, joining, at)
        taken = night.history.last.events[0]
        if isinstance(taken, SeatPassed) and seating.holds_a_secret(self.state, taken.seat):
            night = self._unprompted(guest, replace(joining, veiled=True), at)
        return night._homies_answer(homies)

    def move_in(self, guest: str, seat: int, *, at: int = 0, invited: bool = True) -> Self:
        """`invited` means by the seat's own guest, who may share its secrets."""
        seating.seat_at(self.state, seat)
        veiled = not invited and seating.holds_a_secret(self.state, seat)
        return self._unprompted(guest, c.MoveIn(seat, veiled), at)

    def submit(
        self,
        guest: str,
        command: object,
        *,
        prompt: str | None = None,
        at: int = 0,
        homies: Homies | None = None,
    ) -> Self:
        """The night after a guest's command (a Struct, or its JSON form) and the Homies' answers.

        An answer that was given before, or a setting that changes nothing, returns this same night.
        """
        checked = self.checked(command)
        decide.require_member(self.state, guest)
        if prompt is not None:
            night = self._answered(guest, checked, prompt, at, homies)
        elif isinstance(checked, c.Autopilot):
            prompted = stand_ins.waiting_for(self.state, guest, checked.seat)
            night = self._autopilot(guest, *prompted, at, homies)
        elif isinstance(checked, c.Rematch):
            raise Illegal("new_night", "A rematch is a night of its own: call `rematch`.")
        elif isinstance(checked, c.Start):
            start = submitting.as_logged(self.state, checked, homies)
            night = self._filled(guest, at)._unprompted(guest, start, at)
        else:
            night = self._unprompted(guest, submitting.as_logged(self.state, checked, homies), at)
            if submitting.changes_nothing(self.state, night.state, checked):
                return self
        return night if night is self else night._homies_answer(homies)

    def checked(self, command: object) -> Any:
        """`command` as one of the Structs that this night takes."""
        return codec_of(self.state.game).command(command)

    def advance(self, at: int = 0, *, homies: Homies | None = None) -> Self:
        """The night after the answers for whoever is out of time, and a batch of Homies'."""
        night = self._noted(self.history.last.at)
        for key, deadline in deadlines.of_people(self.state).items():
            if deadline <= at:
                night = night._timed_out(key, at, homies)
        night = night._homies_answer(homies, at)
        return self if night.seq == self.seq else night

    def without_waiting(self, keys: Sequence[str], at: int, homies: Homies | None = None) -> Self:
        """The night after those prompts' time is cut short. The caller knows who is gone."""
        night = self.moved(Move(self._now(at), "autopilot", None, c.StopWaiting(tuple(keys))))
        for key in keys:
            night = night._timed_out(key, at, homies)
        return night._homies_answer(homies, at)

    def _timed_out(self, key: str, at: int, homies: Homies | None) -> Self:
        night, prompt = self, self.state.prompt(key)
        if prompt is not None and prompt.race:
            # The Homies that were due before this seat still come first.
            night = self._homies_answer(homies, at)
            prompt = night.state.prompt(key)
        if night.full or prompt is None or (seat := person_in(night.state, prompt)) is None:
            return night
        return night._autopilot(None, prompt, seat, at, homies)

    def abandoned(self, at: int) -> Self:
        """The night ended by the server, since nothing has happened in it for a week."""
        return self.moved(Move(self._now(at), "autopilot", None, c.End()))

    def replace_host(self, guest: str, *, at: int = 0) -> Self:
        """The night with `guest` as its host. The caller knows that the host is gone."""
        return self._unprompted(guest, c.ReplaceHost(), at)

    def rematch(
        self,
        guest: str,
        *,
        at: int = 0,
        code: str | None = None,
        game: AnyGame | None = None,
        options: Mapping[str, Any] | None = None,
        homies: Homies | None = None,
        host_gone: bool = False,
    ) -> Self:
        """A new lobby that `guest` hosts: for `game`, or else this game's newest rules."""
        state = self.state
        (decide.require_member if host_gone else decide.require_host)(state, guest)
        rematch.require_one_can_follow(state)
        newest = newest_games().get(state.game.id, state.game)
        chosen = game or max(state.game, newest, key=lambda one: one.version)
        seats = rematch.seats_for(state, chosen, same_table=game is None)
        # Whoever sits down first on a device counts as its owner.
        shared = len(state.seats_of(guest)) > 1
        in_order = sorted(seats, key=lambda seat: seat.ticket) if shared else seats
        levels = (homies or game.homies) if game else None
        remembered = rematch.remembered(state, before := self.records[0].command)
        places, lacking = rematch.places(in_order, chosen, levels, rematch.levels(state, before))
        night = self.open(
            chosen,
            guest,
            places,
            at=at,
            options=rematch.fitting_options(state, chosen, remembered) | dict(options or {}),
            code=code,
            rematch_of=self.id,
            carried=rematch.carried(state, guest, remembered | lacking),
        )
        if in_order != seats:
            night = night._unprompted(guest, c.Arrange(tuple(map(in_order.index, seats))), at)
        for bot in sorted(state.bot_guests & {seat.guest or "" for seat in seats}):
            night = night._unprompted(bot, c.DeclareBot(), at)
        return night

    def moved(self, move: Move) -> Self:
        """The night after exactly this move, with no Homie asked."""
        admission.admit(self.state, move, self.history)
        return self.decided(move)

    def decided(self, move: Move) -> Self:
        """As `moved`, for a move that was admitted in its day."""
        events, state = decide.decide(self.state, move, self.history.last.at)
        history = self.history.extended([record_of(self.seq + 1, move, events)], state)
        return type(self)(self.id, history, state, self.pace)

    def _now(self, at: int) -> int:
        # A clock that was set back must not stop the night.
        return max(_time(at), self.history.last.at)

    def _unprompted(self, guest: str, command: object, at: int) -> Self:
        return self.moved(decide.unprompted_move(self.state, guest, command, self._now(at)))

    def _filled(self, guest: str, at: int) -> Self:
        night, game = self, self.state.game
        while game.homies_fill_in and len(night.state.seats) < game.min_seats:
            adding = submitting.as_logged(night.state, c.AddHomie(game.autopilot), None)
            night = night._unprompted(guest, adding, at)
        return night

    def _answered(
        self, guest: str, command: object, key: str, at: int, homies: Homies | None
    ) -> Self:
        prompt = self.state.prompt(key)
        if prompt is None:
            submitting.require_repeat(self.state, self.history, guest, command, key)
            return self
        own = (self.state.seats_of if prompt.for_host else self.state.seats_seen_by)(guest)
        seat = next((one for one in own if one in prompt.seats), None)
        if seat is None:
            held = not {*self.state.seats_of(guest)}.isdisjoint(prompt.seats)
            raise admission.veiled() if held else decide.not_your_prompt()
        if not isinstance(command, c.Autopilot):
            return self.moved(Move(self._now(at), "guest", guest, command, seat, key))
        if command.seat not in (None, seat):
            raise Malformed("bad_command", "Give the autopilot a prompt or a seat, not both.")
        if command.as_played and (again := repeating.answer(self.state, prompt, self._now(at))):
            return self.moved(again[0])
        return self._autopilot(guest, prompt, seat, at, homies)

    def _autopilot(
        self, guest: str | None, prompt: Prompt, seat: int, at: int, homies: Homies | None
    ) -> Self:
        def play(command: object, _: bool, prompt: Prompt, seat: int) -> Any:
            return self.moved(Move(self._now(at), "autopilot", guest, command, seat, prompt.key))

        # A night that takes no answer at all is no failure of the autopilot.
        closed = self.full or self.state.paused_at is not None
        homies = {} if closed else homies or {}
        night: Self = stand_ins.answered(
            self.state, prompt, seat, homies, play, None, guest is None
        )
        return night

    def _homies_answer(self, homies: Homies | None, at: int = 0) -> Self:
        state, now = self.state, self._now(at)
        pace = self._kept_pace
        ready = homie_prompt if pace is None else partial(pace.ready, now)
        waits = self.full or now < state.opening_ends
        if waits or not stand_ins.have_work(state, ready):
            return self._noted(now)
        homies = homies or state.game.homies
        history, after = stand_ins.homies_answer(self.history, state, homies, ready, now)
        if len(history) == self.seq:
            return self._noted(now)
        return type(self)(self.id, history, after, self.pace)._noted(now)

    def _noted(self, now: int) -> Self:
        """The same night, which knows from when its Homies' delays count."""
        if self.pace is None:
            return self
        return type(self)(self.id, self.history, self.state, self.pace.noting(self.state, now))

    def steps(self) -> Iterator[Self]:
        """The night after each of its records."""
        night = self.at_step(1)
        yield night
        for record in self.records[1:]:
            night = night.extended([record])
            yield night


def _time(at: int) -> int:
    checked: int = at if type(at) is int and at == 0 else strict_json.convert(at, Millis, "time")
    return checked
