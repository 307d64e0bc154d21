"""Two servers' own code on one real store, among seeded guests, clocks, crashes and store errors.

Commands go through the socket's handler or straight to the runtime, as HTTP's do.

For a long run: python -m tests.api.simulation FIRST_SEED COUNT
"""

import asyncio
import json
import random
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import msgspec

from nightcap_api import messages as m
from nightcap_api.routes.socket import night_socket
from nightcap_api.runtime.access.guests import Guest
from nightcap_api.runtime.metrics import Metrics
from nightcap_api.runtime.operations import commands, forks, seats
from nightcap_api.runtime.services import Caller, Services
from nightcap_api.settings import Settings
from nightcap_core import Refusal, review
from nightcap_core.records.commands import SetFace
from nightcap_core.registry import newest_games
from nightcap_core.testing.conformance import playable_sizes
from nightcap_replays import Conflict, Unavailable, open_store

MAX_TURNS, MOST_SEATS = 3000, 5


class FlakyStore:
    """It can fail before a write, and also after one, when only the news of it is lost."""

    shared = False

    def __init__(self, world):
        self.world, self.metrics = world, Metrics()

    async def read(self, job):
        await self.world.dawdle()
        found = job(self.world.store)
        await self.world.dawdle()
        return found

    async def write(self, write):
        await self.world.dawdle()
        self.world.store.write(write)
        await self.world.dawdle()


class InlineWorkers:
    """Threads would make a seed's run differ from one time to the next."""

    async def decide(self, job, *arguments, **_):
        await asyncio.sleep(0)
        return job(*arguments)

    in_thread = in_process = decide


async def over_socket(caller, night, body, key):
    """Says hello, sends one command, and hangs up once that is answered."""
    messages = {"token": caller.guest.token}, {"id": 1, "key": key, **msgspec.to_builtins(body)}
    texts = [{"type": "websocket.receive", "text": json.dumps(one)} for one in messages]
    unsent, heard = [{"type": "websocket.connect"}, *texts, {"type": "websocket.disconnect"}], []

    async def receive():
        return unsent.pop(0)

    async def send(event):
        if "text" in event:
            heard.append(json.loads(event["text"]))

    scope = {"client": None, "path": f"/v1/nights/{night}/socket"}
    await night_socket(caller.services, scope, receive, send)
    last = next(told for told in heard if "view" not in told)
    if problem := last.get("problem"):
        assert problem["status"] != 500
        raise Unavailable("") if problem["status"] == 503 else Refusal(problem["code"], "")
    return last["seq"]


async def over_http(caller, night, body, key):
    return (await commands.send(caller, night, body, key)).night.seq


async def reviewed(caller, night):
    return await caller.services.replays.review(night)


class World:
    def __init__(self, seed, store):
        self.seed, self.rng, self.store, self.now = seed, random.Random(seed), store, 1
        self.game = list(newest_games().values())[seed % len(newest_games())]
        self.servers, self.requests = [self.new_server(), self.new_server()], {}
        self.happened, self.keys = Counter(), 0
        self.night, self.guests, self.answers, self.faces = None, [], {}, []
        self.forks = []

    def new_server(self):
        return Services(
            Settings("", limits=None, grace_seconds=0), FlakyStore(self), InlineWorkers()
        )

    async def dawdle(self):
        for _ in range(self.rng.randrange(4)):
            await asyncio.sleep(0)
        chance = self.rng.random()
        if chance < 0.02:
            self.happened["store errors"] += 1
            raise Unavailable("Simulated.")
        if chance < 0.025:
            self.happened["crashes"] += 1
            number = self.rng.randrange(len(self.servers))
            for task, server in list(self.requests.items()):
                if server is self.servers[number]:
                    task.cancel()
            self.servers[number] = self.new_server()
            await asyncio.sleep(0)

    async def request(self, action, *arguments, guest=None):
        """As a client must: the same request, to any server, until there is a definite answer."""
        self.keys += 1
        key = f"simulated-key-number-{self.keys}"
        while True:
            server = self.rng.choice(self.servers)
            task = asyncio.create_task(action(Caller(server, "", guest), *arguments, key))
            self.requests[task] = server
            await asyncio.wait([task])
            del self.requests[task]
            if not task.cancelled() and not isinstance(task.exception(), Unavailable | Conflict):
                if self.rng.random() > 0.05 or task.exception():
                    return task.result()
                self.happened["answers lost"] += 1

    async def sit(self, action, *arguments):
        seated = await self.request(action, *arguments)
        guest = Guest(self.store.guest_with_token(Guest("", seated.token).key.hash), seated.token)
        self.night = seated.night
        self.guests.append(guest)

    async def send(self, guest, command, prompt=None):
        body = m.SendCommand(msgspec.to_builtins(command), prompt)
        way = self.rng.choice([over_http, over_socket])
        seq = await self.request(way, self.night, body, guest=guest)
        assert self.store.bodies(self.night, seq - 1), "told before it was stored"
        self.happened[way.__name__] += 1

    async def answer(self, night, guest):
        for prompt in night.view(guest.id).prompts[:1]:
            homie = night.state.game.homies["easy"]
            command = homie.answer(
                night.seat_view(prompt.seat).table, prompt, self.rng.randbytes(16)
            )
            with suppress(Refusal):
                await self.send(guest, command, prompt.key)
                assert self.answers.setdefault(prompt.key, command) == command

    async def set_face(self):
        face = self.rng.randbytes(8).hex()
        with suppress(Refusal):
            await self.send(self.guests[0], {"type": "set_face", "seat": 0, "face": face})
            self.faces.append(face)

    async def fire(self, server):
        with suppress(Unavailable, Conflict):
            await server.advance(self.night)

    async def fork(self, guest):
        body = m.OpenFork(step=self.rng.randint(1, 30), seat=self.rng.randrange(5))
        self.forks.append(
            (await self.request(forks.open_fork, self.night, body, guest=guest)).night
        )
        self.happened["forks"] += 1

    async def review(self, expected):
        told = await self.request(lambda caller, _: reviewed(caller, self.night))
        assert told == expected, "a review is wrong"
        self.happened["reviews"] += 1

    async def play(self):
        defaults = msgspec.to_builtins(self.game.options_type())
        options = {
            name: value for name, value in {"rounds": 3, "timer": 20}.items() if name in defaults
        }
        await self.sit(
            seats.open_night, m.OpenNight(self.game.id, "Host", ("easy",), options, f"{self.seed}")
        )
        size = max(size for size in playable_sizes(self.game, options) if size <= MOST_SEATS)
        await asyncio.gather(
            *(self.sit(seats.join, self.night, m.TakeSeat(f"Guest {n}")) for n in range(size - 2))
        )
        await self.send(self.guests[0], {"type": "start"})
        night = self.store.read(self.night)
        assert len(night.state.seats) == size, "a retry took a second seat"
        while not night.over:
            self.happened["turns"] += 1
            assert self.happened["turns"] < MAX_TURNS, "the night stalls"
            self.now += self.rng.choice([100, 1000, 30_000])
            acts = [self.answer(night, guest) for guest in self.guests if self.rng.random() < 0.7]
            # Two at once, since a repeat of the only one would change nothing, and not show.
            acts += [self.set_face(), self.set_face()] if self.rng.random() < 0.15 else []
            if self.night in self.store.due_times(self.now):
                acts += map(self.fire, self.servers)
            await asyncio.gather(*acts)
            night = self.store.read(self.night)
        if self.game.id == "drink-exchange":
            reviews = [self.review(msgspec.json.encode(review(night))) for _ in range(2)]
            await asyncio.gather(*map(self.fork, [*self.guests, None]), *reviews)

    def check(self):
        night = self.store.verify(self.night)
        opened = sorted([self.night, *self.forks])
        assert sorted(self.store.night_ids()) == opened, "a retry opened a second night"
        for fork in self.forks:
            self.store.verify(fork)
        logged = [(record.prompt, record.command) for record in night.records if record.prompt]
        assert len(logged) == len(dict(logged)), "a prompt was answered twice"
        assert all(dict(logged).get(key) == one for key, one in self.answers.items()), (
            "an answer is lost"
        )
        faces = [one.command.face for one in night.records if isinstance(one.command, SetFace)]
        assert sorted(faces) == sorted(self.faces), "a command is lost, or counts twice"
        self.happened["faces"] += len(faces)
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
            with patch("nightcap_api.runtime.live.timers.Timers.set"):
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
