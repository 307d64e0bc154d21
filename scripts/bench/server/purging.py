"""Purging half of 20,000 nights beside live play, and how soon `/health` agrees with a mishap.

    python scripts/bench/server/purging.py [NIGHTS]

It needs Linux, 1 GB of disk, and for the full disk the right to mount a tmpfs.
"""

import asyncio
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import httpx
import uvloop
from loopback import Caller, Server, Table
from msgspec.structs import replace

from nightcap_api.runtime.access.guests import Guest
from nightcap_core import Night, Place, find_game
from nightcap_core.night.night import new_id
from nightcap_replays import open_store
from nightcap_replays.store.rows import Write

TABLES, THINKING_SECONDS = 20, 0.2
DOOMED = "Zebedee"


def finished(name: str, at: int) -> Write:
    places = [Place(name, "host"), *(Place(one, homie="normal") for one in ("Gus", "Hal", "Ivy"))]
    night = Night.open(find_game("drink-exchange"), "host", places, at=at, seed="1")
    night = night.submit("host", {"type": "start"})
    while prompts := night.view("host").prompts:
        night = night.submit("host", {"type": "autopilot"}, prompt=prompts[0].key)
    return Write.between(None, night)


def fill(db: Path, count: int) -> None:
    """Old and new nights alternate, so that a purge touches every part of the file."""
    models = finished(DOOMED, 0), finished("Ada", int(1000 * time.time()))

    def copy(model: Write) -> Write:
        guest, summary = Guest.new(), replace(model.projection.summary, night=new_id())
        projection = replace(model.projection, summary=summary, guests=frozenset([guest.id]))
        return replace(model, projection=projection, keys=[guest.key])

    with open_store(db) as store:
        for start in range(0, count, 1000):
            store.commit([copy(models[n % 2]) for n in range(start, min(start + 1000, count))])


async def play(port: int, going: Callable[[], bool]) -> tuple[list[float], list[str]]:
    """The seconds that each move took, and every refusal."""
    waits, refusals = list[float](), list[str]()

    async def nights() -> None:
        caller = await Caller.to(port)
        while going():
            try:
                table = await Table.open(caller)
                for move in range(Table.ROUNDS * Table.SEATS):
                    await asyncio.sleep(THINKING_SECONDS)
                    if not going():
                        break
                    began = time.monotonic()
                    await table.order(caller, move // Table.SEATS + 1, move % Table.SEATS)
                    waits.append(time.monotonic() - began)
                await caller.send("/health")
            except RuntimeError as refusal:
                refusals.append(str(refusal))

    await asyncio.gather(*(nights() for _ in range(TABLES)))
    return waits, refusals


def report(when: str, waits: list[float], refusals: list[str]) -> None:
    p99 = statistics.quantiles(waits, n=100)[-1]
    print(
        f"{when}: {len(waits):,} moves, {len(refusals)} refused, median "
        f"{1000 * statistics.median(waits):.0f} ms, p99 {1000 * p99:.0f} ms, "
        f"longest {1000 * max(waits):.0f} ms",
        *refusals[:1],
    )


def purging(db: Path, count: int) -> None:
    fill(db, count)
    before = db.stat().st_size
    with Server(db) as server:
        until = time.monotonic() + 10
        report("Alone", *uvloop.run(play(server.port, lambda: time.monotonic() < until)))
        command = [sys.executable, "-m", "nightcap_cli", "purge", "--before", "2000-01-01", "--yes"]
        began = time.monotonic()
        with subprocess.Popen([*command, "--db", db]) as purge:
            played = uvloop.run(play(server.port, lambda: purge.poll() is None))
        report(f"During {time.monotonic() - began:.0f} s of purging", *played)
        files = [*db.parent.glob(f"{db.name}*")]
        left = sum(file.read_bytes().count(DOOMED.encode()) for file in files)
        after = sum(file.stat().st_size for file in files)
    print(f"{before / 2**20:.0f} MB became {after / 2**20:.0f} MB. Purged names left: {left}")
    with closing(sqlite3.connect(db)) as sql:
        print("Integrity:", *sql.execute("PRAGMA integrity_check").fetchone())


@contextmanager
def deleted(db: Path) -> Iterator[None]:
    db.unlink()
    yield
    while not (rescued := [*db.parent.glob("*.rescued-*[0-9]")]):
        time.sleep(0.05)
    rescued[0].rename(db)


@contextmanager
def overwritten(db: Path) -> Iterator[None]:
    fill(other := db.with_name("other.db"), 2)
    db.write_bytes(b"")
    yield
    shutil.copyfile(other, db)


@contextmanager
def read_only(db: Path) -> Iterator[None]:
    db.chmod(0o400)
    yield
    db.chmod(0o600)


@contextmanager
def locked(db: Path) -> Iterator[None]:
    with closing(sqlite3.connect(db)) as sql:
        sql.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(db: Path) -> Iterator[None]:
    filler = db.with_name("filler")
    with suppress(OSError):
        filler.write_bytes(bytes(shutil.disk_usage(db.parent).total))
    yield
    filler.unlink()


@contextmanager
def corrupt(db: Path) -> Iterator[None]:
    fill(other := db.with_name("sound.db"), 2)
    with closing(sqlite3.connect(db)) as sql:
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = sql.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'tokens'").fetchone()
    time.sleep(2)  # The damage comes at another moment than that checkpoint.
    with db.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(bytes(4096))
    yield
    other.replace(db)


def agreeing(db: Path) -> None:
    mishaps: list[Callable[[Path], AbstractContextManager[None]]]
    mishaps = [deleted, overwritten, read_only, locked, full, corrupt]
    with Server(db) as server, httpx.Client(trust_env=False, timeout=30) as http:

        def until(status: int) -> float:
            began = time.monotonic()
            while http.get(f"http://127.0.0.1:{server.port}/health").status_code != status:
                if time.monotonic() > began + 30:
                    return float("inf")
                time.sleep(0.1)
            return time.monotonic() - began

        for mishap in mishaps:
            with mishap(db):
                noticed = until(503)
            print(f"{mishap.__name__}: 503 after {noticed:.1f} s, 200 after {until(200):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        disk = Path(scratch, "disk")
        disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", disk], check=True)
        try:
            agreeing(disk / "nightcap.db")
        finally:
            subprocess.run(["umount", disk], check=True)
        purging(Path(scratch, "nightcap.db"), int(sys.argv[1]) if sys.argv[1:] else 20_000)
