"""Making backups, and putting one in place."""

import logging
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from nightcap_core import Refusal
from nightcap_core.text import printable
from nightcap_replays.errors import BadLog, Conflict, Unavailable, Unreadable
from nightcap_replays.log.erasure import Elsewhere, Erasure
from nightcap_replays.store import Store, is_url, open_store
from nightcap_replays.store.groups.tables import DECIDED
from nightcap_replays.store.rows import Copied
from nightcap_replays.store.sqlite import files
from nightcap_replays.store.sqlite.damage import is_sound
from nightcap_replays.store.sqlite.salvage import at_full_length
from nightcap_replays.store.sqlite.store import SqliteStore

_SCHEDULED = re.compile(r"nightcap-[0-9]{8}-[0-9]{6}\.db")
_DRAFTS = ".nightcap-"
_log = logging.getLogger("nightcap")


@contextmanager
def _source(db: str) -> Iterator[Store]:
    with (
        nullcontext(db) if is_url(db) else at_full_length(Path(db)) as place,
        open_store(place, read_only=True) as store,
    ):
        yield store


@contextmanager
def _drafted(db: str, folder: Path, prefix: str = ".") -> Iterator[tuple[Path, Copied]]:
    """A checked copy of `db` that is on disk in `folder`, until the caller gives it its name."""
    with TemporaryDirectory(".part", prefix, folder) as drafts:
        draft = Path(drafts, "draft.db")
        with _source(db) as source, SqliteStore(draft, wal=False) as target:
            copied = source.copy_into(target)
            target.update_projections()
        with closing(sqlite3.connect(draft)) as sql:
            if not is_sound(sql):
                raise Unavailable(f"The copy in {printable(str(folder))} came out damaged.")
        yield draft, copied
    _sync_names(folder)


def _sync_names(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def back_up(db: str, file: Path) -> Copied:
    with _drafted(db, file.parent) as (draft, copied):
        draft.replace(file)
    return copied


def scheduled_backups(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(file for file in folder.glob("*.db") if _SCHEDULED.fullmatch(file.name))


def back_up_and_verify(db: str, folder: Path, keep: int, min_free: int) -> list[str]:
    """Adds a backup to `folder`, and deletes all but the newest `keep`. Lists what is amiss.

    While anything is, no backup is deleted, since an older one may have it whole. Nor is one
    of another database, which may be all that is left of that.
    """
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for left_over in folder.glob(f"{_DRAFTS}*.part"):
        shutil.rmtree(left_over, ignore_errors=True)
    with open_store(db, read_only=True) as source:
        if shutil.disk_usage(folder).free - source.used_bytes() < min_free:
            raise Unavailable(f"There is no room for it in {printable(str(folder))}.")
    name = folder / f"nightcap-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    with _drafted(db, folder, _DRAFTS) as (draft, copied):
        problems = [*losses(copied), *_unverified(draft)]
        draft.replace(name)
    origin, others = _origin(name), [file for file in scheduled_backups(folder) if file != name]
    older = [file for file in others if origin is not None and _origin(file) == origin]
    for file in [] if problems else older[::-1][keep - 1 :]:
        file.unlink()
    return problems


def eraser_of_backups(folder: Path | None) -> Elsewhere:
    def erase(erasure: Erasure) -> None:
        for backup in scheduled_backups(folder) if folder else ():
            try:
                _erase_from(backup, erasure)
            except (Refusal, Conflict, Unavailable, Unreadable, OSError, sqlite3.Error) as error:
                # The rotation may have deleted it meanwhile.
                if backup.exists():
                    _log.error("An erased member's name stays in %s. %s", backup, error)
                    erasure.backups_left += 1

    return erase


def _erase_from(backup: Path, erasure: Erasure) -> None:
    """In a copy, which takes its place only once it is whole. It keeps the backup's time."""
    with open_store(backup, read_only=True) as store:
        has_group = any(group.id == erasure.group for group in store.groups.listed())
        if not (has_group or any(store.evening(night, 1) for night in erasure.evenings)):
            return
    with TemporaryDirectory(".part", _DRAFTS, backup.parent) as drafts:
        draft, before = Path(drafts, "draft.db"), backup.stat()
        shutil.copy(backup, draft)
        with SqliteStore(draft, wal=False) as copy:
            copy.erase_in_backup(erasure)
        with closing(sqlite3.connect(draft)) as sql:
            sql.execute("VACUUM")
            if not is_sound(sql):
                raise Unavailable("Its copy came out damaged.")
        _hand_to_owner(backup, draft)
        os.utime(draft, ns=(before.st_atime_ns, before.st_mtime_ns))
        draft.replace(backup)
    _sync_names(backup.parent)


def _origin(backup: Path) -> int | None:
    with suppress(sqlite3.Error), closing(files.connect(backup, "immutable=1")) as sql:
        for (origin,) in sql.execute("SELECT value FROM marks WHERE name = 'copy_of'"):
            return int(origin)
    return None


def _unverified(file: Path) -> Iterator[str]:
    with open_store(file, read_only=True) as store:
        for night in store.night_ids():
            try:
                # Without a game that works, its records are still saved as they are.
                store.verify(night)
            except BadLog:
                yield f"Night {printable(night)} does not verify."
            except Exception:
                continue


def losses(copied: Copied) -> list[str]:
    said = [f"Night {printable(night)} is damaged, and was left out." for night in copied.lost]
    for table in copied.damaged_tables:
        if table in (
            "imports",
            "tokens",
            "receipts",
            "seat_passes",
            "links",
            "histories",
            *DECIDED,
        ):
            said.append(f"The table {table} is damaged, and may have lost some rows.")
    return said


def restore(source: str, db: str, *, replace: bool = False) -> tuple[Copied, str | None]:
    """Also says where the database that it replaced is kept."""
    file = Path(db).resolve()
    if is_url(db) or (file.exists() and not replace):
        schema = f"nightcap_replaced_{datetime.now(UTC):%Y%m%d_%H%M%S}" if replace else None
        with _source(source) as old, open_store(db) as new:
            copied = old.copy_into(new, set_aside=schema)
            new.update_projections()
        return copied, schema and f"the schema {schema}"
    if file.is_dir() or not file.parent.is_dir():
        raise Unreadable(f"{printable(db)} is no place for a database.")
    with ExitStack() as stack:
        stack.enter_context(files.alone_on(file))
        draft, copied = stack.enter_context(_drafted(source, file.parent))
        if file.exists() and not replace:
            raise Conflict(f"{printable(db)} has appeared meanwhile, so nothing was copied.")
        _hand_to_owner(file, draft)
        kept = files.dated(file, "replaced")
        # The main file goes last, so that no later one can meet the others.
        moved = [end for end in ("-wal", "-journal", "") if files.beside(file, end).exists()]
        for end in moved:
            files.beside(file, end).rename(files.beside(kept, end))
        files.beside(file, "-shm").unlink(missing_ok=True)
        draft.rename(file)
    return copied, f"{kept}{moved[-1]}" if moved else None


def _hand_to_owner(file: Path, draft: Path) -> None:
    """Root may restore the database of a service that runs as another user."""
    if sys.platform != "win32":
        owner = (file if file.exists() else file.parent).stat()
        for made in draft, files.beside(file, ".lock"):
            with suppress(OSError):
                os.chown(made, owner.st_uid, owner.st_gid)
