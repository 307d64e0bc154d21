from functools import partial

import gymnasium
import numpy as np
import pytest
from stable_baselines3.common.env_util import make_vec_env

from nightcap_core.terminal import Chart
from nightcap_gym import drink_exchange_v0
from nightcap_gym.envs.picture import picture
from nightcap_gym.sb3 import VecEnv
from tests.gym.episodes import bare, episode, make

IDS = ["nightcap_gym:DrinkExchange-v0", "nightcap_gym:BeerRun-v1"]
SHAPE = (512, 768, 3)


def inked(frame):
    return (frame != frame[0, 0]).any(axis=2)


@pytest.mark.parametrize("name", IDS)
@pytest.mark.parametrize("vector", [make_vec_env, partial(VecEnv, render_mode="rgb_array")])
def test_sb3_makes_environments_by_id_and_tiles_their_pictures(name, vector):
    envs = vector(name, 2)
    envs.seed(0)
    envs.reset()
    first = envs.render()
    envs.step(np.array([0, 0]))
    assert (first.shape, first.dtype) == ((1024, 768, 3), np.uint8)
    assert (envs.render() != first).any()


@pytest.mark.parametrize(
    ("name", "options"),
    [(IDS[0], {"opponents": ["easy"] * 7}), (IDS[1], {"rounds": 3, "minigames": "learner"})],
)
def test_a_picture_changes_when_the_text_does_and_stays_inside_its_frame(name, options):
    drawn, written = (gymnasium.make(name, render_mode=m, **options) for m in ("rgb_array", "ansi"))
    drawn.reset(seed=1), written.reset(seed=1)
    seen, over = set(), False
    while not over:
        over = drawn.step(2)[2] & written.step(2)[2]
        frame = drawn.render()
        assert frame.shape == SHAPE
        assert inked(frame)[16:-16, 16:-16].sum() == inked(frame).sum() > 0
        seen.add((frame.tobytes(), written.render()))
    assert len(seen) == len(dict(seen)) == len({text for _, text in seen}) >= 8


def test_pettingzoo_draws_its_table():
    table = drink_exchange_v0.env(render_mode="rgb_array")
    table.reset(seed=0)
    assert table.render().shape == SHAPE
    assert inked(table.render()).any()


def test_a_long_text_shrinks_until_its_last_line_shows():
    lines = ["A line that is far too long for the picture. " * 4, *map(str, range(30))]
    assert (picture([*lines, "yes"], None) != picture([*lines, "no"], None)).any()


def test_a_higher_value_is_a_taller_bar():
    low, high = (picture([], Chart("Prices", {"beer": [value]}, 20, 9)) for value in (5, 15))
    assert inked(low).sum() < inked(high).sum()


def test_human_rendering_prints_each_round_by_itself(capsys):
    ansi = make(render_mode="ansi")
    ansi.reset(seed=0)
    frames = [ansi.render()]
    ansi.step(2)
    frames.append(ansi.render())
    episode(make(render_mode="human"), [2], seed=0)
    assert capsys.readouterr().out == "\n".join(frames) + "\n"


def test_rendering_without_a_mode_warns():
    env = bare()
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
