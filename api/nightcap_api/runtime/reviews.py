"""A finished night's review: worked out once, in a process of its own, and then kept."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

import anyio.to_process
import msgspec

from nightcap_api.http.errors import try_later
from nightcap_api.runtime.metrics import Metrics
from nightcap_api.runtime.store import Disk
from nightcap_core.night.review import review
from nightcap_replays import Conflict, Unavailable
from nightcap_replays.log.verifying import verified
from nightcap_replays.store.rows import KeptReview

MAX_WAITING = 200
_PATIENCE_SECONDS = 60
_log = logging.getLogger("nightcap")


class Reviews:
    def __init__(self, disk: Disk, metrics: Metrics) -> None:
        self._disk, self._metrics = disk, metrics
        self._under_way: dict[str, asyncio.Task[bytes]] = {}
        self._turn = asyncio.Lock()
        # Or the worker would import whatever lies in the current folder.
        os.environ["PYTHONSAFEPATH"] = "1"

    async def of(self, night: str, version: int) -> bytes:
        """Everyone who asks at the same time waits for the same work."""
        if night not in self._under_way:
            task = self._under_way[night] = asyncio.create_task(self._kept_or_new(night, version))
            task.add_done_callback(lambda _: self._under_way.pop(night))
        return await asyncio.shield(self._under_way[night])

    async def _kept_or_new(self, night: str, version: int) -> bytes:
        kept = await self._disk.read(lambda store: store.kept_review(night, version))
        if kept is not None:
            return kept.encode()
        if len(self._under_way) > MAX_WAITING:
            raise try_later(503, "busy", "Many reviews are waiting. Ask again in a moment.", 5)
        async with self._turn:
            bodies = await self._disk.read(lambda store: store.all_bodies(night))
            new = await _in_worker(night, bodies)
        self._metrics.reviews.inc()
        with suppress(Conflict, Unavailable):
            await self._disk.write(KeptReview(night, version, new.decode()))
        return new


async def _in_worker(night: str, bodies: Sequence[bytes]) -> bytes:
    """A thread would take turns with live nights at the interpreter's lock."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await anyio.to_process.run_sync(_worked_out, night, bodies, cancellable=True)
    # Ctrl-C reaches the worker too, and one that is still starting hands it back.
    except (anyio.BrokenWorkerProcess, OSError, KeyboardInterrupt) as error:
        _log.warning("The review of night %s was cut short: %r", night, error.__cause__ or error)
        raise try_later(503, "busy", "The review was cut short. Ask again.") from None


def _worked_out(night: str, bodies: Sequence[bytes]) -> bytes:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, 0, 19)
    return msgspec.json.encode(review(verified(night, bodies)))
