"""Moving a seat to another device: with a pass, or by a claim that someone at the table allows."""

from contextlib import suppress

from msgspec.structs import replace

from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import hashed
from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.live.claims import Claimed
from nightcap_api.runtime.live.room import Change, Room
from nightcap_api.runtime.operations.seats import Arrival
from nightcap_api.runtime.services import Caller
from nightcap_core import Illegal, Night, Untimely
from nightcap_core.night import admission, decide, seating
from nightcap_core.night.state import Seat
from nightcap_core.night.views import Claim
from nightcap_core.refusal import Forbidden
from nightcap_core.text import quoted
from nightcap_replays import Conflict
from nightcap_replays.store.rows import SeatPass


async def give_pass(caller: Caller, night_id: str, number: int) -> m.GivenPass:
    room, code = await caller.services.rooms.current(night_id), codes.new_code(codes.PASS_LETTERS)
    own = _require_say(caller, room, number)
    _require_free(caller, room, number, own)
    # A pass for another's seat is filed under its host, and so dies when the host changes.
    filed = hashed(night_id, code) if own else hashed(night_id, code, caller.known_guest())
    given = await _file(caller, room, number, filed)
    # This one moves no seat. It leads whoever types the letters alone to their night.
    await caller.services.store.write(replace(given, hash=hashed("way", code)))
    return m.GivenPass(code, number, given.expires_at)


async def find_pass(caller: Caller, body: m.UsePass) -> m.FoundNight:
    services, code = caller.services, codes.as_issued(body.seat_pass)
    with services.rates.guess(caller.address, code):
        found = await services.store.read(lambda store: store.seat_pass(hashed("way", code)))
        if found is None or found.expires_at < clock.now():
            raise NotFound("no_such_pass", "There is no such pass. Check it, or get a new one.")
    return m.FoundNight(found.night)


async def claim(caller: Caller, night_id: str, number: int) -> m.MadeClaim:
    services = caller.services
    room = await services.rooms.current(night_id)
    state, seat = room.night.state, _guests_seat(room, number)
    if state.opened.fork:
        raise admission.private_fork()
    if state.keeps_out(caller.guest_id):
        raise admission.kept_out()
    # A claim rings on the host's phone and displaces another's, so the door must stop it.
    if state.locked and not state.has_member(caller.guest_id):
        raise Forbidden("door_locked", "The door is locked. Ask the host for a pass to your seat.")
    services.rates.passes.take(caller.address)
    claim_id, code = codes.new_code(codes.CLAIM_LETTERS), codes.new_code(codes.PASS_LETTERS)
    hashes = hashed(night_id, code, state.host), hashed(night_id, code)
    await services.notes.send([Claimed(night_id, claim_id, seat.ticket, state.host, *hashes)])
    return m.MadeClaim(claim_id, code)


async def answer_claim(caller: Caller, night_id: str, claim_id: str, allow: bool) -> Claim:
    services = caller.services
    room = await services.rooms.current(night_id)
    claims = services.claims.of(night_id, room.night.state)
    number = next((seat for seat, one in claims.items() if one.id == claim_id), None)
    if number is None:
        raise NotFound("no_such_claim", "Nobody is asking for that seat any more.")
    own, found = _require_say(caller, room, number), claims[number]
    if allow and not found.allowed:
        _require_free(caller, room, number, own)
        with suppress(Conflict):  # This answer is a retry.
            await _file(caller, room, number, found.by_holder if own else found.by_host)
    allow = allow or bool(found.allowed)
    await services.notes.send([replace(found, allowed=allow)])
    return Claim(claim_id, number, allow)


def _guests_seat(room: Room, number: int) -> Seat:
    room.require_own()
    decide.require_running(room.night.state)
    seat = seating.seat_at(room.night.state, number)
    if seat.guest is None and not seat.passed_on:
        raise Illegal("not_a_guest", f"Seat {number} has always been a Homie's: it has no pass.")
    return seat


def _require_say(caller: Caller, room: Room, number: int) -> bool:
    """Whether the seat is the caller's own. Otherwise they must be the host."""
    guest, state = caller.known_guest(), room.night.state
    room.require_own()
    if not (own := number in state.seats_of(guest)):
        decide.require_host(state, guest)
    _guests_seat(room, number)
    return own


def _require_free(caller: Caller, room: Room, number: int, own: bool) -> None:
    if not own:
        caller.services.presence.look(room)
        _require_gone(caller, room, room.night.state.seats[number])


async def _file(caller: Caller, room: Room, number: int, filed: str) -> SeatPass:
    services, night = caller.services, room.night
    services.rates.passes.take(caller.known_guest())
    expires_at = clock.now() + int(1000 * services.settings.pass_seconds)
    given = SeatPass(filed, night.id, night.state.seats[number].ticket, expires_at)
    await services.store.write(given)
    return given


async def move_in(caller: Caller, night_id: str, body: m.UsePass, key: str | None) -> m.Seated:
    services, arrival = caller.services, Arrival(caller, key, f"{night_id}/move-ins", body)
    room, code = await services.rooms.current(night_id), codes.as_issued(body.seat_pass)

    async def write() -> Change:
        host = room.night.state.host
        # Guesses need no limit of their own: there are 10¹³ passes, and each lasts minutes.
        own, found = await _filed_pass(caller, room, code, host)
        services.presence.look(room)

        def moved(before: Night, at: int) -> Change:
            seat, right = before.state.seat_with(found.ticket), own or before.state.host == host
            if seat is None or not right or found.expires_at < clock.now():
                raise Untimely("pass_spent", "That pass is used or too old. Ask for a new one.")
            if not own:
                _require_gone(caller, room, before.state.seats[seat])
            return arrival.in_seat(before.move_in(arrival.guest.id, seat, at=at, invited=own), seat)

        return await services.rooms.change(room, moved)

    return await arrival.seated(write)


def _require_gone(caller: Caller, room: Room, seat: Seat) -> None:
    if seat.guest is None or seat.guest in room.away | room.unreached:
        return
    name = quoted(seat.player.name)
    why = (
        f"{name} is still here, and can move the seat on their own device. "
        "The host can once that is out of reach."
    )
    if left := caller.services.presence.seconds_to_return(room, seat.guest):
        why = (
            f"The server has not heard from {name} since it started, and gives their device "
            f"time to come back. Try again in {left} second{'s' * (left > 1)}."
        )
    raise Untimely("guest_present", why)


async def _filed_pass(caller: Caller, room: Room, code: str, host: str) -> tuple[bool, SeatPass]:
    """Whether its seat's own guest made it, and the pass."""
    filed = hashed(room.night.id, code), hashed(room.night.id, code, host)
    own, hosts = await caller.services.store.read(lambda store: [*map(store.seat_pass, filed)])
    if (found := own or hosts) is None:
        raise NotFound("no_such_pass", "This night has no such pass. Check it, or get a new one.")
    return own is not None, found
