"""What a server does for its store by itself."""

import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

from nightcap_core import Night, find_game
from nightcap_replays import open_store
from nightcap_replays.store.backups import back_up_and_verify, scheduled_backups
from tests import disks
from tests.servers import Guest, Server, eventually, finish, refusal
from tests.stored import finished, nightcap, stock

TIDY = "abandoned_check_seconds=0.1"


@pytest.mark.slow
def test_finished_nights_go_only_if_the_operator_says_so(db):
    old, recent = stock(db, finished("Zebedee"), finished(at=int(1000 * time.time())))
    with Server(db, settings=TIDY) as server, open_store(db) as store:
        lobby = Night.open(find_game("drink-exchange"), "ada", [], code="BCDFGH")
        store.append(lobby.id, 0, lobby.records)
        eventually(lambda: {*store.night_ids()} == {old, recent} and not store.purge_unfinished())
    with Server(db, settings=f"{TIDY}, storage=Storage(keep_days=30)") as server:
        eventually(lambda: b"Zebedee" not in disks.on_disk(db))
        assert refusal(Guest(server, {"night": old}).get()) == (404, "no_such_night")
        assert Guest(server, {"night": recent}).view()["phase"] == "over"
        assert server.errors.read_text() == ""


@pytest.mark.slow
def test_a_server_backs_up_when_a_backup_is_due_and_not_at_every_start(db, tmp_path):
    stock(db, finished())
    folder = tmp_path / "backups"
    with Server(db, "--backups", folder) as server:
        (first,) = eventually(lambda: scheduled_backups(folder))
        finish(server.table())
    with server:
        assert eventually(lambda: server.metric("last_backup_time_seconds")) == pytest.approx(
            first.stat().st_mtime, abs=0.01
        )
        assert scheduled_backups(folder) == [first]
    with Server(db, "--backups", folder, "--backup-hours", "0.0005", "--keep-backups", "1"):
        eventually(lambda: not first.exists())
    assert "2 of 2" in nightcap("verify", "--db", scheduled_backups(folder)[-1])


def aged_backup(db, folder, day):
    assert back_up_and_verify(str(db), folder, 9, 0) == []
    return scheduled_backups(folder)[-1].rename(folder / f"nightcap-2000010{day}-120000.db")


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def test_the_backups_of_a_lost_database_outlive_those_of_its_successor(request, db, tmp_path, kind):
    db = db if kind == "sqlite" else request.getfixturevalue("postgres_database")
    stock(db, finished())
    folder = tmp_path / "backups"
    good = aged_backup(db, folder, 1)
    stock(tmp_path / "empty.db")
    nightcap("restore", tmp_path / "empty.db", "--db", db, "--replace")
    empty = aged_backup(db, folder, 2)
    assert back_up_and_verify(str(db), folder, 1, 0) == []
    assert (good.exists(), empty.exists()) == (True, False)


@pytest.mark.slow
def test_a_server_says_so_when_it_makes_a_new_database_beside_backups(db, tmp_path):
    stock(db, finished())
    good = aged_backup(db, tmp_path / "backups", 1)
    db.unlink()
    with Server(db, "--backups", good.parent) as server:
        assert f"nightcap restore {good} --db {db} --replace" in server.errors.read_text()


def test_older_backups_are_kept_while_the_newest_has_lost_a_night(db, tmp_path):
    nights, folder = stock(db, *[finished()] * 3), tmp_path / "backups"
    older = [aged_backup(db, folder, day) for day in (1, 2, 3)]
    (folder / "friday.db").touch()
    whole = db.read_bytes()
    disks.zero(db, disks.pages_with(db, f'{nights[1]}{{"seq":1,')[0])
    assert any(nights[1] in problem for problem in back_up_and_verify(str(db), folder, 2, 0))
    *kept, faulty = scheduled_backups(folder)
    assert kept == older
    faulty.unlink()
    db.write_bytes(whole)
    assert back_up_and_verify(str(db), folder, 2, 0) == []
    assert scheduled_backups(folder)[:-1] == older[-1:]
    assert (folder / "friday.db").exists()


def test_a_backup_that_does_not_verify_says_so(db, tmp_path):
    *earlier, last = finished().records
    ended = replace(last.events[-1], winners=(0, 1, 2))
    with open_store(db) as store:
        store.append("forged", 0, [*earlier, replace(last, events=(*last.events[:-1], ended))])
    assert back_up_and_verify(str(db), tmp_path, 1, 0) == ["Night forged does not verify."]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_above_its_size_a_database_takes_no_new_night(request, db, tmp_path, kind):
    db = db if kind == "sqlite" else request.getfixturevalue("postgres_database")
    stock(db, *[finished()] * 30)
    with Server(db, "--max-size", "300KB", errors=tmp_path / "errors") as server:
        eventually(lambda: server.health()["status"] == "full")
        opening = server.http.post("/v1/nights", json={"game": "drink-exchange", "name": "Cy"})
        assert refusal(opening) == (503, "store_full")
        assert "--max-size" in server.errors.read_text()
    with open_store(db) as store:
        store.purge(store.finished_before(1))
        assert store.used_bytes() < 300 * 1024


@pytest.mark.slow
def test_a_purge_beside_live_play_refuses_no_move(db):
    stock(db, *[finished("Zebedee")] * 500)
    with Server(db, "--no-rate-limit") as server:
        command = [sys.executable, "-m", "nightcap_cli", "purge", "--before", "2000-01-01", "--yes"]
        with subprocess.Popen([*command, "--db", db], stdout=subprocess.DEVNULL) as purge:
            played = 0
            while purge.poll() is None:
                finish(server.table())
                played += 1
                server.health()
        assert purge.returncode == 0
        assert b"Zebedee" not in disks.on_disk(db)
    assert f"{played} of {played}" in nightcap("verify", "--db", db)
