"""Gymnasium's, SB3's and PettingZoo's own checkers, on every id and every game."""

import warnings

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as zoo
from stable_baselines3.common.env_checker import check_env as sb3_check_env

from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.registry import newest_games
from nightcap_gym.minigames import playable
from tests.core.script.tables import EVERY
from tests.gym.envs.cases import DICE, FACTORED, IDS, MODULES, case, each

pytestmark = pytest.mark.filterwarnings("error")

GAMES = {*newest_games(), *(game.id for game in EVERY)} - {"drink-exchange-table"}
SHORTER = {"options": {"rounds": 2}}
every = each(
    [
        *IDS,
        DICE,
        FACTORED,
        *[case("DrinkExchange-v0", actions=name, reward="worth") for name in [*MENUS, "exact"]],
        *[case("Minigame-v0", card=card, pile=pile) for card, pile in playable()],
        *[
            case("Game-v0", game=game, **SHORTER if "beer-run" in game else {})
            for game in sorted(GAMES)
        ],
    ]
)


def test_no_id_is_left_out():
    ours = [
        name for name, spec in gymnasium.registry.items() if "nightcap" in str(spec.entry_point)
    ]
    assert sorted(ours) == sorted(MODULES)


@every
def test_gymnasiums_and_sb3s_checkers_find_nothing(case):
    check_env(case.single())
    sb3_check_env(case.single(render_mode="ansi"), skip_render_check=False)


@every
def test_pettingzoos_checkers_find_nothing(case):
    if case is FACTORED:
        # It says this of any MultiDiscrete.
        warnings.filterwarnings("ignore", "Action space for each agent probably should be")
    zoo.api_test(case.in_turns(), num_cycles=20)
    zoo.parallel_api_test(case.parallel(), num_cycles=20)
    zoo.seed_test(case.in_turns, num_cycles=20)
    zoo.parallel_seed_test(case.parallel, num_cycles=20)
    zoo.state_test(case.in_turns(), case.parallel(), num_cycles=3)
    zoo.render_test(case.in_turns)
