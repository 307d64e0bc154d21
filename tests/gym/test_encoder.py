import json

import gymnasium
import msgspec
import numpy as np
import pytest

from nightcap_gym import Encoder
from nightcap_replays import read_log


def as_json(view):
    return json.loads(msgspec.json.encode((view.table, view.prompts[0])))


def play_alike(env, encoder):
    """Plays a night at random, and gives the encoder's commands and those of the log."""
    assert (encoder.observation_space, encoder.action_space) == (
        env.observation_space,
        env.action_space,
    )
    env.action_space.seed(0)
    seen, info = env.reset(seed=3)
    commands, over = {}, False
    while not over:
        table, prompt = as_json(env.unwrapped.view())
        assert encoder.observe(table, prompt).tobytes() == seen.tobytes()
        mask = encoder.mask(table, prompt)
        assert np.array_equal(mask, info.get("action_mask", np.ones(len(encoder.actions))))
        legal = "action_mask" in info and len(commands) % 4
        action = env.action_space.sample(mask) if legal else env.action_space.sample()
        commands[prompt["key"]] = encoder.command(table, prompt, action)
        seen, _, over, _, info = env.step(action)
    env.unwrapped.save_log("night.jsonl")
    logged = {
        record.prompt: json.loads(msgspec.json.encode(record.command))
        for record in read_log("night.jsonl").records
        if record.seat == info["seat"] and record.prompt in commands
    }
    return commands, logged


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("observation", [1, 2])
@pytest.mark.parametrize("actions", ["portfolios", "pushes", "switches", "exact"])
def test_it_gives_what_drink_exchanges_environment_gives(observation, actions):
    variant = {"observation": observation, "actions": actions}
    env = gymnasium.make("nightcap_gym:DrinkExchange-v0", **variant)
    commands, logged = play_alike(env, Encoder("drink-exchange", **variant))
    assert len(commands) == 8
    assert commands == logged


@pytest.mark.parametrize(
    ("name", "arguments", "encoder"),
    [
        ("BeerRun-v1", {"rounds": 4}, Encoder("beer-run", minigames=False)),
        ("BeerRun-v1", {"rounds": 6, "minigames": "learner"}, Encoder("beer-run", minigames=True)),
        ("BeerRunMini-v0", {"rounds": 12}, Encoder("beer-run-mini")),
    ],
)
def test_it_gives_what_beer_runs_environments_give(name, arguments, encoder):
    commands, logged = play_alike(gymnasium.make(f"nightcap_gym:{name}", **arguments), encoder)
    assert commands == logged != {}


@pytest.mark.parametrize(
    ("game", "variant", "cause"),
    [
        ("chess", {}, "There is no game 'chess'"),
        ("drink-exchange", {"observation": 4}, "observation must be a whole number"),
        ("drink-exchange", {"menu": "pushes"}, "'menu'"),
    ],
)
def test_an_unknown_encoding_is_refused(game, variant, cause):
    with pytest.raises(ValueError, match=cause):
        Encoder(game, **variant)


def test_another_games_table_and_an_action_off_the_menu_are_refused():
    other = gymnasium.make("nightcap_gym:BeerRun-v1").unwrapped
    own = gymnasium.make("nightcap_gym:DrinkExchange-v0").unwrapped
    other.reset(seed=0), own.reset(seed=0)
    with pytest.raises(ValueError, match="no table and prompt of Drink Exchange"):
        Encoder().observe(*as_json(other.view()))
    with pytest.raises(ValueError, match="from 0 to 26, not 27"):
        Encoder().command(*as_json(own.view()), 27)
