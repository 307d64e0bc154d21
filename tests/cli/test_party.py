"""`nightcap serve --party`."""

import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
import segno

from nightcap_api.client import Client
from tests.servers import eventually

pytestmark = pytest.mark.slow

HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


@contextmanager
def party(folder, monkeypatch):
    """What it prints, and the address that it opens in the browser."""
    opened = folder / "opened"
    opened.unlink(missing_ok=True)
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > {opened}' %s")
    monkeypatch.setenv("PYTHONUTF8", "1")
    flags = "--party", "--port", "0", "--public-url", "https://bar.example", "--db", "party.db"
    command = [sys.executable, "-m", "nightcap_cli", "serve", *flags]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            printed = ""
            while "The TV's page" not in printed and (line := server.stdout.readline()):
                printed += line
            yield printed, eventually(lambda: opened.exists() and opened.read_text().strip())
        finally:
            server.kill()


def test_one_command_gives_a_room_and_a_restart_finds_it_again(tmp_path, monkeypatch):
    with party(tmp_path, monkeypatch) as (printed, page):
        origin, night = re.fullmatch(r"(http://127.0.0.1:\d+)/n/(\w+)/tv", page).groups()
        drawn = [[HALVES[one] for one in line] for line in printed.split("\n") if "█" in line]
        rows = [[one[half] for one in line[2:-2]] for line in drawn for half in (0, 1)]
        matrix = segno.make_qr(f"https://bar.example/n/{night}").matrix
        assert rows[2 : 2 + len(matrix)] == [list(row) for row in matrix]
        with Client(origin) as phone:
            view = phone.join(re.search(r"code is (\w+)", printed)[1], "Ada").view()
        assert (view["night"], view["hosting"]) == (night, True)
    with party(tmp_path, monkeypatch) as (_, page):
        assert page.endswith(f"/n/{night}/tv")
