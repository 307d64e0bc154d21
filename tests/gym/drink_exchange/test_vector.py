import copy

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from nightcap_core.games.drink_exchange.rules.constants import EVENTS
from nightcap_gym.drink_exchange.kernel.layout import DICE_BLOCK, FIRST_WHIMS_BLOCK
from nightcap_replays import read_log, verify
from tests.gym.envs import twins as family
from tests.gym.envs.cases import case
from tests.gym.envs.twins import Twins, exactly
from tests.gym.episodes import many, pickled, untrained

MODES = list(AutoresetMode)


def beside_sync(count, mode=AutoresetMode.NEXT_STEP, **arguments):
    return family.beside_sync(case("DrinkExchange-v0", **arguments), count, mode)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "arguments",
    [
        {"opponents": "learned", "actions": "factored", "observation": 3, "full_info": True},
        {"opponents": ["learned"], "actions": "pushes", "reward": "worth"},
        {"opponents": ["hard", untrained(), "racer", "easy"], "actions": "exact", "seat": 3},
    ],
    ids=["factored", "pushes", "exact"],
)
def test_it_matches_single_environments_across_episodes_and_resets(mode, arguments):
    twins = beside_sync(3, mode, **arguments)
    twins.reset(seed=5)
    twins.play(12)
    twins.reset(options={"reset_mask": np.array([False, True, False])})
    twins.play(6)
    twins.reset(seed=90, options={"reset_mask": np.array([False, False, True])})
    twins.play(12)
    twins.reset()
    twins.play(8)
    twins.reset(options={"reset_mask": np.array([True, False, False])})
    twins.play(2)


@pytest.mark.parametrize(
    "reset",
    [
        {"seed": [7, None, 7]},
        {"seed": 2**62 - 2},
        {"seed": [2**63 - 1, 2**64, 2**512 - 1]},
        {"options": {"seed": "friday 夜"}},
        {"seed": 3, "options": {"seed": "x", "reset_mask": np.array([True, False, True])}},
    ],
)
def test_it_matches_single_environments_with_any_seeds(reset):
    twins = beside_sync(3, opponents=["easy", "hard"])
    twins.reset(seed=2**70)
    twins.reset(**reset)
    twins.play(11)
    twins.reset(seed=1)
    twins.play(1)


def test_threads_change_nothing():
    arguments = {"opponents": ["hard", "learned"], "autoreset_mode": "SameStep"}
    twins = Twins(many(391, threads=3, **arguments), many(391, **arguments))
    twins.reset(seed=0)
    twins.play(9)
    twins.both[0].close()


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
@pytest.mark.parametrize("played", [3, 8])
def test_a_copy_plays_on_alike_and_apart(clone, played):
    envs = many(256, opponents=["learned", untrained()], threads=2)
    envs.reset(seed=1)
    for _ in range(played):
        envs.step(envs.action_space.sample())
    Twins(envs, clone(envs)).play(7)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("reset", [{"seed": 4}, {"seed": 2**80}, {"options": {"seed": "friday"}}])
def test_any_episode_is_saved_as_a_log_that_verifies(mode, reset, tmp_path):
    envs = many(2, opponents=["planner", "learned", untrained()], autoreset_mode=mode)
    envs.reset(**reset)
    saved = []
    while len(saved) < 4:
        *_, over, _, info = envs.step(envs.action_space.sample())
        final = info.get("final_info", info)
        if over.all():
            # The next night's first rounds must not overwrite the finished one.
            envs.reset()
            envs.step([2, 3])
        for index in np.flatnonzero(over):
            envs.save_log(tmp_path / "night.jsonl", index)
            night = read_log(tmp_path / "night.jsonl")
            verify(night)
            view, seat = night.view(), final["seat"][index]
            assert view.table.seats[seat].worth == final["worth"][index]
            assert (seat in view.winners) == (final["win_share"][index] > 0)
            saved.append(night.id)
    assert len(set(saved)) == 4


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("reward", ["win", "worth"])
def test_rewards_sum_right_in_every_episode(mode, reward):
    envs = RecordEpisodeStatistics(many(64, reward=reward, autoreset_mode=mode))
    envs.reset(seed=0)
    totals, nights = np.zeros(64), 0
    for _ in range(18):
        _, paid, over, _, info = envs.step(envs.action_space.sample())
        totals += paid
        if over.any():
            final = info.get("final_info", info)
            wanted = final["win_share"] if reward == "win" else (final["worth"] - 100) / 100
            assert totals == pytest.approx(wanted)
            assert info["episode"]["r"] == pytest.approx(wanted)
            totals, nights = np.zeros(64), nights + 1
    assert nights == 2


@pytest.mark.parametrize("players", range(2, 9))
def test_bounds_hold_from_ruin_to_riches(players):
    envs = many(512, opponents=(["hard", "chaser"] * 4)[: players - 1], actions="pushes")
    envs.reset(seed=0)
    tables, draw = envs.tables.batch.tables, np.random.default_rng(0)
    tables["coins"] = tables["worth"] = 10 ** draw.integers(10, size=(512, 8)) - 1
    for _ in range(8):
        assert envs.step(draw.integers(envs.single_action_space.n, size=512))[0] in (
            envs.observation_space
        )


@pytest.mark.parametrize("played", range(7))
def test_changing_only_secrets_changes_nothing_that_the_learner_gets(played):
    twins = Twins(many(16, opponents=["normal"] * 3), many(16, opponents=["normal"] * 3))
    twins.reset(seed=0)
    twins.play(played)
    # The next step shows the event after this one, and to the tip's holder one more.
    tables = twins.both[1].tables.batch.tables
    untipped = tables["learner"] != (played + 1) % 4
    tables["deck"][untipped, played + 2 :] += 1
    tables["deck"][:, played + 3 :] += 2
    tables["deck"] %= len(EVENTS)
    tables["luck"][:, DICE_BLOCK, 2 * played + 2 :] += 2
    tables["luck"][:, FIRST_WHIMS_BLOCK:, 2 * played + 2 :] ^= 0xFF
    twins.play(1)
    with pytest.raises(AssertionError):
        twins.play(1)


@pytest.mark.parametrize(
    ("actions", "method", "named", "message"),
    [
        *[
            ("portfolios", "step", {"actions": bad}, r"whole numbers in the shape \(2,\)")
            for bad in [0, None, [0], [0] * 3, [[0], [0]], [0, [0]], [0.0, 1], [True] * 2, "ab"]
        ],
        ("portfolios", "step", {"actions": [0, 2**70]}, "whole numbers"),
        ("portfolios", "step", {"actions": [0, 27]}, "Environment 1's .* 0 to 26, not 27"),
        ("portfolios", "step", {"actions": np.int8([-1, 0])}, "Environment 0's .* not -1"),
        ("portfolios", "step", {"actions": np.uint64([0, 2**64 - 1])}, "not 18446"),
        ("pushes", "step", {"actions": [256, 0]}, "0 to 96, not 256"),
        ("exact", "step", {"actions": [0, 0]}, r"numbers in the shape \(2, 5\)"),
        ("exact", "step", {"actions": [[0] * 5, [np.nan] * 5]}, "Environment 1's .* -1 to 1"),
        ("exact", "step", {"actions": [[np.inf] * 5] * 2}, "-1 to 1"),
        ("factored", "step", {"actions": [0, 0]}, r"whole numbers in the shape \(2, 11\)"),
        ("factored", "step", {"actions": [[0] * 11, [6] * 11]}, "1's target .* 0 to 5, not 6"),
        ("factored", "step", {"actions": [[0, -1] + [0] * 9] * 2}, "0's wine.side .* not -1"),
    ],
)
def test_a_bad_call_is_named_and_changes_nothing(actions, method, named, message):
    twins = Twins(many(2, actions=actions), many(2, actions=actions))
    twins.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        getattr(twins.both[0], method)(**named)
    twins.play(10)


def test_actions_may_come_in_any_layout():
    one, other = many(3), many(3)
    one.reset(seed=0), other.reset(seed=0)
    frozen = np.broadcast_to(np.array(4, ">u2"), 3)
    assert exactly(one.step(frozen)) == exactly(other.step([4, 4, 4]))
