"""Writing PostgreSQL's tables afresh, since a plain `VACUUM` leaves old rows' bytes in the files.

`VACUUM FULL` makes new files for a table, its TOAST table and its indexes. It locks the table
meanwhile, so a large one waits until nobody is playing.
"""

import time
from collections.abc import Callable
from typing import Any

import psycopg

from nightcap_replays.errors import Unavailable

QUICK_BYTES = 32 * 2**20
PATIENCE_SECONDS = 5.0
_TEXTS = {
    "records": ["body"],
    "nights": ["summary"],
    "reviews": ["body"],
    "groups": ["name"],
    "group_seasons": ["name"],
    "group_members": ["name"],
    "group_names": ["name"],
    "group_packs": ["name", "body", "source"],
}
_OLDEST = """
    SELECT max(age(oldest)) FROM (
        SELECT pg_snapshot_xmin(pg_current_snapshot())::xid
        UNION ALL SELECT xmin FROM pg_replication_slots
        UNION ALL SELECT backend_xmin FROM pg_stat_activity
            WHERE coalesce(datname, current_database()) = current_database()
                AND backend_type IS DISTINCT FROM 'autovacuum worker'
    ) AS all_of (oldest)
"""
_FILE = "SELECT pg_relation_filenode(%s::regclass)"


def wipe(sql: psycopg.Connection[Any], may_stall: Callable[[], bool]) -> None:
    def value(query: str, *parameters: object) -> Any:
        return sql.execute(query, parameters).fetchall()[0][0]

    def outlive_readers() -> None:
        """Old rows are kept for as long as any transaction might look at them."""
        now = value("SELECT pg_current_xact_id()::xid::text")
        _insist(
            lambda: value(f"SELECT ({_OLDEST}) < age(%s::text::xid)", now),
            "An older transaction or a standby still needs them.",
        )

    def run(statement: str) -> None:
        def attempt() -> bool:
            try:
                sql.execute(statement)
            except psycopg.errors.LockNotAvailable:
                return False
            return True

        _insist(attempt, "Another program is reading the database.")

    def afresh(table: str) -> bool:
        """Without the right to, it only warns."""
        before = value(_FILE, table)
        run(f"VACUUM FULL {table}")
        return bool(value(_FILE, table) != before)

    sizes = [value("SELECT pg_total_relation_size(%s::regclass)", table) for table in _TEXTS]
    if max(sizes) > QUICK_BYTES and not may_stall():
        raise Unavailable("Clearing them would hold up play, so it waits until nobody is playing.")
    outlive_readers()
    # Whoever waits for a lock holds up all who come after.
    sql.execute("SET lock_timeout = '100ms'")
    try:
        for table, columns in _TEXTS.items():
            if not afresh(table):
                raise Unavailable(f"Only the owner of the table {table} can clear them.")
            # The planner's statistics hold samples, and an empty table would keep its old ones.
            for column in columns if value(f"SELECT NOT EXISTS (SELECT FROM {table})") else ():
                run(f"ALTER TABLE {table} ALTER {column} TYPE text")
            run(f"ANALYZE {table}")
        outlive_readers()
        afresh("pg_catalog.pg_statistic")
    finally:
        sql.execute("SET lock_timeout = '5s'")


def _insist(attempt: Callable[[], bool], why: str) -> None:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not attempt():
        if time.monotonic() > give_up:
            raise Unavailable(why)
        time.sleep(0.1)
