"""The writes that give the caller a seat: opening, forking or joining a night, and moving in."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import Guest, hashed
from nightcap_api.runtime.access.idempotency import IdempotencyKey, once
from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.guard.watch import Watch
from nightcap_api.runtime.live.room import Change, Room
from nightcap_api.runtime.services import Caller
from nightcap_core import Illegal, Night, Place, Untimely, find_game
from nightcap_core.night import decide, forks, seating
from nightcap_core.night.homies import with_homies
from nightcap_core.night.review import reviewer_of
from nightcap_core.night.state import NightState
from nightcap_core.records.commands import NO_HOST, MoveIn
from nightcap_core.text import quoted
from nightcap_replays import Conflict
from nightcap_replays.log import logfile
from nightcap_replays.store.rows import Key, Receipt, SeatPass

_CODE_ATTEMPTS = 5
_RECORDS_PER_REQUEST = 20


class _Arrival:
    """One request for a seat. Its guest, its token and its receipt are stored with the seat."""

    def __init__(self, caller: Caller, key: str | None, route: str, body: object) -> None:
        self._caller, self._key = caller, key
        self._retry = IdempotencyKey.of(key, caller.guest, route, body)
        self.guest = caller.guest or Guest.new(secret=key)

    def in_seat(self, night: Night, seat: int | None = None) -> Change:
        """Without `seat`, in the one that was taken last."""
        seats = night.state.seats
        ticket = max(one.ticket for one in seats) if seat is None else seats[seat].ticket
        # Also for a guest who is known here, whose token may have gone with their last night.
        keys: list[Key] = [self.guest.key]
        keys += [self._retry.receipt(self.guest.id, night.id, ticket)] if self._retry else []
        return Change(night, keys, ticket)

    async def seated(self, write: Callable[[], Awaitable[Change]]) -> m.Seated:
        async def first() -> m.Seated:
            change = await write()
            seat = change.night.state.seat_with(change.ticket)
            return m.Seated(change.night.id, self.guest.token, seat)

        return await once(self._caller.services.store, self._retry, first, self._again)

    async def _again(self, receipt: Receipt) -> m.Seated:
        services = self._caller.services
        state = (await services.rooms.current(receipt.night)).night.state
        guest = self._caller.guest or Guest.new(receipt.guest, self._key)
        if self._caller.guest is None:
            # It is stored already, unless an older Nightcap made the receipt.
            with suppress(Conflict):
                await services.store.write(guest.key)
        return m.Seated(receipt.night, guest.token, state.seat_with(receipt.ticket))


async def open_night(caller: Caller, body: m.OpenNight, key: str | None) -> m.NightOpened:
    services, game = caller.services, find_game(body.game)
    arrival = _Arrival(caller, key, "", body)
    host = Place(body.name.strip(), arrival.guest.id)
    places = with_homies([host], body.homies, services.homies(game))

    def opened(code: str) -> Change:
        guest, at = arrival.guest.id, clock.now()
        night = Night.open(
            game, guest, places, at=at, seed=body.seed, options=body.options, code=code
        )
        return arrival.in_seat(night, 0)

    seated = await arrival.seated(lambda: open_with_code(caller, opened))
    code = (await services.rooms.find(seated.night)).night.state.opened.code
    return m.NightOpened(seated.night, seated.token, seated.seat, code or "")


async def open_fork(caller: Caller, night_id: str, body: m.OpenFork, key: str | None) -> m.Seated:
    services, arrival = caller.services, _Arrival(caller, key, f"{night_id}/forks", body)

    async def write() -> Change:
        parent = (await services.rooms.current(night_id)).night
        await services.rooms.ask(parent, reviewer_of, parent)
        services.rates.requests.take(caller.address, parent.seq // _RECORDS_PER_REQUEST)
        bodies = await services.store.read(lambda store: store.all_bodies(night_id))

        moved_in = MoveIn(body.seat)

        def forked(code: str) -> Change:
            night = forks.fork(
                parent,
                logfile.log_hash(night_id, bodies),
                arrival.guest.id,
                round_number=body.round,
                seat=body.seat,
                others=body.others,
                at=clock.now(),
                code=code,
                homies=services.homies(parent.state.game),
            )
            if body.others in services.settings.roster.agents:
                # No agent is waited for here. The night's timer asks it, once the night is stored.
                night = night.at_step(next(r.seq for r in night.records if r.command == moved_in))
            return arrival.in_seat(night, body.seat)

        with Watch(night_id, "a fork"):
            return await open_with_code(caller, forked)

    return await arrival.seated(write)


async def open_with_code(
    caller: Caller, opened: Callable[[str], Change], before: Night | None = None
) -> Change:
    """Another night may hold the code that is drawn, or that of the night `before`: draw again."""
    services, wanted = caller.services, before and before.state.opened.code
    for attempt in range(_CODE_ATTEMPTS):
        code = wanted if wanted and not attempt else codes.new_code(codes.JOIN_LETTERS)
        change = await services.workers.in_thread(opened, code)
        host = change.night.state.host
        payer = caller.payer(code, None if host == NO_HOST else host)
        if not attempt and before is None:
            payer.require_room_for_a_night()
            services.rates.nights.take(caller.address)
        with suppress(Conflict):
            await services.rooms.open(change, payer)
            services.rates.uses_code(caller.address, code)
            return change
    raise Conflict("The night could not be stored.")


async def join(caller: Caller, night_id: str, body: m.TakeSeat, key: str | None) -> m.Seated:
    services, arrival = caller.services, _Arrival(caller, key, f"{night_id}/seats", body)
    room = await services.rooms.find(night_id)

    def joined(before: Night, at: int) -> Change:
        homies = services.homies(before.state.game, night_id)
        night = before.join(arrival.guest.id, body.name, at=at, homies=homies, face=body.face)
        return arrival.in_seat(night)

    async def write() -> Change:
        room.payer = caller.payer(room.evening, arrival.guest.id)
        return await services.rooms.change(room, joined)

    return await arrival.seated(write)


async def give_pass(caller: Caller, night_id: str, number: int) -> m.GivenPass:
    services, guest = caller.services, caller.known_guest()
    room = await services.rooms.current(night_id)
    room.require_own()
    state = room.night.state
    own = number in state.seats_of(guest)
    if not own:
        decide.require_host(state, guest)
    decide.require_running(state)
    seat = seating.seat_at(state, number)
    if seat.guest is None and not seat.passed_on:
        raise Illegal("not_a_guest", f"Seat {number} has always been a Homie's: it has no pass.")
    if not own:
        services.presence.look(room)
        _require_gone(state, number, room.away)
    services.rates.passes.take(guest)
    code = codes.new_code(codes.PASS_LETTERS)
    expires_at = clock.now() + int(1000 * services.settings.pass_seconds)
    # A pass for another's seat is filed under its host, and so dies when the host changes.
    filed = hashed(night_id, code) if own else hashed(night_id, code, guest)
    await services.store.write(SeatPass(filed, night_id, seat.ticket, expires_at))
    return m.GivenPass(code, number, expires_at)


async def move_in(caller: Caller, night_id: str, body: m.UsePass, key: str | None) -> m.Seated:
    services, arrival = caller.services, _Arrival(caller, key, f"{night_id}/move-ins", body)
    room, code = await services.rooms.current(night_id), codes.as_issued(body.seat_pass)

    async def write() -> Change:
        host = room.night.state.host
        # Guesses need no limit of their own: there are 10¹³ passes, and each lasts minutes.
        own, found = await _find_pass(caller, room, code, host)
        services.presence.look(room)

        def moved(before: Night, at: int) -> Change:
            seat, right = before.state.seat_with(found.ticket), own or before.state.host == host
            if seat is None or not right or found.expires_at < clock.now():
                raise Untimely("pass_spent", "That pass is used or too old. Ask for a new one.")
            if not own:
                _require_gone(before.state, seat, room.away)
            return arrival.in_seat(before.move_in(arrival.guest.id, seat, at=at, invited=own), seat)

        return await services.rooms.change(room, moved)

    return await arrival.seated(write)


def _require_gone(state: NightState, number: int, away: frozenset[str]) -> None:
    seat = state.seats[number]
    if seat.guest is not None and seat.guest not in away:
        raise Untimely(
            "guest_present",
            f"{quoted(seat.player.name)} is still here, and can make a pass on their own device. "
            "The host can once that has been silent for a minute.",
        )


async def _find_pass(caller: Caller, room: Room, code: str, host: str) -> tuple[bool, SeatPass]:
    """Whether its seat's own guest made it, and the pass."""
    filed = hashed(room.night.id, code), hashed(room.night.id, code, host)
    own, hosts = await caller.services.store.read(lambda store: [*map(store.seat_pass, filed)])
    if (found := own or hosts) is None:
        raise NotFound("no_such_pass", "This night has no such pass. Check it, or get a new one.")
    return own is not None, found
