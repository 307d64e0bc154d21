"""Finding what an argument names: a log file, or a night in a database."""

import os
import re
import shlex
import sys

from nightcap_cli.failures import Failure
from nightcap_cli.options import DEFAULT_DB
from nightcap_core import Night
from nightcap_core.text import printable, quoted
from nightcap_replays import BadLog, NoSuchNight, Store, Unreadable, open_store
from nightcap_replays.log import logfile

_SUGGESTIONS = 5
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
