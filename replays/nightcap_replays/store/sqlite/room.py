"""Giving an SQLite file's unused space back to its disk."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir, mkdtemp

from nightcap_replays.errors import Unavailable, Unreadable
from nightcap_replays.store.sqlite import files
from nightcap_replays.store.sqlite.damage import cannot_open, require_own_wal

_WORTH_A_WORD = 50 * 2**20
_log = logging.getLogger("nightcap")


def _shrinks(file: Path) -> bool:
    """Files from before format 3 keep their free pages, until they are rewritten once."""
    with closing(files.connect_to_read(file)) as sql:
        return bool(sql.execute("PRAGMA auto_vacuum").fetchone()[0])


def _room_to_rewrite(file: Path) -> bool:
    return files.free_bytes(file) > 2 * files.size_of(file) + files.FULL_BYTES


def make_shrinkable(file: Path) -> None:
    """It stops all writers, so the caller holds the server's lock. A failure changes nothing."""
    with suppress(sqlite3.Error):
        if _shrinks(file) or not _room_to_rewrite(file):
            return
        if files.size_of(file) > _WORTH_A_WORD:
            _log.warning("Rewriting the database, so that purges can shrink it. This happens once.")
        with closing(files.connect(file, "mode=rw")) as sql:
            sql.execute("PRAGMA auto_vacuum = INCREMENTAL")
            sql.execute("VACUUM")
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def room_to_purge(path: Path) -> Iterator[Path]:
    """The file to purge: this one, or on a full disk a copy elsewhere that then takes its place.

    A server keeps a reserve instead, and its file has been made shrinkable.
    """
    file = path.resolve()
    files.make_room_to_open(file)
    try:
        shrinks = _shrinks(file)
        room = files.free_bytes(file) + files.size_of(files.beside(file, ".reserve"))
        cramped = room < 4 * files.FULL_BYTES or not (shrinks or _room_to_rewrite(file))
    except (sqlite3.Error, OSError):
        shrinks, cramped = True, False  # Opening it will name the cause.
    with ExitStack() as stack:
        try:
            if cramped or not shrinks:
                stack.enter_context(files.alone_on(file))
        except files.InUse:
            shrinks, cramped = True, False
        if cramped and shutil.disk_usage(gettempdir()).free > 3 * files.size_of(file):
            yield stack.enter_context(_elsewhere(file))
        elif shrinks:
            yield path
        else:
            before = _count(file)
            yield path
            if _count(file) != before:
                make_shrinkable(file)


def _count(file: Path) -> int:
    with closing(files.connect_to_read(file)) as sql:
        return int(sql.execute("SELECT count(*) FROM nights").fetchone()[0])


@contextmanager
def _elsewhere(file: Path) -> Iterator[Path]:
    copy, wal = Path(mkdtemp(prefix="nightcap-"), file.name), files.beside(file, "-wal")
    with ExitStack() as until_overwriting:
        until_overwriting.callback(shutil.rmtree, copy.parent)
        try:
            require_own_wal(file)
            with (
                closing(files.connect_to_read(file)) as source,
                closing(files.connect(copy, "mode=rwc")) as target,
            ):
                source.backup(target)
        except (Unreadable, sqlite3.Error) as error:
            raise cannot_open(file, error) from None
        before = _count(copy)
        yield copy
        if _count(copy) == before:
            return
        make_shrinkable(copy)
        if files.size_of(copy) > files.size_of(file) + files.size_of(wal) + files.free_bytes(file):
            raise Unavailable("The disk is too full, and nothing was deleted. Purge more at once.")
        until_overwriting.pop_all()
    _log.warning("The disk is full. If this is cut short, put %s in the database's place.", copy)
    for ending in "-wal", "-shm":
        files.beside(file, ending).unlink(missing_ok=True)
    with copy.open("rb") as purged, file.open("r+b") as place:
        shutil.copyfileobj(purged, place)
        place.truncate()
        os.fsync(place.fileno())
    shutil.rmtree(copy.parent)
