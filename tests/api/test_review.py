import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import msgspec
import pytest

from nightcap_api.runtime.replays import Study
from nightcap_core import review
from nightcap_replays import open_store
from nightcap_replays.log import logfile
from tests.servers import Guest, Server, at_once, auth, eventually, finish, ok, refusal


def finished(server, **more):
    (ada,) = server.table(1, homies=["hard", "easy"], **more)
    ok(ada.order(beer=4))
    finish([ada])
    return ada


def worked_out(server):
    return float(
        server.http.get("/metrics").text.partition("\nnightcap_reviews_total ")[2].split()[0]
    )


def children(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [int(pid) for task in tasks for pid in task.read_text().split()]


@pytest.fixture(params=["sqlite", "postgres"])
def any_db(request, db):
    return db if request.param == "sqlite" else request.getfixturevalue("postgres_database")


def test_a_review_is_worked_out_once_whoever_asks_and_whenever(any_db, tmp_path):
    with Server(any_db, errors=tmp_path / "errors") as server, open_store(any_db) as store:
        ada = finished(server, name="李 🍺")
        answers = at_once([lambda: ok(ada.spectator.get("/review"))] * 8)
        assert answers == [json.loads(msgspec.json.encode(review(store.read(ada.night))))] * 8
        assert (ok(ada.get("/review")), worked_out(server)) == (answers[0], 1)
        server.kill()
        server.start()
        assert (ok(ada.get("/review")), worked_out(server)) == (answers[0], 0)
        version = Study(ada.night, review).version(store.read(ada.night))
        assert store.kept_review(ada.night, version)
        store.purge([ada.night])
        assert store.kept_review(ada.night, version) is None
        assert refusal(ada.get("/review")) == (404, "no_such_night")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It finds the worker in /proc.")
def test_a_dead_worker_is_replaced_and_none_outlives_its_server(db):
    with Server(db) as server:
        ok(finished(server).get("/review"))
        (worker,) = children(server)
        os.kill(worker, signal.SIGKILL)
        ada = finished(server)
        eventually(lambda: ada.get("/review").status_code == 200)
        (worker,) = children(server)
    status = Path(f"/proc/{worker}/status")
    eventually(lambda: not status.exists() or "zombie" in status.read_text())


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="It finds the worker in /proc.")
def test_ctrl_c_reaches_the_worker_too_and_the_stop_is_still_clean(db):
    with Server(db) as server:
        nights = [finished(server) for _ in range(3)]
        with ThreadPoolExecutor(3) as pool:
            asked = [pool.submit(night.get, "/review") for night in nights]
            next(as_completed(asked))
            for pid in *children(server), server.process.pid:
                os.kill(pid, signal.SIGINT)
        assert [one.result().status_code for one in asked] == [200] * 3
        assert server.process.wait(20) == 0


def test_the_worker_imports_nothing_from_the_current_folder(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server(db) as server:
        Path("pickle.py").write_text("raise SystemExit")
        ok(finished(server).get("/review"))


def test_a_running_night_has_no_review_and_no_fork(server):
    (ada,) = server.table(1, homies=["easy"])
    ok(ada.order())
    assert refusal(ada.get("/review")) == (403, "not_over")
    assert refusal(ada.post("/forks", {"round": 1, "seat": 0})) == (403, "not_over")


def test_a_stranger_forks_a_night_and_the_parent_stays_as_it_was(server):
    ada = finished(server)
    log, ending = ada.get("/log").content, ada.view()
    body, key = {"round": 1, "seat": 0, "others": "as_played"}, "0123456789abcdef-fork-key"
    eve = Guest(server, ok(ada.spectator.post("/forks", body, key), 201))
    assert ok(ada.spectator.post("/forks", body, key), 201)["night"] == eve.night
    parent = eve.view()["fork_of"]
    assert (parent["night"], parent["log_hash"]) == (ada.night, logfile.load(log).hash)
    assert ada.get("/log").content == log
    for past in ending["table"]["history"]:
        view = ok(eve.order(**past["orders"][0]))
    assert (view["table"]["seats"], view["winners"]) == (
        ending["table"]["seats"],
        ending["winners"],
    )
    assert logfile.load(eve.get("/log").content).night.over
    with open_store(server.db) as store:
        store.purge([ada.night])
    assert refusal(eve.get()) == (404, "no_such_night")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"round": 0, "seat": 0}, (422, "no_such_round")),
        ({"round": 10**30, "seat": 0}, (422, "no_such_round")),
        ({"round": 1, "seat": 3}, (422, "no_such_seat")),
        ({"round": 1, "seat": 0, "others": "../learned"}, (422, "unknown_homie")),
        ({"round": "1", "seat": 0}, (400, "bad_field")),
        ({"round": 1}, (400, "bad_field")),
    ],
)
def test_a_bad_fork_opens_nothing(server, body, expected):
    ada = finished(server)
    assert refusal(ada.post("/forks", body)) == expected
    assert len(ok(server.http.get("/v1/nights", headers=auth(ada.token)))["nights"]) == 1


def test_a_real_table_has_no_forks(server):
    ada, bo = server.table(game="drink-exchange-table")
    finish([ada, bo])
    assert refusal(ada.post("/forks", {"round": 1, "seat": 0})) == (422, "no_fork")


def test_a_guests_record_sums_whole_nights_and_leaves_out_forks(server):
    first = finished(server)
    second = finished(server, token=first.token)
    finish([Guest(server, ok(first.post("/forks", {"round": 8, "seat": 1}), 201))])
    (cut_short,) = server.table(1, token=first.token, homies=["easy"])
    ok(cut_short.order(beer=5)), ok(cut_short.send({"type": "end"}))
    reviews = [ok(night.get("/review")) for night in (first, second)]
    assert ok(server.http.get("/v1/record", headers=auth(first.token)))["games"] == [
        {
            "game": "drink-exchange",
            "nights": 2,
            "wins": sum((0 in one["winners"]) / len(one["winners"]) for one in reviews),
            "luck": pytest.approx(sum(one["totals"][0]["luck"] for one in reviews)),
            "trading": pytest.approx(sum(one["totals"][0]["trading"] for one in reviews)),
        }
    ]
    assert refusal(server.http.get("/v1/record")) == (401, "token_needed")
