"""What a fork costs, and how long another table waits meanwhile. Linux only.

python scripts/bench/server/forks.py
"""

import asyncio
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

import msgspec
import uvloop
from crowds import beside, party
from loopback import Caller, Server

from nightcap_core import Night, find_game
from nightcap_core.night.forks.branching import branched
from nightcap_replays import open_store
from nightcap_replays.arena.matches import homies_night
from nightcap_replays.store.rows import Write


def full(rounds: int) -> Night:
    return homies_night(find_game("beer-run"), ["normal"] * 4, "1", options={"rounds": rounds})


async def measure(server: Server, nights: Mapping[str, Night]) -> None:
    caller = await Caller.to(server.port)
    await beside(server, "nothing", lambda: asyncio.sleep(0.1))
    for what, night in nights.items():

        async def fork(night: Night = night) -> None:
            body = {"step": night.seq // 2, "seat": 0}
            await caller.send(f"/v1/nights/{night.id}/forks", body=body)

        await fork()
        await beside(server, f"forks of {what}", fork)


def main() -> None:
    nights = {
        "15 rounds of Full": full(15),
        "100 rounds of Full": full(100),
        "10 rounds of a party of 99": party(10, 11),
    }
    for what, night in nights.items():
        began = time.process_time()
        fork = branched(night, "0" * 64, "eve", 0, night.seq // 2, None, "as_played", 0)
        seconds, size = time.process_time() - began, len(msgspec.json.encode(fork.records))
        print(f"{what}: {night.seq:,} records, {seconds:.2f} s of CPU, {size / 1000:,.0f} KB")
    with tempfile.TemporaryDirectory() as folder:
        with open_store(db := Path(folder, "bench.db")) as store:
            store.commit([Write.between(None, night) for night in nights.values()])
        with Server(db) as server:
            uvloop.run(asyncio.wait_for(measure(server, nights), 400))


if __name__ == "__main__":
    main()
