import signal
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from nightcap_core.games.drink_exchange.homies.learned import shipped
from nightcap_core.learning.policy import Policy
from nightcap_gym.training.folder import Folder, locked
from nightcap_gym.training.trainer import first_checkpoint, recipe_for, rollouts
from tests.clusters import LOOPBACK, Cluster
from tests.gym.training.tiny import ROLLOUT, tiny
from tests.policies import random_policy, weights


def unbroken(**changes):
    *_, last = rollouts(first_checkpoint(tiny(**changes)))
    return weights(last.policy)


def saved(folder):
    return Policy.from_bytes(Path(folder, "policy.safetensors").read_bytes())


def test_a_run_fills_its_folder_and_its_policy_plays(nightcap):
    result = nightcap("train", "--minutes", "0.0001", "--retakes", 0, "--players", 2)
    assert "8,192" in result.stdout
    assert "seed 1: 100%" in result.stderr
    assert Path("run/curve.png").read_bytes().startswith(b"\x89PNG")
    log = EventAccumulator("run/tensorboard").Reload()
    assert [event.step for event in log.Scalars("eval/win_share")] == [0, 8192]
    assert log.Scalars("train/value_loss")[0].value > 0
    arena = nightcap("arena", "--homies", "run/policy.safetensors,easy", "--nights", 2)
    assert "policy" in arena.stdout


def test_responses_from_several_seeds_name_no_folder_and_need_no_file(train, tmp_path):
    rival = tmp_path / "rival.safetensors"
    rival.write_bytes(random_policy().to_bytes())
    words = "--against", rival, "--start-from", "learned", "--retakes", 0, "--players", 2
    runs = train(*words, "--steps", 1, "--seed", "7,3")
    assert [run["policy"] for run in runs] == [f"run/seed-{n}/policy.safetensors" for n in (7, 3)]
    assert all(run["win_share"] > 0.6 for run in runs)
    assert saved("run/seed-3").about.training["recipe"]["against"] == "rival.safetensors"
    assert saved("run/seed-3").layers[0][0].shape == shipped().layers[0][0].shape
    rival.unlink()
    assert train("--resume", "run") == runs[::-1]


@pytest.mark.parametrize(
    ("words", "actions"),
    [
        ("--actions portfolios", "portfolios"),
        ("--start-from learned-1 --actions switches", "switches"),
        ("--start-from stock.safetensors", "portfolios"),
    ],
)
def test_a_menu_is_trained_as_a_plain_policy(train, words, actions):
    Path("stock.safetensors").write_bytes(random_policy().to_bytes())
    train(*words.split(), "--steps", 1, "--players", 2, "--rollout", 16, "--nights", 2)
    about = saved("run").about
    assert (about.format, about.actions, about.training["steps"] >= 16) == (1, actions, True)


def test_a_start_keeps_its_logits_on_a_longer_menu():
    start = shipped("learned-1")
    seen = np.random.default_rng(0).random((8, start.inputs), np.float32)
    recipe = recipe_for("drink-exchange/1", actions="switches")
    policy = first_checkpoint(recipe, start=start).policy
    assert policy.outputs == 182
    np.testing.assert_allclose(policy.logits(seen)[:, :97], start.logits(seen), atol=1e-3)


def test_ctrl_c_saves_and_the_resumed_run_ends_as_an_unbroken_one(begun, train):
    begun("my run", steps=5 * ROLLOUT)
    command = [sys.executable, "-m", "nightcap_cli", "train", "--resume", "my run"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "steps" in line)
        process.send_signal(signal.SIGINT)
        assert "nightcap train --resume 'my run'" in process.stderr.read()
    assert process.returncode == 130
    assert 0 < Folder.read(Path("my run")).run.progress.steps < 5 * ROLLOUT
    (run,) = train("--resume", "my run")
    assert [steps for steps, _ in run["curve"]] == [n * ROLLOUT for n in range(6)]
    assert weights(saved("my run")) == unbroken(steps=5 * ROLLOUT)


def test_a_cluster_trains_each_seed_as_this_machine_would(begun, train):
    folders = [begun(f"run/seed-{seed}", seed=seed) for seed in (1, 2)]
    with Cluster() as cluster:
        cluster.add_worker()
        train("--resume", "run", "--cluster", cluster.address)
        assert not list(Path(cluster.folder.name).rglob("*.safetensors"))
    trained = [weights(saved(folder)) for folder in folders]
    assert trained == [unbroken(seed=1), unbroken(seed=2)]
    assert trained[0] != trained[1]


def test_a_worker_without_the_extra_is_named(begun, nightcap):
    with Cluster() as cluster:
        cluster.add_worker("sys.modules['torch'] = None")
        words = "--resume", begun("run"), "--cluster", cluster.address
        assert "`train` extra on every worker" in nightcap("train", *words, status=2).stderr


def test_an_absent_cluster_leaves_the_folder_free(nightcap, monkeypatch):
    monkeypatch.setattr("nightcap_gym.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{deaf.getsockname()[1]}"
        for _ in range(2):
            assert "No Dask scheduler" in nightcap("train", "--cluster", address, status=2).stderr


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--steps 0", "--steps"),
        ("--minutes nan", "--minutes"),
        ("--steps 5 --minutes 2", "not both"),
        ("--seed 1,1", "different seeds"),
        ("--seed 1,x", "--seed"),
        ("--players 9", "--players"),
        ("--against nobody", "There is no Homie"),
        ("--against lost.safetensors", "Cannot read the policy file"),
        ("--start-from hard", "hard has no weights"),
        ("--start-from stock.safetensors --actions factored", "its start's actions, portfolios"),
        ("--recipe slow", "--recipe"),
        ("--start-from learned-1 --actions portfolios", "or a longer menu"),
        ("--start-from learned --actions pushes", "start from learned-1"),
        ("--actions shots", "Choose from: factored, portfolios"),
        ("--actions pushes --retakes 1", "--retakes is not for Drink Exchange with the actions"),
        ("--imitation 0.5", "--imitation is not for"),
        ("--entropy 0.1", "--entropy"),
        ("--actor 8,0", "--actor"),
        ("--sparring nobody", "--sparring"),
        ('--extra {"thrifty":1}', "Choose from: critic_steps"),
        ('--extra {"rolls":0}', "rolls"),
        ("--config lost.toml", "lost.toml"),
        ("--resume run", "no run to resume"),
        ("--output .", "not an empty folder"),
        ("--output stock.safetensors", "would be a folder"),
        ("--output stock.safetensors/run", "Cannot use"),
    ],
)
def test_bad_usage_is_explained_and_writes_nothing(nightcap, tmp_path, words, said):
    Path("stock.safetensors").write_bytes(random_policy().to_bytes())
    assert said in nightcap("train", *words.split(), status=2).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["stock.safetensors"]


def test_a_run_is_never_overwritten_or_trained_twice_at_once(begun, nightcap):
    file = begun("run") / "checkpoint.safetensors"
    before = file.read_bytes()
    assert "nightcap train --resume run" in nightcap("train", status=2).stderr
    with locked(Path("run")):
        assert "Another process" in nightcap("train", "--resume", "run", status=2).stderr
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-50],
        lambda data: data[:-500] + bytes([data[-500] ^ 1]) + data[-499:],
        lambda data: random_policy().to_bytes(),
    ],
)
def test_a_damaged_checkpoint_is_refused(begun, nightcap, damage):
    file = begun("run") / "checkpoint.safetensors"
    file.write_bytes(damage(file.read_bytes()))
    assert "damaged" in nightcap("train", "--resume", "run", status=2).stderr


def test_the_missing_extra_is_named():
    program = (
        "import sys; sys.modules['stable_baselines3'] = None; import nightcap_cli as c; c.main()"
    )
    done = subprocess.run([sys.executable, "-c", program, "train"], capture_output=True, text=True)
    assert done.returncode == 2
    assert ".[train]" in done.stderr
