import copy
import random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from msgspec.structs import replace

from nightcap_gym.drink_exchange.tables import KernelTables
from nightcap_gym.sb3 import DrinkExchangeVecEnv
from nightcap_replays import read_log, verify
from tests.gym.drink_exchange.test_vector import beside_sync
from tests.gym.envs.twins import Twins
from tests.gym.episodes import VARIED, bare, episode, make, many, pickled, steps, untrained

ENGINES = "core", "kernel"
RESETS = [{"seed": 6}, {}, {"options": {"seed": "friday 夜"}}, {}, {"seed": 2**200}, {}]


def shown(env):
    return replace(env.unwrapped.view(), night="")


def outcome(call, *arguments, **named):
    try:
        return repr(call(*arguments, **named))
    except Exception as error:
        return type(error), str(error)


@pytest.mark.parametrize(
    "arguments",
    [
        {"render_mode": "ansi"},
        {"opponents": ["learned"], "actions": "switches", "reward": "worth", "observation": 2},
        {"opponents": ["hard", untrained(), "racer"], "actions": "exact", "seat": 3},
        {"opponents": ["easy"] * 7, "full_info": True},
        {"opponents": ["learned", "easy"], "actions": "factored", "full_info": True},
    ],
    ids=["default", "forecasts", "exact", "full_info", "factored"],
)
def test_the_kernel_gives_all_that_the_core_gives(arguments):
    core, kernel = (make(engine=engine, **arguments) for engine in ENGINES)
    assert core.observation_space == kernel.observation_space
    assert core.action_space == kernel.action_space
    core.action_space.seed(0)
    draw = random.Random(0)

    def alike(one, other):
        assert one[0].tobytes() == other[0].tobytes()
        assert repr(one[1:]) == repr(other[1:])
        if draw.random() < 0.3:
            assert shown(core) == shown(kernel)
            assert outcome(core.unwrapped.action_masks) == outcome(kernel.unwrapped.action_masks)
            assert core.render_mode is None or core.render() == kernel.render()

    for reset in RESETS:
        alike(core.reset(**reset), kernel.reset(**reset))
        assert core.np_random_seed == kernel.np_random_seed
        for _ in range(draw.choice([3, 8, 8])):
            action = core.action_space.sample()
            alike(core.step(action), kernel.step(action))


def test_gymnasiums_checker_passes():
    check_env(bare(engine="kernel"))


def test_both_engines_print_and_collect_the_same_frames(capsys):
    printed, collected = [], []
    for engine in ENGINES:
        episode(make(engine=engine, render_mode="human"), seed=1)
        printed.append(capsys.readouterr().out)
        episode(env := make(engine=engine, render_mode="ansi_list"), seed=1)
        collected.append(env.render())
    assert printed[0] == printed[1] != ""
    assert collected[0] == collected[1]
    assert len(collected[0]) == 9


def test_both_engines_save_the_same_log(tmp_path):
    for engine in ENGINES:
        episode(env := bare(engine=engine, opponents=["learned", untrained(), "easy"]), seed=2)
        env.save_log(tmp_path / f"{engine}.jsonl")
    core, kernel = (read_log(tmp_path / f"{engine}.jsonl") for engine in ENGINES)
    verify(kernel)
    assert core.records == kernel.records


@pytest.mark.parametrize("actions", ["portfolios", "exact"])
def test_both_engines_refuse_alike_and_play_on(actions, tmp_path):
    good = 3 if actions == "portfolios" else [0.5, 1.3, 0, -2, 0]
    bad = [-1, 27, 1.0, True, None, [1], [0, np.nan, 0, 0, 0], ["1"] * 5]

    def attempts(env):
        yield outcome(env.step, good), outcome(env.resample, 0), outcome(env.view)
        env.reset(seed=0)
        for _ in range(9):
            yield [outcome(env.step, action) for action in bad]
            yield outcome(env.reset, seed=-1), outcome(env.reset, options={"sede": "x"})
            yield outcome(env.action_for, {"beer": 1}), outcome(env.resample, -1)
            yield outcome(env.save_log, tmp_path / "night.jsonl"), outcome(env.step, good)
            (tmp_path / "night.jsonl").unlink(missing_ok=True)

    core, kernel = (list(attempts(bare(engine=engine, actions=actions))) for engine in ENGINES)
    assert core == kernel
    assert (kernel[0][0][0], kernel[-1][1][0]) == (ResetNeeded, ResetNeeded)


def test_an_unknown_engine_is_named():
    with pytest.raises(ValueError, match="engine must be one of 'core', 'kernel', not 'gpu'"):
        make(engine="gpu")


@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_plays_on_alike_and_apart(clone):
    env = make(engine="kernel", opponents=["hard", untrained()])
    episode(env, VARIED[:2], seed=1)
    before = env.unwrapped.view()
    env.step(4)
    twin = clone(env)
    assert steps(twin, VARIED[3:]) + episode(twin) == steps(env, VARIED[3:]) + episode(env)
    assert shown(twin) == shown(env)
    assert clone(env).unwrapped.view().night not in (before.night, env.unwrapped.view().night)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("arguments", [{"observation": 2}, {"full_info": True}])
def test_the_vector_environment_takes_the_single_ones_arguments(mode, arguments):
    twins = beside_sync(2, mode, **arguments)
    twins.reset(seed=3)
    twins.play(3)
    twins.reset(options={"reset_mask": np.array([False, True])})
    twins.play(10)


def test_the_vector_environment_clips_exact_shares():
    wild, tame = many(2, actions="exact"), many(2, actions="exact")
    wild.reset(seed=0), tame.reset(seed=0)
    for shares in np.array([[[1.3, 0.5, 0, 0, 0]] * 2, [[-1.3, 0, 0.2, 7, 0]] * 2]):
        assert np.array_equal(wild.step(shares)[0], tame.step(shares.clip(-1, 1))[0])


def test_the_vector_environment_knows_its_seed():
    envs = many(3)
    envs.reset(seed=5)
    envs.reset()
    assert envs.np_random_seed == 5
    assert envs.np_random.random() == np.random.default_rng(5).random()
    envs.reset(seed=[None, 9, 2])
    assert envs.np_random_seed == 9


class Hoarder:
    """Buys one more beer than in the round before, so it needs a memory of its own each night."""

    units = 0

    def __call__(self, table, prompt, rng):
        self.units += 1
        most = table["seats"][prompt["seat"]]["coins"] // table["prices"]["beer"]
        return {"type": "order", "units": {"beer": min(self.units, most)}}


def hoarded(night):
    view = night.view()
    (seat,) = [number for number, one in enumerate(view.seats) if one.homie == "function-1"]
    return [past.orders[seat].beer for past in view.table.history[:3]]


def test_an_agent_is_an_opponent_on_either_engine():
    core, kernel = (make(engine=engine, opponents=[Hoarder, "hard"]) for engine in ENGINES)
    assert episode(core, seed=0) == episode(kernel, seed=0)


def test_an_agent_is_an_opponent_in_the_vector_environments():
    twins = beside_sync(2, opponents=[Hoarder, "hard"])
    twins.reset(seed=0)
    with pytest.raises(RuntimeError, match="not finished a night"):
        twins.both[0].night(1)
    twins.play(19)
    envs = DrinkExchangeVecEnv(2, opponents=[f"{__file__}:Hoarder"])
    envs.reset()
    *_, infos = [envs.step(np.zeros(2, int))[3] for _ in range(8)]
    assert infos[1]["episode"]["r"] == infos[1]["win_share"]
    for night in twins.both[0].night(1), *envs.env_method("night"):
        verify(night)
        assert hoarded(night) == [1, 2, 3]


def test_the_vector_environment_runs_on_the_core_if_asked():
    twins = Twins(many(2, engine="core", reward="worth"), many(2, reward="worth"))
    assert [isinstance(one.tables, KernelTables) for one in twins.both] == [False, True]
    twins.reset(seed=0)
    twins.play(10)
    assert twins.both[0].night(1).records == twins.both[1].night(1).records
