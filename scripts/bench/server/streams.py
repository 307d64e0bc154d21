"""Many open sockets at a table's pace: the delay from an order to each update. Linux only.

Each seat orders once a round, at a moment of its own. Halfway, the server is made to run a full
garbage collection.
"""

import asyncio
import gc
import random
import resource
import signal
import statistics
import tempfile
import time
from pathlib import Path

import click
import uvloop
from loopback import Caller, Phone, Server, Table, order

from nightcap_core import Night, find_game
from nightcap_core.night.night import new_id
from nightcap_replays import open_store
from nightcap_replays.arena.matches import homies_night
from nightcap_replays.store.rows import Write

MOST_STREAMS = 19_000
CALLERS = 200
REVIEWERS = 4
MOST_REVIEWS_A_SECOND = 40
COLLECT = """
import gc, signal, sys, time
def collect(*_):
    began, cpu = time.monotonic(), time.thread_time()
    gc.collect()
    took, cpu = time.monotonic() - began, time.thread_time() - cpu
    print(f"A full collection took {took:.2f} s, and {cpu:.2f} s of CPU", file=sys.stderr)
signal.signal(signal.SIGUSR1, collect)
"""


class Watched:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.phones: list[Phone] = []
        self.sent: dict[int, float] = {}
        self.heard: list[list[tuple[int, float]]] = [[] for _ in range(Table.SEATS)]

    async def listen(self, port: int) -> None:
        for seat, log in enumerate(self.heard):
            path, token = self.table.path, self.table.tokens[seat]
            note = lambda seq, log=log: log.append((seq, time.monotonic()))  # noqa: E731
            self.phones.append(await Phone.to(port, path, token, note))

    async def play(self, rounds: int, seconds: float, rng: random.Random) -> None:
        began = time.monotonic()
        for number in range(rounds):
            moments = sorted((rng.random(), seat) for seat in range(Table.SEATS))
            for moment, seat in moments:
                due = began + (number + moment) * seconds
                await asyncio.sleep(due - time.monotonic())
                # From when it was due, so that a queue on our side counts too.
                self.sent[await self.phones[seat].command(order(number + 1, seat))] = due

    def delays(self) -> list[float]:
        return [
            next(at for heard, at in log if heard >= seq) - sent
            for seq, sent in self.sent.items()
            for log in self.heard
        ]


def finished_nights(db: Path, count: int) -> list[str]:
    """Copies of one night of eight, which is the most to review."""
    model = homies_night(find_game("drink-exchange/1"), ["hard"] * 8, "1")
    nights = [Night(new_id(), model.history, model.state) for _ in range(count)]
    with open_store(db) as store:
        store.commit([Write.between(None, night) for night in nights])
    return [night.id for night in nights]


async def review(port: int, nights: list[str], done: list[str]) -> None:
    caller = await Caller.to(port)
    while nights:
        done.append(night := nights.pop())
        await caller.send(f"/v1/nights/{night}/review")


async def measure(
    server: Server, streams: int, rounds: int, seconds: float, finished: list[str]
) -> None:
    rng = random.Random(1)
    watched: list[Watched] = []

    async def open_tables(count: int) -> None:
        caller = await Caller.to(server.port)
        for _ in range(count):
            watched.append(one := Watched(await Table.open(caller)))
            await one.listen(server.port)
        caller.close()

    each, extra = divmod(streams // Table.SEATS, CALLERS)
    await asyncio.gather(*(open_tables(each + (number < extra)) for number in range(CALLERS)))
    await asyncio.sleep(2)
    gc.disable()
    began, cpu = time.monotonic(), server.cpu_seconds()
    asyncio.get_running_loop().call_later(
        rounds * seconds / 2, server.process.send_signal, signal.SIGUSR1
    )
    done: list[str] = []
    reviewing = asyncio.gather(*(review(server.port, finished, done) for _ in range(REVIEWERS)))
    await asyncio.gather(*(one.play(rounds, seconds, rng) for one in watched))
    if done:
        print(f"{len(done):,} reviews meanwhile, and {len(finished):,} were still waiting")
    finished.clear()
    load = (server.cpu_seconds() - cpu) / (time.monotonic() - began)
    await asyncio.gather(reviewing, asyncio.sleep(2))
    delays = [1000 * delay for one in watched for delay in one.delays()]
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"{streams:,} sockets, {streams * rounds:,} orders: median {cuts[49]:.0f} ms, "
        f"p99 {cuts[98]:.0f} ms, slowest {max(delays):.0f} ms, "
        f"{server.peak_megabytes():.0f} MB, {load:.0%} of a core"
    )


@click.command()
@click.option("--streams", type=click.IntRange(4, MOST_STREAMS), default=10_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1, Table.ROUNDS), default=8, show_default=True)
@click.option("--round-seconds", "seconds", type=click.FloatRange(1, 60), default=25.0)
@click.option("--reviews", is_flag=True, help="Keep asking for new reviews all the while.")
def main(streams: int, rounds: int, seconds: float, reviews: bool) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "bench.db")
        finished = finished_nights(db, int(MOST_REVIEWS_A_SECOND * rounds * seconds) * reviews)
        with Server(db, COLLECT) as server:
            measuring = measure(server, streams, rounds, seconds, finished)
            uvloop.run(asyncio.wait_for(measuring, 300 + 2 * rounds * seconds))


if __name__ == "__main__":
    main()
