"""Copying one store into another. What is damaged is left out, and named."""

import zlib
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct

from nightcap_replays.errors import BadLog, Conflict, Unavailable, Unreadable
from nightcap_replays.store.base import Store
from nightcap_replays.store.forgetting.erasing import Erasing
from nightcap_replays.store.rows import Copied
from nightcap_replays.store.sql import INSERT, TABLES, Row


class _Numbered(Struct):
    seq: int


_NUMBERED = msgspec.json.Decoder(_Numbered)


class Copying(Erasing):
    @abstractmethod
    def _all_rows(self, table: str) -> Iterator[Row]:
        """Within `_snapshot`: all that can be read, a few at a time."""

    @abstractmethod
    def _identity(self) -> str | None:
        """What tells this database from a later one in its place, even a restored one."""

    def _is_sound(self, table: str) -> bool:
        return True

    def _salvaged_bodies(self, night: str, count: int) -> list[bytes]:
        """Within `_snapshot`: a night's `count` records, by another way than the damaged one."""
        return []

    def _set_aside(self, schema: str) -> None:
        raise TypeError("Only PostgreSQL has schemas.")

    def copy_into(self, target: Store, *, set_aside: str | None = None) -> Copied:
        if not isinstance(target, Copying):
            raise TypeError("Only an SQL store can take a copy of one.")
        with self._snapshot(), target._writing(alone=True):
            if set_aside:
                target._set_aside(set_aside)
            target._execute("DELETE FROM marks", [()])
            if any(target._rows(f"SELECT 1 FROM {table} LIMIT 1") for table in TABLES):
                raise Conflict(
                    "The target database is not empty, so nothing was copied. "
                    "--replace sets what it holds aside."
                )
            nights = {night for night, *_ in self._all_rows("nights")} | {*self.night_ids()}
            lost = [night for night in sorted(nights) if not self._copy_records(night, target)]
            if lost and len(lost) == len(nights):
                raise Unreadable(
                    "Every night in the source is damaged, so nothing was copied or replaced. "
                    "Restore a backup."
                )
            others = [table for table in TABLES if table != "records"]
            damaged = [table for table in others if not self._is_sound(table)]
            for table in others:
                target._execute(INSERT[table], self._all_rows(table))
            for night in lost:
                target._forget(night)
            identity = self._identity()
            target._set_mark("copy_of", zlib.crc32(identity.encode()) if identity else None)
            if damaged:
                target._set_mark("shape", None)
        return Copied(len(nights) - len(lost), lost, damaged)

    def _copy_records(self, night: str, target: "Copying") -> bool:
        """Whether they were whole. That needs no game, so a night without its own is kept too."""
        listed = None
        with suppress(Unavailable):
            listed = self._summary(night)
        try:
            bodies = self.bodies(night)
        except BadLog:
            # Only the summary can tell that the last records are not missing.
            bodies = self._salvaged_bodies(night, listed.seq) if listed else []
        try:
            rows = [(night, _NUMBERED.decode(body).seq, body.decode()) for body in bodies]
        except (msgspec.DecodeError, UnicodeError):
            return False
        count = max(len(rows), listed.seq if listed else 1)
        if [seq for _, seq, _ in rows] != list(range(1, count + 1)):
            return False
        target._execute(INSERT["records"], rows)
        return True
