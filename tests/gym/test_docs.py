"""The researchers' pages, followed from top to bottom with smaller budgets."""

import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
import torch

from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_gym import PRESETS, Encoder
from nightcap_gym.drink_exchange import FEATURES
from nightcap_gym.drink_exchange.opponents import NAMES
from nightcap_replays import read_log, verify
from tests.cli.conftest import nightcap, own_folder  # noqa: F401
from tests.servers import Server, ok
from tests.test_manual import ROOT

pytestmark = pytest.mark.slow
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]


def page(name):
    return (ROOT / f"docs/researchers/{name}.md").read_text(encoding="utf-8")


@pytest.fixture
def follow(nightcap, tmp_path, monkeypatch):  # noqa: F811
    """Gives the Python examples' names, and the commands' output."""
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    monkeypatch.setattr(sys, "path", [one for one in sys.path if not Path(one, "bot.py").exists()])
    torch.set_num_threads(1)

    def command(program, verb, *words):
        if program == "pip":
            assert {*words[0].strip(".[]").split(",")} <= {*EXTRAS}
            return ""
        if verb == "serve":
            with Server("nights.db", *words) as server:
                assert server.http.get("/replay").status_code == 200
                return str(ok(server.http.get("/v1/games")))
        return nightcap(verb, *words, typed="auto\n" * 50).stdout

    def run(name, smaller=()):
        text, names, printed = page(name), {}, []
        for large, small in smaller:
            assert large in text
            text = text.replace(large, small)
        for language, code in re.findall(r"(?s)```(python|toml|sh)\n(.*?)```", text):
            if file := re.match(r"# (\w+\.\w+)\n", code):
                Path(file[1]).write_text(code)
            elif language == "sh":
                printed += [command(*shlex.split(line)) for line in code.splitlines()]
            else:
                exec(code, names)
        return names, printed

    return run


def test_the_start_page(follow):
    smaller = ("--minutes 1", "--steps 1"), ("100_000", "1"), ("--nights 400", "--nights 8")
    names, (_, trained, rated, replayed, played, games, *_) = follow("start", smaller)
    assert "fresh nights against hard" in trained
    assert "run/policy.safetensors" in rated
    assert "mine.safetensors" in rated
    assert "Winner" in replayed
    assert "Winner" in played
    assert "'mine'" in games
    assert len(names["dataset"]) == 8 * 4
    assert sum(episode.rewards.sum() for episode in names["dataset"]) == pytest.approx(8)


def test_the_environments_page(follow):
    follow("environments")
    nights = [read_log(file) for file in Path().glob("*.jsonl")]
    assert [night.over for night in nights] == [True] * 3
    for night in nights:
        verify(night)
    assert [id for id in PRESETS if f"`{id}`" not in page("environments")] == []


def test_the_games_page(follow):
    names, _ = follow("games")
    assert names["env"].reset(seed=0)[1]["action_mask"].any()


def test_the_games_page_names_all_of_drink_exchange():
    features = {re.sub(r"^seen\..*", "seen.EVENT", name) for name in FEATURES}
    features = {re.sub(r"^rival\d", "rivalN", name) for name in features}
    features = {re.sub("beer|wine|cocktails|shots|soda", "DRINK", name) for name in features}
    wanted = [f"`{name}`" for name in (*features, *NAMES[4:])]
    wanted += [f'`"{name}"` ({len(menu)})' for name, menu in MENUS.items()]
    wanted += [f"has {len(FEATURES)} features"]
    wanted += [f"adds {len(Encoder(observation=2).features) - len(FEATURES)} forecasts"]
    assert [one for one in wanted if one not in page("games")] == []


def test_the_agents_page(follow):
    names, (own, duel, robin) = follow("agents", [("5_000", "1"), ("--nights 200", "--nights 4")])
    assert "recurrent.py:Mine" in own
    assert "learned" in duel
    assert "Rating" in robin
    assert all(names["mine"].win_share > other.win_share for other in names["others"])


def test_the_training_page(follow):
    smaller = [
        ("1,2,3 --steps 100000", "1,2 --steps 64 --rollout 64 --nights 20"),
        ("--steps 200000", "--steps 1000"),
        ("--steps 30000000", "--steps 64 --rollout 64"),
    ]
    _, (first, longer, _) = follow("training", smaller)
    assert "mean" in first
    assert "mean" in longer
    settings = tomllib.loads(Path("study/seed-2/run.toml").read_text())
    assert (settings["learning_rate"], settings["steps"]) == (0.004, 1000)
    assert Path("learned/policy.safetensors").exists()


def test_the_search_page(follow):
    names, _ = follow("search", [("range(20)", "range(3)")])
    assert names["env"].unwrapped.table().round == names["after"].view().table.round == 2
    assert names["world"].view("you").prompts
    assert 0 <= names["solved"] < names["hard"]
