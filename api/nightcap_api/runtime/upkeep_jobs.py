"""The upkeep's long jobs, each on a connection of its own, for another thread or process."""

import math
from pathlib import Path

from nightcap_core import Refusal
from nightcap_replays import Conflict, Unavailable, Unreadable, open_store
from nightcap_replays.log.erasure import Erased
from nightcap_replays.store.backups import back_up_and_verify, eraser_of_backups
from nightcap_replays.store.sqlite.damage import inspect

_PROBLEMS_NAMED = 20


def damage_in(db: str, seconds: float = math.inf) -> tuple[bool, str | None]:
    """First, whether the search was finished."""
    try:
        return inspect(Path(db), seconds), None
    except Unreadable as error:
        return True, str(error)


def expired(db: str, since: int, lobbies: bool) -> list[str] | None:
    """None if there is nothing to do, not even a purge to finish."""
    with open_store(db, read_only=True) as store:
        nights = store.lobbies_before(since) if lobbies else store.finished_before(since)
        # A group that still plays would lose its seasons and ratings from the front.
        kept = store.groups.nights.counted_by_groups(since) if nights and not lobbies else ()
        nights = [night for night in nights if night not in kept]
        return nights if nights or store.purge_unfinished() else None


def purge(db: str, nights: list[str], idle_since: int) -> str | None:
    try:
        with open_store(db, create=False) as store:
            store.purge(nights, idle_since=idle_since)
    except (Conflict, Unavailable, Unreadable, OSError) as error:
        return str(error)
    return None


def erase(db: str, group: str, member: str, backups: Path | None) -> Erased | str:
    """Or why the database cannot be used."""
    try:
        with open_store(db, create=False) as store:
            return store.erase_member(group, member, eraser_of_backups(backups))
    except (Conflict, Unavailable, Unreadable, OSError) as error:
        return str(error)


def finish_erasing(db: str, backups: Path | None) -> str | None:
    try:
        with open_store(db, create=False) as store:
            store.finish_erasing(eraser_of_backups(backups))
            return store.wipe_files()
    except (Refusal, Conflict, Unavailable, Unreadable, OSError) as error:
        return str(error)


def back_up(db: str, folder: Path, keep: int, min_free: int) -> list[str]:
    try:
        problems = back_up_and_verify(db, folder, keep, min_free)
    except (Conflict, Unavailable, Unreadable, OSError) as error:
        return [f"No backup was made. {error}"]
    if not problems:
        return []
    kept = f"The backup has faults ({len(problems):,}), so the older ones are all kept."
    return [kept, *problems[:_PROBLEMS_NAMED]]
