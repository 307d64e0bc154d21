"""The PostgreSQL store, which any number of servers can share. Its tables are in one schema."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from socket import SHUT_RDWR, dup, socket
from threading import Event
from typing import Any, TypeAlias, TypeVar
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import SQL, Identifier

from nightcap_core.text import printable
from nightcap_replays.errors import Conflict, Unavailable, Unreadable
from nightcap_replays.store.copying import Copying
from nightcap_replays.store.postgres.schema import MIGRATIONS
from nightcap_replays.store.postgres.wipe import wipe
from nightcap_replays.store.sql import Row

T = TypeVar("T")
Connection: TypeAlias = psycopg.Connection[Any]

_CHANNEL = "nightcap"
_MIGRATING = int.from_bytes(b"NCap")
# Every server holds this lock, shared, for as long as it is connected.
_SERVING = _MIGRATING + 1
_ROWS_AT_ONCE = 1000
_LISTEN_SECONDS, _LONGEST_RETRY_SECONDS = 0.25, 2
# A frozen backend is silent too, so a listener that hears nothing for this long starts afresh.
_SILENT_SECONDS = 20
_QUIET_SECONDS = 600
# Without these, a server that vanishes would hold a request for many minutes.
_PATIENCE = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
}
_PRIMARY: Any = {"target_session_attrs": "read-write"}
_SESSION = """
    SET search_path = nightcap; SET lock_timeout = '5s'; SET client_encoding = 'UTF8';
    SET idle_in_transaction_session_timeout = '60s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'
"""
_PASSWORDS = re.compile(r"://[^:/@]*:(.+)@|password=([^&]+)")


class PostgresStore(Copying):
    shared = True
    _body = "convert_to(body, 'UTF8')"

    def __init__(self, url: str, *, create: bool = True) -> None:
        super().__init__()
        self._url, self._in_transaction, self._interrupted = url, False, False
        try:
            with self._new_session():
                self._migrate(create)
        except (Unreadable, psycopg.Error, ValueError) as error:
            raise Unreadable(
                f"Cannot open the PostgreSQL database: {self._cause(error)}."
            ) from None

    def _connect(self) -> Connection:
        """To the primary, wherever the URL lists it. Without one, a standby can still be read."""
        settings: Any = _PATIENCE | conninfo_to_dict(self._url)
        try:
            return psycopg.connect(**_PRIMARY | settings, autocommit=True)
        except psycopg.OperationalError as error:
            if isinstance(error, psycopg.errors.ConnectionTimeout) or self._interrupted:
                raise
            return psycopg.connect(**settings, autocommit=True)

    @contextmanager
    def _new_session(self) -> Iterator[None]:
        # Kept before its first query, which may hang, so that `interrupt` finds it.
        self._sql = self._connect()
        try:
            if self._interrupted:
                raise psycopg.OperationalError("it took too long to connect")
            self._sql.execute(_SESSION)
            yield
        except BaseException:
            self._sql.close()
            raise

    def _migrate(self, create: bool) -> None:
        sql = self._sql
        if sql.info.parameter_status("server_encoding") != "UTF8":
            raise Unreadable("its encoding must be UTF8, to hold names in any script")
        if self._version() == 0 and not create:
            raise Unreadable("it holds no nights yet")
        if self._version() == len(MIGRATIONS):
            return
        with sql.transaction():
            sql.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATING])
            version = self._version()
            if version == 0:
                sql.execute("CREATE SCHEMA IF NOT EXISTS nightcap")
                sql.execute("CREATE TABLE nightcap.format AS SELECT 0 AS version")
            for migration in MIGRATIONS[version:]:
                sql.execute(migration)
            sql.execute("UPDATE format SET version = %s", [len(MIGRATIONS)])

    def _version(self) -> int:
        query = "SELECT FROM pg_tables WHERE schemaname = 'nightcap' AND tablename = 'format'"
        if not self._sql.execute(query).rowcount:
            return 0
        ((version,),) = self._sql.execute("SELECT version FROM nightcap.format")
        if version > len(MIGRATIONS):
            raise Unreadable(f"its format {version} needs a newer Nightcap than this one")
        return int(version)

    def _cause(self, error: Exception) -> str:
        """The first line alone, as later ones can quote a row, and never the password."""
        text = str(error).strip().partition("\n")[0]
        for password in filter(None, sum(_PASSWORDS.findall(self._url), ())):
            text = text.replace(password, "***").replace(unquote(password), "***")
        return printable(text)

    def _on_a_live_connection(self, first_use: Callable[[Connection], T]) -> T:
        """A connection is found broken only by using it, perhaps long after it was cut."""
        self._interrupted = False
        if not self._sql.closed or self._in_transaction:
            try:
                return first_use(self._sql)
            except psycopg.OperationalError:
                if self._in_transaction or self._interrupted or not self._sql.broken:
                    raise
        with self._new_session():
            return first_use(self._sql)

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        query = query.replace("?", "%s")
        try:
            return self._on_a_live_connection(lambda sql: sql.execute(query, parameters).fetchall())
        except (UnicodeEncodeError, psycopg.DataError):
            return []  # Nothing is stored under a key that is not even text.
        except psycopg.Error as error:
            raise Unavailable(f"The database cannot be read: {self._cause(error)}.") from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with ExitStack() as stack:
                self._on_a_live_connection(lambda sql: stack.enter_context(sql.transaction()))
                self._in_transaction = True
                yield
        except (psycopg.IntegrityError, psycopg.errors.DeadlockDetected) as error:
            raise Conflict(f"The database refused a write: {self._cause(error)}.") from None
        except psycopg.Error as error:
            if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
                # This session may stay read-only for good, as after a failover.
                self._sql.close()
            raise Unavailable(f"The database cannot be used: {self._cause(error)}.") from None
        finally:
            self._in_transaction = False

    def check(self, *, trial: bool = False) -> None:
        super().check(trial=trial)
        with self._transaction():
            self._sql.execute("LOCK TABLE records, nights IN ROW EXCLUSIVE MODE")

    def used_bytes(self) -> int:
        # The tables' own sizes would not fall after a purge.
        return int(self._rows("SELECT coalesce(sum(pg_column_size(body)), 0) FROM records")[0][0])

    def _scrub(self) -> None:
        # It lets the space be used again, and stops no writer as long as it truncates nothing.
        with suppress(psycopg.Error):
            self._sql.execute("VACUUM (TRUNCATE false) records, nights, reviews")

    def _wipe(self, *, now: bool) -> None:
        def may_stall() -> bool:
            since = 1000 * (time.time() - _QUIET_SECONDS)
            return now or not any(one.updated_at > since for one in self.open_nights())

        try:
            self._on_a_live_connection(lambda sql: wipe(sql, may_stall))
        except psycopg.Error as error:
            raise Unavailable(f"They cannot be cleared yet: {self._cause(error)}.") from None

    def _set_aside(self, schema: str) -> None:
        if not self._rows("SELECT pg_try_advisory_xact_lock(?)", _SERVING)[0][0]:
            raise Unavailable("A server is using the database. Stop it first.")
        self._sql.execute(SQL("ALTER SCHEMA nightcap RENAME TO {}").format(Identifier(schema)))
        self._migrate(create=True)

    def interrupt(self) -> None:
        self._interrupted = True
        # A frozen backend answers no request to cancel, and its machine keeps the link alive.
        with suppress(OSError, psycopg.Error), socket(fileno=dup(self._sql.fileno())) as link:
            link.shutdown(SHUT_RDWR)

    @contextmanager
    def _writing(self, *, alone: bool = False) -> Iterator[None]:
        with self._transaction():
            if alone:
                self._sql.execute("LOCK TABLE records IN EXCLUSIVE MODE")
            yield

    @contextmanager
    def _deleting(self) -> Iterator[None]:
        self._sql.execute("SET LOCAL nightcap.purging = 'on'")
        yield

    @contextmanager
    def _snapshot(self) -> Iterator[None]:
        with self._transaction():
            self._sql.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield

    def _identity(self) -> str | None:
        table = self._text("SELECT 'records'::regclass::oid")
        # Two fresh clusters number their tables alike.
        if self._rows("SELECT has_function_privilege('pg_control_system()', 'EXECUTE')")[0][0]:
            return f"{table} {self._text('SELECT system_identifier FROM pg_control_system()')}"
        return table

    def _all_rows(self, table: str) -> Iterator[Row]:
        with self._sql.cursor("copying") as cursor:
            cursor.itersize = _ROWS_AT_ONCE
            yield from cursor.execute(f"SELECT * FROM {table}")

    def _execute(self, statement: str, rows: Iterable[Row]) -> None:
        left = iter(rows)
        while some := list(islice(left, _ROWS_AT_ONCE)):
            self._sql.cursor().executemany(statement.replace("?", "%s"), some)

    def _announce(self, nights: Sequence[str]) -> None:
        if nights:
            query = "SELECT pg_notify(%s, night) FROM unnest(%s::text[]) AS night"
            self._sql.execute(query, [_CHANNEL, list(nights)])

    def tell(self, notes: Sequence[str]) -> None:
        with self._transaction():
            self._announce(notes)

    def changes(self, stop: Event) -> Iterator[str | None]:
        wait = _LISTEN_SECONDS
        while not stop.is_set():
            try:
                with self._connect() as listening:
                    listening.execute(f"LISTEN {_CHANNEL}")
                    listening.execute("SELECT pg_advisory_lock_shared(%s)", [_SERVING])
                    wait = _LISTEN_SECONDS
                    yield None
                    heard_at = time.monotonic()
                    while not stop.is_set() and time.monotonic() < heard_at + _SILENT_SECONDS:
                        for notice in listening.notifies(timeout=_LISTEN_SECONDS):
                            heard_at = time.monotonic()
                            yield notice.payload
            except psycopg.Error:
                stop.wait(wait)
                wait = min(2 * wait, _LONGEST_RETRY_SECONDS)

    def close(self) -> None:
        self._sql.close()
