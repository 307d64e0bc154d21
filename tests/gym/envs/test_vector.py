"""`make_vec` and SB3's `VecEnv` give, for any id, what so many single environments give."""

import copy

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from stable_baselines3.common.vec_env import DummyVecEnv

from nightcap_gym.sb3 import VecEnv
from tests.gym.envs.cases import EXCHANGE, KINDS, case, each, pickled, verified
from tests.gym.envs.twins import Twins, beside_sync, exactly
from tests.gym.episodes import untrained

every_kind = each(KINDS)
every_mode = pytest.mark.parametrize("mode", AutoresetMode)


class Counter:
    """Answers by how often it was asked, so it needs a memory of its own at each table."""

    asked = 0

    def __call__(self, table, prompt, rng):
        self.asked += 1
        return prompt["choices"][self.asked % len(prompt["choices"])]


def only(*tables):
    return {"reset_mask": np.isin(range(3), tables)}


@every_mode
@pytest.mark.parametrize(
    "case",
    [
        *KINDS,
        case("DrinkExchange-v0", opponents=["learned"], actions="pushes", reward="worth"),
        case("DrinkExchange-v0", opponents=["hard", untrained(), "racer"], actions="exact", seat=3),
        case("DrinkExchange-v0", engine="core", observation=2, full_info=True),
        case("BeerRun-v1", rounds=1, reward="score"),
        case("BeerRunMini-v0", rounds=1, opponents=["learned", "hard", "learned"]),
        case("Minigame-v0", card="medusa", opponents=["learned", Counter, "easy"], hints=True),
    ],
    ids=lambda case: case.id,
)
def test_it_matches_single_environments_across_episodes_and_resets(case, mode):
    twins = beside_sync(case, 3, mode)
    twins.reset(seed=5)
    twins.play(nights=4)
    twins.reset(options=only(1))
    twins.play(2)
    twins.reset(seed=90, options=only(2))
    twins.play(nights=3)
    twins.reset()
    twins.play(2)


@every_kind
def test_it_matches_single_environments_with_any_seeds(case):
    twins = beside_sync(case, 3)
    twins.reset(seed=2**70)
    for reset in (
        {"seed": [7, None, 7]},
        {"seed": 2**62 - 2},
        {"seed": [2**63 - 1, 2**64, 2**512 - 1]},
        {"options": {"seed": "friday 夜"}},
        {"seed": 3, "options": {"seed": "x", **only(0, 2)}},
    ):
        twins.reset(**reset)
        twins.play(nights=1)
        twins.play(2)


@every_kind
@every_mode
def test_a_tables_last_night_is_saved_as_a_log_that_verifies(case, mode):
    envs, single = case.vector(2, autoreset_mode=mode), case.single()
    assert not isinstance(envs, SyncVectorEnv)
    envs.reset(seed=4), single.reset(seed=5)
    while not single.step(1)[2]:
        with pytest.raises(RuntimeError, match="not finished a night"):
            envs.night(1)
        if (over := envs.step([1, 1])[2]).any() and mode is AutoresetMode.DISABLED:
            envs.reset(options={"reset_mask": over})
    assert envs.step([1, 1])[2][1]
    # The next night must not take the finished one's place.
    envs.reset()
    night = verified(envs, 1)
    assert night.records[1:] == verified(single).records[1:] == envs.night(1).records[1:]


@every_kind
def test_unseeded_tables_play_different_nights(case):
    seeds = set()
    for envs in case.vector(2), case.vector(2):
        envs.reset()
        ended = np.zeros(2, bool)
        while not ended.all():
            ended |= envs.step([0, 0])[2]
        seeds |= {envs.night(index).view().seed for index in range(2)}
    assert len(seeds) == 4


@every_kind
@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_plays_on_alike_and_apart(case, clone):
    envs = case.vector(2)
    envs.reset(seed=1)
    envs.step([1, 1])
    Twins(envs, clone(envs)).play(nights=3)


@each(KINDS[1:])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_every_mask_has_a_legal_action_and_no_result_changes_later(case, mode):
    envs, ends = case.vector(3, autoreset_mode=mode), 0
    envs.action_space.seed(0)
    results = [envs.reset(seed=0)]
    kept = [exactly(results[0])]
    while ends < 4:
        masks = results[-1][-1]["action_mask"]
        assert masks.any(axis=1).all()
        assert np.array_equal(masks, envs.action_masks())
        results.append(envs.step(envs.action_space.sample(tuple(masks))))
        kept.append(exactly(results[-1]))
        ends += results[-1][2].sum()
    assert list(map(exactly, results)) == kept


BAD_CALLS = [
    *[
        ("step", {"actions": bad}, r"whole numbers in the shape \(2,\)")
        for bad in [0, None, [0], [0] * 3, [[0], [0]], [0, [0]], [0.0, 1], [True] * 2, "ab"]
    ],
    ("step", {"actions": [0, 2**70]}, "whole numbers"),
    ("step", {"actions": [0, 256]}, r"Environment 1's .* 0 to \d+, not 256"),
    ("step", {"actions": np.int8([-1, 0])}, "Environment 0's .* not -1"),
    ("step", {"actions": np.uint64([0, 2**64 - 1])}, "not 18446"),
    ("reset", {"seed": -1}, "seed must be a whole number"),
    ("reset", {"seed": np.array(1.5)}, "seed must be a whole number"),
    ("reset", {"seed": [1]}, "one number or 2"),
    ("reset", {"seed": [1, "2"]}, "seed must be a whole number"),
    ("reset", {"seed": 1, "options": {"sede": "x"}}, "not 'sede'"),
    ("reset", {"options": {"reset_mask": [1, 0]}}, "2 booleans"),
    ("reset", {"options": {"reset_mask": [True]}}, "2 booleans"),
    ("night", {"index": 2}, "index must be a whole number from 0 to 1"),
]


@every_kind
def test_a_bad_call_is_named_and_changes_nothing(case):
    twins = Twins(case.vector(2), case.vector(2))
    twins.reset(seed=0)
    for method, arguments, message in BAD_CALLS:
        with pytest.raises(ValueError, match=message):
            getattr(twins.both[0], method)(**arguments)
    frozen = np.broadcast_to(np.array(1, ">u2"), 2)
    assert exactly(twins.both[0].step(frozen)) == exactly(twins.both[1].step([1, 1]))
    twins.play(nights=3)


@each([EXCHANGE, KINDS[4]])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"count": 0}, "num_envs must be a whole number from 1"),
        ({"count": 10**9}, "num_envs must be a whole number from 1"),
        ({"seat": 4}, "seat must be a whole number from 0 to"),
        ({"opponents": ["missing.safetensors"]}, "missing.safetensors"),
        ({"autoreset_mode": "never"}, "autoreset_mode must be one of 'NextStep'"),
    ],
)
def test_a_bad_argument_is_named(case, arguments, message):
    with pytest.raises(ValueError, match=message):
        case.vector(**{"count": 2} | arguments)


@every_kind
def test_steps_need_a_running_night_at_every_table(case):
    envs = case.vector(3, autoreset_mode="Disabled")
    with pytest.raises(ResetNeeded, match="No night has started"):
        envs.step([0] * 3)
    with pytest.raises(ResetNeeded, match="reset all"):
        envs.reset(options=only(0))
    envs.reset(seed=0)
    while not envs.step([0] * 3)[2].any():
        pass
    with pytest.raises(ResetNeeded, match="reset_mask"):
        envs.step([0] * 3)


@every_kind
def test_sb3s_kind_matches_its_dummy_vec_env(case):
    ours, dummy = VecEnv(case.name, 3, **case.arguments), DummyVecEnv([case.made] * 3)
    ours.seed(10), dummy.seed(10)
    kept, wanted, totals, ends = [ours.reset()], [dummy.reset()], np.zeros((3, 2)), 0
    while ends < 4:
        assert np.array_equal(ours.env_method("action_masks"), dummy.env_method("action_masks"))
        (*got, infos), (*others, told) = (envs.step(np.ones(3, int)) for envs in (ours, dummy))
        kept.append(got), wanted.append(others)
        totals += np.stack([got[1], np.ones(3)], 1)
        for index in np.flatnonzero(got[2]):
            for key in "terminal_observation", "win_share", "TimeLimit.truncated":
                assert np.array_equal(infos[index][key], told[index][key])
            assert [infos[index]["episode"][key] for key in "rl"] == pytest.approx(totals[index])
            ours.env_method("save_log", "night.jsonl", indices=int(index))
            totals[index], ends = 0, ends + 1
    # Compared only now, since a reused buffer would have changed the earlier ones.
    assert exactly(kept) == exactly(wanted)
