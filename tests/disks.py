"""A real small filesystem, and real damage to a database's file."""

import os
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

PAGE = 4096


@contextmanager
def small_disk(folder, megabytes):
    folder.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]
    if os.name == "nt" or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("The right to mount a filesystem is needed.")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def make_read_only(folder):
    subprocess.run(["mount", "-o", "remount,ro", folder], check=True)


def fill(folder):
    """Returns the file that has taken all the room."""
    filler = folder / "filler"
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        while True:
            file.write(bytes(2**16))
    return filler


def pages_with(db, text, kind=0x0D):
    """The offsets of a table's leaves that hold `text`, or with the kind 0x0A an index's."""
    data = Path(db).read_bytes()
    starts = range(0, len(data), PAGE)
    return [at for at in starts if data[at] == kind and text.encode() in data[at : at + PAGE]]


def root_of(db, name):
    with closing(sqlite3.connect(db)) as sql:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = ?"
        return (sql.execute(query, [name]).fetchone()[0] - 1) * PAGE


def zero(db, offset):
    """Returns what the page held."""
    with Path(db).open("r+b") as file:
        file.seek(offset)
        page = file.read(PAGE)
        file.seek(offset)
        file.write(bytes(PAGE))
    return page


def on_disk(db):
    """All the bytes of a database, and of the files beside it."""
    files = Path(db).parent.glob(f"{Path(db).name}*")
    # If this process closed the file, its connections would lose their locks.
    return subprocess.run(["cat", *files], capture_output=True).stdout
