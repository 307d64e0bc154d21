"""Zeroes the unused space of an SQLite file's pages, and empties its `-wal` file.

When SQLite moves rows between pages, it can leave copies there, even with `secure_delete`. `VACUUM`
removes them, but it stops all writers, and needs twice the file's size in free space.
The layout of a page is in https://www.sqlite.org/fileformat2.html#b_tree_pages.

This runs as a process of its own, since closing a file drops all of a process's locks on it.
"""

import os
import sqlite3
import struct
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

# Other kinds of page begin with a lower byte, in any file of less than 600 GB.
_LEAVES = (0x0A, 0x0D)
_HEADER = struct.Struct(">BHHHB")
_PAGES_AT_ONCE = 1000


def _unclean(page: bytes) -> range:
    """The space between a leaf's pointers and its rows, if anything is in it."""
    if len(page) < _HEADER.size or page[0] not in _LEAVES:
        return range(0)
    _, _, cells, content, _ = _HEADER.unpack_from(page)
    start, end = _HEADER.size + 2 * cells, content or 2**16
    return range(start, end) if end <= len(page) and page[start:end].strip(b"\0") else range(0)


def _checkpoint(sql: sqlite3.Connection, mode: str) -> bool:
    busy, frames, done = sql.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    return not busy and frames == done


def _zero(
    sql: sqlite3.Connection, aside: sqlite3.Connection, file: BinaryIO, starts: Sequence[int]
) -> bool:
    (size,) = sql.execute("PRAGMA page_size").fetchone()
    with sql:
        sql.execute("BEGIN IMMEDIATE")
        # With no writer, and nothing left to fold in, nobody else changes the file.
        if not _checkpoint(aside, "PASSIVE"):
            return False
        for start in starts:
            file.seek(start)
            if unclean := _unclean(file.read(size)):
                file.seek(start + unclean.start)
                file.write(bytes(len(unclean)))
        os.fsync(file.fileno())
        # A commit makes other connections drop the pages that they have cached.
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        sql.execute(f"PRAGMA user_version = {version}")
    return True


def _insist(seconds: float, attempt: Callable[[], bool]) -> None:
    give_up = time.monotonic() + seconds
    while not attempt():
        if time.monotonic() > give_up:
            sys.exit("another program is reading the database")
        time.sleep(0.05)


def scrub(path: Path, seconds: float) -> None:
    with (
        path.open("r+b", buffering=0) as file,
        closing(sqlite3.connect(path, seconds, isolation_level=None)) as sql,
        # A checkpoint that waits for a reader holds up writers, so it waits only briefly.
        closing(sqlite3.connect(path, 0.05)) as aside,
    ):
        (size,) = sql.execute("PRAGMA page_size").fetchone()
        # Twice, since a writer may give a page another place during the first search.
        for _ in range(2):
            _insist(seconds, partial(_checkpoint, aside, "FULL"))
            file.seek(0)
            pages = enumerate(iter(partial(file.read, size), b""))
            starts = [number * size for number, page in pages if _unclean(page)]
            for first in range(0, len(starts), _PAGES_AT_ONCE):
                some = starts[first : first + _PAGES_AT_ONCE]
                _insist(seconds, partial(_zero, sql, aside, file, some))
                time.sleep(0.05 if starts[first + _PAGES_AT_ONCE :] else 0)
        _insist(seconds, partial(_checkpoint, aside, "TRUNCATE"))


if __name__ == "__main__":
    try:
        scrub(Path(sys.argv[1]), float(sys.argv[2]))
    except (sqlite3.Error, OSError) as error:
        sys.exit(str(error))
