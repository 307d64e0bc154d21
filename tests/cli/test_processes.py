"""Real processes, on real pipes and terminals."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

NIGHTCAP = [sys.executable, "-m", "nightcap_cli"]
PATIENCE = 30


def run(*words, stdout=subprocess.PIPE, typed=b"", **env):
    return subprocess.run(
        [*NIGHTCAP, *words],
        input=typed,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | env,
        timeout=PATIENCE,
    )


class Screen:
    def __init__(self, process, master):
        self.process, self.master, self.unread = process, master, b""

    def press(self, keys, expect):
        """Returns what was shown, up to the expected text."""
        os.write(self.master, keys.encode())
        while expect.encode() not in self.unread:
            assert select.select([self.master], [], [], PATIENCE)[0], self.unread
            self.unread += os.read(self.master, 65536)
        seen, _, self.unread = self.unread.partition(expect.encode())
        return seen.decode()


@contextmanager
def on_terminal(*words):
    master, slave = pty.openpty()
    # Owning the terminal is what turns a typed Ctrl-C into a signal.
    start = (
        "import os, signal; os.login_tty(0); "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "
        "import nightcap_cli; nightcap_cli.main()"
    )
    env = os.environ | {"TERM": "xterm", "LINES": "24", "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", start, *words]
    process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=env)
    try:
        yield Screen(process, master)
        assert process.wait(PATIENCE) == 0
        assert termios.tcgetattr(master)[3] & termios.ECHO
    finally:
        process.kill()
        process.wait()
        os.close(master)
        os.close(slave)


def test_ctrl_c_at_a_terminal_loses_nothing(view):
    with on_terminal("play") as screen:
        screen.press("", "order> ")
        assert "no drink" in screen.press("3 bere\r", "order> ")
        assert "what happened" in screen.press("3 beer\r", "order> ")
        # A signal just before readline waits is noticed only at the next key.
        screen.press("\x03\r", "nightcap play --resume ")
        night = screen.press("", "\r\n")
    assert view(night)["table"]["history"][0]["orders"][0] == {"beer": 3}


def test_keys_step_back_and_forth(finished):
    with on_terminal("replay", finished) as screen:
        screen.press("", "Step 1 of 34")
        screen.press("\x1b[C\x1b[C", "Step 3 of 34")
        screen.press("\x1b[D", "Step 2 of 34")
        screen.press("s", "next comes")
        screen.press("n", "Round 1: what happened")
        screen.press("\x1b[B" * 9, "hour by hour")
        screen.press("\x1b[F", "Winner")
        assert "Step 30 of 34" in screen.press("pq", "\x1b[?1049l")


def test_no_key_unlocks_a_running_night(played):
    with on_terminal("replay", played()) as screen:
        screen.press("", "Step 1 of 5")
        shown = screen.press("Gsssq", "\x1b[?1049l")
    assert "Step 5 of 5" in shown
    assert "next comes" not in shown
    assert "ordered" not in shown


def test_an_ascii_terminal_keeps_its_columns():
    typed = b"\xff\xfe\n" + b"pass\n" * 8
    done = run("play", "--name", "李白", typed=typed, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    lines = done.stdout.decode("ascii").splitlines()
    prices = next(n for n, line in enumerate(lines) if line.startswith("Price "))
    assert len(lines[prices + 1]) == len(lines[prices + 2])
    assert b"####" in done.stdout


@pytest.mark.parametrize(
    ("command", "status"), [("replay {}", 0), ("export {}", 0), ("verify missing --json", 2)]
)
def test_a_reader_that_leaves_changes_no_verdict(finished, command, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = run(*command.format(finished).split(), stdout=pipe)
    assert (done.returncode, done.stderr) == (status, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["export {}", "nights"])
def test_a_full_disk_is_one_line(finished, command):
    with Path("/dev/full").open("wb") as full:
        done = run(*command.format(finished).split(), stdout=full)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert b"No space left" in line


def test_help_imports_nothing_heavy():
    done = run("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert "click" in imported
    assert not imported & {"rich", "numpy", "litestar", "sqlite_utils", "nightcap_core"}
