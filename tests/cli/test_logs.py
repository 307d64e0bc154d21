"""Listing, exporting, importing and verifying."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_replays import write_log
from nightcap_replays.arena.matches import homies_night


@pytest.fixture
def log(nightcap, finished):
    nightcap("export", finished, "-o", "night.jsonl")
    return Path("night.jsonl")


def write_homies_log(night_id, seed):
    night = homies_night(find_game("drink-exchange"), ["easy", "easy"], seed)
    write_log(replace(night, id=night_id), "homies.jsonl")
    return "homies.jsonl"


def test_a_log_comes_back_out_as_it_went_in(nightcap, finished, log, view):
    assert "Imported" in nightcap("import", log, "--db", "b.db").stdout
    assert "there already" in nightcap("import", log, "--db", "b.db").stdout
    assert nightcap("export", finished, "--db", "b.db").stdout_bytes == log.read_bytes()
    assert view(finished, "--db", "b.db")["imported"]
    assert "over, imported" in nightcap("nights", "--db", "b.db").stdout


def test_a_log_saved_on_windows_verifies(nightcap, log):
    log.write_bytes(log.read_text().replace("\n", "\r\n\r\n").encode("utf-16"))
    assert "34 records, over" in nightcap("verify", log).stdout


def test_another_log_with_the_same_id_fails(nightcap, finished):
    other = write_homies_log(finished, "other")
    assert "different log" in nightcap("import", other, status=1).stderr


@pytest.mark.parametrize("command", ["verify", "import", "replay"])
def test_a_damaged_log_fails_and_a_foreign_file_is_unreadable(nightcap, log, command, monkeypatch):
    monkeypatch.setenv("NIGHTCAP_DB", "b.db")
    log.write_text(log.read_text().replace('"beer":3', '"beer":4', 1))
    assert "Line " in nightcap(command, log, status=1).stderr
    log.write_text("name,coins\n")
    assert "no Nightcap log" in nightcap(command, log, status=2).stderr
    assert "missing.jsonl" in nightcap(command, "missing.jsonl", status=2).stderr
    assert not Path("b.db").exists()


def test_an_unfinished_night_verifies_and_its_export_warns(nightcap, played):
    exported = nightcap("export", played("pass"))
    assert "keep it private" in exported.stderr
    assert "unfinished" in nightcap("verify", "-", typed=exported.stdout).stdout


def test_verify_reports_every_bad_night(nightcap, played):
    good, *bad = (played("1 beer") for _ in range(3))
    with closing(sqlite3.connect("nightcap.db")) as sql, sql:
        sql.execute("DROP TRIGGER records_never_change")
        changed = """replace(body, '"round":2', '"round":3')"""
        sql.execute(f"UPDATE records SET body = {changed} WHERE night != ?", [good])
    report = json.loads(nightcap("verify", "--json", status=1).stdout)
    assert report["checked"] == 3
    assert {problem["source"] for problem in report["problems"]} == set(bad)
    told = nightcap("verify", "--db", "nightcap.db", status=1)
    assert told.stderr.count("does not follow from the seed") == 2
    assert "1 of 3 nights" in told.stdout


def test_verify_runs_beside_a_writer(nightcap, finished):
    with closing(sqlite3.connect("nightcap.db")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "1 of 1" in nightcap("verify").stdout


def test_verify_takes_files_or_a_database(nightcap, log):
    assert "not both" in nightcap("verify", log, "--db", "nightcap.db", status=2).stderr


@pytest.mark.parametrize(
    "command", ["nights", "verify", "replay abc", "export abc", "play --resume abc"]
)
def test_reading_creates_no_database(nightcap, command):
    assert "no such file" in nightcap(*command.split(), status=2).stderr
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("target", "cause"),
    [("./nightcap.db", "overwrite"), ("no/folder", "No such file"), (".", "directory")],
)
def test_export_to_a_bad_place(nightcap, finished, target, cause):
    assert cause in nightcap("export", finished, "-o", target, status=2).stderr
    nightcap("verify")


def test_a_prefix_must_be_unique_unless_it_is_a_whole_id(nightcap, view):
    for night in "ab", "abc":
        nightcap("import", write_homies_log(night, night))
    assert "ab, abc" in nightcap("export", "a", status=2).stderr
    assert view("ab")["night"] == "ab"


def test_pages_list_every_night_once(nightcap):
    for night in "abcd":
        nightcap("import", write_homies_log(night, night))
    first = json.loads(nightcap("nights", "--limit", 2, "--json").stdout)
    last = json.loads(nightcap("nights", "--limit", 2, "--before", first["next"], "--json").stdout)
    assert [night["night"] for night in first["nights"] + last["nights"]] == list("dcba")
    assert last["next"] is None
    assert "nightcap nights --before c" in nightcap("nights", "--limit", 2).stdout
