"""Rebuilding nights beside the `eventsourcing` library, and what a larger database costs.

It needs `pip install eventsourcing`, and 3 GB of disk for a minute. Linux only.
"""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import msgspec
import uvloop
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from loopback import Caller, Server, Table
from msgspec.structs import replace

from nightcap_api.runtime.access.guests import Guest
from nightcap_core import find_game
from nightcap_core.night.night import new_id
from nightcap_replays import open_store
from nightcap_replays.arena.matches import homies_night
from nightcap_replays.store.rows import Write

NIGHTS = 100
SIZES = 10_000, 100_000
TURNS = 5
REGULAR = Guest.new()


class TheirNight(Aggregate):
    """It gets the same events, and only counts them, where we apply the rules."""

    def __init__(self) -> None:
        self.count = 0

    @event("Happened")
    def happen(self, what: dict[str, Any]) -> None:
        self.count += 1


def rebuilding(folder: Path) -> None:
    nights = [
        homies_night(find_game("drink-exchange/1"), ["normal"] * 4, f"{n}") for n in range(NIGHTS)
    ]
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "theirs.db")}
    theirs, their_ids, events = Application(env=env), [], 0
    with open_store(folder / "ours.db") as ours:
        for night in nights:
            ours.write(Write.between(None, night))
            copy = TheirNight()
            for one in (one for record in night.records for one in record.events):
                copy.happen(msgspec.to_builtins(one))
            theirs.save(copy)
            their_ids.append(copy.id)
            events += copy.count
        rates = []
        for _ in range(TURNS):
            began = time.process_time()
            assert all(ours.read(night.id).over for night in nights)
            middle = time.process_time()
            assert sum(theirs.repository.get(one).count for one in their_ids) == events
            rates.append((events / (middle - began), events / (time.process_time() - middle)))
    our_rate, their_rate = map(statistics.median, zip(*rates, strict=True))
    ratio = statistics.median(one / other for one, other in rates)
    print(
        f"Events a CPU second: {our_rate:,.0f} against {their_rate:,.0f}, {ratio:.1f} times",
        flush=True,
    )


def fill(db: Path, count: int) -> None:
    """Copies of one finished night, each with guests of its own, and 50 with the regular."""
    model = Write.between(None, homies_night(find_game("drink-exchange/1"), ["normal"] * 4, "1"))

    def copy(number: int) -> Write:
        summary = replace(model.projection.summary, night=new_id(), opened_at=number)
        guests = {new_id() for _ in range(4)} | (
            {REGULAR.id} if number % (count // 50) == 0 else set()
        )
        projection = replace(model.projection, summary=summary, guests=frozenset(guests))
        return replace(model, projection=projection, keys=[Guest.new().key])

    with open_store(db) as store:
        store.commit([REGULAR.key])
        for start in range(0, count, 1000):
            store.commit([copy(number) for number in range(start, start + 1000)])


async def costs(server: Server) -> tuple[float, float, float]:
    """CPU milliseconds to start, to list a guest's nights, and for an order."""
    start_up, caller = server.cpu_seconds(), await Caller.to(server.port)
    for _ in range(1000):
        await caller.send("/v1/nights", REGULAR.token)
    listing = server.cpu_seconds() - start_up
    tables = [await Table.open(caller) for _ in range(25)]
    began = server.cpu_seconds()
    for order in range(Table.ROUNDS * Table.SEATS):
        for table in tables:
            await table.order(caller, order // Table.SEATS + 1, order % Table.SEATS)
    return 1000 * start_up, listing, 1000 * (server.cpu_seconds() - began) / (25 * 32)


def growing(folder: Path) -> None:
    found: dict[int, list[tuple[float, ...]]] = {size: [] for size in SIZES}
    for size in SIZES:
        fill(folder / f"{size}.db", size)
    for size in SIZES * 3:
        with Server(folder / f"{size}.db") as server:
            found[size].append(uvloop.run(costs(server)))
    small, large = ([*map(statistics.median, zip(*found[size], strict=True))] for size in SIZES)
    for name, one, other in zip(("Start-up", "Listing", "An order"), small, large, strict=True):
        print(f"{name}: {one:.2f} ms, then {other:.2f} ms: {other / one:.2f} times")
    print(f"{(folder / f'{SIZES[1]}.db').stat().st_size / SIZES[1] / 1000:.0f} KB a night")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rebuilding(Path(scratch))
        growing(Path(scratch))
