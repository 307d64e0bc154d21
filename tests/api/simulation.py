"""Two servers' own code on one real store, among seeded guests, clocks, crashes and store errors.

For a long run: python -m tests.api.simulation FIRST_SEED COUNT
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import msgspec

from nightcap_api import messages as m
from nightcap_api.runtime import commands, seats
from nightcap_api.runtime.guests import Guest
from nightcap_api.runtime.idempotency import Retry
from nightcap_api.runtime.services import Bar
from nightcap_api.settings import Settings
from nightcap_core import Refusal
from nightcap_core.registry import newest_games
from nightcap_replays import Conflict, Unavailable, open_store

MAX_TURNS = 3000


class FlakyDisk:
    """It can fail before a write, and also after one, when only the news of it is lost."""

    shared = False

    def __init__(self, world):
        self.world = world

    async def read(self, job):
        await self.world.dawdle()
        found = job(self.world.store)
        await self.world.dawdle()
        return found

    async def write(self, write):
        await self.world.dawdle()
        self.world.store.write(write)
        await self.world.dawdle()


class World:
    def __init__(self, seed, store):
        self.seed, self.rng, self.store, self.now = seed, random.Random(seed), store, 1
        self.game = list(newest_games().values())[seed % len(newest_games())]
        self.bars, self.requests = [self.new_bar(), self.new_bar()], {}
        self.happened, self.keys = Counter(), 0
        self.night, self.guests, self.answers, self.hand_overs = None, [], {}, 0

    def new_bar(self):
        with patch("nightcap_api.runtime.services.Disk", return_value=FlakyDisk(self)):
            return Bar(Settings("", limits=None, grace_seconds=0))

    async def dawdle(self):
        for _ in range(self.rng.randrange(4)):
            await asyncio.sleep(0)
        chance = self.rng.random()
        if chance < 0.02:
            self.happened["store errors"] += 1
            raise Unavailable("Simulated.")
        if chance < 0.025:
            self.happened["crashes"] += 1
            number = self.rng.randrange(len(self.bars))
            for task, bar in list(self.requests.items()):
                if bar is self.bars[number]:
                    task.cancel()
            self.bars[number] = self.new_bar()
            await asyncio.sleep(0)

    async def request(self, action, body, guest=None):
        """As a client must: the same request, to any server, until there is a definite answer."""
        self.keys += 1
        key = f"simulated-key-number-{self.keys}"
        while True:
            bar = self.rng.choice(self.bars)
            call = SimpleNamespace(
                bar=bar,
                guest=guest,
                address="",
                path=lambda _: self.night,
                known_guest=lambda: guest.id,
                retry=lambda sent: Retry.of(key, guest, "", sent),
            )
            task = asyncio.create_task(action(call, body))
            self.requests[task] = bar
            await asyncio.wait([task])
            del self.requests[task]
            if not task.cancelled() and not isinstance(task.exception(), Unavailable | Conflict):
                if self.rng.random() > 0.05 or task.exception():
                    return task.result()
                self.happened["answers lost"] += 1

    async def sit(self, action, body):
        seated = await self.request(action, body)
        guest = Guest(self.store.guest_with_token(Guest("", seated.token).key.hash), seated.token)
        self.night = seated.night
        self.guests.append(guest)

    async def send(self, guest, command, prompt=None):
        body = m.SendCommand(msgspec.to_builtins(command), prompt)
        view = msgspec.json.decode(await self.request(commands.send, body, guest))
        assert len(self.store.bodies(self.night, view["seq"] - 1)) >= 1, "told before it was stored"

    async def answer(self, night, guest):
        for prompt in night.view(guest.id).prompts[:1]:
            homie = night.state.game.homies["easy"]
            command = homie.answer(
                night.seat_view(prompt.seat).table, prompt, self.rng.randbytes(16)
            )
            with suppress(Refusal):
                await self.send(guest, command, prompt.key)
                assert self.answers.setdefault(prompt.key, command) == command

    async def hand_over(self):
        with suppress(Refusal):
            await self.send(self.guests[0], {"type": "hand_over", "seat": 0})
            self.hand_overs += 1

    async def fire(self, bar):
        with suppress(Unavailable, Conflict):
            await bar._advance(self.night)

    async def play(self):
        defaults = msgspec.to_builtins(self.game.options_type())
        options = {
            name: value for name, value in {"rounds": 3, "timer": 20}.items() if name in defaults
        }
        await self.sit(
            seats.open_night, m.OpenNight(self.game.id, "Host", ("easy",), options, f"{self.seed}")
        )
        await asyncio.gather(*(self.sit(seats.join, m.TakeSeat(f"Guest {n}")) for n in range(3)))
        await self.send(self.guests[0], {"type": "start"})
        night = self.store.read(self.night)
        assert len(night.state.seats) == 5, "a retry took a second seat"
        while not night.over:
            self.happened["turns"] += 1
            assert self.happened["turns"] < MAX_TURNS, "the night stalls"
            self.now += self.rng.choice([100, 1000, 30_000])
            acts = [self.answer(night, guest) for guest in self.guests if self.rng.random() < 0.7]
            acts += [self.hand_over()] if self.rng.random() < 0.2 else []
            if self.night in self.store.due_times(self.now):
                acts += map(self.fire, self.bars)
            await asyncio.gather(*acts)
            night = self.store.read(self.night)

    def check(self):
        night = self.store.verify(self.night)
        assert list(self.store.night_ids()) == [self.night], "a retry opened a second night"
        logged = [(record.prompt, record.command) for record in night.records if record.prompt]
        assert len(logged) == len(dict(logged)), "a prompt was answered twice"
        assert all(dict(logged).get(key) == one for key, one in self.answers.items()), (
            "an answer is lost"
        )
        hand_overs = sum(type(record.command).__name__ == "HandOver" for record in night.records)
        assert hand_overs == self.hand_overs, "a host's command is lost, or counts twice"
        self.happened["time-outs"] += sum(record.by == "autopilot" for record in night.records)


def simulate(seed, folder):
    """Returns what went wrong on the way, by kind. A failure names its seed."""
    with (
        open_store(Path(folder, f"{seed}.db")) as store,
        patch("nightcap_api.runtime.clock.now") as now,
    ):
        now.return_value = 1
        world = World(seed, store)
        now.side_effect = lambda: world.now
        try:
            with patch("nightcap_api.runtime.timers.Timers.set"):
                asyncio.run(world.play())
            world.check()
        except Exception as error:
            error.add_note(f"Again: python -m tests.api.simulation {seed} 1")
            raise
    return world.happened


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    total = Counter()
    for number in range(first, first + count):
        with tempfile.TemporaryDirectory() as scratch:
            total += simulate(number, scratch)
    print(f"{count} nights passed: {dict(total)}")
