"""Rebuilding projections from the records: on request, and when their shape has changed."""

import logging
import zlib
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from nightcap_replays.errors import Conflict, Unavailable
from nightcap_replays.store.histories import Histories
from nightcap_replays.store.rows import Projection, Summary
from nightcap_replays.store.sql import PROJECTIONS

# Raise this when a field comes to mean something else. New fields are noticed without it.
_REVISION = 1
SHAPE = zlib.crc32(repr([_REVISION, Summary.__struct_fields__]).encode())

_AT_ONCE = 100
_WORTH_A_WORD = 1000
_log = logging.getLogger("nightcap")


class Projecting(Histories):
    def reproject(self, night: str) -> None:
        with self._writing(alone=True):
            self._replace(self._projection(night), PROJECTIONS)

    def update_projections(self) -> None:
        """It can be cut short at any time. A night that cannot be read waits for the next call."""
        try:
            if self._mark("shape") != SHAPE:
                self._mark_all_stale()
            stale = [night for (night,) in self._rows("SELECT night FROM stale")]
            for first in range(0, len(stale), _AT_ONCE):
                self._update(stale[first : first + _AT_ONCE])
            self.groups.projections.update()
        except (Unavailable, Conflict) as error:
            _log.warning("The lists of nights are not up to date yet. %s", error)

    def drop_stray_projections(self) -> None:
        with self._writing(alone=True):
            for table in PROJECTIONS:
                logged = f"SELECT 1 FROM records WHERE records.night = {table}.night"
                self._execute(f"DELETE FROM {table} WHERE NOT EXISTS ({logged})", [()])

    def _mark_all_stale(self) -> None:
        nights = [(night,) for night in self.night_ids()]
        if len(nights) >= _WORTH_A_WORD:
            _log.warning("Bringing %s nights up to date. This happens once.", f"{len(nights):,}")
        with self._writing(alone=True):
            self._execute("INSERT INTO stale VALUES (?) ON CONFLICT DO NOTHING", nights)
            self.groups.projections.mark_stale()
            self._set_mark("shape", SHAPE)

    def _update(self, nights: Sequence[str]) -> None:
        made = []
        for night in nights:
            # Its game may be missing or faulty, and then it keeps the projection that it has.
            with suppress(Exception):
                made.append(self._projection(night))
        if not made:
            return
        with self._writing(alone=True):
            for projection in made:
                night, seq = projection.summary.night, projection.summary.seq
                # Unless it was played on or purged meanwhile.
                if len(self.bodies(night, seq - 1)) == 1:
                    self._replace(projection, ["nights", "endings", "stale"])
                    self.groups.nights.outdate(night)

    def _projection(self, night: str) -> Projection:
        return Projection.of(self.read(night), imported=self.is_imported(night))

    def _replace(self, projection: Projection, tables: Sequence[str]) -> None:
        night = projection.summary.night
        if linked := self._text("SELECT rematch_of FROM links WHERE night = ?", night):
            projection = replace(projection, rematch_of=linked)
        for table in tables:
            self._execute(f"DELETE FROM {table} WHERE night = ?", [(night,)])
        self._put_nights([projection])
        self._put_guests(projection)
