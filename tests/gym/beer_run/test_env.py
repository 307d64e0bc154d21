"""What `BeerRun-v1` and `BeerRunMini-v0` add to the family."""

import numpy as np
import pytest
from msgspec.structs import replace

from nightcap_core.games.beer_run.model import commands as c
from nightcap_gym import beer_run_mini_v0
from nightcap_gym.beer_run import ACTIONS, FEATURES, MINI_FEATURES
from nightcap_replays import read_log
from tests.gym.envs.cases import play_out
from tests.gym.episodes import made

AT_A_TURN = 11
"""A seed with which the first choice of seat 2 is whether to use an item."""


def make(**arguments):
    return made("BeerRun-v1", **{"rounds": 4} | arguments)


def shown(env, **changes):
    """The learner's table and prompt, were the night's state changed so."""
    night = env.night()
    state = replace(night.state, table=replace(night.state.table, **changes))
    view = replace(night, state=state).view("learner")
    return view.table, view.prompts[0]


def own(env, **changes):
    seat, teams = env.view().yours[0], list(env.night().state.table.teams)
    teams[seat] = replace(teams[seat], **changes)
    return tuple(teams)


def observed(env, **changes):
    table, prompt = shown(env, **changes)
    return env.encoding.observe(table, prompt.seat, prompt)


def legal(env, asked):
    return [ACTIONS[number] for number in sorted(env.encoding.legal(*asked))]


@pytest.mark.parametrize("minigames", ["hard", "learner"])
def test_full_plays_on_the_crawl_and_each_step_is_a_choice(minigames):
    env, offered = made("BeerRun-v1", rounds=6, minigames=minigames), set()
    for seed in range(3):
        (seen, info), over = env.reset(seed=seed), False
        while not over:
            legal = np.flatnonzero(info["action_mask"])
            assert len(legal) > 1
            assert seen in env.observation_space
            offered |= {ACTIONS[action] for action in legal}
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


def test_rewards_sum_to_the_win_or_to_the_change_in_score():
    shares = []
    for seed in range(8):
        by_win, by_score = make(reward="win"), make(reward="score")
        by_win.reset(seed=seed)
        first = by_score.reset(seed=seed)[1]
        rewards = [step[1] for step in play_out(by_win)]
        winners = by_win.view().winners
        shares.append((first["seat"] in winners) / len(winners))
        assert rewards == [0] * (len(rewards) - 1) + shares[-1:]
        steps = play_out(by_score)
        last = steps[-1][4]
        gain = last["beers"] + (last["coins"] - first["coins"]) / 50
        assert (sum(step[1] for step in steps), last["win_share"]) == (
            pytest.approx(gain),
            shares[-1],
        )
    assert 0 < sum(shares) < 8


def test_in_mini_the_learner_sees_its_hand_and_the_score_of_flip_a_war():
    rules = made("BeerRunMini-v0").task.game.rulebook
    options = {
        "piles": ["one-vs-one"],
        "removed": [one for one in rules.cards if one != "flip-a-war"],
    }
    env, after = made("BeerRunMini-v0", rounds=4, options=options), []
    for bid in range(6):
        env.reset(seed=0)
        after.append(env.step(bid)[0].tobytes())
    assert len(set(after)) == 6


def test_items_are_aimed_from_the_learners_own_place():
    env = make(seat=2)
    env.reset(seed=AT_A_TURN)
    teams = own(env, items=("stool_swap", "moving_day", "taxi"))
    asked = shown(env, beers=(1, 2, 6), teams=teams)
    assert legal(env, asked) == [
        *("roll", "use_taxi", "use_stool_swap_1", "use_stool_swap_2", "use_stool_swap_3"),
        *("use_moving_day_1", "use_moving_day_2", "use_moving_day_3"),
    ]
    assert observed(env, teams=teams)[FEATURES.index("own.holds.taxi")] == pytest.approx(1 / 3)
    swap = env.encoding.command(*asked, ACTIONS.index("use_stool_swap_3"))
    assert swap == c.UseItem("stool_swap", 1)


def test_every_use_of_every_item_has_an_action():
    env, usable = make(seat=2), set()
    env.reset(seed=AT_A_TURN)
    for item in {*env.task.game.rulebook.items, *env.night().state.table.rules.items}:
        asked = shown(env, teams=own(env, items=(item,)))
        assert len(legal(env, asked)) == len(asked[1].choices)
        usable |= {*legal(env, asked)}
    assert usable == {"roll", *(name for name in ACTIONS if name.startswith("use_"))}


def test_bounds_hold_and_every_choice_is_an_action_in_every_minigame():
    env, cards = make(minigames="learner", rounds=30, options={"complex": True}), set()
    for seed in range(5):
        (seen, _), luck, over = env.reset(seed=seed), np.random.default_rng(seed), False
        rich = own(env, coins=10**6, beers=1000, wins=1000, distance=10**6)
        assert observed(env, teams=rich) in env.observation_space
        while not over:
            assert env.action_masks().sum() == len(env.view().prompts[0].choices)
            cards |= {name for name, on in zip(env.encoding.features, seen, strict=True) if on == 1}
            seen, _, over, _, _ = env.step(luck.choice(np.flatnonzero(env.action_masks())))
            assert seen in env.observation_space
    rules = env.task.game.rulebook
    dealt = [one for one in rules.cards.values() if one.piles and not one.people_only]
    unseen = {
        one.id for one in dealt if one.id in rules.minigames and f"card.{one.id}" not in cards
    }
    assert unseen == {"alphabet-scramble"}


def test_the_deck_open_answers_and_a_minigames_hidden_luck_stay_secret():
    env, swapped, redealt = make(minigames="learner", rounds=15), 0, 0
    (seen, _), over = env.reset(seed=3), False
    while not over:
        run = env.night().state.table
        *below, contest = run.tasks
        changes = [{"deck": run.deck[:3] + run.deck[:2:-1]}]
        if match := getattr(contest, "match", None):
            answers = tuple((seat, int(not answer)) for seat, answer in match.open_answers)
            twins = [replace(match, open_answers=answers)]
            swapped += bool(answers)
            if not match.steps:
                others = (replace(match, secret=f"{n}", watched=True) for n in range(20))
                mine = replace(match, watched=True).view((3,))
                twins += [one for one in others if one.view((3,)) == mine]
                redealt += len(twins) > 1
            changes += [{"tasks": (*below, replace(contest, match=twin))} for twin in twins]
        assert all(np.array_equal(observed(env, **change), seen) for change in changes)
        seen, _, over, _, _ = env.step(0)
    assert swapped > 5
    assert redealt > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"opponents": ["easy"]}, "4 to 8 players, and not 2"),
        ({"rounds": 0}, "rounds must be a whole number from 1 to 100"),
        ({"minigames": "me"}, "minigames must be one of"),
        ({"reward": "worth"}, "reward must be one of"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        make(**arguments)
