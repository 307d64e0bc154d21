"""Looking back: earlier views and reviews of stored nights, and log files that are sent along."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

import msgspec
from cachetools import TTLCache
from msgspec.structs import replace

from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.runtime.workers import SingleFlight, Workers
from nightcap_core import Illegal, Night, View, review
from nightcap_core.night.review import reviewer_of
from nightcap_core.night.seating import seat_at
from nightcap_core.refusal import Forbidden
from nightcap_replays import BadLog, Conflict, Unavailable, Unreadable
from nightcap_replays.log import logfile
from nightcap_replays.log.verifying import verified
from nightcap_replays.store.rows import KeptReview

Eyes: TypeAlias = int | Literal["all"] | None

_FILE_BYTES_KEPT = 32 * 2**20
_FILE_SECONDS_KEPT = 600


class Replays:
    def __init__(self, store: AsyncStore, rooms: Rooms, workers: Workers) -> None:
        self._store, self._rooms, self._workers = store, rooms, workers
        self.files: TTLCache[str, tuple[Night, bytes]] = TTLCache(
            _FILE_BYTES_KEPT, _FILE_SECONDS_KEPT, getsizeof=lambda file: len(file[1])
        )
        self.review = SingleFlight(self._review)

    async def stored(self, night_id: str, guest: str | None, step: int | None, eyes: Eyes) -> View:
        room = await self._rooms.current(night_id)
        night, guest = room.night, room.own(guest)
        if isinstance(eyes, int):
            require_eyes(night, guest, eyes)
        elif eyes is not None:
            require_over(night, "All cards are up")
        return room.marked(await self._workers.in_thread(_view, night, step, eyes, guest))

    async def log(self, night_id: str) -> bytes:
        night = (await self._rooms.current(night_id)).night
        require_over(night, "The log holds the seed, so it is given out")
        bodies = await self._store.read(lambda store: store.all_bodies(night_id))
        return await self._workers.in_thread(logfile.dump, night_id, bodies)

    async def open_file(self, data: bytes) -> tuple[str, bytes]:
        """A key that finds the verified file for a while, and the file as plain UTF-8."""
        key = (await self._workers.in_thread(hashlib.sha256, data)).hexdigest()
        if key not in self.files:
            if isinstance(found := await self._workers.in_process(_checked, data), str):
                raise Illegal("bad_log", found)
            night_id, bodies, text = found
            self.files[key] = await self._rooms.rebuild(night_id, bodies), text
        return key, self._file(key)[1]

    async def of_file(self, key: str, step: int | None, eyes: Eyes) -> View:
        night = self._file(key)[0]
        if isinstance(eyes, int):
            seat_at(night.state, eyes)
        view = await self._workers.in_thread(_view, night, step, eyes, None)
        return replace(view, imported=True, code=None)

    def _file(self, key: str) -> tuple[Night, bytes]:
        if (file := self.files.get(key)) is None:
            raise NotFound("no_such_log", "This server does not hold that log file. Send it again.")
        self.files[key] = file  # Its time starts anew.
        return file

    async def _review(self, night: str) -> bytes:
        version = reviewer_of((await self._rooms.current(night)).night).version
        kept = await self._store.read(lambda store: store.kept_review(night, version))
        if kept is not None:
            return kept.encode()
        bodies = await self._store.read(lambda store: store.all_bodies(night))
        new = await self._workers.in_process(_reviewed, night, bodies)
        self._store.metrics.reviews.inc()
        with suppress(Conflict, Unavailable):
            await self._store.write(KeptReview(night, version, new.decode()))
        return new


def require_over(night: Night, what: str) -> None:
    if not night.over:
        raise Forbidden("not_over", f"{what} only once the night is over.")


def require_eyes(night: Night, guest: str | None, seat: int) -> None:
    seat_at(night.state, seat)
    if not night.over and seat not in night.state.seats_of(guest):
        raise Forbidden("not_your_seat", f"Seat {seat}'s view is its own until the night is over.")


def _view(night: Night, step: int | None, eyes: Eyes, guest: str | None) -> View:
    then = night if step is None else night.at_step(step)
    if eyes is None:
        return then.view(guest)
    return then.seat_view(eyes) if isinstance(eyes, int) else then.open_view()


def _checked(data: bytes) -> tuple[str, Sequence[bytes], bytes] | str:
    """A refusal comes back as its text: anyio would keep `data` in a cycle with an error."""
    try:
        log = logfile.load(data)
    except (BadLog, Unreadable) as error:
        return str(error)
    return log.night.id, log.bodies, logfile.dump(log.night.id, log.bodies)


def _reviewed(night: str, bodies: Sequence[bytes]) -> bytes:
    return msgspec.json.encode(review(verified(night, bodies)))
