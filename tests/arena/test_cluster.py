import os
import signal
import socket
import sys
import time
from itertools import count, islice

import pytest

from nightcap_gym import cluster as module
from nightcap_gym.cluster import ClusterError, spread
from nightcap_replays import read_log
from tests.clusters import LOOPBACK, Cluster
from tests.plugins import LIARS_DICE


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as cluster:
        cluster.add_worker()
        yield cluster


def test_results_come_in_order_though_a_worker_dies_in_a_job(cluster):
    doomed = cluster.add_worker()
    pid = doomed.pid

    def square(number):
        if os.getpid() == pid:
            os.kill(pid, signal.SIGKILL)
        time.sleep(0.01 * (number % 3))
        return number**2

    assert list(spread(cluster.address, square, range(20))) == [n**2 for n in range(20)]
    assert doomed.wait(10) == -signal.SIGKILL


def test_jobs_are_read_only_a_little_ahead(cluster):
    jobs = count()
    results = spread(cluster.address, str, jobs)
    assert list(islice(results, 3)) == ["0", "1", "2"]
    results.close()
    assert next(jobs) < 20


@pytest.mark.parametrize("kind", [KeyError, TimeoutError])
def test_what_a_job_raises_reaches_the_caller(cluster, kind):
    def fail(job):
        raise kind(job)

    with pytest.raises(kind, match="mine"):
        list(spread(cluster.address, fail, ["mine"]))


def test_a_worker_without_nightcap_is_named(cluster):
    bare = cluster.add_worker("sys.modules['nightcap_gym'] = None")
    try:
        with pytest.raises(ClusterError, match=r"worker tcp://127.0.0.1:\d+ has no Nightcap"):
            next(spread(cluster.address, str, [1]))
    finally:
        cluster.kill(bare)


def test_a_worker_with_another_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(module, "version", lambda _: "99.0")
    with pytest.raises(ClusterError, match=r"has Nightcap \d.*Install Nightcap 99\.0"):
        next(spread(cluster.address, str, [1]))


def test_a_cluster_that_loses_its_last_worker_or_has_none(monkeypatch):
    monkeypatch.setattr(module, "WORKER_SECONDS", 0.2)
    with Cluster() as cluster:
        with pytest.raises(ClusterError, match="has no workers"):
            next(spread(cluster.address, str, [1]))
        cluster.add_worker()
        with pytest.raises(ClusterError, match="has no workers"):
            next(spread(cluster.address, lambda status: os._exit(status), [1]))


def test_a_scheduler_that_goes_away(monkeypatch):
    monkeypatch.setattr(module, "CONNECT_SECONDS", 2)
    with Cluster() as cluster:
        cluster.add_worker()
        results = spread(cluster.address, time.sleep, [0, 60])
        next(results)
        cluster.local.close()
        with pytest.raises(ClusterError, match="lost its scheduler"):
            next(results)


@pytest.mark.parametrize("listening", [False, True])
def test_no_scheduler_at_that_address(monkeypatch, listening):
    monkeypatch.setattr(module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as mute:
        mute.bind((LOOPBACK, 0))
        if listening:
            mute.listen()
        with pytest.raises(ClusterError, match="No Dask scheduler answers"):
            next(spread(f"tcp://{LOOPBACK}:{mute.getsockname()[1]}", str, [1]))


@pytest.mark.parametrize("address", ["", LOOPBACK, f"{LOOPBACK}:port", f"beer://{LOOPBACK}:1"])
def test_what_is_no_address(address):
    with pytest.raises(ClusterError, match="looks like tcp://HOST:8786"):
        next(spread(address, str, [1]))


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match=r"\.\[cluster\]"):
        next(spread("", str, [1]))


@pytest.mark.usefixtures("register")
def test_a_game_in_a_file_travels_to_the_workers_and_so_does_an_edit(cluster, arena, tmp_path):
    file, source = tmp_path / "game.py", (LIARS_DICE / "liars_dice.py").read_text()
    for dice in 5, 1:
        file.write_text(source.replace("dice=5", f"dice={dice}"))
        arena("normal,normal", 1, "--game", file, "--cluster", cluster.address, "--save", dice)
        night = read_log(tmp_path / f"{dice}/night-000000.jsonl")
        assert [seat.dice_left for seat in night.at_step(2).view().table.seats] == [dice, dice]


@pytest.mark.usefixtures("own_entrants")
def test_a_cluster_stores_the_nights_of_a_local_run(cluster, nightcap):
    words = "arena", "--homies", "mine.safetensors,bot.py:trade", "--nights", 2, "--db", "own.db"
    assert "Stored 2 nights." in nightcap(*words, "--cluster", cluster.address).stderr
    again = nightcap(*words).stderr
    assert ("2 were there already" in again, "differently" in again) == (True, False)
