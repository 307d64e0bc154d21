"""Where an export goes: to a file that appears whole, or to standard output."""

import os
import signal
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, TextIO

from nightcap_cli.failures import Failure
from nightcap_cli.sources import within
from nightcap_replays.files import held_back, whole_file


@contextmanager
def opened(output: str, private: bool = False) -> Iterator[IO[bytes]]:
    """If the block fails, nothing is written."""
    if output != "-":
        with whole_file(output, private=private) as file:
            yield file
        return
    if sys.stdout is None:
        raise Failure("Standard output is closed.")
    if private:
        _make_private(sys.stdout)
    with held_back(sys.stdout.buffer) as file:
        yield file
    sys.stdout.buffer.flush()


@contextmanager
def tidy_when_killed() -> Iterator[None]:
    """SIGTERM acts as Ctrl-C does, so that no draft of gigabytes stays behind."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _make_private(output: TextIO) -> None:
    """The shell has made the file of a `>`, and has let everyone read it."""
    with suppress(OSError):
        if sys.platform != "win32" and stat.S_ISREG(os.fstat(output.fileno()).st_mode):
            os.fchmod(output.fileno(), 0o600)


def require_other_file(output: str, db: str, sources: Sequence[str]) -> None:
    if output == "-":
        return
    target, database = os.path.realpath(output), os.path.realpath(db)
    if target in (f"{database}{end}" for end in ("", "-wal", "-shm")):
        raise Failure("That would overwrite the database. Give --output another file.")
    if any(target == os.path.realpath(name) for source in sources for name in within(source)):
        raise Failure("That would overwrite one of the logs. Give --output another file.")
