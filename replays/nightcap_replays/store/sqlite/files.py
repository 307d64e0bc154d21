"""An SQLite database as files: its lock, its room, and whether they are still the same files.

SQLite applies a `-wal` file to whatever database has its name, and goes on writing to a file that
was deleted. So each database has a stamp, which every new `-wal` file advances. The stamp in the
main file then shows whether it is the one that the `-wal` file continues.

Nothing here opens the main file but through SQLite: closing it would drop this process's locks.
"""

import logging
import os
import shutil
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from filelock import FileLock, Timeout

from nightcap_core.text import printable
from nightcap_replays.errors import Displaced, Unavailable, Unreadable

FULL_BYTES = 256 * 1024
RESERVE_BYTES = 8 * 2**20
_PLENTY_BYTES = 2**30
_STAMP = "SELECT file, serial, follows FROM stamp"
_log = logging.getLogger("nightcap")


class InUse(Unreadable):
    """A server has the file."""


class Stamp(NamedTuple):
    file: str
    serial: int
    follows: int
    """The main file's `serial` when this one was written, or 0 if it had none."""


def beside(file: Path, ending: str) -> Path:
    return file.with_name(file.name + ending)


def dated(file: Path, word: str) -> Path:
    """A free name beside `file`, such as `nightcap.db.replaced-20260131-201500`."""
    ending = f".{word}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (beside(file, f"{ending}.{number}" if number else ending) for number in count())
    return next(name for name in names if not (name.exists() or beside(name, "-wal").exists()))


def size_of(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


def is_writable(file: Path) -> bool:
    # Root may write to anything, but whoever took the permission away meant it.
    return os.access(file, os.W_OK) and bool(file.stat().st_mode & stat.S_IWUSR)


def create(file: Path) -> None:
    if size_of(wal := beside(file, "-wal")) and not file.exists():
        # SQLite would delete it, with the last moves of a database that may only have been moved.
        kept = wal.rename(beside(dated(file, "replaced"), "-wal"))
        _log.warning("An earlier database left a -wal file, which is kept as %s.", kept)
    # Seeds of running nights are in here, so the file is its owner's alone.
    file.touch(0o600)


def connect(file: Path, options: str, seconds: float = 5) -> sqlite3.Connection:
    uri = f"file:{quote(os.fsencode(file), safe='')}?{options}"
    return sqlite3.connect(uri, seconds, isolation_level=None, check_same_thread=False, uri=True)


def connect_to_read(file: Path) -> sqlite3.Connection:
    """It changes no file and leaves none behind, and works on a read-only or full disk."""
    if beside(file, "-wal").exists():
        return connect(file, "mode=ro")
    if is_writable(file) and os.access(file.parent, os.W_OK) and free_bytes(file) > FULL_BYTES:
        # A read-only connection could not remove the files that it makes.
        sql = connect(file, "mode=rw")
        sql.execute("PRAGMA query_only = ON")
        return sql
    return connect(file, "immutable=1")


@contextmanager
def alone_on(file: Path) -> Iterator[None]:
    """Streams hear only of their own server's writes, so an SQLite file has one server."""
    lock = FileLock(beside(file.resolve(), ".lock"))
    try:
        # A server that was just killed needs a moment to be gone.
        lock.acquire(timeout=1)
    except Timeout:
        raise InUse(f"Another server is using {printable(str(file))}. Stop it first.") from None
    except OSError as error:
        raise Unreadable(f"Cannot lock {printable(str(file))}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


class LockKeeper:
    """Takes the lock of `alone_on` again when its file is deleted, which would let others in."""

    def __init__(self, file: Path) -> None:
        self._file, self._lock = file, beside(file.resolve(), ".lock")
        self._held: os.stat_result | None = None
        self._taken = ExitStack()

    def keep(self) -> None:
        """The first call finds the lock held by this process."""
        with suppress(FileNotFoundError):
            self._held = self._held or self._lock.stat()
            if os.path.samestat(self._held, self._lock.stat()):
                return
        if self._lock.parent.is_dir():
            self._taken.enter_context(alone_on(self._file))
            self._held = self._lock.stat()

    def close(self) -> None:
        self._taken.close()


def free_bytes(file: Path) -> int:
    return shutil.disk_usage(file.parent).free


def is_full(file: Path) -> bool:
    return file.parent.is_dir() and free_bytes(file) < FULL_BYTES


def keep_reserve(file: Path) -> None:
    reserve = beside(file, ".reserve")
    with suppress(OSError):
        held, free = size_of(reserve), free_bytes(file)
        wanted = min(RESERVE_BYTES, (free + held) // 4)
        if free < _PLENTY_BYTES and held < wanted // 2:
            reserve.touch(0o600)
            # Random, or a filesystem that compresses would set nothing aside.
            reserve.write_bytes(os.urandom(wanted))


def release_reserve(file: Path) -> None:
    with suppress(OSError):
        beside(file, ".reserve").unlink()


def make_room_to_open(file: Path) -> None:
    """The first connection needs some for its `-shm` file. A purge needs the rest."""
    reserve = beside(file, ".reserve")
    with suppress(OSError):
        if is_full(file) and not size_of(beside(file, "-shm")):
            os.truncate(reserve, max(0, size_of(reserve) - FULL_BYTES))


def stamp_of(sql: sqlite3.Connection) -> Stamp | None:
    """None for an older format. Raises `sqlite3.DatabaseError` if it cannot be told."""
    if sql.execute("PRAGMA user_version").fetchone()[0] < 3:
        return None
    match sql.execute(_STAMP).fetchall():
        case [(str(file), int(serial), int(follows))]:
            return Stamp(file, serial, follows)
    raise sqlite3.DatabaseError("its stamp is damaged")


def main_stamp(file: Path) -> Stamp | None:
    """That of the main file alone, without its `-wal` file."""
    with closing(connect(file, "immutable=1")) as sql:
        # During a checkpoint, the header may count more pages than there are yet.
        sql.execute("PRAGMA writable_schema = ON")
        return stamp_of(sql)


def wal_belongs(file: Path) -> bool | None:
    """Whether the `-wal` file, if there is one, continues this very file. None if unknown."""
    if not size_of(beside(file, "-wal")):
        return True
    if not size_of(file):
        return False
    with suppress(sqlite3.Error), closing(connect(file, "mode=ro")) as sql:
        sql.execute("BEGIN")
        whole, main = stamp_of(sql), main_stamp(file)
        if whole is None:
            return None if main is None else False
        if main is None:
            return None if whole.follows == 0 else False
        if main.file != whole.file:
            return False
        # Otherwise an older copy of it, unless a power cut has undone a checkpoint.
        return True if whole.follows <= main.serial <= whole.serial else None
    return None


class Watch:
    """Notices when the files under a connection are deleted, replaced or overwritten."""

    def __init__(self, file: Path, sql: sqlite3.Connection) -> None:
        self._file, self._shown = file, printable(str(file))
        self._paths = {end: f"{file}{end}" for end in ("", "-wal", "-shm")}
        self._own = self._seen = None
        with suppress(sqlite3.DatabaseError):
            self._own, self._seen = stamp_of(sql), main_stamp(file)
        self._identities = {end: self._identity(end) for end in self._paths}
        self._modified, self.overwritten, self.stamp_is_due = file.stat().st_mtime_ns, False, True
        self.tampered = False
        """Whether the main file has changed, and no checkpoint explains it."""

    def is_own(self, end: str) -> bool:
        return self._identity(end) == self._identities[end]

    def is_displaced(self) -> bool:
        try:
            self.look("-wal", "-shm")
        except Unavailable as error:
            return isinstance(error, Displaced) or not self.is_own("-wal")
        return False

    def look(self, *ends: str) -> None:
        """At the main file, and at those beside it with these endings."""
        try:
            found = os.stat(self._paths[""])  # noqa: PTH116 - twice for every commit
        except OSError as error:
            raise Displaced(f"The database {self._shown} is gone: {error.strerror}.") from None
        if (found.st_dev, found.st_ino) != self._identities[""]:
            raise Displaced(f"Another file has taken the place of the database {self._shown}.")
        if found.st_mtime_ns != self._modified and self._own:
            self._read_stamp(self._own)
            self._modified, self.stamp_is_due = found.st_mtime_ns, True
        if self.overwritten:
            raise Displaced(f"The database {self._shown} was overwritten.")
        for end in ends:
            if self._identities[end] and not self.is_own(end):
                raise Displaced(f"The database's file {self._shown}{end} was deleted or replaced.")
        if not found.st_mode & stat.S_IWUSR:
            raise Unavailable(f"The database {self._shown} is read-only.")

    def stamp(self, sql: sqlite3.Connection) -> None:
        """Within a transaction."""
        if self.stamp_is_due and self._own:
            follows = self._seen.serial if self._seen else 0
            sql.execute("UPDATE stamp SET serial = serial + 1, follows = ?", [follows])

    def _read_stamp(self, own: Stamp) -> None:
        try:
            main, seen = main_stamp(self._file), self._seen
        except sqlite3.Error as error:
            self.tampered = True
            raise Unavailable(f"The database {self._shown} cannot be read: {error}.") from None
        if main is None:
            self.overwritten |= seen is not None
        else:
            self.overwritten |= main.file != own.file or main.serial < (seen.serial if seen else 0)
            self._seen, self.tampered = main, self.tampered or main == seen

    def _identity(self, end: str) -> tuple[int, int] | None:
        try:
            found = os.stat(self._paths[end])  # noqa: PTH116
        except OSError:
            return None
        return found.st_dev, found.st_ino
