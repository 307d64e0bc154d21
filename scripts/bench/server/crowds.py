"""What a crowd or a heavy request costs, and how long another table waits meanwhile. Linux only."""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random

import uvloop
from loopback import Caller, Phone, Server, Table, order

from nightcap_api.runtime.access.guests import Guest
from nightcap_core import Night, Place, find_game
from nightcap_core.night.night import new_id
from nightcap_replays import open_store, write_log
from nightcap_replays.arena.matches import homies_night
from nightcap_replays.store.rows import Write

GUESTS = [Guest.new() for _ in range(99)]
TABLES, PACE = 16, 0.01
missed: list[str] = []


def report(what: str, value: float, unit: str, most: float) -> None:
    print(f"{what}: {value:,.1f} {unit}", flush=True)
    missed.extend([what] * (value > most))


def party(rounds: int, until: int) -> Night:
    """99 people, played until round `until` begins or the night is over."""
    places = [Place(f"Guest {n}", guest.id) for n, guest in enumerate(GUESTS)]
    options = {"rounds": rounds, "remote": True, "timer": 600}
    game, at = find_game("beer-run-party/1"), int(1000 * time.time())
    night = Night.open(game, GUESTS[0].id, places, at=at, seed="1", options=options)
    night = night.submit(GUESTS[0].id, {"type": "start"})
    while not night.over and night.view().table.round < until:
        prompt = night.state.prompts[0]
        night = night.submit(GUESTS[prompt.seats[0]].id, {"type": "autopilot"}, prompt=prompt.key)
    return night


def copies(db: Path, night: Night, count: int) -> list[str]:
    nights = [Night(new_id(), night.history, night.state) for _ in range(count)]
    with open_store(db) as store:
        store.commit([Write.between(None, one) for one in nights])
    return [f"/v1/nights/{one.id}" for one in nights]


async def beside(server: Server, what: str, heavy: Callable[[], Awaitable[object]]) -> None:
    """Repeats `heavy` while other tables order a hundred times a second."""
    caller, waits = await Caller.to(server.port), []
    tables = [await Table.open(caller) for _ in range(TABLES)]
    seated = [[await Phone.to(server.port, t.path, token) for token in t.tokens] for t in tables]

    async def play(phones: list[Phone], due: float) -> None:
        for number in range(Table.ROUNDS * Table.SEATS):
            due += TABLES * PACE
            await asyncio.sleep(due - time.monotonic())
            await phones[number % 4].command(order(number // 4 + 1, number % 4))
            waits.append(1000 * (time.monotonic() - due))

    began, times = time.monotonic(), 0
    playing = asyncio.gather(*(play(one, began + n * PACE) for n, one in enumerate(seated)))
    while not playing.done():
        await heavy()
        times += 1
    await playing
    p99 = statistics.quantiles(waits, n=100)[98]
    report(f"Another table's p99 beside {what} ({times} times)", p99, "ms", 50)
    for phones in seated:
        for phone in phones:
            phone.close()


async def reconnect(server: Server, path: str, guests: list[Guest]) -> list[Phone]:
    return await asyncio.gather(*(Phone.to(server.port, path, one.token) for one in guests))


async def restarts(server: Server, unloaded: list[str]) -> None:
    async def cpu(guests: list[Guest]) -> float:
        before = server.cpu_seconds()
        phones = [one for _ in range(3) for one in await reconnect(server, unloaded.pop(), guests)]
        spent = server.cpu_seconds() - before
        for phone in phones:
            phone.close()
        return spent

    await cpu(GUESTS[:1])
    one = await cpu(GUESTS[:1])
    report("After a restart, 99 phones cost", await cpu(GUESTS) / one, "times one", 5)

    async def again() -> None:
        phones = await reconnect(server, unloaded.pop(), GUESTS) if unloaded else []
        await asyncio.sleep(0.5)
        for phone in phones:
            phone.close()

    await beside(server, "99 phones that load a party", again)


async def questions(server: Server, path: str) -> None:
    caller, phones, sizes = await Caller.to(server.port), await reconnect(server, path, GUESTS), []
    while len(sizes) < 12 and (waiting := (await caller.json(path))["waiting"]):
        for seat in waiting:
            if seat == waiting[-1]:
                await asyncio.sleep(1.2)
                before = sum(phone.received for phone in phones)
            for prompt in (await caller.json(path, GUESTS[seat].token))["prompts"][:1]:
                await phones[seat].command(
                    {"prompt": prompt["key"], "command": {"type": "autopilot"}}
                )
        await asyncio.sleep(0.5)
        sizes.append(sum(phone.received for phone in phones) - before)
    report(f"The largest of {len(sizes)} new questions to 99 phones", max(sizes) / 1000, "KB", 300)


async def scrub(caller: Caller, what: str, path: str) -> None:
    last, rng, times = (await caller.json(f"{path}/replay"))["seq"], Random(1), []
    for step in [last, *(rng.randint(2, last) for _ in range(200))]:
        began = time.monotonic()
        await caller.send(f"{path}/replay?step={step}&seat=all")
        times.append(1000 * (time.monotonic() - began))
    median = statistics.median(times)
    report(
        f"The slowest step of {what} ({last:,} records, median {median:.0f})", max(times), "ms", 50
    )


async def heavy_requests(server: Server, log: bytes, long_night: str) -> None:
    caller, rng, newlines = await Caller.to(server.port), Random(1), b"\n" * 8 * 2**20

    async def with_homies(game: str, homies: list[str]) -> None:
        table = await Table.open(caller, 600, 1, game=game, homies=homies)
        for _ in range(8):
            for prompt in (await caller.json(table.path, table.tokens[0]))["prompts"][:1]:
                body = {"prompt": prompt["key"], "command": {"type": "autopilot"}}
                await caller.send(f"{table.path}/commands", table.tokens[0], body)

    def check(data: bytes, ok: bytes) -> Awaitable[bytes]:
        return caller.send("/v1/logs/check", body=data, ok=ok)

    heavy: dict[str, Callable[[], Awaitable[object]]] = {
        "nothing": lambda: asyncio.sleep(0.1),
        "a party with 98 Homies": lambda: with_homies("beer-run-party", ["hard"] * 98),
        "7 learned Homies": lambda: with_homies("drink-exchange", ["learned"] * 7),
        "a QR code of 400 emoji": lambda: caller.send("/v1/qr", body={"text": "🍺" * 400}),
        "8 MB of newlines": lambda: check(newlines, b"422"),
        "a new log of 99 players": lambda: check(log + b" " * rng.randrange(9999), b"200"),
        "scrubbing": lambda: caller.send(f"{long_night}/replay?step={rng.randint(2, 4000)}"),
    }
    for what, request in heavy.items():
        await beside(server, what, request)
    report("The server's peak memory", server.peak_megabytes(), "MB", 600)


async def measure(server: Server, running: list[str], log: bytes, long_nights: list[str]) -> None:
    await questions(server, running.pop())
    await restarts(server, running)
    caller = await Caller.to(server.port)
    await caller.send("/v1/logs/check", body=log)
    place = caller.head.partition(b"location: ")[2].split()[0].decode()
    await scrub(caller, "a log file of 99 players", place)
    await scrub(caller, "100 rounds of Beer Run", long_nights[0])
    await scrub(caller, "100 rounds of a party of 99", long_nights[1])
    await heavy_requests(server, log, long_nights[1])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        db, log = Path(folder, "bench.db"), Path(folder, "party.jsonl")
        write_log(party(10, 11), log)
        board = homies_night(find_game("beer-run/1"), ["hard"] * 8, "1", options={"rounds": 100})
        long_nights = [board, party(100, 101)]
        with open_store(db) as store:
            store.commit([guest.key for guest in GUESTS])
            store.commit([Write.between(None, night) for night in long_nights])
        running = copies(db, party(10, 10), 20) + copies(db, party(10, 2), 1)
        with Server(db) as server:
            paths = [f"/v1/nights/{night.id}" for night in long_nights]
            uvloop.run(asyncio.wait_for(measure(server, running, log.read_bytes(), paths), 400))
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
