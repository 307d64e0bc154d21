"""The log: stores, log files and verifying."""

from nightcap_replays.errors import BadLog, Conflict, NoSuchNight, Unavailable, Unreadable
from nightcap_replays.log.logfile import read_log, write_log
from nightcap_replays.log.verifying import verify
from nightcap_replays.store import Store, open_store

__all__ = [
    "BadLog",
    "Conflict",
    "NoSuchNight",
    "Store",
    "Unavailable",
    "Unreadable",
    "open_store",
    "read_log",
    "verify",
    "write_log",
]
