"""Finding damage in an SQLite file, and reading around it."""

import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from nightcap_core.text import printable
from nightcap_replays.errors import Unreadable
from nightcap_replays.store.sqlite import files

_CAUSES = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_READ", "SQLITE_IOERR_CORRUPTFS")
_WANT_OF_ROOM = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")
_ROWS_AT_ONCE = 500
# Keys of tables without a rowid are hexadecimal, so this many starting points cover them.
_MOST_SKIPS = 2**16


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(_CAUSES)


def is_sound(sql: sqlite3.Connection, table: str | None = None) -> bool:
    """Whether the pages of one table and its indexes can be read. Without one, all must agree."""
    check = f'quick_check("{table}")' if table else "integrity_check(1)"
    try:
        return sql.execute(f"PRAGMA {check}").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise


def require_own_wal(file: Path) -> None:
    """Before any connection that can write, which would fold the `-wal` file in as it closes."""
    belongs = files.wal_belongs(file)
    if belongs is None:
        # With a foreign one, tables and their indexes disagree. A damaged page looks the same,
        # but then the main file is no better alone.
        with (
            closing(files.connect(file, "mode=ro")) as whole,
            closing(files.connect(file, "immutable=1")) as main,
        ):
            belongs = is_sound(whole) or not is_sound(main)
    if not belongs:
        raise Unreadable(
            f"{printable(file.name)}-wal was left by another database of that name, and would "
            "corrupt this one. Move it away, or use `nightcap restore --replace`"
        )


def inspect(file: Path, seconds: float = math.inf) -> bool:
    """Raises `Unreadable` for damage that is more than some nights' own. False if time ran out.

    The records make up most of the file, and are not read.
    """
    give_up, file = time.monotonic() + seconds, file.resolve()
    files.make_room_to_open(file)
    try:
        require_own_wal(file)
    except (Unreadable, sqlite3.Error) as error:
        raise cannot_open(file, error) from None
    try:
        with closing(files.connect_to_read(file)) as sql:
            sql.set_progress_handler(lambda: time.monotonic() > give_up, 10_000)
            tables = sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
            for (table,) in [("sqlite_schema",), *tables]:
                if table == "records":
                    # Every new record goes there.
                    sql.execute("SELECT max(rowid) FROM records").fetchall()
                    sql.execute("SELECT 1 FROM records WHERE night = ''").fetchall()
                elif not is_sound(sql, table):
                    raise _damaged(file, f"in its table {printable(table)}")
    except sqlite3.Error as error:
        if is_damage(error) and error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            raise _damaged(file, str(error)) from None
        return False
    return True


def cannot_open(file: Path, error: Exception) -> Unreadable:
    cause = error.strerror if isinstance(error, OSError) else error
    if isinstance(error, sqlite3.Error):
        if is_damage(error) and error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            return _damaged(file, str(error))
        cause = cause_of(file.resolve(), error)
    return Unreadable(f"Cannot open the database {printable(str(file))}: {cause}.")


def cause_of(file: Path, error: sqlite3.Error) -> str:
    """SQLite has several words for a full disk."""
    vague = getattr(error, "sqlite_errorname", "").startswith(_WANT_OF_ROOM)
    if vague and not is_damage(error) and files.is_full(file):
        return "the disk is full. `nightcap purge` frees space"
    return str(error)


def _damaged(file: Path, where: str) -> Unreadable:
    shown = printable(str(file))
    advice = f"To save every sound night, stop its server and run: nightcap restore {shown}"
    try:
        with closing(files.connect_to_read(file.resolve())) as sql:
            sql.execute("PRAGMA writable_schema = ON")
            sql.execute("SELECT * FROM sqlite_schema").fetchall()
    except sqlite3.Error:
        where = "in its list of tables"
        advice = "Nightcap can save nothing from it. Use a backup: nightcap restore BACKUP"
    return Unreadable(f"The database {shown} is damaged ({where}). {advice} --db {shown} --replace")


def readable_rows(sql: sqlite3.Connection, table: str, columns: str = "*") -> Iterator[Any]:
    """All but those on damaged pages."""
    ((keyed,),) = sql.execute("SELECT wr FROM pragma_table_list WHERE name = ?", [table])
    key = sql.execute(f"PRAGMA table_info({table})").fetchone()[1] if keyed else "rowid"
    query = f"SELECT {key}, {columns} FROM {table} WHERE {key} > ? ORDER BY {key} LIMIT ?"
    after: Any = "" if keyed else 0
    size, skips = _ROWS_AT_ONCE, 0
    while skips < _MOST_SKIPS - 1:
        try:
            rows = sql.execute(query, [after, size]).fetchall()
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            if size == 1:
                skips += 1
                after = max(after, f"{skips:04x}") if keyed else after + 1
            size = 1
            continue
        if not rows:
            return
        yield from (row[1:] for row in rows)
        after, size = rows[-1][0], min(2 * size, _ROWS_AT_ONCE)
        skips = skips if keyed else 0
