import codecs
import os
from random import Random

import pytest

from nightcap_core import find_game
from nightcap_core.testing.random_play import random_night
from nightcap_replays import BadLog, Unreadable, read_log, write_log
from nightcap_replays.log import logfile
from tests.replays.logs import JOINED, OVER, lines_of, log_of, rechained

TEXT = log_of(OVER).decode()
LINES = TEXT.splitlines(keepends=True)


def load_lines(lines):
    return logfile.load("".join(lines).encode())


def test_a_night_comes_back_from_its_file(tmp_path):
    write_log(OVER, tmp_path / "night.jsonl")
    assert read_log(tmp_path / "night.jsonl") == OVER
    assert [file.name for file in tmp_path.iterdir()] == ["night.jsonl"]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "night.jsonl"
    write_log(JOINED, path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space left.*night\.jsonl"):
        write_log(OVER, path)
    assert (read_log(path), list(tmp_path.iterdir())) == (JOINED, [path])


SAVED_AS = {
    "bom": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "blank lines": ("\n \n" + TEXT.replace("\n", "\n\t\n\n")).encode(),
    "no last newline": TEXT.rstrip().encode(),
    "utf-16 and crlf": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 unmarked": TEXT.encode("utf-16-le"),
    "utf-16 big-endian unmarked": TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "another json library": rechained(lines_of(OVER)),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_log_reads_the_same_however_it_was_saved(way):
    log = logfile.load(SAVED_AS[way])
    assert (log.night, log.hash) == (OVER, lines_of(OVER)[-1]["hash"])
    assert logfile.dump(OVER.id, log.bodies) == log_of(OVER)


@pytest.mark.parametrize("flip", [0x01, 0x20, 0x80])
def test_any_changed_byte_fails_and_names_its_line(flip):
    data = log_of(JOINED)
    for at, byte in enumerate(data):
        line = data.count(b"\n", 0, at) + 1
        # A line break inside the format's name leaves a first line that is nobody's header.
        problem = Unreadable if (at, byte ^ flip) == (data.index(b"-"), ord("\r")) else BadLog
        with pytest.raises(problem, match=f"^Line {line}:"):
            logfile.load(data[:at] + bytes([byte ^ flip]) + data[at + 1 :])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_bytes_that_are_no_character_name_their_line(encoding):
    data = TEXT.encode(encoding)
    with pytest.raises(BadLog, match=f"^Line {len(LINES)}:"):
        logfile.load(data[:-40] + b"\xdc" * 4 + data[-36:])


def test_any_missing_line_fails_and_names_its_place():
    for gone in range(len(LINES)):
        with pytest.raises(BadLog, match=f"^Line {gone + 1}: .*(missing|ends after)"):
            load_lines(LINES[:gone] + LINES[gone + 1 :])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([*LINES[:3], LINES[4], LINES[3], *LINES[5:]], "Line 4: record 3 belongs here"),
        ([*LINES[:4], *LINES[3:]], "Line 5: record 4 belongs here"),
        (LINES * 2, f"Line {len(LINES) + 1}: the header announces only"),
        (["\n", *LINES[:3], "\r\n", "oops\n"], "Line 6: JSON is malformed"),
        ([LINES[0], "[1]\n"], "Line 2: Expected `object`"),
        ([LINES[0], "[" * 10_000], "Line 2: JSON may nest"),
        ([LINES[0], "x" * (2**20 + 1)], "Line 2: a line has 1048576 characters at most"),
    ],
)
def test_other_damage_names_its_line(lines, message):
    with pytest.raises(BadLog, match=message):
        load_lines(lines)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n\r\n", "empty"),
        (b"SQLite format 3\0", "not plain text"),
        (b'{"hello": "world"}', "no Nightcap log"),
    ],
)
def test_a_file_that_is_no_log_is_unreadable(data, message):
    with pytest.raises(Unreadable, match=message):
        logfile.load(data)


@pytest.mark.parametrize(
    ("header", "problem", "message"),
    [
        ({"version": 2, "novelty": 1}, Unreadable, "format 2 needs a newer Nightcap"),
        ({"version": 0}, Unreadable, "unknown"),
        ({"rules": "drink-exchange/99"}, Unreadable, "Upgrade"),
        ({"night": "../../night"}, BadLog, "Line 1: The night"),
        ({"records": 0}, BadLog, "Line 1: Records must"),
    ],
)
def test_a_header_that_this_version_cannot_take_is_refused(header, problem, message):
    first, *records = lines_of(JOINED)
    with pytest.raises(problem, match=message):
        logfile.load(rechained([first | header, *records]))


def test_an_opening_that_names_other_rules_than_the_header_is_damage():
    header, opening, *records = lines_of(JOINED)
    opening["command"]["rules"] = "no-such-game/1"
    assert opening["command"]["rulebook"]
    with pytest.raises(BadLog, match=r"Line 2: .*are not the rules of drink-exchange/1"):
        logfile.load(rechained([header, opening, *records]))


@pytest.mark.parametrize("ends_there", [False, True])
@pytest.mark.parametrize(("game", "questions"), [("pub-quiz", []), ("coin-toss", ["Why?"])])
def test_questions_that_a_script_cannot_play_with_are_damage(game, questions, ends_there):
    header, *records = lines_of(random_night(find_game(game), 2, 0, Random(1))[-1])
    seq, began = next((r["seq"], e) for r in records for e in r["events"] if e["type"] == "began")
    began["questions"], kept = questions, records[: seq if ends_there else None]
    with pytest.raises(BadLog, match=f"Line {seq + 1}: Record {seq} holds words"):
        logfile.load(rechained([header | {"records": len(kept)}, *kept]))


def test_a_missing_or_oversized_file_is_unreadable(tmp_path, monkeypatch):
    with pytest.raises(Unreadable, match="No such file"):
        read_log(tmp_path / "night.jsonl")
    write_log(OVER, tmp_path / "night.jsonl")
    monkeypatch.setattr(logfile, "MAX_FILE_BYTES", 100)
    with pytest.raises(Unreadable, match="at most"):
        read_log(tmp_path / "night.jsonl")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_log_of_a_running_night_is_its_owners_alone(tmp_path):
    path = tmp_path / "night.jsonl"
    path.touch()
    usual = path.stat().st_mode
    write_log(JOINED, path)
    assert path.stat().st_mode & 0o777 == 0o600
    write_log(OVER, path)
    assert path.stat().st_mode == usual
