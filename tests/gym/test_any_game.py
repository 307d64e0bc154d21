"""What every game with an encoding gets from Gymnasium and PettingZoo."""

import copy
import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo import test as zoo
from stable_baselines3.common.env_checker import check_env as sb3_check_env

from liars_dice import Bid, Challenge, LiarsDice
from nightcap_core import Illegal, Refusal
from nightcap_gym import beer_run_mini_v0, beer_run_v1, drink_exchange_v0, game_v0
from nightcap_replays import read_log, verify
from tests.gym.episodes import bare, made, many, pickled, play_out

SINGLE = {
    "drink-exchange/1": partial(made, "Game-v0", variant={"observation": 2, "actions": "pushes"}),
    "beer-run/2": partial(made, "BeerRun-v1", rounds=4, minigames="learner"),
    "beer-run-mini/2": partial(made, "BeerRunMini-v0", rounds=2),
    "liars-dice/1": partial(made, "Game-v0", game="liars-dice", opponents=["normal"]),
}
SEVERAL = {
    "drink-exchange/1": (drink_exchange_v0, {"players": 2, "opponents": ["planner"]}),
    "beer-run/2": (beer_run_v1, {"rounds": 2, "minigames": "learner", "reward": "score"}),
    "beer-run-mini/2": (beer_run_mini_v0, {"rounds": 2, "players": 4, "opponents": ["hard"]}),
    "liars-dice/1": (game_v0, {"game": "liars-dice", "players": 3}),
}
EVERY_GAME = pytest.mark.parametrize("rules", SINGLE)


@pytest.fixture(autouse=True)
def _installed(register):
    register(LiarsDice)


@pytest.mark.filterwarnings("error")
@EVERY_GAME
def test_gymnasiums_and_sb3s_checkers_find_nothing(rules, recwarn):
    check_env(SINGLE[rules]())
    sb3_check_env(SINGLE[rules](render_mode="ansi"))
    assert [str(warning.message) for warning in recwarn] == []


@pytest.mark.filterwarnings("error")
@EVERY_GAME
def test_pettingzoos_checkers_find_nothing(rules, capsys):
    module, arguments = SEVERAL[rules]
    turns, at_once = partial(module.env, **arguments), partial(module.parallel_env, **arguments)
    zoo.api_test(turns(), num_cycles=200)
    zoo.parallel_api_test(at_once())
    zoo.seed_test(turns)
    zoo.parallel_seed_test(at_once)
    zoo.state_test(turns(), at_once())
    assert capsys.readouterr().out.count("Passed") == 2


@EVERY_GAME
def test_a_step_is_a_decision_and_an_episode_is_a_night_that_verifies(rules, tmp_path):
    env = SINGLE[rules]()
    first = env.reset(seed=5)[1]
    steps = play_out(env)
    *early, last = infos = [first, *(step[4] for step in steps)]
    assert all(info.keys() == first.keys() for info in infos)
    assert all(info["action_mask"].dtype == np.int8 for info in infos)
    assert min(info["action_mask"].sum() for info in early) > 1
    assert {info["win_share"] for info in early} == {0} == {*last["action_mask"]}
    env.save_log(tmp_path / "night.jsonl")
    verify(night := read_log(tmp_path / "night.jsonl"))
    view = night.view()
    assert (view.rules, view.seed) == (rules, "5")
    share = (first["seat"] in view.winners) / len(view.winners)
    assert sum(step[1] for step in steps) == last["win_share"] == share


@EVERY_GAME
@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, pickled])
def test_a_copy_plays_on_alike(rules, clone):
    env = SINGLE[rules]()
    env.reset(seed=2)
    twin = clone(env)
    assert twin.view().night != env.view().night
    assert data_equivalence(play_out(twin), play_out(env), exact=True)


def choose(agent, info):
    legal = np.flatnonzero(info["action_mask"]) if "action_mask" in info else range(27)
    return legal[int(agent[-1]) % len(legal)]


@EVERY_GAME
def test_taking_turns_plays_the_parallel_night_and_pays_every_reward(rules, tmp_path):
    module, arguments = SEVERAL[rules]
    at_once, turns = module.parallel_env(**arguments), module.env(**arguments)
    wanted = {agent: [0, 0] for agent in at_once.possible_agents}
    got, infos = copy.deepcopy(wanted), at_once.reset(seed=1)[1]
    while asked := at_once.asked():
        _, rewards, _, _, infos = at_once.step({one: choose(one, infos[one]) for one in asked})
        for agent, reward in rewards.items():
            wanted[agent] = [wanted[agent][0] + reward, wanted[agent][1] + (agent in asked)]
    turns.reset(seed=1)
    for agent in turns.agent_iter():
        _, reward, over, _, info = turns.last()
        got[agent] = [got[agent][0] + reward, got[agent][1] + (not over)]
        turns.step(None if over else choose(agent, info))
    assert np.allclose([*got.values()], [*wanted.values()])
    assert turns.unwrapped.view().table == at_once.view().table
    at_once.save_log(tmp_path / "night.jsonl")
    verify(night := read_log(tmp_path / "night.jsonl"))
    assert night.view().rules == rules


def test_an_agent_who_waits_has_one_action_which_is_ignored():
    table = game_v0.parallel_env("liars-dice", players=2)
    infos = table.reset(seed=0)[1]
    assert table.asked() == ["player_0"]
    assert np.flatnonzero(infos["player_1"]["action_mask"]).tolist() == [0]
    with pytest.raises(ValueError, match="one for each of player_0, not"):
        table.step({"player_1": 0})
    table.step({"player_0": 8, "player_1": 60})
    assert (table.view().table.bid.count, table.view().table.bid.face) == (2, 2)
    assert table.asked() == ["player_1"]


def test_the_state_is_every_seats_observation_the_opponents_too():
    table = game_v0.parallel_env("liars-dice", players=2, opponents=["normal"])
    seen = table.reset(seed=0)[0]
    first, second, homies = table.state().reshape(3, -1)
    assert data_equivalence([first, second], [*seen.values()], exact=True)
    assert homies[:6].sum() == pytest.approx(1)
    assert homies.tolist() not in (first.tolist(), second.tolist())


def always_challenges(table, prompt, rng):
    return prompt["choices"][0]


def test_any_agent_plays_any_game_even_one_that_is_not_registered():
    class Quick(LiarsDice):
        id = "quick-dice"

    env = made("Game-v0", game=Quick, opponents=[always_challenges], seat=0, render_mode="ansi")
    env.reset(seed=0)
    env.step(60)
    assert [cup.dice_left for cup in env.view().table.seats] == [4, 5]
    assert "Learner" in env.render()


def test_a_game_that_asks_nobody_is_an_error_and_no_endless_loop():
    class Stuck(LiarsDice):
        def prompts(self, state):
            return []

    with pytest.raises(Illegal, match="no prompt is open"):
        made("Game-v0", game=Stuck).reset(seed=0)


def test_the_only_legal_action_is_played_for_the_learner(tmp_path):
    def bids_the_most(table, prompt, rng):
        return prompt["choices"][-1]

    env = made("Game-v0", game="liars-dice", opponents=[bids_the_most], seat=1)
    seen, info = env.reset(seed=0)
    assert seen in env.observation_space
    assert (info["action_mask"].sum(), info["win_share"], env.view().phase) == (1, 0, "playing")
    assert env.step(7)[1:3] == (1, True)
    env.save_log(tmp_path / "night.jsonl")
    answers = [one for one in read_log(tmp_path / "night.jsonl").records if one.prompt]
    assert [type(one.command) for one in answers] == [Bid, Challenge] * 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "drink-exchange-table"}, "at a real table has no encoding"),
        ({"game": "chess"}, "There is no game 'chess'"),
        ({"game": 3}, "game must be a game's id or a Game"),
        ({"game": "liars-dice", "opponents": ["normal"] * 6}, "to 5 Homies, not 6"),
        ({"game": "liars-dice", "opponents": ["hard"]}, "must be one of 'normal', not 'hard'"),
        ({"opponents": ["missing.py:Bot"]}, "Cannot read .*missing.py"),
        ({"game": "beer-run", "options": {"rounds": 0}}, "rounds"),
        ({"options": "fast"}, "options must be a dict"),
        ({"variant": {"colour": 1}}, "Drink Exchange has no variant .*colour"),
        ({"variant": {"observation": 9}}, "has the observations 1 and 2"),
    ],
)
@pytest.mark.parametrize("make", [partial(made, "Game-v0"), game_v0.env], ids=["single", "zoo"])
def test_a_bad_argument_is_named(make, arguments, message):
    with pytest.raises(ValueError, match=message):
        make(**arguments)


def test_the_opponents_count_towards_the_size_of_the_table():
    assert beer_run_v1.env(opponents=["easy"]).possible_agents[-1] == "player_2"
    with pytest.raises(ValueError, match="players must be a whole number from 3 to 7, not 2"):
        beer_run_v1.env(players=2, opponents=["easy"])


@pytest.mark.filterwarnings("ignore:.*out of date")
@pytest.mark.parametrize("name", ["DrinkExchange-v0", "BeerRun-v0"])
@pytest.mark.parametrize("full_info", [False, True])
def test_a_released_id_has_the_share_in_every_info_only_if_asked(name, full_info):
    env = made(name, full_info=full_info)
    infos = [env.reset(seed=0)[1], *(step[4] for step in play_out(env))]
    assert ["win_share" in info for info in infos] == [full_info] * (len(infos) - 1) + [True]


def test_an_exact_share_beyond_its_range_is_clipped():
    results = []
    for shares in [1.3, 0.5, 0, 0, 0], [1, 0.5, 0, 0, 0]:
        single, vector = bare(actions="exact"), many(1, actions="exact")
        table, batch = drink_exchange_v0.parallel_env(2, "exact"), np.array([shares], float)
        single.reset(seed=0), vector.reset(seed=0), table.reset(seed=0)
        steps = single.step(shares), vector.step(batch)
        results.append([*steps, table.step(dict.fromkeys(table.agents, shares))])
        assert batch.tolist() == [shares]
    assert data_equivalence(*results, exact=True)
    with pytest.raises(ValueError, match="from -1 to 1"):
        vector.step(np.full((1, 5), np.nan))


@pytest.mark.parametrize("name", ["DrinkExchange-v0", "BeerRun-v1"])
def test_a_world_looks_the_same_plays_on_by_its_own_seed_and_has_no_log(name, tmp_path):
    env, secret = made(name), 987_654_321_987
    env.reset(seed=secret)
    env.action_space.seed(secret), env.observation_space.seed(secret)
    env.step(0)
    untouched, world = copy.deepcopy(env), env.resample(1)
    assert world.view().table.round == env.view().table.round
    assert data_equivalence(world.action_masks(), env.action_masks())
    for trace in str(secret).encode(), secret.to_bytes(5, "little"), env.view().seed_hash.encode():
        assert trace in pickle.dumps(env)
        assert trace not in pickle.dumps(world)
    future = play_out(world)
    assert data_equivalence(future, play_out(env.resample(1)), exact=True)
    assert not data_equivalence(future, play_out(env.resample(2)))
    assert not data_equivalence(play_out(env.resample(secret)), real := play_out(env))
    assert data_equivalence(real, play_out(untouched), exact=True)
    with pytest.raises(RuntimeError, match="resampled night has no log"):
        world.save_log(tmp_path / "world.jsonl")
    with pytest.raises(ResetNeeded):
        env.resample(1)


def test_what_cannot_be_resampled_says_so():
    env = SINGLE["liars-dice/1"]()
    env.reset(seed=0)
    with pytest.raises(Refusal, match="Liar's Dice cannot be resampled"):
        env.resample(0)
    with pytest.raises(ValueError, match="seed must be a whole number"):
        env.resample("0")


def test_masks_work_through_gymnasiums_wrappers_and_vectors():
    envs = gymnasium.make_vec("nightcap_gym:BeerRunMini-v0", 2, rounds=1)
    info, ends = envs.reset(seed=0)[1], 0
    envs.action_space.seed(0)
    while ends < 2:
        *_, over, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
        ends += over.sum()
    assert data_equivalence(np.array(envs.call("action_masks")), info["action_mask"])
