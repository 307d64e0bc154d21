"""The writes that give the caller a seat: opening or joining a night, and moving in."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from nightcap_api import messages as m
from nightcap_api.runtime import clock
from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import Guest
from nightcap_api.runtime.access.idempotency import IdempotencyKey, once
from nightcap_api.runtime.live.room import Change
from nightcap_api.runtime.services import Caller
from nightcap_core import Night, Place, find_game
from nightcap_core.night.homies import with_homies
from nightcap_core.records.commands import NO_HOST
from nightcap_replays import Conflict
from nightcap_replays.store.rows import Key, Receipt

_CODE_ATTEMPTS = 5


class Arrival:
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
    arrival = Arrival(caller, key, "", body)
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
    services, arrival = caller.services, Arrival(caller, key, f"{night_id}/seats", body)
    room = await services.rooms.find(night_id)

    def joined(before: Night, at: int) -> Change:
        homies = services.homies(before.state.game, night_id)
        night = before.join(arrival.guest.id, body.name, at=at, homies=homies, face=body.face)
        return arrival.in_seat(night)

    async def write() -> Change:
        room.payer = caller.payer(room.evening, arrival.guest.id)
        return await services.rooms.change(room, joined)

    return await arrival.seated(write)
