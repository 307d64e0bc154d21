"""The store, off the event loop. Writes that wait together share one sync."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from nightcap_api.runtime.metrics import Metrics
from nightcap_api.runtime.workers import SingleFlight
from nightcap_replays import Store, Unavailable, open_store
from nightcap_replays.store.rows import Key, Write

T = TypeVar("T")

# When writes come from several sides, a short wait makes batches, which cost far less a write.
_GATHER_SECONDS = 0.008


class _Connection:
    """A store with a thread of its own, and a deadline for each job."""

    def __init__(self, db: str, seconds: float) -> None:
        self.store, self._seconds = open_store(db), seconds
        self._thread = ThreadPoolExecutor(1, "nightcap-store")

    async def run(self, job: Callable[[Store], T]) -> T:
        try:
            async with asyncio.timeout(self._seconds):
                return await asyncio.wrap_future(self._thread.submit(job, self.store))
        except TimeoutError:
            self.store.interrupt()
            raise Unavailable(f"The database did not answer in {self._seconds:g} s.") from None

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.store.interrupt()
        self._thread.shutdown()
        self.store.close()


class AsyncStore:
    def __init__(self, db: str, seconds: float) -> None:
        self.metrics = Metrics()
        # Two connections, so that a read never queues behind a sync.
        self._writer, self._reader = _Connection(db, seconds), _Connection(db, seconds)
        self.shared, self.changes = self._reader.store.shared, self._reader.store.changes
        self.read, self.as_writer = self._reader.run, self._writer.run
        self.check = SingleFlight(self._check)
        self._waiting: list[tuple[Write | Key, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def _check(self, _: str) -> None:
        await self.read(Store.check)
        await self.as_writer(lambda store: store.check())

    async def write(self, write: Write | Key) -> None:
        """Returns once `write` is on disk. Raises `Conflict` or `Unavailable` if it is not."""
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
        for (write, written), error in zip(batch, errors, strict=True):
            if error is None and isinstance(write, Write):
                self.metrics.records.inc(
                    len(write.bodies) + len((write.then and write.then.bodies) or ())
                )
            if not written.cancelled():
                written.set_exception(error) if error else written.set_result(None)

    def close(self) -> None:
        self._reader.close()
        self._writer.close()
