"""The SQLite store."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlite_utils import Database

from nightcap_core.text import printable
from nightcap_replays.errors import Conflict, Unavailable, Unreadable
from nightcap_replays.store import sqlite_schema as schema
from nightcap_replays.store.sql import Row, SqlStore

BUSY_SECONDS = 5.0


@contextmanager
def unmigrated(db: str) -> Iterator[str]:
    """`db`, or a copy of it if opening would migrate it: a backup must stay as it was."""
    with TemporaryDirectory() as folder:
        with suppress(sqlite3.Error, ValueError):
            uri = f"{Path(db).absolute().as_uri()}?mode=ro"
            with closing(sqlite3.connect(uri, uri=True)) as source:
                if 0 < source.execute("PRAGMA user_version").fetchone()[0] < schema.VERSION:
                    with closing(sqlite3.connect(copy := Path(folder, "copy.db"))) as target:
                        source.backup(target)
                    db = str(copy)
        yield db


class SqliteStore(SqlStore):
    _body = "CAST(body AS BLOB)"

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        super().__init__()
        file = Path(path)
        try:
            if sqlite3.sqlite_version_info < (3, 37):
                raise Unreadable(
                    f"this Python has SQLite {sqlite3.sqlite_version}, and Nightcap needs 3.37 or "
                    "newer. Install a newer Python"
                )
            if not create and not file.exists():
                raise Unreadable("there is no such file")
            # Seeds of running nights are in here, so the file is its owner's alone.
            if not file.exists():
                file.touch(0o600)
            self._sql = sqlite3.connect(
                file.absolute(), timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare(Database(self._sql, execute_plugins=False), create)
            except BaseException:
                self._sql.close()
                raise
        except (Unreadable, sqlite3.Error, OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise Unreadable(f"Cannot open the database {printable(str(file))}: {cause}.") from None

    def _prepare(self, db: Database, create: bool) -> None:
        version = schema.version_of(db)
        if version == 0 and not create:
            raise Unreadable("it holds no nights yet")
        self._sql.execute("PRAGMA synchronous = FULL")
        # On macOS, a plain sync leaves the data in the drive's cache.
        self._sql.execute("PRAGMA fullfsync = ON")
        if version < schema.VERSION:
            # The write lock comes first, so that two processes cannot both see work to do.
            with self._transaction():
                schema.version_of(db)
                schema.migrations.apply(db)
        if create:
            self._use_wal(db)
        self._version = self._rows("PRAGMA data_version")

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
        try:
            with self._transaction():
                yield
        except sqlite3.IntegrityError as error:
            raise Conflict(f"The database refused a write: {error}.") from None
        except sqlite3.Error as error:
            raise Unavailable(f"The database cannot be written: {error}.") from error

    @contextmanager
    def _deleting(self) -> Iterator[None]:
        # No other connection ever sees the trigger gone, since the schema is transactional.
        query = "SELECT sql FROM sqlite_master WHERE name = 'records_never_go'"
        triggers = self._rows(query)
        self._sql.execute("PRAGMA secure_delete = ON")
        self._sql.execute("DROP TRIGGER IF EXISTS records_never_go")
        yield
        for (trigger,) in triggers:
            self._sql.execute(trigger)

    @contextmanager
    def _snapshot(self) -> Iterator[None]:
        self._rows("BEGIN")
        try:
            self._rows("SELECT 1 FROM records LIMIT 1")
            yield
        finally:
            self._sql.rollback()

    def _stream(self, query: str) -> Iterator[Row]:
        try:
            yield from self._sql.execute(query)
        except sqlite3.Error as error:
            raise Unavailable(f"The database cannot be read: {error}.") from error

    def _execute(self, statement: str, rows: Iterable[Row]) -> None:
        if rows:
            self._sql.executemany(statement, rows)

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._sql.execute(query, parameters).fetchall()
        except UnicodeEncodeError:
            return []  # Nothing is stored under a key that is not even text.
        except sqlite3.Error as error:
            raise Unavailable(f"The database cannot be read: {error}.") from error

    def changed_elsewhere(self) -> bool:
        before, self._version = self._version, self._rows("PRAGMA data_version")
        return self._version != before

    def purge(self, nights: Sequence[str]) -> None:
        super().purge(nights)
        # Even `secure_delete` misses the copies that moved rows leave in a page's unused space.
        with suppress(Unavailable):
            self._rows("VACUUM")
            ((busy, *_),) = self._rows("PRAGMA wal_checkpoint(TRUNCATE)")
            if not busy:
                return
        raise Unavailable(
            "The nights are deleted, but the database is busy or its disk is full, so some of "
            "their text may stay in its files until the next purge."
        )

    def close(self) -> None:
        self._sql.close()
