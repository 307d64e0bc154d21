"""docs/clients/log-format.md, held to the code."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from nightcap_core.records import events
from nightcap_core.registry import all_games
from nightcap_replays import open_store
from tests.replays.logs import OVER, lines_of, log_of

PAGE = (Path(__file__).parents[2] / "docs/clients/log-format.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def run_check(tmp_path, log):
    (tmp_path / "night.jsonl").write_bytes(log)
    (tmp_path / "check.py").write_text(blocks("python")[0])
    # Without site-packages, as a stranger who has not installed Nightcap would run it.
    command = [sys.executable, "-I", "-S", "check.py", "night.jsonl", OVER.view().seed_hash]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)


def test_ten_lines_check_a_nights_luck(tmp_path):
    assert len(blocks("python")[0].splitlines()) <= 10
    assert run_check(tmp_path, log_of(OVER)).stdout == "fair\n"


@pytest.mark.parametrize(
    ("true", "forged", "complaint"),
    [
        (b'"last orders"', b'"first orders"', "another seed"),
        (b'"football"', b'"rain"', "another card"),
        (b'"wine","direction":"down"', b'"wine","direction":"up"', "another roll"),
    ],
)
def test_the_ten_lines_catch(true, forged, complaint, tmp_path):
    result = run_check(tmp_path, log_of(OVER).replace(true, forged))
    assert result.stderr.endswith(f"AssertionError: {complaint}\n")


def test_the_examples_are_real():
    record, header = map(json.loads, blocks("json"))
    lines = lines_of(OVER)
    assert record | {"hash": lines[5]["hash"]} == lines[5]
    assert header == lines[0] | {"night": "...", "hash": "..."}


def test_every_event_is_listed_with_its_fields():
    of_games = [event for game in all_games() for event in game.event_types]
    for event in (*events.WITH_OPTIONS, *events.PLAIN, *of_games):
        rows = re.findall(rf"^\| `{event.__struct_config__.tag}` \|(.*?)\|", PAGE, re.MULTILINE)
        assert {*event.__struct_fields__} in [{*re.findall(r"`(\w+)`", row)} for row in rows], event


def test_every_table_is_listed(sqlite_database):
    open_store(sqlite_database).close()
    with closing(sqlite3.connect(sqlite_database)) as sql:
        tables = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    listed = re.findall(r"^\| `(\w+)` \|", PAGE.split("## The database")[1], re.MULTILINE)
    assert {name for (name,) in tables} == {*listed}
