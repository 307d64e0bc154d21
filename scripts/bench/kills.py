"""Kills a loaded server again and again, and checks that no acknowledged order is lost.

Usage: kills.py [KILLS]
"""

import asyncio
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import uvloop
from loopback import Caller, Server, Table

from nightcap_replays import open_store

TABLES = 20


class Player:
    """Plays one night after another. After a kill, it sends its unanswered order again."""

    def __init__(self) -> None:
        self.table: Table | None = None
        self.orders = 0
        self.acknowledged: list[tuple[str, str]] = []

    async def play(self, port: int) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            caller = await Caller.to(port)
            while True:
                if self.table is None or self.orders == Table.ROUNDS * Table.SEATS:
                    self.table, self.orders = await Table.open(caller, timer=None), 0
                number, seat = divmod(self.orders, Table.SEATS)
                await self.table.order(caller, number + 1, seat)
                night = self.table.path.rpartition("/")[2]
                self.acknowledged.append((night, f"order-{number + 1}-{seat}"))
                self.orders += 1


async def until_killed(server: Server, players: list[Player], seconds: float) -> None:
    asyncio.get_running_loop().call_later(seconds, server.process.kill)
    await asyncio.gather(*(player.play(server.port) for player in players))


def main() -> None:
    kills, rng = min(int(sys.argv[1]) if sys.argv[1:] else 200, 1000), random.Random(1)
    players = [Player() for _ in range(TABLES)]
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(kills):
            with Server(Path(folder, "bench.db")) as server:
                uvloop.run(until_killed(server, players, rng.uniform(0.1, 0.3)))
        with open_store(Path(folder, "bench.db")) as store:
            nights = [store.verify(night) for night in store.night_ids()]
    stored = {(night.id, record.prompt) for night in nights for record in night.records}
    acknowledged = {order for player in players for order in player.acknowledged}
    lost = acknowledged - stored
    print(
        f"{kills} kills: {len(lost)} of {len(acknowledged):,} acknowledged orders lost; "
        f"{len(nights):,} nights verify"
    )
    sys.exit(bool(lost) or not acknowledged)


if __name__ == "__main__":
    main()
