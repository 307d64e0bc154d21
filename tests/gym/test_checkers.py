import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3.common.env_checker import check_env as sb3_check_env

from tests.gym.episodes import VARIED, bare, episode, make

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("render_mode", [None, "ansi", "human"])
@pytest.mark.parametrize("reward", ["win", "worth"])
@pytest.mark.parametrize("actions", ["portfolios", "exact"])
@pytest.mark.parametrize("check", [check_env, sb3_check_env], ids=["gymnasium", "sb3"])
def test_the_checkers_find_nothing(check, actions, reward, render_mode, recwarn):
    check(bare(actions=actions, reward=reward, render_mode=render_mode))
    assert [str(warning.message) for warning in recwarn] == []


def test_gymnasiums_own_vector_env_plays_as_single_ones_do():
    envs = gymnasium.make_vec("nightcap_gym:DrinkExchange-v0", 2, vectorization_mode="sync")
    envs.reset(seed=5)
    for action in VARIED:
        observations, rewards, over, _, infos = envs.step([action] * 2)
    for index in range(2):
        observation, reward, _, _, info = episode(make(), seed=5 + index)[-1]
        assert observations[index].tolist() == observation
        assert (rewards[index], infos["worth"][index]) == (reward, info["worth"])
    assert over.all()
