"""Where nights are kept."""

import os

from nightcap_replays.errors import Unreadable
from nightcap_replays.store.base import Store
from nightcap_replays.store.sqlite import SqliteStore

__all__ = ["Store", "open_store"]


def open_store(db: str | os.PathLike[str], *, create: bool = True) -> Store:
    """Opens a database, and migrates it if it is older than this Nightcap."""
    if "://" in os.fspath(db):
        raise Unreadable("The database must be the path of an SQLite file, not a URL.")
    return SqliteStore(db, create=create)
