import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing, contextmanager
from pathlib import Path

import pytest

from nightcap_api.client import Client
from nightcap_replays import open_store
from nightcap_replays.agents.roster import Roster
from tests.agents import MOODY, REMEMBERED, RUNNER, sodas, traces
from tests.core.nights import GAME, lobby
from tests.servers import Guest, Server, eventually, finish, ok, refusal

FLAGS = "--move-seconds", "2", "--no-rate-limit"


@pytest.fixture(scope="module")
def bar(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agents")
    flags = "--homie", f"mine={MOODY}", "--homie", f"runner={RUNNER}", *FLAGS
    with chdir(folder), Server(folder / "n.db", *flags) as running:
        yield running


@pytest.fixture(autouse=True)
def no_traces(bar):
    Path("traces").write_text("")


def told(server, night):
    lines = server.errors.read_text(errors="replace").splitlines()
    return [line for line in lines if night in line]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def test_each_seat_and_night_has_an_instance_until_the_night_ends(bar):
    first, second = (bar.table(1, homies=["mine", "mine"]) for _ in range(2))
    for table in first, second:
        end = finish(table)
        assert sodas(end, 1) == sodas(end, 2) == REMEMBERED
    assert eventually(lambda: traces("freed") == ["8"] * 4)
    assert not told(bar, first[0].night)

    body = {"round": 7, "seat": 0, "others": "mine"}
    fork = Guest(bar, ok(first[0].post("/forks", body), 201))
    eventually(lambda: fork.view()["waiting"] == [0])
    assert sodas(finish([fork]), 1)[6:] == [0, 1]


def test_an_agent_is_offered_at_every_game_unless_it_lists_some(bar):
    games = {game["id"]: game["homies"] for game in ok(bar.http.get("/v1/games"))["games"]}
    assert all("mine" in levels for levels in games.values())
    assert [game for game, levels in games.items() if "runner" in levels] == ["beer-run-mini"]
    body = {"game": "drink-exchange", "name": "Ada", "homies": ["runner"]}
    assert refusal(bar.http.post("/v1/nights", json=body))[1] == "unknown_homie"
    table = bar.table(1, game="beer-run-mini", homies=["runner", "mine"], options={"rounds": 3})
    assert finish(table)["winners"]
    assert traces("pid")
    assert not told(bar, table[0].night)


@pytest.mark.parametrize(
    ("mood", "cause"),
    [
        ("raise", "ZeroDivisionError at line"),
        ("illegal", "purchases cost"),
        ("nonsense", "answers no prompt"),
        ("huge", "256 KB"),
    ],
)
def test_the_autopilot_replaces_one_bad_answer_and_only_the_operator_hears_why(bar, mood, cause):
    Path("mood").write_text(mood)
    [ada] = bar.table(1, homies=["mine"])
    assert finish([ada])["winners"]
    assert len(traces("pid")) == 8
    [line] = told(bar, ada.night)
    assert cause in line
    assert "agents.py" not in ada.get("/log").text + bar.http.get("/v1/games").text
    with open_store(bar.db) as store:
        assert store.verify(ada.night).over


@pytest.mark.parametrize(("mood", "cause"), [("crash", "status 3"), ("freeze", "passed its 2 s")])
def test_it_is_not_asked_again_in_a_night_that_it_has_let_down(bar, mood, cause):
    Path("mood").write_text(mood)
    [ada] = bar.table(1, homies=["mine"] * 3)
    assert finish([ada])["winners"]
    [pid], [line] = traces("pid"), told(bar, ada.night)
    assert cause in line
    assert eventually(lambda: not is_running(pid))
    assert eventually(lambda: sodas(finish(bar.table(1, homies=["mine"])), 1) == REMEMBERED)


def test_hanging_at_some_tables_stalls_no_other_and_costs_it_no_memory(db):
    with (
        Server(db, "--homie", f"mine={MOODY}", "--move-seconds", "600") as server,
        ThreadPoolExecutor() as pool,
    ):
        spared = server.table(1, homies=["mine"])
        hung = []
        for number in range(1, 5):
            Path("mood").write_text("hang")
            hung.append(pool.submit(server.table, 1, homies=["mine"]))
            eventually(lambda number=number: len(traces("mood")) == number)
        try:
            assert finish(server.table(1, homies=["hard"]))["winners"]
            assert sodas(finish(spared), 1) == REMEMBERED
            assert not any(table.done() for table in hung)
        finally:
            server.process.send_signal(signal.SIGKILL)
        assert eventually(lambda: not is_running(traces("pid")[0]))


def test_a_slow_night_spares_the_others_memory_and_a_step_may_be_decided_twice():
    def step(night, command, prompt=None):
        homies = {**GAME.homies, **roster.homies(GAME, night.id)}
        return night.submit("ada", {"type": command}, prompt=prompt, homies=homies)

    with closing(Roster(seconds=1)) as roster:
        roster.add("mine", MOODY)
        add = {"type": "add_homie", "level": "mine"}
        spared, slow = (lobby("Ada").submit("ada", add, homies=roster.homies(GAME)) for _ in "ab")
        dropped, spared = step(spared, "start"), step(spared, "start")
        assert dropped.records == spared.records
        Path("mood").write_text("hang")
        assert step(slow, "start").view().waiting == (0,)
        while not spared.over:
            spared = step(spared, "autopilot", spared.view("ada").prompts[0].key)
        bought = [past.orders[1].soda for past in spared.view().table.history]
        assert bought == REMEMBERED
        roster.forget(spared.id)
        assert eventually(lambda: not is_running(traces("pid")[0]))


def test_an_idle_nights_instances_are_freed():
    with closing(Roster(idle_seconds=0.2)) as roster:
        roster.add("mine", MOODY)
        night = lobby("Ada")
        for command in {"type": "add_homie", "level": "mine"}, {"type": "start"}:
            night = night.submit("ada", command, homies=roster.homies(GAME, night.id))
        assert eventually(lambda: roster.tidy() or traces("freed")) == ["1"]


@contextmanager
def bot(server, host, *words):
    command = [sys.executable, "-m", "nightcap_cli", "bot", server.url, host.code, *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            eventually(lambda: host.view()["bots"] or process.poll() is not None)
            yield process
        finally:
            process.kill()


def played_with_bot(host):
    ok(host.send({"type": "start"}))
    with host.stream() as views:
        for view in views:
            for prompt in view["prompts"]:
                host.send({"type": "autopilot"}, prompt["key"])
            if view["phase"] == "over":
                break
    return view


def test_a_remote_bot_remembers_is_marked_and_follows_a_rematch(bar):
    ada = bar.open()
    with bot(bar, ada, "--agent", MOODY, "--name", "Moody", "--stay", "60") as process:
        end = played_with_bot(ada)
        assert (end["bots"], end["seats"][1]["name"]) == ([1], "Moody")
        assert sodas(end, 1) == REMEMBERED

        Path("mood").write_text("illegal")
        ada.night = ok(ada.send({"type": "rematch"}))["rematch"]
        assert ada.view()["bots"] == [0]
        ok(ada.send({"type": "start"}))
        eventually(lambda: ada.view()["waiting"] == [1])
        process.send_signal(signal.SIGINT)
        assert b"purchases cost" in process.communicate(timeout=20)[1]
    assert (process.returncode, ada.view()["vacated"]) == (130, [0])


def test_a_remote_bot_that_crashes_is_replaced_by_the_autopilot(bar):
    Path("mood").write_text("crash")
    ada = bar.open()
    with bot(bar, ada, "--agent", MOODY) as process:
        assert played_with_bot(ada)["winners"]
        said, errors = process.communicate(timeout=20)
    assert (process.returncode, b"Won by" in said, b"status 3" in errors) == (0, True, True)


def test_a_level_plays_from_outside(bar):
    ada = bar.open(game="beer-run-mini", options={"rounds": 3})
    with bot(bar, ada, "--agent", "hard") as process:
        assert played_with_bot(ada)["winners"]
        assert process.communicate(timeout=20)[1] == b""
    with open_store(bar.db) as store:
        records = store.verify(ada.night).records
    assert {record.by for record in records if record.prompt and record.seat == 1} == {"guest"}


def test_the_client_gives_a_class_an_instance_for_each_seat(bar):
    class Counter:
        asked = 0

        def __call__(self, table, prompt, rng):
            self.asked += 1
            assert self.asked == table["round"]
            return {"type": "autopilot"}

    with Client(bar.url) as client:
        night = client.open("drink-exchange", "Ada")
        client.join(night.code, "Bo").send({"type": "start"})
        assert night.play(Counter)["bots"] == [0, 1]
        assert client.night(night.id).play(Counter)["phase"] == "over"
