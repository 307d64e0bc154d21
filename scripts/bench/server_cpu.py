"""Server CPU per durable order, beside boardgame.io's per move in memory. Linux only.

Both get 100 tables of four, in which every seat listens and answers as soon as it can.
Run `npm install` in scripts/bench/peer first.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import uvloop
from loopback import Caller, Server, Table

TABLES = 100
NIGHTS = 3
TURNS = 3
TARGET = 1.5


async def seat_plays(table: Table, seat: int, port: int, go: asyncio.Barrier) -> None:
    caller, seqs = await Caller.to(port), asyncio.Queue[int]()
    stream = await table.listen(port, seat, seqs.put_nowait)
    await seqs.get()
    await go.wait()
    for number in range(1, Table.ROUNDS + 1):
        await table.order(caller, number, seat)
        while await seqs.get() < Table.STARTED + Table.SEATS * number:
            pass
    await go.wait()
    stream.close()
    caller.close()


async def ours(server: Server) -> float:
    """Microseconds an order. The first set of nights only warms up."""
    caller, spent = await Caller.to(server.port), []
    for _ in range(1 + NIGHTS):
        tables = [await Table.open(caller) for _ in range(TABLES)]
        go = asyncio.Barrier(TABLES * Table.SEATS + 1)
        async with asyncio.timeout(120), asyncio.TaskGroup() as seats:
            for table in tables:
                for seat in range(Table.SEATS):
                    seats.create_task(seat_plays(table, seat, server.port, go))
            await go.wait()
            before = server.cpu_seconds()
            await go.wait()
            spent.append(server.cpu_seconds() - before)
    return 1e6 * sum(spent[1:]) / (NIGHTS * TABLES * Table.SEATS * Table.ROUNDS)


def theirs() -> float:
    script = Path(__file__).parent / "peer/boardgame-io.cjs"
    return float(subprocess.check_output(["node", script, str(NIGHTS * Table.ROUNDS)]))


def main() -> None:
    ratios = []
    for _ in range(TURNS):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "bench.db")) as server:
            nightcap = uvloop.run(ours(server))
        peer = theirs()
        ratios.append(nightcap / peer)
        print(
            f"Nightcap {nightcap:.0f} µs, boardgame.io {peer:.0f} µs: {ratios[-1]:.2f} times",
            flush=True,
        )
    print(f"Median: {statistics.median(ratios):.2f} times")
    sys.exit(statistics.median(ratios) > TARGET)


if __name__ == "__main__":
    main()
