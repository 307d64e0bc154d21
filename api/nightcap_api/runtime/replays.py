"""Earlier views of a night: a stored one, or a log file that is sent along and not kept."""

from functools import partial

import msgspec
from msgspec.structs import replace

from nightcap_api.http.auth import Call
from nightcap_api.runtime.queries import require_eyes, require_over
from nightcap_api.settings import MAX_UPLOAD_BYTES
from nightcap_core import Illegal, Night, View
from nightcap_core.night.seating import seat_at
from nightcap_replays import BadLog, Unreadable
from nightcap_replays.log import logfile

# Checking a record costs about what a small request does, and takes this many bytes.
_BYTES_PER_REQUEST = 4096
# Folding this many records takes a few milliseconds.
_LONG_NIGHT = 300


async def stored(call: Call) -> bytes:
    room = await call.bar.rooms.current(call.path("night"))
    night, guest, seat = room.night, room.own(call.guest_id), _seat(call)
    if isinstance(seat, int):
        require_eyes(night, guest, seat)
    elif seat is not None:
        require_over(night, "All cards are up")
    view = partial(_view, night, call.number("step"), seat, guest)
    return room.encoded(view() if night.seq < _LONG_NIGHT else await call.bar.chore(view))


async def sent(call: Call) -> bytes:
    step, seat = call.number("step"), _seat(call)
    night = (await _sent_log(call)).night
    if isinstance(seat, int):
        seat_at(night.state, seat)
    view = await call.bar.chore(partial(_view, night, step, seat, None))
    return msgspec.json.encode(replace(view, imported=True, code=None))


async def checked_log(call: Call) -> bytes:
    log = await _sent_log(call)
    return logfile.dump(log.night.id, log.bodies)


async def _sent_log(call: Call) -> logfile.Log:
    data = await call.body(MAX_UPLOAD_BYTES)
    call.bar.rates.requests.take(call.address, len(data) // _BYTES_PER_REQUEST)
    try:
        return await call.bar.chore(partial(logfile.load, data))
    except (BadLog, Unreadable) as error:
        raise Illegal("bad_log", str(error)) from None


def _seat(call: Call) -> int | str | None:
    return "all" if call.query("seat") == "all" else call.number("seat")


def _view(night: Night, step: int | None, seat: int | str | None, guest: str | None) -> View:
    then = night if step is None else night.at_step(step)
    if seat is None:
        return then.view(guest)
    return then.seat_view(seat) if isinstance(seat, int) else then.open_view()
