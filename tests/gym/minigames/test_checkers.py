import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.test.state_test import state_test
from stable_baselines3.common.env_checker import check_env as sb3_check_env

from nightcap_gym import minigame_v0
from nightcap_gym.minigames import playable

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize(("card", "pile"), playable()),
]


def test_gymnasiums_and_sb3s_checkers_find_nothing(card, pile):
    env = gymnasium.make("nightcap_gym:Minigame-v0", card=card, pile=pile).unwrapped
    check_env(env)
    sb3_check_env(env)


def test_pettingzoos_checkers_find_nothing(card, pile):
    api_test(minigame_v0.env(card, pile), num_cycles=20)
    parallel_api_test(minigame_v0.parallel_env(card, pile), num_cycles=20)
    seed_test(lambda: minigame_v0.env(card, pile), num_cycles=20)
    parallel_seed_test(lambda: minigame_v0.parallel_env(card, pile), num_cycles=20)
    state_test(minigame_v0.env(card, pile), minigame_v0.parallel_env(card, pile))
