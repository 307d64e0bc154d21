"""What happens to a database's files around a server. No acknowledged move may be lost."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest

from nightcap_replays import open_store
from tests import disks
from tests.servers import Guest, Server, eventually, finish, ok, refusal
from tests.stored import finished, nightcap, stock

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="Open files stay put.")]
REFUSED = 503, "store_unavailable"


def healthy(server):
    return server.http.get("/health").status_code == 200


def logged(server, text):
    return eventually(lambda: text in server.errors.read_text())


def opening(server):
    return server.http.post("/v1/nights", json={"game": "drink-exchange", "name": "Cy"})


def refused_to_serve(db):
    command = [sys.executable, "-m", "nightcap_cli", "serve", "--port", "0", "--db", db]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    return done.stderr


@pytest.fixture
def disk(tmp_path):
    with disks.small_disk(tmp_path / "disk", 24) as folder:
        yield folder


def test_a_deleted_database_takes_no_move_and_its_rescued_copy_goes_on(db):
    with Server(db) as server:
        assert server.health()["version"] == version("nightcap")
        ada, bo = server.table()
        ok(ada.order(beer=1))
        for ending in "", "-wal", "-shm", ".lock":
            Path(f"{db}{ending}").unlink()
        assert refusal(bo.order("order-1-1", wine=1)) == REFUSED
        assert not healthy(server)
        logged(server, "is saved in")
        assert "is gone" in server.errors.read_text()
        assert not db.exists()
        (rescued,) = db.parent.glob("*.rescued-*[0-9]")
        rescued.rename(db)
        eventually(lambda: healthy(server))
        assert "Another server" in refused_to_serve(db)
        ok(bo.order(wine=2))
        assert finish([ada, bo])["table"]["history"][0]["orders"] == [{"beer": 1}, {"wine": 2}]
    assert "1 of 1" in nightcap("verify", "--db", db)


def test_a_server_that_stops_just_after_its_database_was_deleted_saves_it(db):
    server = Server(db).start()
    ada, _ = server.table()
    seq = ok(ada.order(beer=1))["seq"]
    db.unlink()
    assert server.stop() == 0
    (rescued,) = db.parent.glob("*.rescued-*[0-9]")
    with open_store(rescued) as store:
        assert store.verify(ada.night).seq == seq


@pytest.mark.parametrize("put", [shutil.move, shutil.copyfile])
def test_a_database_that_is_replaced_takes_no_move_and_the_new_one_stays_sound(db, tmp_path, put):
    with Server(db) as server:
        ada, bo = server.table()
        nightcap("backup", tmp_path / "backup.db", "--db", db)
        later, _ = server.table()
        put(tmp_path / "backup.db", db)
        # It is refused as the file is gone, or as the new one has no such night.
        assert later.order("order-1-0").status_code in (503, 404)
        logged(server, "can be used again")
        assert healthy(server)
        assert later.get().status_code == 404
        finish([ada, bo])
    assert "1 of 1" in nightcap("verify", "--db", db)
    with closing(sqlite3.connect(db)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_no_move_is_acknowledged_into_a_deleted_wal_file(db):
    with Server(db) as server:
        ada, bo = server.table()
        ok(ada.order(beer=1))
        Path(f"{db}-wal").unlink()
        seq = eventually(lambda: bo.order("order-1-1", wine=1).json().get("seq"))
    with open_store(db) as store:
        assert store.verify(ada.night).seq == seq


@pytest.mark.parametrize("then", ["a reserve", "room is made", "it is stopped"])
def test_a_wal_file_that_is_deleted_on_a_full_disk_loses_nothing(disk, tmp_path, then):
    db, backups = disk / "nightcap.db", tmp_path / "backups"
    stock(db, finished())
    with Server(db, "--min-free", "1MB", "--backups", backups, errors=tmp_path / "log") as server:
        eventually(lambda: [*backups.glob("*.db")])
        nights = stock(db, *[finished()] * 20)
        eventually(Path(f"{db}.reserve").exists)
        filler = disks.fill(disk)
        if then != "a reserve":
            Path(f"{db}.reserve").rename(disk / "taken")
        Path(f"{db}-wal").unlink()
        if then != "a reserve":
            logged(server, f"is saved in {backups}")
            assert not healthy(server)
        if then == "it is stopped":
            assert server.stop() == 0
            assert "1 of 1" in nightcap("verify", "--db", db)
            (db,) = backups.glob("*.rescued-*")
        else:
            if then == "room is made":
                filler.unlink()
            logged(server, "can be used again")
            ok(Guest(server, {"night": nights[-1]}).get())
            assert not [*backups.glob("*.rescued-*")]
    assert "21 of 21" in nightcap("verify", "--db", db)


def test_a_database_that_is_deleted_on_a_full_disk_is_not_left_in_a_temporary_folder(disk):
    stock(db := disk / "nightcap.db", *[finished()] * 20)
    with open_store(db) as store:
        disks.fill(disk)
        db.unlink()
        store.rescue()
        assert not [*disk.glob("*.rescued-*")]
    (rescued,) = disk.glob("*.rescued-*")
    assert "20 of 20" in nightcap("verify", "--db", rescued)


def test_health_follows_a_read_only_file_and_a_locked_one(db):
    with Server(db) as server:
        ada, bo = server.table()
        db.chmod(0o400)
        assert not healthy(server)
        assert refusal(ada.order(beer=1)) == REFUSED
        logged(server, "is read-only")
        db.chmod(0o600)
        assert healthy(server)
        ok(ada.order(beer=2))
        with closing(sqlite3.connect(db, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert not healthy(server)
            logged(server, "locked")
        eventually(lambda: healthy(server))
        ok(bo.order())
    db.chmod(0o400)
    assert "read-only" in refused_to_serve(db)


def test_a_full_disk_is_reported_and_a_purge_frees_it_beside_the_server(disk, tmp_path):
    db = disk / "nightcap.db"
    stock(db, *[finished("Zebedee")] * 400)
    with Server(db, "--min-free", "2MB", "--no-rate-limit", errors=tmp_path / "errors") as server:
        host = server.open()
        eventually(Path(f"{db}.reserve").exists)
        disks.fill(disk)
        assert not healthy(server)
        logged(server, "disk is full")
        logged(server, "New nights are refused")
        assert refusal(opening(server)) == (503, "store_full")
        for number in range(2000):
            answer = host.send({"type": "set_door", "locked": number % 2 == 0})
            if answer.status_code != 200:
                break
            seq = answer.json()["seq"]
        assert refusal(answer) == REFUSED
        said = nightcap("purge", "--before", "2000-01-01", "--yes", "--db", db)
        assert said == "Deleted 400 nights.\n"
        assert b"Zebedee" not in disks.on_disk(db)
        eventually(lambda: server.http.get("/health").json()["status"] == "ok")
        ok(opening(server), 201)
    with open_store(db) as store:
        assert store.verify(host.night).seq >= (seq if number else 1)


def test_below_the_floor_of_free_disk_only_new_evenings_are_refused(disk, tmp_path):
    with Server(disk / "nightcap.db", "--min-free", "8MB", errors=tmp_path / "errors") as server:
        guests = server.table()
        filler = disks.fill(disk)
        os.truncate(filler, filler.stat().st_size - 6 * 2**20)
        eventually(lambda: server.http.get("/health").json()["status"] == "full")
        assert refusal(opening(server)) == (503, "store_full")
        finish(guests)
        assert ok(guests[0].send({"type": "rematch"}))["rematch"]
        filler.unlink()
        eventually(lambda: server.health()["status"] == "ok")
        ok(opening(server), 201)


def test_a_backup_is_put_in_place_after_a_crash_and_what_it_replaced_is_kept(db, tmp_path):
    backup, restored = tmp_path / "backup.db", tmp_path / "restored.db"
    with Server(db) as server:
        ada, bo = server.table()
        nightcap("backup", backup, "--db", db)
        assert "Stop it first" in nightcap("restore", backup, "--db", db, "--replace", status=2)
        finish(server.table())
    crashed = {end: Path(f"{db}{end}").read_bytes() for end in ("", "-wal")}

    nightcap("restore", backup, "--db", restored)
    whole = restored.read_bytes()
    restored.replace(db)
    assert "-wal was left by another database" in refused_to_serve(db)
    assert "-wal was left by another database" in nightcap("nights", "--db", db, status=2)
    assert db.read_bytes() == whole

    for end, data in crashed.items():
        Path(f"{db}{end}").write_bytes(data)
    said = nightcap("restore", backup, "--db", db, "--replace")
    kept = said.partition("kept as ")[2].rstrip(".\n")
    assert "2 of 2" in nightcap("verify", "--db", kept)
    with server:
        finish([ada, bo])
    assert "1 of 1" in nightcap("verify", "--db", db)


def test_a_damaged_page_costs_a_server_only_its_nights(db):
    nights = stock(db, *[finished()] * 30)
    page = disks.zero(db, disks.pages_with(db, f'{nights[9]}\x05{{"seq":5,')[0])
    hit = {night for night in nights if night.encode() in page}
    with Server(db) as server:
        for night in nights:
            answer = Guest(server, {"night": night}).get()
            assert refusal(answer) == (409, "damaged_night") if night in hit else ok(answer)
        finish(server.table())
        assert healthy(server)


def test_a_corrupt_file_is_not_served_and_one_command_mends_it(db):
    stock(db, *[finished()] * 30)
    disks.zero(db, disks.root_of(db, "guests_nights"))
    said = refused_to_serve(db)
    assert "is damaged (in its table guests_nights)" in said
    assert "Restored 30 nights" in nightcap(*said.partition("run: nightcap ")[2].split())
    with Server(db), open_store(db) as store:
        assert len(store.nights(guest="ada")) == 30


def test_damage_that_is_done_while_serving_stops_play_until_a_sound_file_is_there(db, tmp_path):
    stock(db, finished())
    offset = disks.root_of(db, "reviews")
    with Server(db) as server:
        ada, _ = server.table()
        nightcap("backup", tmp_path / "backup.db", "--db", db)
        disks.zero(db, offset)
        logged(server, "is damaged (in its table reviews)")
        assert not healthy(server)
        assert refusal(ada.order()) == REFUSED
        (tmp_path / "backup.db").replace(db)
        eventually(lambda: healthy(server))
        ok(ada.order())
