"""Backups, restores and purges of files that are damaged, read-only or on a full disk."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nightcap_replays import Unreadable, open_store
from nightcap_replays.store import backups
from nightcap_replays.store.rows import Token
from nightcap_replays.store.sqlite.damage import inspect
from tests import disks
from tests.stored import finished, nightcap, stock

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "nightcap.db"


@pytest.fixture
def disk(tmp_path):
    with disks.small_disk(tmp_path / "disk", 8) as folder:
        yield folder


def ids(db):
    with open_store(db, read_only=True) as store:
        return {*store.night_ids()}


def damage(db, nights, number):
    """Zeroes a page of one night's records, and returns all the nights that were on it."""
    page = disks.zero(db, disks.pages_with(db, f'{nights[number]}{{"seq":1,')[0])
    return {night for night in nights if night.encode() in page}


def test_a_backup_of_a_damaged_file_saves_every_sound_night_and_names_the_rest(db, tmp_path):
    nights = stock(db, *[finished()] * 30)
    lost = damage(db, nights, 9) | damage(db, nights, 20)
    said = nightcap("backup", tmp_path / "saved.db", "--db", db, status=1)
    assert {night for night in nights if night in said} == lost
    assert ids(tmp_path / "saved.db") == {*nights} - lost
    assert f"{30 - len(lost)} of {30 - len(lost)}" in nightcap(
        "verify", "--db", tmp_path / "saved.db"
    )
    assert f"{30 - len(lost)} of 30" in nightcap("verify", "--db", db, status=1)
    assert nights[0] in nightcap("export", nights[0], "--db", db)


@pytest.mark.slow
def test_whichever_page_is_lost_a_backup_keeps_every_night_that_was_not_on_it(db, tmp_path):
    nights = stock(db, *[finished()] * 4)
    with open_store(db) as store:
        store.commit([Token(f"{n * 9973 % 2**16:04x}" * 16, "ada") for n in range(150)])
        logs = {night: store.export_log(night) for night in nights}
    whole, saved = db.read_bytes(), tmp_path / "saved.db"
    # The first page, and those of the schema, say what the others mean.
    offsets = {*range(disks.PAGE, len(whole), disks.PAGE)} - {*disks.pages_with(db, "CREATE ")}
    for offset in sorted(offsets):
        db.write_bytes(whole)
        saved.unlink(missing_ok=True)
        page = disks.zero(db, offset)
        lost = {night for night in nights if night.encode() in page and b'"events"' in page}
        backups.back_up(str(db), saved)
        with open_store(saved) as store:
            kept = {night: store.export_log(night) for night in store.night_ids()}
            assert kept == {night: log for night, log in logs.items() if night not in lost}, offset
            assert {one.night for one in store.nights(guest="ada")} == {*kept}, offset


@pytest.mark.parametrize("older", [True, False])
@pytest.mark.parametrize("cut", [100, 4096, 10_000])
def test_a_file_whose_end_is_cut_off_is_mended(db, tmp_path, older, cut):
    stock(tmp_path / "more.db" if older else db, *[finished()] * 10)
    if older:
        as_released(db, tmp_path / "more.db")
    before = ids(db)
    os.truncate(db, db.stat().st_size - cut)
    lost = {*backups.restore(str(db), str(db), replace=True)[0].lost}
    assert len(lost) <= 3
    assert ids(db) == before - lost
    nightcap("verify", "--db", db)


def test_a_file_of_which_nothing_can_be_saved_stays_and_a_backup_is_advised(db):
    stock(db, finished(), finished())
    whole = db.read_bytes()
    for text in '{"seq":1,', "CREATE TABLE tokens":
        db.write_bytes(whole)
        for offset in disks.pages_with(db, text):
            disks.zero(db, offset)
        before = db.read_bytes()
        assert "a backup" in nightcap("restore", db, "--db", db, "--replace", status=2)
        assert db.read_bytes() == before
    with pytest.raises(Unreadable, match="restore BACKUP"):
        inspect(db)


def test_a_damaged_file_can_be_purged_of_any_night(db, tmp_path):
    nights = stock(db, *[finished("Zebedee")] * 6, *[finished("Ada", 10**12)] * 3)
    assert nights[3] in damage(db, nights, 3)
    assert "6 nights" in nightcap("purge", "--before", "2000-01-01", "--yes", "--db", db)
    assert b"Zebedee" not in disks.on_disk(db)
    assert "3 of 3" in nightcap("verify", "--db", db)
    assert "3 nights" in nightcap("backup", tmp_path / "saved.db", "--db", db)


@pytest.mark.parametrize("made", ["by an older release", "today"])
def test_a_backup_in_a_read_only_folder_can_be_used(disk, db, tmp_path, made):
    backup = Path(shutil.copy(DATA / "format-5/nightcap.db", disk))
    if made == "today":
        nightcap("backup", disk / "today.db", "--db", backup)
        backup = disk / "today.db"
    disks.make_read_only(disk)
    assert "3 of 3" in nightcap("verify", "--db", backup)
    assert "beer-run-mini" in nightcap("nights", "--db", backup)
    assert "Restored 3 nights" in nightcap("restore", backup, "--db", db)
    said = nightcap("purge", "--before", "2200-01-01", "--yes", "--db", backup, status=2)
    assert "readonly" in said.lower().replace("-", "")


def test_backing_up_and_verifying_leave_an_older_file_as_it_was(tmp_path):
    old = Path(shutil.copy(DATA / "format-5/nightcap.db", tmp_path))
    nightcap("verify", "--db", old)
    nightcap("backup", tmp_path / "backup.db", "--db", old)
    assert old.read_bytes() == (DATA / "format-5/nightcap.db").read_bytes()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["backup.db", "nightcap.db"]


def as_released(db, nights):
    """A database of format 2, with these nights added."""
    shutil.copy(DATA / "format-2/nightcap.db", db)
    with closing(sqlite3.connect(db)) as sql, sql:
        sql.execute("ATTACH ? AS new", [str(nights)])
        for table in "records", "nights", "guests_nights":
            sql.execute(f"INSERT INTO {table} SELECT * FROM new.{table}")


@pytest.mark.parametrize("full", [True, False])
@pytest.mark.parametrize("older", [True, False])
def test_a_purge_gives_the_space_back_even_to_a_full_disk(disk, db, older, full):
    stock(db, *[finished("Zebedee")] * 100)
    file = disk / "nightcap.db"
    as_released(file, db) if older else shutil.copy(db, file)
    before, count = file.read_bytes(), len(ids(file))
    if full:
        disks.fill(disk)
        assert "0 nights" in nightcap("purge", "--before", "1970-01-01", "--db", file)
        assert file.read_bytes() == before
    assert "100 nights" in nightcap("purge", "--before", "2000-01-01", "--yes", "--db", file)
    assert len(disks.on_disk(file)) < len(before) / 4
    assert b"Zebedee" not in disks.on_disk(file)
    assert f"{count - 100} of {count - 100}" in nightcap("verify", "--db", file)


def test_the_reserve_of_a_stopped_server_lets_a_full_disk_be_opened_and_purged(disk):
    stock(file := disk / "nightcap.db", *[finished()] * 5)
    filler = disks.fill(disk)
    assert "the disk is full" in nightcap("rebuild", "--db", file, status=2)
    filler.unlink()
    with open_store(file) as store:
        store.keep_reserve()
    disks.fill(disk)
    assert "5 nights" in nightcap("purge", "--before", "2000-01-01", "--yes", "--db", file)


def test_a_purge_that_matches_nothing_writes_nothing(db):
    stock(db, finished(at=10**12))
    before = db.stat().st_mtime_ns, disks.on_disk(db)
    assert "0 nights" in nightcap("purge", "--before", "2000-01-01", "--db", db)
    assert (db.stat().st_mtime_ns, disks.on_disk(db)) == before


def test_a_released_servers_wal_file_does_not_corrupt_another_file(db, tmp_path):
    stock(tmp_path / "more.db", *[finished()] * 30)
    as_released(tmp_path / "crashed.db", tmp_path / "more.db")
    with closing(sqlite3.connect(tmp_path / "crashed.db")) as sql:
        sql.execute("INSERT INTO records VALUES ('a night', 1, ?)", ["x" * 9000])
        sql.commit()
        shutil.copy(tmp_path / "crashed.db-wal", f"{db}-wal")
    shutil.copy(DATA / "format-5/nightcap.db", db)
    assert "-wal was left by another database" in nightcap("nights", "--db", db, status=2)
    assert db.read_bytes() == (DATA / "format-5/nightcap.db").read_bytes()
