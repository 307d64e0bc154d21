"""The SQLite schema, as migrations. A released migration is never edited: add one after it."""

from sqlite_utils import Database, Migrations

from nightcap_replays.errors import Unreadable

APPLICATION_ID = int.from_bytes(b"NCap")
VERSION = 4

migrations = Migrations("nightcap")


@migrations()
def version_1(db: Database) -> None:
    # Plain SQL throughout, since `transform()` would drop the triggers without a word.
    for statement in (
        """CREATE TABLE records (
            night TEXT NOT NULL, seq INTEGER NOT NULL, body TEXT NOT NULL, UNIQUE (night, seq)
        ) STRICT""",
        # This also stops REPLACE, which would get past the delete trigger.
        """CREATE TRIGGER records_only_append BEFORE INSERT ON records
            WHEN NEW.seq - 1 IS NOT
                    ifnull((SELECT max(seq) FROM records WHERE night = NEW.night), 0)
                OR EXISTS (SELECT 1 FROM records WHERE rowid = NEW.rowid)
            BEGIN SELECT RAISE(ABORT, 'a record must follow the last one of its night'); END""",
        """CREATE TRIGGER records_never_change BEFORE UPDATE ON records
            BEGIN SELECT RAISE(ABORT, 'records cannot be changed'); END""",
        """CREATE TRIGGER records_never_go BEFORE DELETE ON records
            BEGIN SELECT RAISE(ABORT, 'records cannot be deleted'); END""",
        "CREATE TABLE imports (night TEXT PRIMARY KEY) STRICT, WITHOUT ROWID",
        """CREATE TRIGGER imports_are_read_only BEFORE INSERT ON records
            WHEN EXISTS (SELECT 1 FROM imports WHERE night = NEW.night)
            BEGIN SELECT RAISE(ABORT, 'an imported night is read-only'); END""",
        """CREATE TABLE nights (
            night TEXT NOT NULL PRIMARY KEY, opened_at INTEGER NOT NULL, code TEXT, due INTEGER,
            rematch_of TEXT, summary TEXT NOT NULL
        ) STRICT""",
        "CREATE INDEX nights_by_age ON nights (opened_at, night)",
        "CREATE UNIQUE INDEX nights_by_code ON nights (code) WHERE code IS NOT NULL",
        "CREATE INDEX nights_due ON nights (night, due) WHERE due IS NOT NULL",
        "CREATE UNIQUE INDEX rematches ON nights (rematch_of) WHERE rematch_of IS NOT NULL",
        """CREATE TABLE guests_nights (
            night TEXT NOT NULL, guest TEXT NOT NULL, opened_at INTEGER NOT NULL,
            PRIMARY KEY (night, guest)
        ) STRICT, WITHOUT ROWID""",
        "CREATE INDEX guests_nights_by_age ON guests_nights (guest, opened_at, night)",
        "CREATE TABLE tokens (hash TEXT PRIMARY KEY, guest TEXT NOT NULL) STRICT, WITHOUT ROWID",
        """CREATE TABLE receipts (
            hash TEXT PRIMARY KEY, request TEXT NOT NULL, guest TEXT NOT NULL, night TEXT NOT NULL,
            ticket INTEGER
        ) STRICT, WITHOUT ROWID""",
        """CREATE TABLE seat_passes (
            hash TEXT PRIMARY KEY, night TEXT NOT NULL, ticket INTEGER NOT NULL,
            expires_at INTEGER NOT NULL
        ) STRICT, WITHOUT ROWID""",
        f"PRAGMA application_id = {APPLICATION_ID}",
        "PRAGMA user_version = 1",
    ):
        db.execute(statement)


@migrations()
def version_2(db: Database) -> None:
    db.execute(
        """CREATE TABLE reviews (
            night TEXT NOT NULL, version INTEGER NOT NULL, body TEXT NOT NULL,
            UNIQUE (night, version)
        ) STRICT"""
    )
    db.execute("PRAGMA user_version = 2")


@migrations()
def version_3(db: Database) -> None:
    # It reads no rows, so that a file with a damaged page can be migrated, and then saved.
    unless_purging = "ON records WHEN NOT EXISTS (SELECT 1 FROM marks WHERE name = 'purging')"
    for statement in (
        "CREATE TABLE marks (name TEXT NOT NULL PRIMARY KEY, value INTEGER NOT NULL) STRICT",
        "CREATE TABLE links (night TEXT NOT NULL PRIMARY KEY, rematch_of TEXT NOT NULL) STRICT",
        "CREATE TABLE stale (night TEXT NOT NULL PRIMARY KEY) STRICT",
        """CREATE TABLE endings (
            night TEXT NOT NULL PRIMARY KEY, code TEXT NOT NULL, ended_at INTEGER NOT NULL
        ) STRICT""",
        "CREATE INDEX endings_by_code ON endings (code, ended_at)",
        "CREATE TABLE remnants (night TEXT NOT NULL PRIMARY KEY) STRICT",
        """CREATE TABLE stamp (
            file TEXT NOT NULL, serial INTEGER NOT NULL, follows INTEGER NOT NULL
        ) STRICT""",
        "INSERT INTO stamp VALUES (hex(randomblob(16)), 1, 0)",
        "DROP TRIGGER IF EXISTS records_never_change",
        f"""CREATE TRIGGER records_never_change BEFORE UPDATE {unless_purging}
            BEGIN SELECT RAISE(ABORT, 'records cannot be changed'); END""",
        "DROP TRIGGER IF EXISTS records_never_go",
        f"""CREATE TRIGGER records_never_go BEFORE DELETE {unless_purging}
            BEGIN SELECT RAISE(ABORT, 'records cannot be deleted'); END""",
        "PRAGMA user_version = 3",
    ):
        db.execute(statement)


@migrations()
def version_4(db: Database) -> None:
    for statement in (
        """CREATE TABLE histories (
            hash TEXT NOT NULL, guest TEXT NOT NULL, PRIMARY KEY (hash, guest)
        ) STRICT""",
        "CREATE INDEX histories_by_guest ON histories (guest)",
        """CREATE TABLE groups (
            group_id TEXT NOT NULL PRIMARY KEY, code TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
            key_hash TEXT NOT NULL UNIQUE, created_at INTEGER NOT NULL, hosts_only INTEGER NOT NULL,
            closed_before INTEGER NOT NULL, turns INTEGER NOT NULL, shape INTEGER NOT NULL
        ) STRICT""",
        """CREATE TABLE group_hosts (
            group_id TEXT NOT NULL, guest TEXT NOT NULL, PRIMARY KEY (group_id, guest)
        ) STRICT""",
        "CREATE INDEX group_hosts_by_guest ON group_hosts (guest)",
        """CREATE TABLE group_seasons (
            group_id TEXT NOT NULL, season INTEGER NOT NULL, name TEXT NOT NULL,
            started_at INTEGER NOT NULL, PRIMARY KEY (group_id, season)
        ) STRICT""",
        """CREATE TABLE group_members (
            member TEXT NOT NULL PRIMARY KEY, group_id TEXT NOT NULL, name TEXT
        ) STRICT""",
        "CREATE INDEX group_members_by_group ON group_members (group_id)",
        # No index holds a name, or an erased one could stay behind in an inner page.
        """CREATE TABLE group_names (
            group_id TEXT NOT NULL, name TEXT NOT NULL, member TEXT NOT NULL
        ) STRICT""",
        "CREATE INDEX group_names_by_group ON group_names (group_id)",
        """CREATE TABLE group_nights (
            night TEXT NOT NULL PRIMARY KEY, group_id TEXT NOT NULL, evening TEXT NOT NULL,
            opened_at INTEGER NOT NULL, ended_at INTEGER, season INTEGER, turn INTEGER
        ) STRICT""",
        "CREATE INDEX group_nights_by_age ON group_nights (group_id, opened_at)",
        "CREATE INDEX group_nights_by_evening ON group_nights (evening, turn)",
        """CREATE TABLE group_seats (
            night TEXT NOT NULL, seat INTEGER NOT NULL, member TEXT NOT NULL, turn INTEGER NOT NULL,
            PRIMARY KEY (night, seat)
        ) STRICT""",
        "CREATE INDEX group_seats_by_member ON group_seats (member, turn)",
        """CREATE TABLE group_packs (
            pack TEXT NOT NULL PRIMARY KEY, group_id TEXT NOT NULL, game TEXT NOT NULL,
            name TEXT NOT NULL, questions INTEGER NOT NULL, shared INTEGER NOT NULL,
            saved_at INTEGER NOT NULL, body TEXT NOT NULL, source TEXT NOT NULL
        ) STRICT""",
        "CREATE INDEX group_packs_by_group ON group_packs (group_id)",
        """CREATE TABLE group_results (
            night TEXT NOT NULL PRIMARY KEY, group_id TEXT NOT NULL, body TEXT NOT NULL
        ) STRICT""",
        "CREATE INDEX group_results_by_group ON group_results (group_id)",
        """CREATE TABLE group_evenings (
            evening TEXT NOT NULL PRIMARY KEY, group_id TEXT NOT NULL, began_at INTEGER NOT NULL,
            body TEXT NOT NULL
        ) STRICT""",
        "CREATE INDEX group_evenings_by_age ON group_evenings (group_id, began_at, evening)",
        """CREATE TABLE group_tables (
            group_id TEXT NOT NULL, season INTEGER NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (group_id, season)
        ) STRICT""",
        """CREATE TABLE group_records (
            member TEXT NOT NULL PRIMARY KEY, group_id TEXT NOT NULL, body TEXT NOT NULL,
            details TEXT NOT NULL
        ) STRICT""",
        "CREATE INDEX group_records_by_group ON group_records (group_id)",
        "PRAGMA user_version = 4",
    ):
        db.execute(statement)


def version_of(db: Database) -> int:
    """0 for a database with nothing in it. Refuses another program's, and a newer Nightcap's."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise Unreadable("it belongs to another program")
    if version > VERSION:
        raise Unreadable(f"its format {version} needs a newer Nightcap than this one")
    return int(version)
