"""Finding what an argument names: a log file, or a night in a database."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from nightcap_cli.endings import kind_of
from nightcap_cli.failures import Failure
from nightcap_cli.options import DEFAULT_DB
from nightcap_core import Night
from nightcap_core.text import printable, quoted
from nightcap_replays import BadLog, NoSuchNight, Store, Unreadable, open_store
from nightcap_replays.files import DRAFT
from nightcap_replays.log import logfile

_SUGGESTIONS = 5
_HEADER_BYTES = 4096
_RANDOM_ID = re.compile("[0-9a-f]{32}")


def read_file(path: str) -> logfile.Log:
    """`-` is standard input."""
    if path != "-":
        return logfile.open_log(path)
    if sys.stdin is None:
        raise Unreadable("Standard input is closed.")
    return logfile.load(sys.stdin.buffer.read(logfile.MAX_FILE_BYTES + 1))


def named_file(path: str) -> logfile.Log:
    """Like `read_file`, with the path in any error."""
    try:
        return read_file(path)
    except (BadLog, Unreadable) as error:
        raise type(error)(f"{path}: {error}") from error


def header_in(path: str) -> logfile.Header | None:
    """None unless it is a plain file that begins as a log does."""
    with suppress(OSError, BadLog, Unreadable):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return logfile.header_of(file.read(_HEADER_BYTES))
    return None


def is_log(path: Path) -> bool:
    """Whether a folder's entry is meant as a log: by its ending, or else by its first line."""
    if path.name.startswith(".") and path.suffix == DRAFT:
        return False
    # macOS leaves a hidden `._NAME` beside each file on a stick.
    by_name = kind_of(path.name) == "log" and not path.name.startswith(".") and not path.is_dir()
    return by_name or header_in(str(path)) is not None


def entries(source: str) -> list[Path] | None:
    """None if it is no folder."""
    is_folder = source != "-" and os.path.isdir(source)  # noqa: PTH112 - as in `is_file`
    return sorted(Path(source).absolute().iterdir()) if is_folder else None


def within(source: str) -> list[str]:
    """A folder's logs. Anything else stands for itself."""
    found = entries(source)
    return [source] if found is None else [str(path) for path in found if is_log(path)]


def is_file(source: str) -> bool:
    like_a_path = source == "-" or source.endswith(".jsonl") or "/" in source or os.sep in source
    return like_a_path or os.path.isfile(source)  # noqa: PTH113 - `Path` raises on a long name


def night_or_file(source: str, db: str) -> tuple[Night, bool]:
    """The night, verified, and whether it is an imported one."""
    if is_file(source):
        return named_file(source).night, False
    with open_store(db, create=False) as store:
        night = store.verify(find_night(store, source))
        return night, store.is_imported(night.id)


def find_night(store: Store, start: str) -> str:
    """The id that is `start`, or else the only one that begins with it."""
    found = list(store.night_ids(start)) if start else []
    if start in found:
        return start
    if not found:
        raise NoSuchNight(f"There is no night {quoted(start)}. `nightcap nights` lists them.")
    if len(found) > 1:
        some = printable(", ".join(found[:_SUGGESTIONS]))
        raise Failure(f"{len(found)} nights begin with {quoted(start)}, such as {some}.")
    return found[0]


def short_id(night: str) -> str:
    return night[:8] if _RANDOM_ID.fullmatch(night) else night


def command_line(db: str, *words: str) -> str:
    """A command to suggest, ready to paste."""
    return shlex.join(["nightcap", *words, *([] if db == DEFAULT_DB else ["--db", db])])
