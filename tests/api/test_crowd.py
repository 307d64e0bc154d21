"""A large party over HTTP, with the rate limits on and every guest on a stream."""

import asyncio
import random
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path

import msgspec
import pytest

from nightcap_replays.log import logfile
from tests.servers import Server, ok, refusal

ON_TIME, LATE, DROPPING_OUT = 90, 9, 8


class Phone:
    """On bare sockets, since 99 full HTTP clients would cost far more than the server does."""

    def __init__(self, server, seated):
        self.port, self.path, self.seat = (
            server.port,
            f"/v1/nights/{seated['night']}",
            seated["seat"],
        )
        self.head = f"Host: bar\r\nAuthorization: Bearer {seated['token']}\r\n"
        self.rng, self.answered = random.Random(self.seat), set()

    @asynccontextmanager
    async def request(self, method, path, body=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
        head = f"{method} {self.path}{path} HTTP/1.0\r\n{self.head}Content-Length: {len(body)}"
        with closing(writer):
            writer.write(f"{head}\r\n\r\n".encode() + body)
            yield reader

    async def send(self, command, prompt=None):
        body = msgspec.json.encode({"command": command, "prompt": prompt})
        async with self.request("POST", "/commands", body) as reader:
            answer = await reader.read()
        # The host may have moved on a moment earlier.
        assert answer.startswith(b"HTTP/1.1 200") or b"no_such_prompt" in answer, answer

    async def views(self):
        async with self.request("GET", "/stream") as reader:
            assert (await reader.readline()).startswith(b"HTTP/1.1 200")
            async for line in reader:
                if line.startswith(b"data: "):
                    yield msgspec.json.decode(line[6:])

    async def play(self, until_round=99, watch=None):
        async with aclosing(self.views()) as views:
            async for view in views:
                if (
                    view["phase"] == "over"
                    or (view["table"] or {"round": 0})["round"] >= until_round
                ):
                    return view
                for prompt in view["prompts"]:
                    if prompt["key"] not in self.answered:
                        self.answered.add(prompt["key"])
                        await self.send(self.answer(prompt, view), prompt["key"])
                if watch and view["table"]:
                    await watch(view)
        raise AssertionError("The stream ended before the night did.")

    def answer(self, prompt, view):
        if prompt["kind"] == "report":
            playing = [seat for (seat,) in view["table"]["minigame"]["sides"]]
            return {"type": "report", "places": [[seat] for seat in self.rng.sample(playing, 40)]}
        if prompt["kind"] == "say":
            return {"type": "say", "text": self.rng.choice(["ale", "tea", "rum", "gin"])}
        return (
            self.rng.choice(prompt["choices"]) if prompt["kind"] == "pick" else prompt["choices"][0]
        )


async def tournament(server, host):
    def arrive(number):
        return Phone(server, ok(host.spectator.post("/seats", {"name": f"Guest {number}"}), 201))

    desk = Phone(server, {"night": host.night, "token": host.token, "seat": 0})
    gone_from = {seat: 2 + seat % 4 for seat in range(1, 1 + DROPPING_OUT)}
    phones = [arrive(number) for number in range(1, ON_TIME)]
    tasks = [asyncio.create_task(phone.play(gone_from.get(phone.seat, 99))) for phone in phones]

    async def run_the_party(view):
        number = view["table"]["round"]
        while number >= 4 and len(tasks) < ON_TIME + LATE - 1:
            tasks.append(asyncio.create_task(arrive(len(tasks) + 1).play()))
        gone = {seat for seat, since in gone_from.items() if since <= number}
        if {*view["waiting"]} <= gone and {*(now := host.view())["waiting"]} <= gone:
            await desk.send({"type": "move_on", "question": now["table"]["question"]})

    await desk.send({"type": "start"})
    end = await desk.play(watch=run_the_party)
    await asyncio.gather(*tasks)
    return end


@pytest.mark.slow
def test_ninety_nine_clients_behind_one_address_finish_a_tournament(db):
    with Server(db) as server:
        options = {"style": "tournament", "timer": 600}
        host = server.open(game="beer-run-party", options=options, seed="crowd")
        end = asyncio.run(asyncio.wait_for(tournament(server, host), 200))
        night = logfile.load(host.get("/log").content).night
    results = [
        event
        for record in night.records
        for event in record.events
        if type(event).__name__ == "Decided"
    ]
    assert (len(end["seats"]), len({result.title for result in results})) == (99, 10)
    teams = end["table"]["teams"]
    assert [team.get("presence") for team in teams[1 : 1 + DROPPING_OUT]] == [
        "quiet"
    ] * DROPPING_OUT
    assert all(team["points"] > 0 for team in teams[ON_TIME:])
    assert teams[end["winners"][0]]["points"] == max(team["points"] for team in teams)


def test_a_pack_is_read_by_the_server_and_taken_as_an_option(server):
    saved = (Path(__file__).parents[2] / "examples/pack.toml").read_text("utf-8").encode("utf-16")
    read = ok(server.http.post("/v1/games/beer-run/packs", content=saved))
    host = server.open(game="beer-run", options={"pack": read["pack"]})
    assert (host.view()["options"]["pack"]["name"], read["warning"]) == ("Kitchen table", None)
    for game, body in ("beer-run", saved[:-1]), ("beer-run", b"name ="), ("drink-exchange", saved):
        assert refusal(server.http.post(f"/v1/games/{game}/packs", content=body)) == (
            422,
            "bad_pack",
        )


def test_the_games_list_every_card(server):
    games = {game["id"]: game for game in ok(server.http.get("/v1/games"))["games"]}
    cards = games["beer-run"]["reference"]["cards"]
    assert sum(len(card["piles"]) for card in cards if not card["house"]) == 42
    assert len(games["beer-run-party"]["reference"]["cards"]) == 10
