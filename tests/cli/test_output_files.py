import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from nightcap_replays import read_log


@pytest.fixture
def lax_umask():
    old = os.umask(0o022)
    yield
    os.umask(old)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("export {} --format parquet -o f.npz", "End its name in .parquet"),
        ("export --all --format log -o f.zip", "would be a folder"),
        ("export {} -o f.rds", ".jsonl, .csv, .npz or .parquet"),
        ("export {} -o f.csv.gz", ".jsonl, .csv, .npz or .parquet"),
        ("export {} -o f.db", ".jsonl, .csv, .npz or .parquet"),
        ("export --all -o f.XLSX", ".jsonl, .csv, .npz or .parquet"),
        ("export {} --format log -o f.json", "End its name in .jsonl"),
        ("export {} --format npz -o f.csv", "End its name in .npz"),
        ("arena --homies easy,easy --nights 2 --save f.zip", "would be a folder"),
        ("train --steps 1 -o f.safetensors", "would be a folder"),
    ],
)
def test_nothing_is_written_under_the_ending_of_another_format(nightcap, finished, words, said):
    assert said in nightcap(*words.format(finished).split(), status=2).stderr
    assert not [*Path().glob("f.*")]


@pytest.mark.parametrize("words", ["f.NDJSON", "f.txt", "f.2027-01-31", "f.friday --format log"])
def test_a_log_is_written_under_an_ending_that_names_no_other_format(nightcap, finished, words):
    nightcap("export", finished, "-o", *words.split())
    assert read_log(words.split()[0]).id == finished


def test_only_its_owner_can_read_the_log_of_a_running_night(nightcap, played, finished, lax_umask):
    nightcap("export", finished, "-o", "night.jsonl")
    assert mode("night.jsonl") == 0o644
    nightcap("export", played("buy 1 beer", seed="4"), "-o", "night.jsonl")
    assert (mode("night.jsonl"), read_log("night.jsonl").over) == (0o600, False)


def test_a_file_that_the_shell_opened_for_a_running_night_is_made_private(played, lax_umask):
    command = [sys.executable, "-m", "nightcap_cli", "export", played("buy 1 beer")]
    with Path("night.jsonl").open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    assert (mode("night.jsonl"), read_log("night.jsonl").over) == (0o600, False)


def test_exporting_everything_saves_the_sound_nights_and_names_the_rest(nightcap, played):
    sound, damaged = (played(*["auto"] * 8, seed=seed) for seed in "12")
    with closing(sqlite3.connect("nightcap.db")) as sql, sql:
        sql.execute("DROP TRIGGER records_never_change")
        sql.execute("UPDATE records SET body = '{' WHERE night = ? AND seq = 2", [damaged])
    said = nightcap("export", "--all", "-o", "nights.npz", status=1).stderr
    assert f"Night {damaged}" in said
    assert set(np.load("nights.npz")["night"]) == {sound}
    nightcap("export", sound, damaged, "-o", "named.npz", status=1)
    assert not Path("named.npz").exists()
