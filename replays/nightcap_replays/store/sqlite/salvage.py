"""Reading what SQLite cannot reach in a damaged file, from a copy that is changed to let it.

The layout of the file is in https://www.sqlite.org/fileformat2.html.
"""

import os
import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from nightcap_replays.store.sqlite import files

_HEADER = struct.Struct(">16sH10xI")
_TABLE_LEAF = 0x0D


@contextmanager
def at_full_length(file: Path) -> Iterator[Path]:
    """This file, or if its end is cut off, a copy with empty pages in place of the lost ones."""
    if not _seems_short(file):
        yield file
        return
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(file, Path(folder, file.name)))
        with copy.open("rb") as start:
            _, size, count = _HEADER.unpack(start.read(_HEADER.size))
        # Rows fill a page from its end, so a part of one is no use.
        os.truncate(copy, files.size_of(copy) // size * size)
        os.truncate(copy, size * count)
        yield copy


def _seems_short(file: Path) -> bool:
    if files.size_of(files.beside(file.resolve(), "-wal")):
        return False  # The length is then the one that the `-wal` file gives.
    with suppress(sqlite3.Error), closing(files.connect(file, "immutable=1")) as sql:
        try:
            sql.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError:
            # With this, SQLite overlooks that the header counts more pages than there are.
            sql.execute("PRAGMA writable_schema = ON")
            sql.execute("SELECT * FROM sqlite_schema").fetchall()
            return True
        return bool(files.size_of(file) % sql.execute("PRAGMA page_size").fetchone()[0])
    return False


def records_on_leaves(sql: sqlite3.Connection) -> sqlite3.Connection:
    """A temporary database whose table `found` has the records of every page that holds any.

    That includes those below a lost inner page. Each leaf is read as if it were the whole table.
    """
    found = sqlite3.connect("", check_same_thread=False)
    found.execute("CREATE TABLE found (night, seq, body, UNIQUE (night, seq))")
    with suppress(OSError, sqlite3.Error), TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        with closing(files.connect(copy, "mode=rwc")) as target:
            sql.backup(target)
            (size,) = target.execute("PRAGMA page_size").fetchone()
        with copy.open("rb") as file:
            pages = enumerate(iter(partial(file.read, size), b""), 1)
            leaves = [n for n, page in pages if page[0] == _TABLE_LEAF and b'{"seq":' in page]
        with closing(files.connect(copy, "mode=rw")) as scratch:
            scratch.execute("PRAGMA synchronous = OFF")
            for leaf in leaves:
                with suppress(sqlite3.DatabaseError):
                    rows = _records_on(scratch, leaf)
                    found.executemany("INSERT OR IGNORE INTO found VALUES (?, ?, ?)", rows)
    return found


def _records_on(scratch: sqlite3.Connection, leaf: int) -> list[tuple[str, int, bytes]]:
    scratch.execute("PRAGMA writable_schema = ON")
    scratch.execute("UPDATE sqlite_schema SET rootpage = ? WHERE name = 'records'", [leaf])
    scratch.execute("PRAGMA writable_schema = RESET")
    return scratch.execute(
        "SELECT night, seq, CAST(body AS BLOB) FROM records NOT INDEXED"
        """ WHERE body LIKE '{"seq":' || seq || ',%'"""
    ).fetchall()
