"""The SQLite store."""

import os
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlite_utils import Database

from nightcap_core.text import printable
from nightcap_replays.errors import Conflict, Damaged, Unavailable, Unreadable
from nightcap_replays.store.copying import Copying
from nightcap_replays.store.sql import Row
from nightcap_replays.store.sqlite import damage, files, schema
from nightcap_replays.store.sqlite.rescue import Rescue
from nightcap_replays.store.sqlite.salvage import records_on_leaves

BUSY_SECONDS = 5.0
_CHECK_SECONDS = 2.0
_SCRUB = Path(__file__).with_name("scrub.py")


class SqliteStore(Copying):
    _body = "CAST(body AS BLOB)"
    _unpurged = "night NOT IN remnants"

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        create: bool = True,
        read_only: bool = False,
        wal: bool = True,
    ) -> None:
        """A file that is created without `wal` can be read anywhere, as a backup must be."""
        super().__init__()
        self._rowids: dict[str, dict[int, int]] | None = None
        self._leaves: sqlite3.Connection | None = None
        self._writes = False
        try:
            with ExitStack() as self._closing:
                self._open(Path(path), create, read_only)
                self._prepare(create, wal)
                self._closing = self._closing.pop_all()
        except (Unreadable, sqlite3.Error, OSError, ValueError, RuntimeError) as error:
            raise damage.cannot_open(Path(path), error) from None

    def _open(self, path: Path, create: bool, read_only: bool) -> None:
        if sqlite3.sqlite_version_info < (3, 37):
            raise Unreadable(
                f"this Python has SQLite {sqlite3.sqlite_version}, and Nightcap needs 3.37 or "
                "newer. Install a newer Python"
            )
        file = self._file = path.resolve()
        if not create and not file.exists():
            raise Unreadable("there is no such file")
        if not file.exists():
            files.create(file)
        if not read_only:
            files.make_room_to_open(file)
        damage.require_own_wal(file)
        writable = files.is_writable(file) and os.access(file.parent, os.W_OK)
        if create and not writable:
            raise Unreadable("it or its folder is read-only")
        if writable and not read_only:
            self._sql = self._kept(files.connect(file, "mode=rw", BUSY_SECONDS))
            self._writes = True
            return
        self._sql = source = self._kept(files.connect_to_read(file))
        if 0 < schema.version_of(Database(source, execute_plugins=False)) < schema.VERSION:
            # An older format is migrated in a copy, which can be read but not written.
            self._file = Path(self._closing.enter_context(TemporaryDirectory()), "copy.db")
            self._sql = self._kept(files.connect(self._file, "mode=rwc"))
            source.backup(self._sql)
            source.close()
            self._prepare(create=False, wal=False)
            if not read_only:
                self.update_projections()
            self._sql.execute("PRAGMA query_only = ON")

    def _kept(self, sql: sqlite3.Connection) -> sqlite3.Connection:
        return self._closing.enter_context(closing(sql))

    def _prepare(self, create: bool, wal: bool) -> None:
        db = Database(self._sql, execute_plugins=False)
        version = schema.version_of(db)
        if version == 0 and not create:
            raise Unreadable("it holds no nights yet")
        # On macOS, a plain sync leaves the data in the drive's cache.
        for setting in "synchronous = FULL", "fullfsync = ON", "secure_delete = ON":
            self._sql.execute(f"PRAGMA {setting}")
        if version == 0:
            self._sql.execute("PRAGMA auto_vacuum = INCREMENTAL")
        if version < schema.VERSION:
            # The write lock comes first, so that two processes cannot both see work to do.
            with self._transaction():
                schema.version_of(db)
                schema.migrations.apply(db)
            self._sql.execute("PRAGMA wal_checkpoint(PASSIVE)")
        if create and wal:
            self._use_wal(db)
        self._version = self._sql.execute("PRAGMA data_version").fetchall()
        self._watch = files.Watch(self._file, self._sql)
        self._rescue = Rescue(self._file, self._sql, self._watch)

    def _use_wal(self, db: Database) -> None:
        # SQLite does not wait for other connections here, as it does everywhere else.
        give_up = time.monotonic() + BUSY_SECONDS
        while db.journal_mode != "wal" and time.monotonic() < give_up:
            try:
                self._sql.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(0.01)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        # `Database.atomic` begins deferred, and would fail at once beside another writer.
        self._sql.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._sql.execute("COMMIT")
        finally:
            self._sql.rollback()

    @contextmanager
    def _writing(self, *, alone: bool = False) -> Iterator[None]:
        self._watch.look()
        try:
            with self._transaction():
                self._watch.stamp(self._sql)
                yield
        except sqlite3.IntegrityError as error:
            raise Conflict(f"The database refused a write: {error}.") from None
        except sqlite3.Error as error:
            raise self._failure("written", error) from error
        self._watch.stamp_is_due = False
        # Only now is it known that the write went into the file that has the name.
        self._watch.look("-wal")

    def _failure(self, done: str, error: sqlite3.Error) -> Unavailable:
        self.met_damage |= damage.is_damage(error)
        kind = Damaged if damage.is_damage(error) else Unavailable
        return kind(f"The database cannot be {done}: {damage.cause_of(self._file, error)}.")

    def _execute(self, statement: str, rows: Iterable[Row]) -> None:
        if rows:
            self._sql.executemany(statement, rows)

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._sql.execute(query, parameters).fetchall()
        except UnicodeEncodeError:
            return []  # Nothing is stored under a key that is not even text.
        except sqlite3.Error as error:
            raise self._failure("read", error) from error

    def _setting(self, name: str) -> int:
        return int(self._rows(f"PRAGMA {name}")[0][0])

    def changed_elsewhere(self) -> bool:
        before, self._version = self._version, self._rows("PRAGMA data_version")
        return self._version != before

    # Health

    def look(self) -> None:
        try:
            self._watch.look("-wal", "-shm")
        finally:
            self.met_damage, self._watch.tampered = self.met_damage or self._watch.tampered, False
        if not os.access(self._file, os.W_OK):
            raise Unavailable(f"The database {printable(str(self._file))} is read-only.")
        if files.is_full(self._file):
            raise Unavailable("The database's disk is full. `nightcap purge` frees space.")

    def check(self, *, trial: bool = False) -> None:
        self.look()
        self._rows(f"PRAGMA busy_timeout = {1000 * min(_CHECK_SECONDS, BUSY_SECONDS):.0f}")
        try:
            super().check(trial=trial)
        finally:
            self._rows(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS:.0f}")

    def used_bytes(self) -> int:
        pages = self._setting("page_count") - self._setting("freelist_count")
        return pages * self._setting("page_size")

    def free_bytes(self) -> int:
        return files.free_bytes(self._file)

    def keep_reserve(self) -> None:
        files.keep_reserve(self._file)

    def rescue(self, backups: Path | None = None) -> None:
        self._rescue.secure(backups)

    def close(self) -> None:
        writes, self._writes = self._writes, False
        with self._rescue.closing() if writes else nullcontext():
            self._closing.close()

    # Purging

    def purge(self, nights: Sequence[str], *, idle_since: int | None = None) -> list[str]:
        if (nights or self.purge_unfinished()) and self.free_bytes() < files.RESERVE_BYTES:
            files.release_reserve(self._file)
        return super().purge(nights, idle_since=idle_since)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        # The turn then starts the `-wal` file afresh, and takes no more of the disk.
        with suppress(Unavailable):
            self._rows("PRAGMA wal_checkpoint(PASSIVE)")
        with super()._turn():
            yield
            # It moves the file's last pages, of which a damaged one would fail the whole turn.
            for _ in range(0 if self.met_damage else self._setting("freelist_count")):
                self._sql.execute("PRAGMA incremental_vacuum(1)").fetchall()

    @contextmanager
    def _deleting(self) -> Iterator[None]:
        self._set_mark("purging", 1)
        yield
        self._set_mark("purging", None)

    def _blanking(self, night: str) -> Callable[[str], list[bytes]]:
        """A row that keeps its length stays where it is, and touches no other page."""
        found = {row: self._body_at(row) for row in self._rowids_of(night).values()}
        blanks = [(" " * len(body), row) for row, body in found.items() if body]

        def blank(night: str) -> list[bytes]:
            self._execute("UPDATE records SET body = ? WHERE rowid = ?", blanks)
            self._execute("INSERT INTO remnants VALUES (?)", [(night,)])
            return list(found.values()) or [b""]

        return blank

    def _scrub(self) -> None:
        if why := self._why_unscrubbed():
            raise Unavailable(
                "The nights are deleted, but some of their text stays in the database's files "
                f"until the next purge: {why}."
            )

    def _wipe(self, *, now: bool) -> None:
        if why := self._why_unscrubbed():
            raise Unavailable(f"They cannot be cleared yet: {why}.")

    def _why_unscrubbed(self) -> str | None:
        command = [sys.executable, "-I", str(_SCRUB), str(self._file), str(BUSY_SECONDS)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        return (printable(done.stderr.strip()) or "it was ended") if done.returncode else None

    # Copying

    @contextmanager
    def _snapshot(self) -> Iterator[None]:
        self._rows("BEGIN")
        try:
            self._rows("PRAGMA user_version")
            yield
        finally:
            self._sql.rollback()

    def _is_sound(self, table: str) -> bool:
        return damage.is_sound(self._sql, table)

    def _all_rows(self, table: str) -> Iterator[Row]:
        try:
            if self._is_sound(table):
                yield from self._sql.execute(f"SELECT * FROM {table}")
            else:
                yield from damage.readable_rows(self._sql, table)
        except sqlite3.Error as error:
            raise self._failure("read", error) from error

    def _identity(self) -> str | None:
        with suppress(sqlite3.DatabaseError):
            return stamp.file if (stamp := files.stamp_of(self._sql)) else None
        return None

    def _salvaged_bodies(self, night: str, count: int) -> list[bytes]:
        rows = self._rowids_of(night)
        if len(rows) >= count:
            return [self._body_at(row) for _, row in sorted(rows.items())]
        self._leaves = self._leaves or self._kept(records_on_leaves(self._sql))
        query = "SELECT body FROM found WHERE night = ? ORDER BY seq"
        return [body for (body,) in self._leaves.execute(query, [night])]

    def _rowids_of(self, night: str) -> dict[int, int]:
        """By `seq`, without the index. The table is searched once, for all nights."""
        if self._rowids is None:
            self._rowids = defaultdict(dict)
            for row, one, seq in damage.readable_rows(self._sql, "records", "rowid, night, seq"):
                self._rowids[one][seq] = row
        return self._rowids[night]

    def _body_at(self, rowid: int) -> bytes:
        try:
            found = self._rows(f"SELECT {self._body} FROM records WHERE rowid = ?", rowid)
        except Damaged:
            return b""
        return bytes(found[0][0]) if found else b""
