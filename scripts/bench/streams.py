"""Many open streams at a table's pace: the delay from an order to each update. Linux only.

Usage: streams.py [STREAMS [SECONDS]]. Each seat orders once in every 25 seconds.
"""

import asyncio
import gc
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import uvloop
from loopback import Caller, Server, Table

ROUND_SECONDS = 25
MOST_STREAMS = 19_000
CALLERS = 200


class Watched:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.sent: dict[int, float] = {}
        self.heard: list[list[tuple[int, float]]] = [[] for _ in range(Table.SEATS)]

    async def listen(self, port: int) -> None:
        for seat, log in enumerate(self.heard):
            await self.table.listen(
                port, seat, lambda seq, log=log: log.append((seq, time.monotonic()))
            )

    async def play(self, callers: asyncio.Queue[Caller], rounds: int, rng: random.Random) -> None:
        began = time.monotonic()
        for number in range(rounds):
            moments = sorted((rng.random(), seat) for seat in range(Table.SEATS))
            for moment, seat in moments:
                due = began + (number + moment) * ROUND_SECONDS
                await asyncio.sleep(due - time.monotonic())
                caller = await callers.get()
                # From when it was due, so that a queue on our side counts too.
                self.sent[await self.table.order(caller, number + 1, seat)] = due
                callers.put_nowait(caller)

    def delays(self) -> list[float]:
        return [
            next(at for heard, at in log if heard >= seq) - sent
            for seq, sent in self.sent.items()
            for log in self.heard
        ]


async def measure(server: Server, streams: int, rounds: int) -> None:
    callers, rng = asyncio.Queue[Caller](), random.Random(1)
    watched: list[Watched] = []

    async def open_tables(count: int) -> None:
        caller = await Caller.to(server.port)
        for _ in range(count):
            watched.append(one := Watched(await Table.open(caller)))
            await one.listen(server.port)
        callers.put_nowait(caller)

    each, extra = divmod(streams // Table.SEATS, CALLERS)
    await asyncio.gather(*(open_tables(each + (number < extra)) for number in range(CALLERS)))
    await asyncio.sleep(2)
    gc.disable()
    began, cpu = time.monotonic(), server.cpu_seconds()
    await asyncio.gather(*(one.play(callers, rounds, rng) for one in watched))
    load = (server.cpu_seconds() - cpu) / (time.monotonic() - began)
    await asyncio.sleep(2)
    cuts = statistics.quantiles([1000 * delay for one in watched for delay in one.delays()], n=100)
    print(
        f"{streams:,} streams, {streams * rounds:,} orders: median {cuts[49]:.0f} ms, "
        f"p99 {cuts[98]:.0f} ms, {server.peak_megabytes():.0f} MB, {load:.0%} of a core"
    )


def main() -> None:
    streams = min(int(sys.argv[1]) if sys.argv[1:] else 10_000, MOST_STREAMS)
    seconds = int(sys.argv[2]) if sys.argv[2:] else 100
    rounds = min(max(seconds // ROUND_SECONDS, 1), Table.ROUNDS)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "bench.db")) as server:
        uvloop.run(asyncio.wait_for(measure(server, streams, rounds), 300 + 2 * seconds))


if __name__ == "__main__":
    main()
