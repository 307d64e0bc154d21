"""The core, the kernel and a cluster give one result."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from nightcap_cli import arena_nights
from nightcap_gym.arena import kernels
from nightcap_gym.drink_exchange.kernel import matches
from nightcap_replays import read_log
from tests.clusters import LOOPBACK, Cluster
from tests.test_manual import blocks

pytestmark = pytest.mark.usefixtures("own_entrants")
FATAL = """
import os, signal
if os.getpid() == %d:
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as cluster:
        cluster.add_worker()
        yield cluster


@pytest.fixture
def chunks(monkeypatch):
    """The sizes of the batches that the kernel plays, with "large" scaled down."""
    sizes, play = [], matches.kernel_shares
    monkeypatch.setattr(arena_nights, "KERNEL_FROM_NIGHTS", 30)
    monkeypatch.setattr(kernels, "NIGHTS_ON_KERNEL", 13)

    def counted(entrants, numbers, seed):
        sizes.append(len(numbers))
        return play(entrants, numbers, seed)

    monkeypatch.setattr(matches, "kernel_shares", counted)
    return sizes


@pytest.mark.parametrize(
    "homies",
    [
        "hard,learned",
        "mine.safetensors,learned,normal,mine.safetensors,easy",
        "chaser,bargain,scatter,spreader,racer,planner,hard,chaser",
    ],
)
def test_a_large_arena_is_played_on_the_kernel_in_chunks(arena, chunks, homies):
    on_core = arena(homies, 30, "--seed", "é 1", "--engine", "core")
    assert chunks == []
    assert arena(homies, 30, "--seed", "é 1") == on_core
    assert chunks == [13, 13, 4]


def test_in_a_round_robin_only_a_functions_tables_stay_on_the_core(arena, chunks):
    words = "hard,bot.py:trade,normal", 10, "--round-robin"
    assert arena(*words) == arena(*words, "--engine", "core")
    assert chunks == [10]


def test_without_numba_a_large_arena_stays_on_the_core(arena, chunks, monkeypatch):
    monkeypatch.setattr(kernels, "find_spec", lambda _: None)
    assert len(arena("hard,easy", 30)["entrants"]) == 2
    assert chunks == []


def test_a_cluster_with_no_shared_disk_and_a_worker_that_is_killed(arena, cluster, monkeypatch):
    monkeypatch.setattr(arena_nights, "NIGHTS_ON_CORE", 3)
    doomed = cluster.add_worker()
    vanish = (
        f"if os.getpid() == {os.getpid()}: os.remove('bot.py'); os.remove('mine.safetensors')\n"
    )
    words = "mine.safetensors,bot.py:trade,planner,learned", 30
    local = arena(*words, "--save", "here")
    Path("bot.py").write_text(FATAL % doomed.pid + vanish + Path("bot.py").read_text())
    assert arena(*words, "--save", "there", "--cluster", cluster.address) == local
    assert doomed.wait(10) < 0
    assert not Path("bot.py").exists()
    here, there = (read_log(f"{folder}/night-000029.jsonl") for folder in ("here", "there"))
    assert here.records == there.records


def test_the_kernel_on_a_cluster(arena, cluster, chunks):
    words = "mine.safetensors,hard,racer", 30, "--round-robin"
    assert arena(*words, "--cluster", cluster.address) == arena(*words)
    assert len(chunks) == 9


def test_a_functions_fault_on_a_worker_reads_as_it_does_here(nightcap, cluster):
    Path("odd.py").write_text("def trade(table, prompt, rng): return 1 / 0")
    words = ["arena", "--homies", "hard,odd.py:trade", "--nights", 2]
    here = nightcap(*words, status=2).stderr
    assert nightcap(*words, "--cluster", cluster.address, status=2).stderr == here
    Path("only_here.py").write_text(Path("bot.py").read_text())
    Path("odd.py").write_text("from only_here import trade")
    error = nightcap(*words, "--cluster", cluster.address, status=2).stderr
    assert "No module named 'only_here'. Only an agent's own file is sent" in error


def test_the_pages_cluster(nightcap, arena, monkeypatch):
    monkeypatch.setattr("nightcap_gym.cluster.CONNECT_SECONDS", 60)
    monkeypatch.setattr("nightcap_gym.cluster.WORKER_SECONDS", 60)
    with socket.create_server((LOOPBACK, 0)) as free:
        port = str(free.getsockname()[1])
    text = (
        blocks("docs/researchers/agents.md", "text")[0]
        .replace("8786", port)
        .replace("1000000", "8")
    )
    scheduler, worker, command = map(str.split, text.splitlines())
    started = [
        subprocess.Popen([sys.executable, "-m", *words], start_new_session=True)
        for words in ([*scheduler, "--port", port], worker)
    ]
    try:
        assert json.loads(nightcap(*command[1:], "--json").stdout) == arena(command[3], 8)
    finally:
        for process in started:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
