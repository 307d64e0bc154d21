"""The store, off the event loop. Writes that wait together share one sync."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from nightcap_api.runtime.errors import Busy
from nightcap_api.runtime.metrics import Metrics
from nightcap_api.runtime.workers import SingleFlight
from nightcap_replays import Store, Unavailable, Unreadable, open_store
from nightcap_replays.errors import Displaced
from nightcap_replays.store import is_url
from nightcap_replays.store.backups import scheduled_backups
from nightcap_replays.store.rows import Key, Write
from nightcap_replays.store.sqlite.damage import inspect
from nightcap_replays.store.sqlite.files import InUse, LockKeeper, alone_on, size_of
from nightcap_replays.store.sqlite.rescue import rescued_copies
from nightcap_replays.store.sqlite.room import make_shrinkable

T = TypeVar("T")

# When writes come from several sides, a short wait makes batches, which cost far less a write.
_GATHER_SECONDS = 0.008
_CHECK_SECONDS = 3
_INSPECT_SECONDS = 1
_log = logging.getLogger("nightcap")


class _Connection:
    """A store with a thread of its own, and a deadline for each job."""

    def __init__(self, store: Store, seconds: float) -> None:
        self.store, self._seconds = store, seconds
        self.thread = ThreadPoolExecutor(1, "nightcap-store")

    async def run(self, job: Callable[[Store], T]) -> T:
        try:
            async with asyncio.timeout(self._seconds):
                return await asyncio.wrap_future(self.thread.submit(job, self.store))
        except TimeoutError:
            self.store.interrupt()
            raise Unavailable(f"The database did not answer in {self._seconds:g} s.") from None

    def finish(self) -> None:
        self.thread.shutdown(wait=False, cancel_futures=True)
        self.store.interrupt()
        self.thread.shutdown()


class AsyncStore:
    def __init__(self, db: str, seconds: float) -> None:
        self.metrics = Metrics()
        self.file = None if is_url(db) else Path(db)
        self.inspected = True
        """Whether the file has been searched for damage, since any was last met."""
        self.damage: str | None = None
        self.openings = 0
        self.no_room: str | None = None
        """Why new nights are refused, if they are."""
        self._db, self._failed, self._connected = db, False, False
        self._displaced: str | None = None
        self._fault: str | None = None
        self._backups: Path | None = None
        self._lock = LockKeeper(self.file) if self.file else None
        self._is_new = self.file is not None and not (self.file.is_file() and size_of(self.file))
        # Nothing is migrated or rewritten under another server.
        with alone_on(self.file) if self.file and self.file.is_file() else nullcontext():
            # Two connections, so that a read never queues behind a sync.
            self._writer, self._reader = (_Connection(one, seconds) for one in self._open())
        self.shared, self.changes = self._reader.store.shared, self._reader.store.changes
        self._checked = SingleFlight(self._check)
        self._waiting: list[tuple[Write | Key, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def _open(self) -> tuple[Store, Store]:
        if self.file and self.file.is_file():
            self.inspected = inspect(self.file, _INSPECT_SECONDS)
            # This one checks that the file is Nightcap's, and migrates it.
            open_store(self._db).close()
            make_shrinkable(self.file.resolve())
        with ExitStack() as stack:
            writer = stack.enter_context(open_store(self._db))
            reader = open_store(self._db, create=False)
            stack.pop_all()
        self._connected, self.openings = True, self.openings + 1
        return writer, reader

    def note_copies(self, backups: Path | None) -> None:
        """Says if better nights may lie elsewhere. A rescue can use that folder too."""
        self._backups = backups
        if self.file is None:
            return
        rescued = rescued_copies(self.file.resolve(), backups)
        if self._is_new and (copies := rescued or (scheduled_backups(backups) if backups else [])):
            _log.error(
                "The database was missing, so this is a new, empty one. To get its nights back, "
                "stop the server and run: nightcap restore %s --db %s --replace",
                copies[-1],
                self.file,
            )
        elif rescued:
            _log.error(
                "%s may hold moves that the database lacks. Restore or delete it.", rescued[-1]
            )

    async def read(self, job: Callable[[Store], T]) -> T:
        if self._displaced:
            raise Unavailable(self._displaced)
        return await self._reader.run(job)

    async def as_writer(self, job: Callable[[Store], T]) -> T:
        if cause := self._displaced or self.damage:
            raise Unavailable(cause)
        return await self._on_writer(job)

    async def _on_writer(self, job: Callable[[Store], T]) -> T:
        try:
            return await self._writer.run(job)
        except Displaced as error:
            # Reads stop too, or a retry would find its move there, and be told that it is taken.
            if not self._displaced:
                _log.error("%s No move is taken until a sound one is in its place.", error)
            self._displaced = str(error)
            raise

    async def check(self) -> None:
        """Raises `Unavailable`, within a few seconds, unless a move could be stored."""
        try:
            failure = await asyncio.wait_for(self._checked(), _CHECK_SECONDS)
        except TimeoutError:
            failure = f"The database is locked, or did not answer in {_CHECK_SECONDS} s."
        if failure:
            raise Unavailable(failure)

    async def _check(self, _: str) -> str | None:
        try:
            await self.read(lambda store: store.nights(limit=1))
            # Some faults show only in a write, but an idle server should leave its disk alone.
            trial = self._failed
            await self.as_writer(lambda store: store.check(trial=trial))
        except Unavailable as error:
            return str(error)
        self._failed &= not trial
        return None

    async def look_after_file(self) -> bool:
        """Logs what is wrong with it, and follows it if it is replaced. True if it just was."""
        fault, reopened = None, False
        try:
            if not self._displaced:
                with suppress(Displaced):
                    await self._on_writer(self._tend)
            if self._displaced:
                await self._reopen()
                reopened = True
        except (Unavailable, Unreadable, OSError) as error:
            fault = str(error)
        if fault != self._fault or reopened:
            _log.warning("%s", fault or "The database can be used again.")
        self._fault = fault
        for store in self._writer.store, self._reader.store:
            self.inspected, store.met_damage = self.inspected and not store.met_damage, False
        return reopened

    def _tend(self, store: Store) -> None:
        try:
            self._keep_lock()
        except InUse as error:
            raise Displaced(str(error)) from None
        except Unreadable:
            pass  # As on a read-only disk, which `look` reports.
        store.look()
        store.keep_reserve()

    def _keep_lock(self) -> None:
        if self._lock:
            self._lock.keep()

    async def _reopen(self) -> None:
        await asyncio.wrap_future(self._reader.thread.submit(lambda: None))
        await asyncio.wrap_future(self._writer.thread.submit(self._connect_anew))
        self._displaced = self.damage = None

    def _connect_anew(self) -> None:
        self._let_go()
        self._keep_lock()
        # A file that is missing or still empty must not become a new database.
        open_store(self._db, read_only=True).close()
        self._writer.store, self._reader.store = self._open()

    def _let_go(self) -> None:
        if self._connected:
            self._writer.store.rescue(self._backups)
            self._disconnect()

    def _disconnect(self) -> None:
        if self._connected:
            self._connected = False
            self._reader.store.close()
            self._writer.store.close()

    def require_room(self, what: str) -> None:
        if self.no_room:
            detail = f"This server has no room for a new {what}. Nights under way go on."
            raise Busy("store_full", detail, 60)

    async def write(self, write: Write | Key) -> None:
        """Returns once `write` is on disk. Raises `Conflict` or `Unavailable` if it is not."""
        if isinstance(write, Write) and _begins_an_evening(write):
            self.require_room("night")
        loop = asyncio.get_running_loop()
        written = loop.create_future()
        self._waiting.append((write, written))
        if self._flushing is None:
            self._flushing = loop.create_task(self._flush())
        await written

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
                if len(batch) + len(self._waiting) > 1:
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._flushing = None

    async def _commit(self, batch: list[tuple[Write | Key, asyncio.Future[None]]]) -> None:
        with self.metrics.commits.time():
            try:
                errors = await self.as_writer(lambda store: store.commit([w for w, _ in batch]))
            except Exception as failure:
                errors = [failure] * len(batch)
                self._failed = True
        for (write, written), error in zip(batch, errors, strict=True):
            if error is None and isinstance(write, Write):
                self.metrics.records.inc(
                    len(write.bodies) + len(write.then.bodies if write.then else ())
                )
            if not written.cancelled():
                written.set_exception(error) if error else written.set_result(None)

    def close(self) -> None:
        self._reader.finish()
        self._writer.finish()
        try:
            self._let_go()
        except Unavailable as error:
            _log.error("%s", error)
        finally:
            self._disconnect()
            if self._lock:
                self._lock.close()


def _begins_an_evening(write: Write) -> bool:
    return not write.expected_seq and write.projection.rematch_of is None
