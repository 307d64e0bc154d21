"""Importing a folder of logs, and exporting one."""

import shutil
from pathlib import Path

from msgspec.structs import replace

from nightcap_replays import open_store, write_log
from tests.cli.logs import saved, saved_many


def stored(db="nightcap.db"):
    with open_store(db) as store:
        return set(store.night_ids())


def test_an_arenas_folder_goes_in_once_and_comes_out_as_it_was(nightcap):
    nightcap("arena", "--homies", "hard,easy", "--nights", 3, "--save", "logs")
    assert nightcap("import", "logs").stdout == "Imported 3 nights.\n"
    assert nightcap("import", "logs").stdout == "Imported 0 nights. There already: 3.\n"
    assert "Wrote 3 nights" in nightcap("export", "--all", "--format", "log", "-o", "out").stderr
    logs, out = ({path.read_bytes() for path in Path(one).iterdir()} for one in ("logs", "out"))
    assert logs == out
    nightcap("import", *Path("out").iterdir(), "--db", "b.db")
    assert stored("b.db") == stored()


def test_each_file_that_cannot_be_taken_is_named_and_the_others_go_in(nightcap):
    first, damaged, last = saved_many("drink-exchange", 3, seats=2)
    Path("logs/001.jsonl").write_text(Path("logs/001.jsonl").read_text()[:-99])
    write_log(replace(damaged, id=first.id), "logs/001-clash.jsonl")
    Path("logs/001-empty.jsonl").touch()
    Path("logs/notes.txt").write_text("Friday")
    Path("logs/older").mkdir()
    done = nightcap("import", "logs", status=1)
    assert done.stdout == "Imported 2 nights. Could not take 3 files.\n"
    for name, why in [
        ("001.jsonl", "Line "),
        ("001-clash.jsonl", "A different log"),
        ("001-empty.jsonl", "The file is empty"),
        ("notes.txt", "it is no log"),
        ("older", "it is a folder"),
    ]:
        assert f"{name}: {why}" in done.stderr
    assert stored() == {first.id, last.id}


def test_a_log_counts_under_any_name_and_what_systems_leave_beside_it_does_not(nightcap):
    nights = saved_many("drink-exchange", 3, seats=2)
    shutil.move("logs/000.jsonl", "logs/friday.txt")
    shutil.move("logs/001.jsonl", "logs/SATURDAY.NDJSON")
    Path("logs/._002.jsonl").write_bytes(b"\0\5\x16\7")
    Path("logs/.0123.part").write_bytes(Path("logs/002.jsonl").read_bytes()[:999])
    assert not nightcap("import", "logs").stderr
    assert stored() == {night.id for night in nights}
    assert "Wrote 3 nights" in nightcap("export", "logs", "-o", "nights.csv").stderr


def test_a_folder_without_a_sound_log_makes_no_database(nightcap):
    Path("logs").mkdir()
    assert "no log to import" in nightcap("import", "logs", status=2).stderr
    Path("logs/a.jsonl").write_text("name,coins\n")
    assert "a.jsonl" in nightcap("import", "logs", status=2).stderr
    assert not Path("nightcap.db").exists()


def test_a_folder_of_logs_holds_no_running_night(nightcap, played):
    played("buy 1 beer")
    write_log(replace(saved("medusa"), id="friday:1"), "night.jsonl")
    nightcap("import", "night.jsonl")
    assert "Left out 1 night" in nightcap("export", "--all", "--format=log", "-o", "out").stderr
    assert [path.name for path in Path("out").iterdir()] == ["friday%3A1.jsonl"]
