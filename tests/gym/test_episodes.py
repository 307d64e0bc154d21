import copy

import numpy as np
import pytest

from nightcap_core.games.drink_exchange.rules.words import TITLES
from nightcap_gym.drink_exchange.opponents import SCRIPTED
from nightcap_replays import read_log, verify
from tests.gym.episodes import HOLD, VARIED, bare, episode, make, pickled, steps


def luck_of(env):
    return [(past.event, past.rolls) for past in env.view().table.history]


def test_round_eight_terminates_and_nothing_truncates():
    results = episode(make(), seed=0)[1:]
    assert [result[2:4] for result in results] == [(False, False)] * 7 + [(True, False)]
    assert [result[4]["round"] for result in results] == [2, 3, 4, 5, 6, 7, 8, 8]


def test_the_win_is_paid_once_to_the_richest():
    env, paid = bare(opponents=["easy"]), set()
    for seed in range(12):
        *early, last = [result[1] for result in episode(env, [HOLD] * 8, seed=seed)[1:]]
        worths = [seat.worth for seat in env.view().table.seats]
        assert early == [0] * 7
        assert last == (worths[seed % 2] == max(worths)) / worths.count(max(worths))
        paid.add(last)
    assert paid >= {0, 1}


def test_a_shared_win_is_split(monkeypatch):
    monkeypatch.setitem(SCRIPTED, "normal", lambda *_: None)
    _, reward, _, _, info = episode(bare(), [HOLD] * 8, seed=0)[-1]
    assert (reward, info["win_share"], info["worth"]) == (0.25, 0.25, 100)


@pytest.mark.parametrize("seed", range(4))
def test_worth_rewards_sum_to_the_nights_gain(seed):
    env = bare(reward="worth")
    total = sum(result[1] for result in episode(env, seed=seed)[1:])
    assert total == pytest.approx((env.view().table.seats[seed].worth - 100) / 100)


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
@pytest.mark.parametrize("played", [0, 3, 8])
def test_a_copy_plays_on_alike_into_the_next_night(clone, played):
    env = make(opponents=["hard", "normal", "easy"])
    episode(env, VARIED[:played], seed=7)
    twin = clone(env)
    assert steps(twin, VARIED[played:]) == steps(env, VARIED[played:])
    assert episode(twin) == episode(env)


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_can_be_made_before_the_first_reset(clone):
    assert episode(clone(make()), seed=7) == episode(make(), seed=7)


def test_a_copys_log_is_a_night_of_its_own(tmp_path):
    env = bare()
    episode(env, VARIED[:4], seed=7)
    ids = set()
    for action, branch in enumerate([env, copy.deepcopy(env)]):
        steps(branch, [action] * 4)
        branch.save_log(tmp_path / "night.jsonl")
        night = read_log(tmp_path / "night.jsonl")
        verify(night)
        assert night.id == branch.view().night
        ids.add(night.id)
    assert len(ids) == 2


def test_a_seed_fixes_the_nights_that_follow():
    one, other = make(), make()
    episode(other, seed=99)
    played = [episode(one, seed=4), episode(one)]
    assert played == [episode(other, seed=np.int64(4)), episode(other)]
    assert played[0] != played[1]


def test_neighbouring_seeds_share_no_night():
    env, nights = bare(), []
    for seed in [0, None, None, 1, None]:
        episode(env, seed=seed)
        nights.append(env.view().seed)
    assert nights == ["0", "0/1", "0/2", "1", "1/1"]


def test_unseeded_environments_play_different_nights():
    one, other = bare(), bare()
    episode(one), episode(other)
    assert one.view().seed != other.view().seed


def test_a_nights_seed_deals_the_same_luck_at_any_table():
    one, other = bare(), bare(opponents=["hard"])
    episode(one, options={"seed": "friday"})
    episode(other, [HOLD] * 8, options={"seed": "friday"})
    assert one.view().seed == "friday"
    assert luck_of(one) == luck_of(other)


def test_the_whole_table_turns_from_night_to_night():
    env, tables = bare(opponents=["easy", "hard"]), []
    for seed in [0, None, None]:
        _, info = env.reset(seed=seed)
        tables.append((info["seat"], [seat.homie for seat in env.view().seats]))
    assert tables == [
        (0, [None, "easy", "hard"]),
        (1, ["hard", None, "easy"]),
        (2, ["easy", "hard", None]),
    ]


def test_a_chosen_seat_stays():
    env = bare(seat=2)
    assert [env.reset(seed=seed)[1]["seat"] for seed in [0, None, 1]] == [2, 2, 2]


@pytest.mark.parametrize("actions", ["portfolios", "exact"])
def test_a_saved_episode_is_a_night_that_verifies(actions, tmp_path):
    env = bare(actions=actions, seat=np.int64(1))
    env.action_space.seed(0)
    info = episode(env, [env.action_space.sample() for _ in range(8)], seed=np.int64(3))[-1][-1]
    env.save_log(tmp_path / "night.jsonl")
    night = read_log(tmp_path / "night.jsonl")
    verify(night)
    assert night.over
    assert night.view().table.seats[1].worth == info["worth"]


def test_ansi_rendering_shows_the_table():
    env = make(render_mode="ansi", opponents=["hard"])
    info = episode(env, VARIED[:2], seed=0)[-1][-1]
    text = env.render()
    assert TITLES[env.unwrapped.view().table.event] in text
    assert all(word in text for word in ["Learner", "Gus", str(info["worth"])])


@pytest.mark.parametrize(("seat", "shown"), [(0, True), (1, False)])
def test_rendering_shows_the_tip_to_its_holder_alone(seat, shown):
    holder, env = bare(seat=0), bare(seat=seat, render_mode="ansi")
    holder.reset(seed=0), env.reset(seed=0)
    assert (TITLES[holder.view().table.tip] in env.render()) == shown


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
