"""A guest's command to a night. The answer is that guest's view."""

from nightcap_api.http.auth import Call
from nightcap_api.messages import SendCommand
from nightcap_api.runtime import clock
from nightcap_api.runtime.idempotency import Retry, once
from nightcap_api.runtime.room import Change, Room
from nightcap_api.runtime.seats import open_with_code
from nightcap_core import Night, Untimely
from nightcap_core.night.decide import require_host
from nightcap_core.records.commands import Rematch, TakeOver
from nightcap_replays import Conflict
from nightcap_replays.store.rows import Receipt

# A forgotten tab keeps its stream open for ever, so a stream counts as presence only this long.
_WATCHING_MINUTES = 10


async def send(call: Call, body: SendCommand) -> bytes:
    bar, guest = call.bar, call.known_guest()
    room = await bar.rooms.find(call.path("night"))
    room.require_own()
    # A prompt's key already makes its answer safe to repeat.
    retry = call.retry(body) if body.prompt is None else None
    command = room.night.checked(body.command)
    homies = bar.homies(room.night.state.game)

    def submitted(before: Night) -> Change:
        night = before.submit(guest, command, prompt=body.prompt, at=clock.now(), homies=homies)
        if isinstance(command, TakeOver):
            _require_host_away(room, guest)
        return Change(night, [retry.receipt(guest, night.id)] if retry else ())

    async def first() -> None:
        if isinstance(command, Rematch) and body.prompt is None:
            await _rematch(call, room, guest, retry)
        else:
            await bar.rooms.change(room, submitted)

    async def again(_: Receipt) -> None:
        await bar.rooms.catch_up(room)

    await once(bar.disk, retry, first, again)
    return room.view(guest)


def _require_host_away(room: Room, guest: str) -> None:
    host = room.night.state.host
    still_for = clock.now() - room.night.history[-1].at
    if host != guest and room.is_watched_by(host) and still_for < 60_000 * _WATCHING_MINUTES:
        raise Untimely(
            "host_present",
            "The host is still connected, and can hand over. You can take over once the night "
            f"has stood still for {_WATCHING_MINUTES} minutes.",
        )


async def _rematch(call: Call, room: Room, guest: str, retry: Retry | None) -> None:
    """A night has one rematch at most, which the store enforces. Asking again finds it."""

    async def opened(code: str) -> Change:
        night = room.night.rematch(guest, at=clock.now(), code=code)
        return Change(night, [retry.receipt(guest, night.id)] if retry else ())

    rooms = call.bar.rooms
    await rooms.catch_up(room)
    require_host(room.night.state, guest)
    if room.rematch is None:
        try:
            await open_with_code(call, opened)
        except Conflict:
            await rooms.catch_up(room)
            if room.rematch is None:
                raise
        await rooms.catch_up(room)
