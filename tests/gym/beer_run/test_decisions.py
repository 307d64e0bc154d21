"""BeerRun-v1 and BeerRunMini-v0, in which a step is a decision."""

import numpy as np
import pytest

from nightcap_core.games.beer_run.model import commands as c
from nightcap_gym import beer_run_mini_v0
from nightcap_gym.beer_run import MINI_FEATURES, V1_ACTIONS
from nightcap_replays import read_log
from tests.gym.episodes import made, play_out


@pytest.mark.parametrize("minigames", ["hard", "learner"])
def test_v1_plays_the_newest_rules_on_the_crawl_and_each_step_is_a_choice(minigames):
    env, offered = made("BeerRun-v1", rounds=6, minigames=minigames), set()
    for seed in range(3):
        (seen, info), over = env.reset(seed=seed), False
        while not over:
            legal = np.flatnonzero(info["action_mask"])
            assert len(legal) > 1
            assert seen in env.observation_space
            offered |= {V1_ACTIONS[action] for action in legal}
            seen, _, over, _, info = env.step(legal[-1])
    assert env.view().options.board == "crawl"
    assert {"go_1", "go_2", "buy_beer"} < offered
    assert ("pick_1" in offered) == (minigames == "learner")


def test_a_night_without_a_choice_is_one_step_that_pays_its_reward():
    env, shares = made("BeerRun-v1", rounds=1), []
    for seed in range(12):
        if env.reset(seed=seed)[1]["action_mask"].sum() == 1:
            ((_, reward, over, _, info),) = play_out(env)
            view = env.view()
            assert (over, view.seed) == (True, str(seed))
            assert reward == (info["seat"] in view.winners) / len(view.winners)
            shares.append(reward)
    assert min(shares) == 0 < max(shares)


def test_a_homie_types_for_the_learner(tmp_path):
    env = made("BeerRunMini-v0", rounds=12, options={"piles": ["two-vs-two"]})
    env.reset(seed=0)
    play_out(env)
    env.save_log(tmp_path / "night.jsonl")
    own = [one for one in read_log(tmp_path / "night.jsonl").records if one.seat == 0]
    assert {one.by for one in own if isinstance(one.command, c.Say)} == {"autopilot"}
    assert {one.by for one in own if isinstance(one.command, c.Pick)} == {"guest"}


def test_minis_score_is_the_minigames_won_and_a_race_has_no_last_round():
    env = made("BeerRunMini-v0", reward="score", options={"to_wins": 3})
    seen = dict(zip(MINI_FEATURES, env.reset(seed=9)[0], strict=True))
    assert (seen["rounds_left"], seen["own.to_win"]) == (1, pytest.approx(3 / 5))
    steps = play_out(env)
    wins = [team.wins for team in env.view().table.teams]
    assert max(wins) == 3
    assert sum(step[1] for step in steps) == steps[-1][4]["wins"] == wins[1] > 0


def test_learners_alone_get_only_the_phone_games_that_programs_can_play(tmp_path):
    table = beer_run_mini_v0.parallel_env(rounds=12, options={"complex": True})
    seen, cards = table.reset(seed=0)[0], [name.startswith("card.") for name in MINI_FEATURES]
    while asked := table.asked():
        assert [seen[agent][cards].sum() for agent in asked] == [1] * len(asked)
        seen = table.step(dict.fromkeys(asked, 1))[0]
    table.save_log(tmp_path / "night.jsonl")
    commands = [one.command for one in read_log(tmp_path / "night.jsonl").records]
    assert {one.form for one in commands if isinstance(one, c.PlayCard)} == {"phone"}
