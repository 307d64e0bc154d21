"""Server CPU per durable order, beside boardgame.io's per move in memory. Linux only.

Both get 100 tables of four, in which every seat listens and answers as soon as it can.
Run `npm install` in scripts/bench/server/peer first.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import uvloop
from loopback import Caller, OverHttp, Phone, Server, Table, order

TABLES = 100
NIGHTS = 3
WAYS: dict[str, type[Phone | OverHttp]] = {"socket": Phone, "HTTP": OverHttp}
TARGETS = {"socket": 0.9, "HTTP": 1.5}


async def seat_plays(way: str, table: Table, seat: int, port: int, go: asyncio.Barrier) -> None:
    seqs = asyncio.Queue[int]()
    phone = await WAYS[way].to(port, table.path, table.tokens[seat], seqs.put_nowait)
    await seqs.get()
    await go.wait()
    for number in range(1, Table.ROUNDS + 1):
        await phone.command(order(number, seat))
        while await seqs.get() < Table.STARTED + Table.SEATS * number:
            pass
    await go.wait()
    await go.wait()
    phone.close()


async def ours(server: Server, way: str) -> float:
    """Microseconds an order. The first set of nights only warms up."""
    caller, spent = await Caller.to(server.port), []
    for _ in range(1 + NIGHTS):
        tables = [await Table.open(caller) for _ in range(TABLES)]
        go = asyncio.Barrier(TABLES * Table.SEATS + 1)
        async with asyncio.timeout(120), asyncio.TaskGroup() as seats:
            for table in tables:
                for seat in range(Table.SEATS):
                    seats.create_task(seat_plays(way, table, seat, server.port, go))
            await go.wait()
            before = server.cpu_seconds()
            await go.wait()
            spent.append(server.cpu_seconds() - before)
            await go.wait()
    return 1e6 * sum(spent[1:]) / (NIGHTS * TABLES * Table.SEATS * Table.ROUNDS)


def theirs() -> float:
    script = Path(__file__).parent / "peer/boardgame-io.cjs"
    return float(subprocess.check_output(["node", script, str(NIGHTS * Table.ROUNDS)]))


@click.command(help=__doc__)
@click.option("--db", help="A PostgreSQL URL, in place of SQLite. Its own CPU is not counted.")
@click.option("--turns", default=5, type=click.IntRange(1, 20))
def main(db: str | None, turns: int) -> None:
    ratios: dict[str, list[float]] = {way: [] for way in WAYS}
    for _ in range(turns):
        peer = theirs()
        for way in WAYS:
            with (
                tempfile.TemporaryDirectory() as folder,
                Server(db or Path(folder, "db")) as server,
            ):
                nightcap = uvloop.run(ours(server, way))
            ratios[way].append(nightcap / peer)
            print(
                f"{way}: {nightcap:.0f} µs against {peer:.0f}, {nightcap / peer:.2f} times",
                flush=True,
            )
    medians = {way: statistics.median(ratios[way]) for way in WAYS}
    print("Medians:", ", ".join(f"{way} {median:.2f} times" for way, median in medians.items()))
    sys.exit(any(medians[way] > TARGETS[way] for way in WAYS))


if __name__ == "__main__":
    main()
