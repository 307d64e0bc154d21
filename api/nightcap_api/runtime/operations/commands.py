"""A guest's command to a night, whichever way it came."""

from nightcap_api.messages import SendCommand
from nightcap_api.runtime import clock
from nightcap_api.runtime.access.idempotency import IdempotencyKey, once
from nightcap_api.runtime.live.room import Change, Room
from nightcap_api.runtime.operations.seats import open_with_code
from nightcap_api.runtime.services import Caller
from nightcap_core import Night, Untimely
from nightcap_core.night.decide import require_host
from nightcap_core.records.commands import Rematch, TakeOver
from nightcap_replays import Conflict
from nightcap_replays.store.rows import Receipt

# A forgotten tab keeps its stream open for ever, so a stream counts as presence only this long.
_WATCHING_MINUTES = 10


async def send(caller: Caller, night_id: str, body: SendCommand, key: str | None) -> Room:
    """Returns once the command is on disk."""
    services, guest = caller.services, caller.known_guest()
    room = await services.rooms.find(night_id)
    room.require_own()
    # A prompt's key already makes its answer safe to repeat.
    key = key if body.prompt is None else None
    retry = IdempotencyKey.of(key, caller.guest, f"{night_id}/commands", body)
    command, state = room.night.checked(body.command), room.night.state
    homies = services.homies(state.game, night_id)
    watching = {one.guest for one in room.subscribers} if isinstance(command, TakeOver) else ()

    def submitted(before: Night, at: int) -> Change:
        night = before.submit(guest, command, prompt=body.prompt, at=at, homies=homies)
        if guest != before.state.host in watching:
            _require_still(at - before.history[-1].at)
        return Change(night, [retry.receipt(guest, night.id)] if retry else ())

    async def first() -> None:
        if isinstance(command, Rematch) and body.prompt is None:
            await _rematch(caller, room, guest, retry)
        else:
            people_only = all(seat.guest and not seat.on_autopilot for seat in state.seats)
            await services.rooms.change(room, submitted, quick=people_only and bool(body.prompt))

    async def again(_: Receipt) -> None:
        await services.rooms.catch_up(room)

    await once(services.store, retry, first, again)
    return room


def _require_still(still_for: int) -> None:
    if still_for < 60_000 * _WATCHING_MINUTES:
        raise Untimely(
            "host_present",
            "The host is still connected, and can hand over. You can take over once the night "
            f"has stood still for {_WATCHING_MINUTES} minutes.",
        )


async def _rematch(caller: Caller, room: Room, guest: str, retry: IdempotencyKey | None) -> None:
    """A night has one rematch at most, which the store enforces. Asking again finds it."""

    def opened(code: str) -> Change:
        night = room.night.rematch(guest, at=clock.now(), code=code)
        return Change(night, [retry.receipt(guest, night.id)] if retry else ())

    rooms = caller.services.rooms
    await rooms.catch_up(room)
    require_host(room.night.state, guest)
    if room.rematch is None:
        try:
            await open_with_code(caller, opened)
        except Conflict:
            await rooms.catch_up(room)
            if room.rematch is None:
                raise
        await rooms.catch_up(room)
