"""An agent is rated, and is seated, on the board that it was trained on."""

import gymnasium
import pytest
from click.testing import CliRunner

from nightcap_cli import main
from nightcap_core import find_game
from nightcap_replays import open_store, read_log
from nightcap_replays.arena import rate

ONE_ROUND = ["--game", "beer-run", "--options", '{"rounds": 1}']


@pytest.fixture(scope="module")
def trained_on():
    env = gymnasium.make("nightcap_gym:BeerRun-v1")
    env.reset(seed=0)
    return env.unwrapped.view().options.board


def nightcap(*words, typed=""):
    result = CliRunner().invoke(main, map(str, words), typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output


def test_in_the_arena(trained_on, tmp_path):
    homies = ["--homies", "easy,easy,easy,easy"]
    nightcap("arena", *ONE_ROUND, *homies, "--nights", 1, "--save", tmp_path)
    assert read_log(tmp_path / "night-000000.jsonl").state.options.board == trained_on


def test_in_the_arena_from_python():
    asked = set()

    def agent(table, prompt, rng):
        asked.add(prompt["kind"])
        return {"type": "autopilot"}

    rate("beer-run", [agent] * 4, nights=1, options={"rounds": 3})
    assert "fork" in asked


def test_in_the_terminal(trained_on, tmp_path):
    nightcap("play", *ONE_ROUND, "--db", tmp_path / "nights.db", typed="quit\n")
    with open_store(tmp_path / "nights.db") as store:
        [night] = store.night_ids()
        assert store.read(night).state.options.board == trained_on


def test_in_training_and_for_the_api(trained_on):
    game = find_game("beer-run")
    assert game.encoding().options["board"] == game.options_type().board == trained_on == "crawl"
