"""Where nights are kept."""

import os

from nightcap_replays.errors import Unreadable
from nightcap_replays.store.base import Store
from nightcap_replays.store.sqlite.store import SqliteStore

__all__ = ["Store", "is_url", "open_store"]


def is_url(db: str | os.PathLike[str]) -> bool:
    return "://" in os.fspath(db)


def open_store(
    db: str | os.PathLike[str], *, create: bool = True, read_only: bool = False
) -> Store:
    """Opens an SQLite file or a `postgresql://` URL, and migrates it if it is older.

    With `read_only`, a file stays as it is, and projections of an older version are not rebuilt.
    """
    create = create and not read_only
    store = (
        _on_postgres(os.fspath(db), create)
        if is_url(db)
        else SqliteStore(db, create=create, read_only=read_only)
    )
    try:
        if not read_only:
            store.update_projections()
    except BaseException:
        store.close()
        raise
    return store


def _on_postgres(url: str, create: bool) -> Store:
    if not url.startswith(("postgresql://", "postgres://")):
        raise Unreadable("The database must be an SQLite file, or a URL that begins postgresql://.")
    try:
        from nightcap_replays.store.postgres.store import PostgresStore
    except ImportError:
        raise Unreadable(
            "PostgreSQL needs the `postgres` extra. In the project's folder, run: "
            'pip install ".[postgres]"'
        ) from None
    return PostgresStore(url, create=create)
