"""The store, off the event loop. Writes that wait together share one sync."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from nightcap_api.runtime.metrics import Metrics
from nightcap_replays import Store, open_store
from nightcap_replays.store.rows import Key, Write

T = TypeVar("T")

# When writes come from several sides, a short wait makes batches, which cost far less a write.
_GATHER_SECONDS = 0.008


class Disk:
    def __init__(self, db: str, metrics: Metrics) -> None:
        self._metrics = metrics
        # Two connections, so that a read never queues behind a sync.
        self._writing, self._reading = open_store(db), open_store(db)
        self.shared, self.changes = self._reading.shared, self._reading.changes
        self._writer = ThreadPoolExecutor(1, "nightcap-writer")
        self._reader = ThreadPoolExecutor(1, "nightcap-reader")
        self._waiting: list[tuple[Write | Key, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, job: Callable[[Store], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._reader, job, self._reading)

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
                writes, began = [write for write, _ in batch], time.perf_counter()
                errors = await self._commit(writes)
                self._metrics.commits.observe(time.perf_counter() - began)
                self._metrics.records.inc(sum(map(_records_written, writes, errors)))
                for (_, written), error in zip(batch, errors, strict=True):
                    if written.cancelled():
                        continue
                    if error is None:
                        written.set_result(None)
                    else:
                        written.set_exception(error)
                if len(batch) + len(self._waiting) > 1:
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._flushing = None

    async def _commit(self, writes: list[Write | Key]) -> list[Exception | None]:
        loop = asyncio.get_running_loop()
        try:
            return list(await loop.run_in_executor(self._writer, self._writing.commit, writes))
        except Exception as error:
            return [error] * len(writes)

    def close(self) -> None:
        self._reader.shutdown()
        self._writer.shutdown()
        self._reading.close()
        self._writing.close()


def _records_written(write: Write | Key, error: Exception | None) -> int:
    return len(write.bodies) if error is None and isinstance(write, Write) else 0
