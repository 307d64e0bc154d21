"""The SQLite store."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import astuple
from sqlite_utils import Database

from nightcap_core.text import printable
from nightcap_replays.errors import Conflict, Unavailable, Unreadable
from nightcap_replays.store import sqlite_schema as schema
from nightcap_replays.store.base import Store
from nightcap_replays.store.rows import Key, Receipt, SeatPass, Summary, Token, Write

BUSY_SECONDS = 5.0

_SUMMARY = msgspec.json.Decoder(Summary)
_AFTER_ALL = (2**62, "")
_INSERT_KEY = {
    Token: "INSERT INTO tokens VALUES (?, ?)",
    Receipt: "INSERT INTO receipts VALUES (?, ?, ?, ?, ?)",
    SeatPass: "INSERT INTO seat_passes VALUES (?, ?, ?, ?)",
}


class SqliteStore(Store):
    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        file = Path(path)
        try:
            if not create and not file.exists():
                raise Unreadable("there is no such file")
            # Seeds of running nights are in here, so the file is its owner's alone.
            if not file.exists():
                file.touch(0o600)
            self._sql = sqlite3.connect(
                file.absolute(), BUSY_SECONDS, isolation_level=None, check_same_thread=False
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
        if version < schema.VERSION:
            # The write lock comes first, so that two processes cannot both see work to do.
            with self._transaction():
                schema.version_of(db)
                schema.migrations.apply(db)
        if create:
            self._use_wal(db)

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

    def commit(self, writes: Sequence[Write | Key]) -> list[Conflict | None]:
        try:
            with self._transaction():
                return [self._attempt(write) for write in writes]
        except sqlite3.Error as error:
            raise Unavailable(f"The database cannot be written: {error}.") from error

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        # `Database.atomic` begins deferred, and would fail at once beside another writer.
        self._sql.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._sql.execute("COMMIT")
        finally:
            if self._sql.in_transaction:
                self._sql.execute("ROLLBACK")

    def _attempt(self, write: Write | Key) -> Conflict | None:
        conflict = None
        self._sql.execute("SAVEPOINT write")
        try:
            # With no record to check its `seq`, a write's projection could be a stale one.
            if isinstance(write, Write) and write.bodies:
                self._append(write)
            for key in write.keys if isinstance(write, Write) else [write]:
                self._sql.execute(_INSERT_KEY[type(key)], astuple(key))
        except sqlite3.IntegrityError as error:
            self._sql.execute("ROLLBACK TO write")
            conflict = Conflict(f"The database refused a write: {error}.")
        self._sql.execute("RELEASE write")
        return conflict

    def _append(self, write: Write) -> None:
        sql, projection, summary = self._sql, write.projection, write.projection.summary
        night = summary.night
        numbered = enumerate(write.bodies, start=write.expected_seq + 1)
        sql.executemany(
            "INSERT INTO records VALUES (?, ?, ?)",
            [(night, seq, body.decode()) for seq, body in numbered],
        )
        if summary.imported:
            sql.execute("INSERT INTO imports VALUES (?)", [night])
        sql.execute(
            "INSERT INTO nights VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (night) DO UPDATE"
            " SET code = excluded.code, due = excluded.due, summary = excluded.summary",
            (
                night,
                summary.opened_at,
                projection.code,
                projection.due,
                projection.rematch_of,
                msgspec.json.encode(summary).decode(),
            ),
        )
        if write.guests_changed:
            sql.execute("DELETE FROM guests_nights WHERE night = ?", [night])
            sql.executemany(
                "INSERT INTO guests_nights VALUES (?, ?, ?)",
                [(night, guest, summary.opened_at) for guest in projection.guests],
            )

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._sql.execute(query, parameters).fetchall()
        except UnicodeEncodeError:
            return []  # Nothing is stored under a key that is not even text.
        except sqlite3.Error as error:
            raise Unavailable(f"The database cannot be read: {error}.") from error

    def _text(self, query: str, key: str) -> str | None:
        return next((str(text) for (text,) in self._rows(query, key)), None)

    def bodies(self, night: str, after: int = 0) -> list[bytes]:
        query = "SELECT CAST(body AS BLOB) FROM records WHERE night = ? AND seq > ? ORDER BY seq"
        return [body for (body,) in self._rows(query, night, after)]

    def nights(
        self, *, guest: str | None = None, before: tuple[int, str] | None = None, limit: int = 50
    ) -> list[Summary]:
        page = "(n.opened_at, n.night) < (?, ?) ORDER BY n.opened_at DESC, n.night DESC LIMIT ?"
        bounds = (*(before or _AFTER_ALL), limit)
        if guest is None:
            rows = self._rows(f"SELECT summary FROM nights AS n WHERE {page}", *bounds)
        else:
            joined = "guests_nights AS n JOIN nights USING (night)"
            query = f"SELECT summary FROM {joined} WHERE guest = ? AND {page}"
            rows = self._rows(query, guest, *bounds)
        try:
            return [_SUMMARY.decode(summary) for (summary,) in rows]
        except msgspec.DecodeError as error:
            raise Unavailable("The database's list of nights is damaged.") from error

    def night_ids(self, prefix: str = "") -> Iterator[str]:
        query = "SELECT night FROM records WHERE night {} ? ORDER BY night LIMIT 1"
        night = self._text(query.format(">="), prefix)
        while night is not None and night.startswith(prefix):
            yield night
            night = self._text(query.format(">"), night)

    def is_imported(self, night: str) -> bool:
        return bool(self._rows("SELECT 1 FROM imports WHERE night = ?", night))

    def night_with_code(self, code: str) -> str | None:
        return self._text("SELECT night FROM nights WHERE code = ?", code)

    def rematch_of(self, night: str) -> str | None:
        return self._text("SELECT night FROM nights WHERE rematch_of = ?", night)

    def due_times(self) -> dict[str, int]:
        return dict(self._rows("SELECT night, due FROM nights WHERE due IS NOT NULL"))

    def guest_with_token(self, token_hash: str) -> str | None:
        return self._text("SELECT guest FROM tokens WHERE hash = ?", token_hash)

    def receipt(self, key_hash: str) -> Receipt | None:
        rows = self._rows("SELECT * FROM receipts WHERE hash = ?", key_hash)
        return Receipt(*rows[0]) if rows else None

    def seat_pass(self, pass_hash: str) -> SeatPass | None:
        rows = self._rows("SELECT * FROM seat_passes WHERE hash = ?", pass_hash)
        return SeatPass(*rows[0]) if rows else None

    def close(self) -> None:
        self._sql.close()
