"""Looking back: earlier views and reviews of stored nights, and log files that are sent along."""

import hashlib
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from cachetools import TTLCache
from msgspec.structs import replace

from nightcap_api.runtime.errors import NotFound
from nightcap_api.runtime.guard.watch import Watch, blaming
from nightcap_api.runtime.live.rooms import Rooms
from nightcap_api.runtime.store import AsyncStore
from nightcap_api.runtime.workers import SingleFlight, Workers
from nightcap_core import Illegal, Night, View, review
from nightcap_core.game import AnyGame
from nightcap_core.night.seating import seat_at
from nightcap_core.night.visibility import Through, require_over, seat_eyes, view_back, without_code
from nightcap_core.registry import all_games
from nightcap_core.reviews.captions import CAPTIONS_VERSION, captions
from nightcap_core.reviews.review import method_of
from nightcap_replays import BadLog, Conflict, Unavailable, Unreadable
from nightcap_replays.log import logfile
from nightcap_replays.log.verifying import verified
from nightcap_replays.store.rows import KeptReview

_FILE_BYTES_KEPT = 32 * 2**20
_FILE_SECONDS_KEPT = 600


class Study(NamedTuple):
    night: str
    job: Callable[..., object]
    arguments: tuple[int, ...] = ()
    edition: tuple[int, int] = (0, 0)
    """Whoever asks after something was hidden or erased must not wait for earlier work."""

    def version(self, played: Night) -> int:
        key = repr([self.job.__name__, self.arguments, _edition(played)])
        # A night that has nothing to review has captions all the same.
        require_over(played.state, "Reviews and captions are given out")
        method = CAPTIONS_VERSION if self.job is captions else method_of(played)
        return zlib.crc32(key.encode(), method) >> 1


class Replays:
    def __init__(self, store: AsyncStore, rooms: Rooms, workers: Workers) -> None:
        self._store, self._rooms, self._workers = store, rooms, workers
        self.files: TTLCache[str, tuple[Night, bytes]] = TTLCache(
            _FILE_BYTES_KEPT, _FILE_SECONDS_KEPT, getsizeof=lambda file: len(file[1])
        )
        self._studies, self._file_studies = (
            SingleFlight(self._study),
            SingleFlight(self._study_file),
        )
        self._of_files = TTLCache[Study, bytes](_FILE_BYTES_KEPT, _FILE_SECONDS_KEPT, getsizeof=len)

    async def stored(self, night: str, guest: str | None, step: int | None, seat: Through) -> View:
        room = await self._rooms.current(night)
        view = await self._view(Night.replay, room.night, room.own(guest), step, seat)
        return room.told_to(guest, room.marked(view))

    async def log(self, night_id: str, guest: str | None) -> bytes:
        night = (room := await self._rooms.current(night_id)).night
        require_over(night.state, "The log holds the seed, so it is given out")
        bodies = await self._store.read(lambda store: store.all_bodies(night_id))
        if logfile.keeps_secrets_from(night, guest):
            private = night.state.game.private_options
            bodies = await self._workers.in_thread(logfile.for_guests, bodies, private)
        if room.guards_a_group and guest != night.state.host:
            bodies = logfile.without_join_code(bodies)
        return await self._workers.in_thread(logfile.dump, night_id, bodies)

    async def open_file(self, data: bytes) -> tuple[str, bytes]:
        """A key that finds the verified file for a while, and the file as plain UTF-8."""
        key = (await self._workers.in_thread(hashlib.sha256, data)).hexdigest()
        if key not in self.files:
            try:
                game = await self._workers.in_thread(_game_of, data)
                night_id, bodies, text = await self._workers.in_process(_checked, data, game=game)
            except (BadLog, Unreadable) as error:
                raise Illegal("bad_log", str(error)) from None
            self.files[key] = await self._rooms.rebuild(night_id, bodies), text
        return key, self._file(key)[1]

    async def of_file(self, key: str, step: int | None, seat: Through) -> View:
        view = await self._view(_of_file, self._file(key)[0], step, seat)
        return replace(without_code(view), imported=True)

    async def _view(self, show: Callable[..., View], night: Night, *arguments: object) -> View:
        with Watch(night.id, "a replay"), blaming(night.state.game):
            return await self._workers.in_thread(show, night, *arguments)

    def _file(self, key: str) -> tuple[Night, bytes]:
        if (file := self.files.get(key)) is None:
            raise NotFound("no_such_log", "This server does not hold that log file. Send it again.")
        self.files[key] = file  # Its time starts anew.
        return file

    async def study_file(self, key: str, job: Callable[..., object]) -> bytes:
        """As `study`, for a log file. The result is held in memory for a while, as the file is."""
        self._file(key)
        study = Study(key, job)
        return self._of_files.get(study) or await self._file_studies(study)

    async def _study_file(self, study: Study) -> bytes:
        night, text = self._file(study.night)
        with Watch(night.id, "a review"):
            found = await self._workers.in_process(
                _studied_file, study, text, game=night.state.game
            )
        with suppress(ValueError):  # It is larger than the cache.
            self._of_files[study] = found
        return found

    async def review(self, night: str) -> bytes:
        return await self.study(night, review)

    async def study(self, night: str, job: Callable[..., object], *arguments: int) -> bytes:
        """`job(night, *arguments)` for a finished night, as JSON: from a process, and then kept."""
        edition = _edition((await self._rooms.current(night)).night)
        return await self._studies(Study(night, job, arguments, edition))

    async def _study(self, study: Study) -> bytes:
        night = study.night
        played = (await self._rooms.current(night)).night
        game = played.state.game
        version = await self._rooms.ask(played, study.version, played)
        kept = await self._store.read(lambda store: store.kept_review(night, version))
        if kept is not None:
            return kept.encode()
        bodies = await self._store.read(lambda store: store.all_bodies(night))
        with Watch(night, "a review"):
            new = await self._workers.in_process(_studied, study, bodies, game=game)
        self._store.metrics.reviews.inc()
        if _edition((await self._rooms.current(night)).night) != _edition(played):
            return await self._study(study)
        with suppress(Conflict, Unavailable):
            await self._store.write(KeptReview(night, version, new.decode()))
        return new


def _edition(night: Night) -> tuple[int, int]:
    """Hiding an answer after the end is another record, and erasing makes the last one later."""
    return night.seq, night.history.last.at


def _of_file(night: Night, step: int | None, seat: Through) -> View:
    """Whoever has the file knows all that is in it, even if its night is not over."""
    then = night if step is None else night.at_step(step)
    if isinstance(seat, int):
        seat_at(night.state, seat)
    return view_back(night.id, then.history, night.state, then.state, seat_eyes(then.state, seat))


def _game_of(data: bytes) -> AnyGame | None:
    rules = logfile.header_of(data).rules
    return next((game for game in all_games() if game.rules == rules), None)


def _checked(data: bytes) -> tuple[str, Sequence[bytes], bytes]:
    log = logfile.load(data)
    return log.night.id, log.bodies, logfile.dump(log.night.id, log.bodies)


def _studied(study: Study, bodies: Sequence[bytes]) -> bytes:
    return msgspec.json.encode(study.job(verified(study.night, bodies), *study.arguments))


def _studied_file(study: Study, text: bytes) -> bytes:
    return msgspec.json.encode(study.job(logfile.load(text).night))
