"""Other people's tools, with default arguments, on every id."""

import numpy as np
import pytest
import torch
from gymnasium.wrappers import vector as wrappers
from pettingzoo import utils as zoo
from pettingzoo.test import api_test, parallel_api_test
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env
from torchrl.envs import GymEnv, GymWrapper, PettingZooWrapper, check_env_specs

from nightcap_gym.sb3 import VecEnv
from tests.gym.envs.cases import FACTORED, IDS, KINDS, each, share_of, verified

pytestmark = pytest.mark.slow
every_id = each(IDS)


@each([*IDS, FACTORED])
def test_torchrl_plays_a_night_of_the_single_environment(case):
    env = GymEnv(case.name, **case.arguments)
    check_env_specs(env)
    last = env.rollout(1000)["next"][-1]
    assert last["terminated"]
    ours = env.unwrapped
    assert (last["reward"] > 0) == (share_of(case, verified(ours).view(), ours.view().yours[0]) > 0)


@every_id
@pytest.mark.parametrize("mode", ["SameStep", "Disabled"])
def test_torchrl_plays_on_through_the_vector_environments_resets(case, mode):
    """It takes no vector environment in Gymnasium's default mode."""
    envs = GymWrapper(case.vector(2, autoreset_mode=mode))
    check_env_specs(envs)
    envs.set_seed(0)
    steps = envs.rollout(60, break_when_any_done=False)["next"]
    assert steps.shape == (2, 60)
    assert steps["terminated"][:, :-1].any(1).all()


@every_id
@pytest.mark.parametrize(
    ("form", "arguments"),
    [("parallel", {}), ("parallel", {"use_mask": True}), ("in_turns", {"use_mask": True})],
)
def test_torchrl_plays_a_night_of_several_agents(case, form, arguments):
    """It takes no environment in turns without `use_mask`."""
    env = PettingZooWrapper(table := getattr(case, form)(), **arguments)
    check_env_specs(env)
    assert env.rollout(1000)["next", "done"][-1]
    assert verified(table.unwrapped).over


@every_id
def test_gymnasiums_vector_wrappers_count_and_scale(case):
    envs = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(case.vector(2)))
    envs = wrappers.DictInfoToList(wrappers.NormalizeReward(wrappers.FlattenObservation(envs)))
    envs.reset(seed=0)
    ends = 0
    while ends < 3:
        seen, _, over, _, infos = envs.step(np.ones(2, int))
        assert np.isfinite(seen).all()
        for index in np.flatnonzero(over):
            assert infos[index]["episode"]["r"] == infos[index]["win_share"]
            ends += 1


@every_id
def test_terminate_illegal_lets_legal_play_end_the_night(case):
    table = zoo.TerminateIllegalWrapper(case.in_turns(), illegal_reward=-1)
    table.reset(seed=0)
    for _ in table.agent_iter():
        _, reward, over, truncated, info = table.last()
        assert (reward >= 0, truncated) == (True, False)
        table.step(None if over else info["action_mask"].argmax())
    assert verified(table.unwrapped).over


@each(KINDS[1:])
def test_terminate_illegal_ends_the_episode_at_a_masked_action(case):
    table, paid, culprits = zoo.TerminateIllegalWrapper(case.in_turns(), -1), {}, []
    for _ in range(2):
        table.reset(seed=0)
        for agent in table.agent_iter():
            _, paid[agent], over, _, info = table.last()
            culprits += [agent] * (not over and not info["action_mask"].all())
            table.step(None if over else info["action_mask"].argmin())
        assert paid == {agent: -(agent == culprits[-1]) for agent in table.possible_agents}
    assert len(culprits) == 2


@every_id
def test_pettingzoos_conversions_and_wrappers_keep_its_api(case):
    api_test(zoo.AssertOutOfBoundsWrapper(zoo.parallel_to_aec(case.parallel())), num_cycles=20)
    parallel_api_test(zoo.turn_based_aec_to_parallel(case.in_turns()), num_cycles=20)
    assert zoo.average_total_reward(case.in_turns(), max_episodes=1) >= 1 - 1e-9


@every_id
@pytest.mark.parametrize("kind", ["ours", "sb3's"])
def test_maskable_ppo_trains_on_legal_actions_alone(case, kind):
    torch.set_num_threads(1)
    envs = VecEnv(case.name, 2) if kind == "ours" else make_vec_env(case.name, 2)
    model = MaskablePPO("MlpPolicy", envs, n_steps=16, batch_size=32, n_epochs=1).learn(32)
    played = model.rollout_buffer
    assert played.action_masks[range(32), played.actions.astype(int).ravel()].all()
    assert played.action_masks.all() == (case.id in ("DrinkExchange-v0", "Game-v0"))
    assert 0 <= evaluate_policy(model, envs, n_eval_episodes=2, warn=False)[0] <= 1
