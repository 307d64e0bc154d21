"""The writes that give the caller a seat: opening, forking or joining a night, and moving in."""

from collections.abc import Awaitable, Callable
from functools import partial

from nightcap_api import messages as m
from nightcap_api.http.auth import Call
from nightcap_api.http.errors import HttpError
from nightcap_api.runtime import clock, codes
from nightcap_api.runtime.guests import Guest, hashed
from nightcap_api.runtime.idempotency import Retry, once
from nightcap_api.runtime.room import Change, Room
from nightcap_core import Illegal, Night, Place, Untimely, find_game
from nightcap_core.night import decide, forks, seating
from nightcap_core.night.homies import with_homies
from nightcap_core.night.review import reviewer_of
from nightcap_replays import Conflict
from nightcap_replays.log import logfile
from nightcap_replays.store.rows import Key, Receipt, SeatPass

_CODE_ATTEMPTS = 5
_RECORDS_PER_REQUEST = 20


async def open_night(call: Call, body: m.OpenNight) -> m.NightOpened:
    bar, game, retry = call.bar, find_game(body.game), call.retry(body)
    guest = call.guest or Guest.new()
    places = with_homies([Place(body.name.strip(), guest.id)], body.homies, bar.homies(game))

    async def opened(code: str) -> Change:
        night = Night.open(
            game, guest.id, places, at=clock.now(), seed=body.seed, options=body.options, code=code
        )
        return Change(night, _keys(call, guest, retry, night, 0))

    async def first() -> m.Seated:
        room = await open_with_code(call, opened)
        return m.Seated(room.night.id, guest.token, 0)

    seated = await _seated_once(call, retry, first)
    code = (await bar.rooms.find(seated.night)).night.state.opened.code
    return m.NightOpened(seated.night, seated.token, seated.seat, code or "")


async def open_fork(call: Call, body: m.OpenFork) -> m.Seated:
    bar, retry = call.bar, call.retry(body)
    guest = call.guest or Guest.new()

    def forked(parent: Night, bodies: list[bytes], code: str) -> Change:
        night = forks.fork(
            parent,
            logfile.log_hash(parent.id, bodies),
            guest.id,
            round_number=body.round,
            seat=body.seat,
            others=body.others,
            at=clock.now(),
            code=code,
            homies=bar.homies(parent.state.game),
        )
        return Change(night, _keys(call, guest, retry, night, body.seat))

    async def first() -> m.Seated:
        parent = (await bar.rooms.current(call.path("night"))).night
        reviewer_of(parent)
        bar.rates.requests.take(call.address, parent.seq // _RECORDS_PER_REQUEST)
        bodies = await bar.disk.read(lambda store: store.all_bodies(parent.id))
        room = await open_with_code(
            call, lambda code: bar.chore(partial(forked, parent, bodies, code))
        )
        return m.Seated(room.night.id, guest.token, body.seat)

    return await _seated_once(call, retry, first)


async def open_with_code(call: Call, opened: Callable[[str], Awaitable[Change]]) -> Room:
    """Another night may hold the code that was drawn, so a conflict draws again."""
    change = await opened(codes.new_code(codes.JOIN_LETTERS))
    call.bar.rates.nights.take(call.address)
    for _ in range(_CODE_ATTEMPTS - 1):
        try:
            return await call.bar.rooms.open(*change)
        except Conflict:
            change = await opened(codes.new_code(codes.JOIN_LETTERS))
    return await call.bar.rooms.open(*change)


async def join(call: Call, body: m.TakeSeat) -> m.Seated:
    bar, retry = call.bar, call.retry(body)
    guest = call.guest or Guest.new()
    room = await bar.rooms.find(call.path("night"))

    def joined(before: Night) -> Change:
        homies = bar.homies(before.state.game)
        night = before.join(guest.id, body.name, at=clock.now(), homies=homies)
        return Change(night, _keys(call, guest, retry, night, _newest_seat(night)))

    return await _seated_once(call, retry, lambda: _seat(call, room, guest, joined))


async def give_pass(call: Call, body: m.AskForPass) -> m.GivenPass:
    bar, guest = call.bar, call.known_guest()
    room = await bar.rooms.current(call.path("night"))
    room.require_own()
    state = room.night.state
    if body.seat not in state.seats_of(guest):
        decide.require_host(state, guest)
    decide.require_running(state)
    seat = seating.seat_at(state, body.seat)
    # Nobody would notice a host who moved in with a Homie, read its secrets and left again.
    if seat.guest is None and not seat.passed_on:
        raise Illegal("not_a_guest", f"Seat {body.seat} has always been a Homie's: it has no pass.")
    code = codes.new_code(codes.PASS_LETTERS)
    expires_at = clock.now() + int(1000 * bar.settings.pass_seconds)
    night = room.night.id
    await bar.disk.write(SeatPass(hashed(night, code), night, seat.ticket, expires_at))
    return m.GivenPass(code, body.seat, expires_at)


async def move_in(call: Call, body: m.UsePass) -> m.Seated:
    bar, retry = call.bar, call.retry(body)
    guest = call.guest or Guest.new()
    room = await bar.rooms.current(call.path("night"))
    pass_hash = hashed(room.night.id, codes.as_issued(body.seat_pass))
    with bar.rates.guess(call.address):
        seat_pass = await bar.disk.read(lambda store: store.seat_pass(pass_hash))
        if seat_pass is None:
            raise HttpError(404, "no_such_pass", "This night has no such pass. Check the letters.")

    def moved(before: Night) -> Change:
        seat = before.state.seat_with(seat_pass.ticket)
        if seat is None or seat_pass.expires_at < clock.now():
            raise Untimely("pass_spent", "That pass is used or too old. Ask for a new one.")
        night = before.move_in(guest.id, seat, at=clock.now())
        return Change(night, _keys(call, guest, retry, night, seat))

    return await _seated_once(call, retry, lambda: _seat(call, room, guest, moved))


async def _seat(call: Call, room: Room, guest: Guest, step: Callable[[Night], Change]) -> m.Seated:
    night = (await call.bar.rooms.change(room, step)).night
    return m.Seated(night.id, guest.token, _newest_seat(night))


def _newest_seat(night: Night) -> int:
    seats = night.state.seats
    return max(range(len(seats)), key=lambda number: seats[number].ticket)


def _keys(call: Call, guest: Guest, retry: Retry | None, night: Night, seat: int) -> list[Key]:
    keys: list[Key] = [] if call.guest else [guest.key]
    if retry is not None:
        keys.append(retry.receipt(guest.id, night.id, night.state.seats[seat].ticket))
    return keys


async def _seated_once(
    call: Call, retry: Retry | None, first: Callable[[], Awaitable[m.Seated]]
) -> m.Seated:
    async def again(receipt: Receipt) -> m.Seated:
        state = (await call.bar.rooms.current(receipt.night)).night.state
        guest = call.guest or Guest.new(receipt.guest)
        if call.guest is None:
            # Only the first token's hash was kept, so the same guest gets a second one.
            await call.bar.disk.write(guest.key)
        seat = None if receipt.ticket is None else state.seat_with(receipt.ticket)
        return m.Seated(receipt.night, guest.token, seat)

    return await once(call.bar.disk, retry, first, again)
