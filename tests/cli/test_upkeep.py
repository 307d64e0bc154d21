import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import psycopg
import pytest

from nightcap_core import Night, Place, find_game
from nightcap_replays import open_store
from nightcap_replays.log import logfile
from tests.servers import Server, auth, eventually, finish, ok
from tests.stored import nightcap

SAMPLES = Path(__file__).parents[1] / "data/format-1"


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    return (
        tmp_path / "target.db"
        if request.param == "sqlite"
        else request.getfixturevalue("postgres_database")
    )


def lobby(store, day):
    night = Night.open(
        find_game("drink-exchange"), "ada", [Place("Ada", "ada")], at=day * 86_400_000
    )
    store.append(night.id, 0, night.records)
    return night


def ended(store, night, day):
    store.append(night.id, 1, night.submit("ada", {"type": "end"}, at=day * 86_400_000).records[1:])


def test_a_backup_made_while_serving_restores_nights_guests_and_imports(db, tmp_path):
    with Server(tmp_path / "live.db", "--no-rate-limit") as server, ThreadPoolExecutor() as pool:
        nightcap("import", SAMPLES / "night.jsonl", "--db", server.db)
        waiting, busy = server.table(), [server.table() for _ in range(3)]
        ok(waiting[0].order(beer=3))
        playing = pool.map(finish, busy)
        assert "5 nights" in nightcap("backup", tmp_path / "backup.db", "--db", server.db)
        list(playing)
    assert "exists already" in nightcap(
        "backup", tmp_path / "backup.db", "--db", server.db, status=2
    )
    nightcap("restore", tmp_path / "backup.db", "--db", db)
    assert "not empty" in nightcap("restore", tmp_path / "backup.db", "--db", db, status=2)
    assert "5 of 5" in nightcap("verify", "--db", db)

    server.db = str(db)
    with server:
        assert len(ok(server.http.get("/v1/nights", headers=auth(waiting[1].token)))["nights"]) == 1
        assert finish(waiting)["table"]["history"][0]["orders"][0] == {"beer": 3}
    nightcap("backup", tmp_path / "again.db", "--db", db)
    imported = logfile.open_log(SAMPLES / "night.jsonl").night.id
    with open_store(tmp_path / "again.db") as store:
        assert store.is_imported(imported)
        assert store.export_log(imported) == (SAMPLES / "night.jsonl").read_bytes()


def test_purging_asks_first_and_takes_only_what_was_named(db):
    with open_store(db) as store:
        old, played_since, running, new, named = (lobby(store, day) for day in (1, 1, 1, 10, 11))
        for night, day in (old, 1), (played_since, 10), (new, 10):
            ended(store, night, day)
        assert "Nothing was deleted" in nightcap("purge", named.id, "--db", db, status=2, typed="")
        nightcap("purge", named.id[:8], "--db", db, typed="y\n")
        assert "Deleted 1 night." in nightcap(
            "purge", "--before", "1970-01-11", "--yes", "--db", db
        )
        left = {played_since.id, running.id, new.id}
        assert {*store.night_ids()} == {one.night for one in store.nights(guest="ada")} == left
        assert store.bodies(old.id) == []
    sql = (
        psycopg.connect(db, options="-c search_path=nightcap")
        if isinstance(db, str)
        else sqlite3.connect(db)
    )
    with closing(sql):
        for statement in "DELETE FROM records", "UPDATE records SET body = ''":
            with pytest.raises(
                (sqlite3.IntegrityError, psycopg.IntegrityError), match="records cannot"
            ):
                sql.execute(statement)
            sql.rollback()


def test_projections_are_rebuilt_from_the_records(tmp_path):
    db = shutil.copy(SAMPLES / "nightcap.db", tmp_path)
    with closing(sqlite3.connect(db, isolation_level=None)) as sql:
        nightcap("rebuild", "--db", db)

        def rows():
            return sorted(row for row in sql.iterdump() if "stamp" not in row)

        before = rows()
        sql.execute("UPDATE nights SET summary = '{', opened_at = 0")
        sql.execute("UPDATE guests_nights SET night = 'stray'")
        assert "nightcap rebuild" in nightcap("nights", "--db", db, status=2)
        assert "Rebuilt 1 of 1" in nightcap("rebuild", "--db", db)
        assert rows() == before


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    for url in f"postgresql://ada:hunter2@/bar?host={tmp_path}", "postgresql://ada:hunter2@[/bar":
        said = nightcap("nights", "--db", url, status=2)
        assert "Cannot open the PostgreSQL database" in said
        assert "hunter2" not in said


def test_restoring_an_older_backup_leaves_it_as_it_was(tmp_path):
    backup = Path(shutil.copy(SAMPLES / "nightcap.db", tmp_path))
    assert "Restored 1 night" in nightcap("restore", backup, "--db", tmp_path / "new.db")
    assert backup.read_bytes() == (SAMPLES / "nightcap.db").read_bytes()


def test_replacing_a_postgresql_database_waits_for_its_servers_and_keeps_it(
    postgres_database, tmp_path
):
    url, restoring = postgres_database, ["restore", SAMPLES / "nightcap.db", "--replace", "--db"]
    serving = "SELECT FROM pg_locks WHERE locktype = 'advisory'"
    with Server(url, errors=tmp_path / "errors") as server, psycopg.connect(url) as sql:
        night = server.open().night
        eventually(lambda: sql.execute(serving).rowcount)
        assert "Stop it first" in nightcap(*restoring, url, status=2)
    with psycopg.connect(url, autocommit=True) as sql:
        eventually(lambda: not sql.execute(serving).rowcount)
        schema = nightcap(*restoring, url).split()[-1].rstrip(".")
        assert sql.execute(f"SELECT night FROM {schema}.records").fetchall() == [(night,)]
    assert "1 of 1" in nightcap("verify", "--db", url)
    assert night not in nightcap("nights", "--db", url)


def test_a_purge_says_that_forks_go_too(tmp_path):
    db = shutil.copy(SAMPLES.with_name("format-2") / "nightcap.db", tmp_path)
    said = nightcap("purge", "88b3ebb9", "--db", db, typed="y\n")
    assert said.count("and 2 forks that copied names and moves") == 2
    assert "No nights yet" in nightcap("nights", "--db", db)


def test_a_url_with_a_standby_first_finds_the_primary(postgres, postgres_database):
    with postgres.standby() as folder:
        url = postgres_database.replace("host=", f"host={folder},")
        with open_store(url) as store:
            night, changes = lobby(store, 1), store.changes(Event())
            assert next(changes) is None
            ended(store, night, 2)
            assert next(changes) == night.id
            changes.close()
