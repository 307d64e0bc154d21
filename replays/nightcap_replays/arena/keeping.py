"""Storing an arena's nights, each once, without holding up a server on the same database."""

import time
from collections.abc import Sequence

from nightcap_replays.errors import Conflict
from nightcap_replays.store import Store
from nightcap_replays.store.rows import Write

_RECORDS_AT_ONCE = 2000


class Keeper:
    def __init__(self, store: Store) -> None:
        self._store, self._rested_at = store, 0.0
        self.new = self.known = self.differing = 0
        """`differing` are those of the known nights that ended otherwise when they were stored."""

    def keep(self, writes: Sequence[Write]) -> None:
        waiting, records = list[Write](), 0
        for write in writes:
            summary = write.projection.summary
            if stored := self._store.evening(summary.night, 1):
                self.known += 1
                self.differing += (stored[0].seq, stored[0].places) != (summary.seq, summary.places)
                continue
            waiting.append(write)
            if (records := records + len(write.bodies)) >= _RECORDS_AT_ONCE:
                self._commit(waiting)
                waiting, records = [], 0
        if waiting:
            self._commit(waiting)

    def _commit(self, writes: Sequence[Write]) -> None:
        """Other writers get as long as the last commit took."""
        time.sleep(max(self._rested_at - time.monotonic(), 0))
        began = time.monotonic()
        for error in self._store.commit(writes):
            # A conflict is a night that this batch has twice, or that another arena just stored.
            if not isinstance(error, Conflict | None):
                raise error
            self.known += error is not None
            self.new += error is None
        self._rested_at = 2 * time.monotonic() - began
