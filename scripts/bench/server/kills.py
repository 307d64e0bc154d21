"""Kills a loaded server again and again, and checks that nothing is lost or doubled.

Half the tables play over sockets, and half over HTTP.

Usage: kills.py [KILLS]
"""

import asyncio
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
import uvloop
from loopback import Caller, OverHttp, Phone, Server, Table, order

from nightcap_core import review
from nightcap_replays import open_store

TABLES = 20


class Player:
    """Plays one night after another, then reviews and forks it. After a kill, it asks again."""

    def __init__(self, way: type[Phone | OverHttp]) -> None:
        self.way, self.orders = way, 0
        self.table: Table | None = None
        self.acknowledged: list[tuple[str, str]] = []
        self.reviews: dict[str, bytes] = {}
        self.forks: list[str] = []

    async def play(self, port: int) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            caller = await Caller.to(port)
            while True:
                if self.table is None:
                    self.table, self.orders = await Table.open(caller, timer=None), 0
                await self._order_to_the_end(self.table, port)
                await self._look_back(self.table, caller)
                self.table = None

    async def _order_to_the_end(self, table: Table, port: int) -> None:
        phones = [await self.way.to(port, table.path, token) for token in table.tokens]
        while self.orders < Table.ROUNDS * Table.SEATS:
            number, seat = divmod(self.orders, Table.SEATS)
            await phones[seat].command(body := order(number + 1, seat))
            self.acknowledged.append((table.night, body["prompt"]))
            self.orders += 1
        for phone in phones:
            phone.close()

    async def _look_back(self, table: Table, caller: Caller) -> None:
        body = {"round": 3, "seat": 1}
        fork = await caller.json(f"{table.path}/forks", table.tokens[0], body, key=table.night)
        self.forks += {fork["night"]} - {*self.forks}
        if table.night[0] == "0":  # One in sixteen, since a new server's first takes a second.
            self.reviews[table.night] = await caller.send(f"{table.path}/review")


async def until_killed(server: Server, players: list[Player], seconds: float) -> None:
    asyncio.get_running_loop().call_later(seconds, server.process.kill)
    await asyncio.gather(*(player.play(server.port) for player in players))


def main() -> None:
    kills, rng = min(int(sys.argv[1]) if sys.argv[1:] else 200, 1000), random.Random(1)
    players = [Player((Phone, OverHttp)[number % 2]) for number in range(TABLES)]
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(kills):
            with Server(Path(folder, "bench.db")) as server:
                uvloop.run(
                    until_killed(
                        server, players, rng.choice([0.2] * 9 + [2]) * rng.uniform(0.5, 1.5)
                    )
                )
        with open_store(Path(folder, "bench.db")) as store:
            nights = [store.verify(night) for night in store.night_ids()]
    stored = [(one.id, record.prompt) for one in nights for record in one.records if record.prompt]
    acknowledged = {order for player in players for order in player.acknowledged}
    forks = {one.id: fork.parent.night for one in nights if (fork := one.state.opened.fork)}
    told_forks = {fork for player in players for fork in player.forks}
    reviews = {night: body for player in players for night, body in player.reviews.items()}
    faults = {
        "lost": len(acknowledged - {*stored}) + len(told_forks - {*forks}),
        "doubled": len(stored) - len({*stored}) + len(forks) - len({*forks.values()}),
        "wrong reviews": sum(
            msgspec.json.encode(review(one)) != reviews[one.id]
            for one in nights
            if one.id in reviews
        ),
    }
    print(
        f"{kills} kills, {len(acknowledged):,} acknowledged orders, {len(told_forks):,} forks and "
        f"{len(reviews)} reviews: {faults}; {len(nights):,} nights verify"
    )
    sys.exit(any(faults.values()) or not acknowledged)


if __name__ == "__main__":
    main()
