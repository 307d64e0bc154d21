import multiprocessing
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from nightcap_replays import BadLog, Unavailable, Unreadable, open_store
from nightcap_replays.store.sqlite import store as sqlite
from tests.core.nights import lobby
from tests.replays.logs import JOINED, OVER


@pytest.fixture
def database(sqlite_database):
    return sqlite_database


@pytest.fixture
def sql(store, database):
    """A plain connection to a database that holds a night of two records."""
    store.append(JOINED.id, 0, JOINED.records)
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        yield connection


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE records SET body = '{}'",
        "UPDATE OR REPLACE records SET seq = 1 WHERE seq = 2",
        "DELETE FROM records",
        "DELETE FROM records WHERE seq = 2",
        "INSERT INTO records SELECT night, 2, '{}' FROM records LIMIT 1",
        "INSERT INTO records SELECT night, 4, '{}' FROM records LIMIT 1",
        "REPLACE INTO records SELECT night, 2, '{}' FROM records LIMIT 1",
        "REPLACE INTO records (rowid, night, seq, body) VALUES (1, 'other', 1, '{}')",
        "INSERT INTO records SELECT * FROM records WHERE 1 ON CONFLICT DO UPDATE SET body = '{}'",
    ],
)
def test_the_database_itself_refuses(statement, sql, store):
    with pytest.raises(sqlite3.IntegrityError):
        sql.execute(statement)
    assert store.read(JOINED.id) == JOINED


def test_a_database_is_marked_and_in_wal_mode(sql):
    pragmas = "application_id", "user_version", "journal_mode"
    found = [sql.execute(f"PRAGMA {pragma}").fetchone()[0] for pragma in pragmas]
    assert found == [0x4E436170, 4, "wal"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_its_owner_can_read_the_seeds(sql, database):
    files = list(database.parent.iterdir())
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_a_newer_database_is_refused(sql, database):
    sql.execute("PRAGMA user_version = 5")
    with pytest.raises(Unreadable, match="format 5 needs a newer Nightcap"):
        open_store(database)


@pytest.mark.parametrize("statement", ["CREATE TABLE records (x)", "PRAGMA application_id = 7"])
def test_another_programs_database_is_refused_and_left_alone(statement, database):
    with closing(sqlite3.connect(database)) as theirs:
        theirs.execute(statement)
    before = database.read_bytes()
    with pytest.raises(Unreadable, match="another program"):
        open_store(database)
    assert database.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_and_left_alone(database):
    database.write_text("Dear diary\n" * 50)
    with pytest.raises(Unreadable, match="not a database"):
        open_store(database)
    assert database.read_text() == "Dear diary\n" * 50


@pytest.mark.parametrize("path", [".", "missing/nightcap.db", "a\0b"])
def test_a_path_that_cannot_hold_a_database_is_refused(path, tmp_path):
    with pytest.raises(Unreadable, match="Cannot open the database"):
        open_store(tmp_path / path)


def test_a_reader_creates_nothing(database):
    with pytest.raises(Unreadable, match="no such file"):
        open_store(database, create=False)
    assert not database.exists()


def test_a_held_lock_stops_writers_and_not_readers(sql, database, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)
    sql.execute("BEGIN IMMEDIATE")
    with open_store(database, create=False) as store:
        assert store.verify(JOINED.id) == JOINED
        with pytest.raises(Unavailable, match="locked"):
            store.append(OVER.id, 2, OVER.records[2:])
        sql.execute("ROLLBACK")
        store.append(OVER.id, 2, OVER.records[2:])
        assert store.read(OVER.id) == OVER


def test_a_damaged_record_is_named(sql, store):
    sql.execute("INSERT INTO records VALUES (?, 3, '{\"seq\": 3')", [JOINED.id])
    for read in store.read, store.verify, store.export_log:
        with pytest.raises(BadLog, match="Record 3 cannot be read"):
            read(JOINED.id)


def create_each(paths, night_id, together):
    try:
        for path in paths:
            together.wait(60)
            with open_store(path) as store:
                store.append(night_id, 0, lobby("Ada").records)
    except BaseException:
        together.abort()
        raise


def test_two_processes_create_one_database_at_once(tmp_path):
    paths = [tmp_path / f"{attempt}.db" for attempt in range(10)]
    spawn = multiprocessing.get_context("spawn")
    together = spawn.Barrier(2)
    processes = [spawn.Process(target=create_each, args=(paths, id_, together)) for id_ in "ab"]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0, 0]
    for path in paths:
        with open_store(path) as store:
            assert list(store.night_ids()) == ["a", "b"]


def test_a_new_database_keeps_the_wal_file_of_one_that_is_gone(database):
    database.with_name("nightcap.db-wal").write_text("The last moves")
    open_store(database).close()
    assert [file.read_text() for file in database.parent.glob("*-wal")] == ["The last moves"]


@pytest.mark.skipif(sys.platform == "win32", reason="Open files stay put")
def test_a_reader_that_closes_leaves_a_deleted_database_to_be_rescued(store, database):
    store.append(JOINED.id, 0, JOINED.records)
    with open_store(database, read_only=True):
        database.unlink()
    with pytest.raises(Unavailable, match="is gone"):
        store.append(OVER.id, 2, OVER.records[2:])
    store.rescue()
    with open_store(next(database.parent.glob("*.rescued-*"))) as rescued:
        assert rescued.verify(JOINED.id) == JOINED


@pytest.mark.parametrize("name", ["what? 100% #1.db", "bär.db"])
def test_any_name_will_do(tmp_path, name):
    open_store(tmp_path / name).close()
    assert [file.name for file in tmp_path.iterdir()] == [name]
