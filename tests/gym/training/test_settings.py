"""Settings from flags and files, runs that are given more steps, agents, and ratings."""

import json
import shutil
import tomllib
from pathlib import Path
from statistics import fmean, stdev

import pytest

from nightcap_cli.training.config import given
from nightcap_core import find_game
from nightcap_core.learning.policy import Policy
from nightcap_gym.training.folder import Folder
from nightcap_replays.arena import rate
from tests.policies import masked_policy, weights

TINY = ["--rollout", "64", "--batch", "32", "--actor", "4", "--critic", "4", "--nights", "8"]
DUEL = ["--game", "beer-run-mini", "--card", "flip-a-war", *TINY]
BOT = """
class Lowest:
    def __call__(self, table, prompt, rng):
        if prompt["kind"] == "order":
            return {"type": "order", "units": {}}
        return prompt["choices"][0]
"""


def saved(folder):
    return Path(folder, "policy.safetensors").read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        [*DUEL, "--against", "rival.safetensors", "--start-from", "rival.safetensors"],
        ["--game", "mia", *TINY, "--entropy", "0.1, 0.05", "--optimizer", "adam", "--seed", "7"],
        [*TINY, "--players", "2", "--extra", '{"thrift": 0.5}'],
        [*TINY, "--actions", "pushes", "--players", "2"],
    ],
    ids=["response", "script", "kernel", "menu"],
)
def test_a_runs_settings_train_the_same_policy_from_any_folder(train, monkeypatch, words):
    rival = masked_policy(find_game("beer-run-mini"), card="flip-a-war")
    Path("rival.safetensors").write_bytes(rival.to_bytes())
    train(*words, "--steps", 150)
    monkeypatch.chdir("run")
    train("--config", "run.toml", "--output", "again")
    assert saved("again") == saved(".")
    assert Path("again/run.toml").read_text() == Path("run.toml").read_text()


def test_each_setting_changes_what_is_learned(train):
    changes = """learning-rate=0.001 entropy=0.5,0.5 epochs=3 clip=0.0001 batch=16 rollout=90
    actor=5 critic=5 td-lambda=0 imitation=0.5 doubt=0.9 alone=1 mixed=1 sparring=easy
    optimizer=adam value-weight=50 max-grad-norm=0.001 momentum=0.5,0.5 weight-decay=1
    precondition=2 seed=2 pool=1 exploring=0.9 averaging=0.9 magnet=5"""
    found = []
    for number, change in enumerate(["seed=1", *changes.split()]):
        train(*DUEL, "--steps", 300, "--output", number, "--probing=0", f"--{change}")
        found.append(weights(Policy.from_bytes(saved(str(number)))))
        assert found[-1] not in found[:-1], change


def test_flags_win_over_the_file_however_an_editor_saved_it():
    text = 'Learning-Rate = "0.5"\nminutes = 2\nactor = 8\nseed = [1, 2]\n[options]\na = 1\nb = 1\n'
    Path("run.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert given({"config": Path("run.toml"), "steps": "9", "options": '{"b": 2}'}) == {
        "learning_rate": 0.5,
        "minutes": None,
        "steps": 9,
        "actor": (8,),
        "seed": [1, 2],
        "options": {"a": 1, "b": 2},
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("learningrate = 0.1", "no setting 'learningrate'. Did you mean learning_rate?"),
        ("batch = 0", "in batch, '0' will not do. Expected int >= 2"),
        ("clip = nan", "in clip"),
        ("clip = 1\nClip = 2", "clip is set twice"),
        ("steps = 5\nminutes = 1", "not both"),
        ("# Nothing yet.", "no settings"),
        ('optimizer = "sgd"', "give adam or soap, not 'sgd'"),
        ("epochs 3", "line 1"),
        ('game = "chess"', "chess"),
        ("a" + ".a" * 9000 + " = 1", "four dots"),
        ("#" * 2**20 + "\n", "over 1 MB"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_explained(nightcap, text, said):
    Path("mine.toml").write_text(text)
    assert said in nightcap("train", "--config", "mine.toml", status=2).stderr
    assert not Path("run").exists()


def test_a_finished_run_goes_on_and_its_settings_still_reproduce_it(nightcap, train):
    (short,) = train(*DUEL, "--steps", 150)
    for words, said in ("--steps 20", "new total"), ("--batch 9", "keeps the run's settings"):
        assert said in nightcap("train", "--resume", "run", *words.split(), status=2).stderr
    (long,) = train("--resume", "run", "--steps", 3000)
    assert long["steps"] >= 3000
    assert long["curve"][: len(short["curve"])] == short["curve"]
    later = Folder.read(Path("run")).run.progress.curve[len(short["curve"]) :]
    assert not any("imitation_loss" in point.scalars for point in later)
    train("--config", "run/run.toml", "--output", "again")
    assert saved("again") == saved("run")
    assert train("--resume", "run", "--steps", 3000) == [long]

    minutes = Folder.read(Path("run")).run.progress.seconds / 60 + 0.001
    assert train("--resume", "run", "--minutes", minutes)[0]["steps"] > long["steps"]
    assert "steps" not in tomllib.loads(Path("run/run.toml").read_text())


@pytest.mark.parametrize("words", [DUEL, [*TINY, "--players", "2"]], ids=["card", "exchange"])
def test_an_agent_is_a_rival_and_a_checkpoint_never_runs_it(nightcap, train, words):
    Path("bot.py").write_text(BOT)
    said = nightcap("train", *words, "--steps", 1, "--against", "bot.py:Lowest").stdout
    assert "against bot.py:Lowest." in said
    assert str(Path.cwd()).encode() not in saved("run")
    again = "--resume", "run", "--steps", 300
    assert "add: --against" in nightcap("train", *again, status=2).stderr
    assert train(*again, "--against", "bot.py:Lowest")[0]["steps"] >= 300


def test_the_rating_agrees_with_the_arena_against_the_runs_own_rival(nightcap):
    words = "--game flip-a-war --players 2 --steps 1 --rollout 64 --nights 1500 --against easy"
    said = json.loads(nightcap("train", *words.split(), "--json").stdout)
    policy, (low, high) = Policy.from_bytes(saved("run")), said["interval"]
    easy, hard = (rate("flip-a-war", [policy, one], 1500)[0].win_share for one in ("easy", "hard"))
    assert (said["against"], said["runs"][0]["nights"]) == ("easy", 1500)
    assert high - low == pytest.approx(0.05, abs=0.005)
    assert abs(said["win_share"] - easy) < 0.05 < abs(said["win_share"] - hard)


def test_several_seeds_give_a_mean_and_students_interval(nightcap):
    words = *DUEL, "--steps", 400, "--nights", 2000, "--learning-rate", 0.1, "--seed", "1,2,3"
    said = json.loads(nightcap("train", *words, "--json").stdout)
    shares = [run["win_share"] for run in said["runs"]]
    mean, margin = fmean(shares), 4.303 * stdev(shares) / 3**0.5
    assert [said["win_share"], *said["interval"]] == pytest.approx(
        [mean, mean - margin, mean + margin], abs=1e-3
    )
    assert f"{mean:.1%}  {mean - margin:.1%} to" in nightcap("train", "--resume", "run").stdout


def test_the_sample_of_format_4_resumes(train):
    shutil.copy(Path(__file__).parents[2] / "data/checkpoint-4/checkpoint.safetensors", ".")
    before = Folder.read(Path()).run.progress
    (run,) = train("--resume", ".")
    assert before.steps < before.recipe.steps <= run["steps"]
    assert run["curve"][: len(before.curve)] == [[p.steps, p.win_share] for p in before.curve]
