import shlex
from pathlib import Path

import pytest

from nightcap_replays import open_store, read_log
from tests.agents import MOODY, REMEMBERED, RUNNER, sodas
from tests.policies import random_policy, save_soda_lover
from tests.servers import Server, finish, ok, refusal
from tests.test_manual import blocks


@pytest.fixture
def policy(tmp_path):
    return save_soda_lover(tmp_path / "private=weights.safetensors")


def drinks_ordered(view, seat, rounds=slice(None)):
    return {drink for past in view["table"]["history"][rounds] for drink in past["orders"][seat]}


def test_a_served_homie_is_a_name_and_its_night_outlives_it(policy, tmp_path, nightcap):
    with Server(tmp_path / "n.db", "--homie", f"mine={policy}", f"--homie=too={policy}") as server:
        games = server.http.get("/v1/games")
        assert ok(games)["games"][0]["homies"][-2:] == ["mine", "too"]
        body = {"game": "drink-exchange", "name": "Ada", "homies": [policy.name]}
        assert refusal(server.http.post("/v1/nights", json=body))[1] == "unknown_homie"
        whole = server.table(1, homies=["mine", "mine"], seed="1")
        end = finish(whole)
        assert [seat["name"] for seat in end["seats"]] == ["Ada", "mine", "mine 2"]
        assert drinks_ordered(end, 1) == {"soda"}
        log = whole[0].get("/log").text
        assert "private" not in games.text + log + server.errors.read_text()

        cut_short = server.table(1, homies=["mine"], seed="1")
        server.kill()
        policy.unlink()
        server.flags = ()
        server.start()
        end = finish(cut_short)
        assert end["seats"][1]["homie"] == "mine"
        assert drinks_ordered(end, 1, slice(1)) == {"soda"} != drinks_ordered(end, 1)
    assert b"private" not in b"".join(file.read_bytes() for file in tmp_path.glob("n.db*"))
    nightcap("verify", "--db", "n.db")
    Path("night.jsonl").write_text(log)
    assert read_log("night.jsonl").over
    assert "Winner" in nightcap("replay", "night.jsonl").stdout


def test_play_seats_it_and_says_how_to_go_on_with_it(nightcap, policy, view):
    left = nightcap("play", "--homie", f"mine={policy}", "--seed", 1, typed="auto\n").stdout
    go_on = shlex.split(left.split("To go on: nightcap")[1])
    assert "autopilot plays" not in nightcap(*go_on, typed="auto\n" * 7).stdout
    end = view(go_on[2])
    assert [seat["homie"] for seat in end["seats"]] == [None, "mine", "easy", "normal"]
    assert drinks_ordered(end, 1) == {"soda"}


def test_play_goes_on_without_it(nightcap, policy):
    night = nightcap("play", "--homie", f"mine={policy}", "--homies", "mine").stdout.split()[3]
    assert (
        "autopilot plays for mine" in nightcap("play", "--resume", night, typed="auto\n" * 8).stdout
    )
    with open_store("nightcap.db") as store:
        assert store.verify(night).over


@pytest.mark.parametrize("command", [["play"], ["serve", "--port", 0]])
@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        (["good"], "not NAME=FILE"),
        (["mine="], "not NAME=FILE"),
        (["=good"], "1 to 32"),
        (["a/b=good"], "1 to 32"),
        (["a\n=good"], "1 to 32"),
        (["a" * 33 + "=good"], "1 to 32"),
        (["learned=good"], "built-in"),
        (["Hard=good"], "built-in"),
        (["mine=good", "Mine=good"], "twice"),
        (["mine=absent"], "absent: No such file"),
        (["mine=chess"], "trained for 'chess/1'"),
    ],
)
def test_bad_homies_are_refused_before_anything_starts(nightcap, command, pairs, cause):
    save_soda_lover(Path("good"))
    Path("chess").write_bytes(random_policy(rules="chess/1").to_bytes())
    words = [f"--homie={pair}" for pair in pairs]
    assert cause in nightcap(*command, *words, status=2).stderr
    assert not Path("nightcap.db").exists()


def test_play_seats_a_class_that_remembers(nightcap, view):
    words = "--homie", f"mine={MOODY}", "--homies", "mine"
    result = nightcap("play", *words, typed="auto\n" * 8)
    assert "The agent mine loaded in" in result.stderr
    assert sodas(view(result.stdout.split()[3]), 1) == REMEMBERED


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import absent", "No module named 'absent'"),
        ("import os; os._exit(7)", "ended with the status 7"),
        ("class A:\n def __init__(s): 1 / 0\n def __call__(s, *_): ...", "Error at line 2"),
        ("def A(*_): ...\nA.games = 3", "must be a list of ids"),
        ("def A(*_): ...\nA.games = ['chess']", "no game that is installed"),
    ],
)
def test_an_agent_that_cannot_play_is_refused_at_start_up(nightcap, source, cause):
    Path("bot.py").write_text(source)
    assert cause in nightcap("serve", "--port", 0, "--homie", "mine=bot.py:A", status=2).stderr
    assert not Path("nightcap.db").exists()


def test_a_bot_that_cannot_play_says_why_and_takes_no_seat(nightcap, tmp_path):
    with Server(tmp_path / "n.db") as server:
        ada = server.open()
        for words, cause in [
            ([server.url, "BCDFGH", "--agent", "hard"], "No open night has that code"),
            ([server.url[7:], ada.code, "--agent", "hard"], "http://"),
            ([f"{server.url}x", ada.code, "--agent", "hard"], "no server's URL"),
            ([server.url, ada.code, "--agent", "harder"], "Choose from: easy"),
            ([server.url, ada.code, "--agent", "bot.py"], "FILE.py:NAME"),
            ([server.url, ada.code, "--agent", RUNNER], "the agent's `games`"),
            ([server.url, ada.code, "--agent", "hard", "--name", " "], "name"),
            ([server.url, ada.code, "--agent", "hard", "--move-seconds", "nan"], "0.01 to 600"),
        ]:
            assert cause in nightcap("bot", *words, status=2).stderr
        assert len(ada.view()["seats"]) == 1


def test_the_manuals_agents_play(nightcap, view, caplog):
    Path("bot.py").write_text(blocks("docs/hosts/agents.md", "python")[0])
    words = shlex.split(blocks("docs/hosts/agents.md", "sh")[0].splitlines()[0], comments=True)
    night = nightcap(*words[1:], "--seed", 1, typed="auto\n" * 8).stdout.split()[3]
    assert drinks_ordered(view(night), 1)
    assert not caplog.records
