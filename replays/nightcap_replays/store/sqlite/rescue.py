"""Saving what only an open connection can still read, once its files are deleted or replaced."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir

from nightcap_core.text import printable
from nightcap_replays.errors import Unavailable
from nightcap_replays.store.sqlite import files

_log = logging.getLogger("nightcap")


def rescued_copies(file: Path, backups: Path | None) -> list[Path]:
    folders = [folder for folder in (file.parent, backups) if folder]
    found = {one for folder in folders for one in folder.glob("*.rescued-*[0-9]")}
    return sorted(one for one in found if one.name.startswith(f"{file.name}.rescued-"))


class Rescue:
    def __init__(self, file: Path, sql: sqlite3.Connection, watch: files.Watch) -> None:
        self._file, self._sql, self._watch = file, sql, watch
        self._copy: Path | None = None
        self._temporary = False

    def secure(self, backups: Path | None) -> None:
        """Raises `Unavailable` for as long as the connection should stay open."""
        if not self._watch.is_displaced() or self._watch.overwritten:
            return
        in_place = self._watch.is_own("")
        if in_place and self._watch.is_own("-wal"):
            return
        files.release_reserve(self._file)
        if in_place and self._fold_wal():
            if self._copy:
                self._copy.unlink(missing_ok=True)
                _log.warning("The database is whole again, so its rescued copy is deleted.")
                self._copy = None
            return
        if not self._copy:
            self._save_somewhere(backups)
        if in_place:
            raise Unavailable(
                "The database lacks its last moves until its disk has room for them, and no "
                "other program is reading it."
            )

    @contextmanager
    def closing(self) -> Iterator[None]:
        """Around closing the connection."""
        watch = self._watch
        with ExitStack() as afterwards:
            afterwards.callback(self._bring_home)
            with suppress(OSError):
                if watch.is_displaced() and (watch.overwritten or not self._fold_wal()):
                    self._keep_wal_out(afterwards)
            yield

    def _keep_wal_out(self, afterwards: ExitStack) -> None:
        """It must not reach another file that has the name now, nor only half of its own."""
        watch, wal = self._watch, files.beside(self._file, "-wal")
        aside = files.dated(self._file, "replaced")
        if not watch.is_own("-wal"):
            if watch.is_own(""):
                # As it closes, SQLite makes a checkpoint, unless the file has been moved.
                afterwards.callback(self._file.rename(aside).rename, self._file)
        elif (watch.overwritten or self._copy) and files.size_of(wal):
            if not self._copy:
                with suppress(OSError):
                    shutil.copy(wal, files.beside(aside, "-wal"))
            os.truncate(wal, 0)

    def _fold_wal(self) -> bool:
        try:
            # A checkpoint that ran out of room would leave the main file half old and half new.
            growth = _size(self._sql) - files.size_of(self._file)
            if self._watch.is_own("") and growth > files.free_bytes(self._file):
                return False
            return not self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            return False

    def _save_somewhere(self, backups: Path | None) -> None:
        cause: Exception | None = None
        for folder in self._file.parent, *([backups] if backups else []), None:
            try:
                if backups and folder == backups:
                    backups.mkdir(0o700, parents=True, exist_ok=True)
                self._save(self._sql, folder)
                return
            except (OSError, sqlite3.Error) as error:
                cause = error
        raise Unavailable(
            f"No copy of the database can be saved: {cause}. Make room on its disk before you "
            "stop the server, or its last moves are lost."
        )

    def _save(self, source: sqlite3.Connection, folder: Path | None) -> None:
        """Without a folder, in the temporary one."""
        copy = files.dated((folder or Path(gettempdir())) / self._file.name, "rescued")
        if files.free_bytes(copy) < _size(source):
            raise OSError("there is no room for it")
        draft = files.beside(copy, ".part")
        draft.touch(0o600, exist_ok=False)
        try:
            with closing(files.connect(draft, "mode=rw")) as target:
                target.execute("PRAGMA journal_mode = OFF")
                source.backup(target)
            draft.rename(copy)
        finally:
            draft.unlink(missing_ok=True)
        self._copy, self._temporary = copy, folder is None
        _log.error(
            "Every move that was acknowledged is saved in %s. To go on from there, move that "
            "file to %s.%s",
            printable(str(copy)),
            printable(str(self._file)),
            "" if folder else " Move it now: a temporary folder may go when the server stops.",
        )

    def _bring_home(self) -> None:
        """A deleted file gives its room back only once it is closed."""
        if (away := self._copy) and self._temporary:
            with suppress(OSError, sqlite3.Error):
                with closing(files.connect(away, "immutable=1")) as source:
                    self._save(source, self._file.parent)
                away.unlink()


def _size(sql: sqlite3.Connection) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(sql.execute(query).fetchone()[0])
