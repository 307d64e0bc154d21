"""Where nights are kept."""

import os

from nightcap_replays.errors import Unreadable
from nightcap_replays.store.base import Store
from nightcap_replays.store.sqlite import SqliteStore

__all__ = ["Store", "open_store"]


def open_store(db: str | os.PathLike[str], *, create: bool = True) -> Store:
    """Opens an SQLite file or a `postgresql://` URL, and migrates it if it is older."""
    address = os.fspath(db)
    if "://" not in address:
        return SqliteStore(db, create=create)
    if not address.startswith(("postgresql://", "postgres://")):
        raise Unreadable("The database must be an SQLite file, or a URL that begins postgresql://.")
    try:
        from nightcap_replays.store.postgres import PostgresStore
    except ImportError:
        raise Unreadable(
            "PostgreSQL needs the `postgres` extra. In the project's folder, run: "
            'pip install ".[postgres]"'
        ) from None
    return PostgresStore(address, create=create)
