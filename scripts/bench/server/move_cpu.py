"""Server CPU per durable move in each game, among people and beside Homies. Linux only.

Each table replays a night that the autopilot has played with the same seed, one move at a time,
over sockets on which every person listens. The figures include the Homies' answers.
"""

import asyncio
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import click
import msgspec
import uvloop
from loopback import Caller, Phone, Server, Table

SEEDS = 4
BOARD = {"timer": 600, "remote": True, "rounds": 5}
OPTIONS = {"drink-exchange": {"timer": 600}, "beer-run-mini": BOARD, "beer-run": BOARD}


class Setting(NamedTuple):
    game: str
    homie: str | None

    async def open(self, caller: Caller, seed: int) -> Table:
        homies = [self.homie] * 3 if self.homie else []
        more = {"game": self.game, "options": OPTIONS[self.game], "seed": f"{seed}"}
        return await Table.open(caller, seats=Table.SEATS - len(homies), homies=homies, **more)


async def autopilots_moves(caller: Caller, table: Table) -> list[Any]:
    while (view := await caller.json(table.path))["phase"] != "over":
        for seat in [seat for seat in view["waiting"] if seat < len(table.tokens)][:1]:
            autopilot = {"command": {"type": "autopilot", "seat": seat}}
            await caller.send(f"{table.path}/commands", table.tokens[seat], autopilot)
    lines = (await caller.send(f"{table.path}/log")).splitlines()
    return [line for line in map(msgspec.json.decode, lines) if line.get("by") == "autopilot"]


async def replay(phones: list[Phone], moves: list[Any]) -> None:
    for move in moves:
        await phones[move["seat"]].command({"prompt": move["prompt"], "command": move["command"]})


async def records(caller: Caller, tables: list[Table]) -> int:
    return sum([(await caller.json(table.path))["seq"] for table in tables])


async def measure(server: Server, setting: Setting, count: int) -> tuple[float, float]:
    """Microseconds for a person's move, and for each record that it leads to."""
    caller = await Caller.to(server.port)
    scripts = [await autopilots_moves(caller, await setting.open(caller, n)) for n in range(SEEDS)]
    tables = [await setting.open(caller, n % SEEDS) for n in range(count)]
    moves = [scripts[n % SEEDS] for n in range(count)]
    seated = [[await Phone.to(server.port, t.path, token) for token in t.tokens] for t in tables]
    first, before = await records(caller, tables), server.cpu_seconds()
    async with asyncio.timeout(240):
        await asyncio.gather(*map(replay, seated, moves))
    spent = 1e6 * (server.cpu_seconds() - before)
    return spent / sum(map(len, moves)), spent / (await records(caller, tables) - first)


@click.command(help=__doc__)
@click.option("--game", "games", multiple=True, type=click.Choice(OPTIONS), default=[*OPTIONS])
@click.option("--homie", "homies", multiple=True, default=["none", "hard", "learned"])
@click.option("--tables", default=100, type=click.IntRange(1, 1000))
def main(games: tuple[str, ...], homies: tuple[str, ...], tables: int) -> None:
    for setting in (Setting(g, None if h == "none" else h) for g in games for h in homies):
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "db")) as server:
            move, record = uvloop.run(measure(server, setting, tables))
        who = f"beside three {setting.homie}" if setting.homie else "four people"
        print(f"{setting.game}, {who}: {move:,.0f} µs a move, {record:,.0f} a record", flush=True)


if __name__ == "__main__":
    main()
