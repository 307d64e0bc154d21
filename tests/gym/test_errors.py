import importlib
import sys

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from nightcap_gym.drink_exchange import DrinkExchangeEnv
from tests.gym.episodes import bare, episode, steps


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"opponents": "easy"}, "must be a list of Homie levels"),
        ({"opponents": 3}, "must be a list of Homie levels"),
        ({"opponents": []}, "1 to 7 Homies, not 0"),
        ({"opponents": ["easy"] * 8}, "1 to 7 Homies, not 8"),
        ({"opponents": ["expert"]}, "one of 'easy', 'normal', 'hard'.*not 'expert'"),
        ({"opponents": [["easy"]]}, "type list cannot play"),
        ({"seat": 4}, "seat must be a whole number from 0 to 3, not 4"),
        ({"seat": True}, "seat must be a whole number"),
        ({"actions": "units"}, "actions must be one of 'portfolios', 'pushes', .*'exact'"),
        ({"reward": None}, "reward must be one of 'win', 'worth'"),
        ({"render_mode": "svg"}, "render_mode must be one of 'ansi', 'human', 'rgb_array'"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        DrinkExchangeEnv(**arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed must be a whole number from 0 up"),
        ({"seed": "7"}, "seed must be a whole number"),
        ({"seed": 2**512}, "512 bits"),
        ({"options": "seed"}, "options must be a dict"),
        ({"options": {"sede": "x"}}, "not 'sede'"),
        ({"options": {"seed": 7}}, "must be a string"),
        ({"options": {"seed": ""}}, "visible character"),
        ({"options": {"seed": "a\nb"}}, "control character"),
    ],
)
def test_a_bad_reset_is_named_and_leaves_the_night_alone(arguments, message):
    env = bare()
    env.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        env.reset(**arguments)
    assert steps(env) == episode(bare(), seed=0)[1:]


@pytest.mark.parametrize(
    ("actions", "action", "message"),
    [
        *[
            ("portfolios", action, "whole number from 0 to 26")
            for action in [-1, 27, 1.0, "cash", None, True, np.True_, [1], np.array([1, 2])]
        ],
        *[
            ("exact", action, r"5 numbers \(beer, wine")
            for action in [0, None, [0] * 4, [[0] * 5], ["1"] * 5, [0, [0]], {"beer": 1}]
        ],
        ("exact", [np.inf] * 5, "beer must be a share from -1 to 1, not inf.*action_for"),
        ("exact", [0, np.nan, 0, 0, 0], "wine must be a share"),
        ("exact", [0, 0, 0, 0, -np.inf], "soda must be a share"),
    ],
)
def test_a_bad_action_is_named_and_plays_nothing(actions, action, message):
    env = bare(actions=actions)
    env.reset(seed=0)
    before = env.view()
    with pytest.raises(ValueError, match=message):
        env.step(action)
    assert env.view() == before


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ([3, 0, 0, 0, 0], "must be a dict"),
        ({"gin": 1}, "A drink must be one of 'beer'"),
        ({"beer": 1.5}, "beer must be a whole number"),
        ({"wine": -1}, "cannot sell 1 wine: you hold 0"),
        ({"beer": 6, "soda": 5}, "cost 110 coins.*You have 100"),
    ],
)
def test_an_illegal_order_has_no_action(order, message):
    env = bare(actions="exact")
    env.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        env.action_for(order)


def test_orders_in_units_need_the_exact_mode():
    with pytest.raises(ValueError, match="actions='exact'"):
        bare().action_for({})


def test_steps_need_a_running_night():
    env = bare()
    with pytest.raises(ResetNeeded, match="No night has started"):
        env.step(0)
    episode(env, seed=0)
    with pytest.raises(ResetNeeded, match="night is over"):
        env.step(0)


def test_an_unfinished_night_is_not_saved(tmp_path):
    env = bare()
    episode(env, [0, 0], seed=0)
    with pytest.raises(RuntimeError, match="round 3"):
        env.save_log(tmp_path / "night.jsonl")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("missing", "module", "extra"),
    [("gymnasium", "nightcap_gym", "gym"), ("stable_baselines3", "nightcap_gym.sb3", "train")],
)
def test_a_plain_install_is_told_which_extra_it_lacks(monkeypatch, missing, module, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, module, raising=False)
    with pytest.raises(ModuleNotFoundError, match=f"`{extra}` extra"):
        importlib.import_module(module)
