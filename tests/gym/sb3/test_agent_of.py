import copy
import pickle
import random

import cloudpickle
import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.wrappers import TransformAction, TransformObservation
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO, SAC
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecMonitor, VecNormalize

from liars_dice import LiarsDice
from nightcap_core import find_game
from nightcap_gym import Encoder
from nightcap_gym.sb3 import agent_of
from nightcap_replays import read_log
from nightcap_replays.agents.contestants import contestants
from nightcap_replays.arena.matches import homies_night
from tests.gym.sb3.models import exchange, normalized, reloaded, trained
from tests.gym.test_encoder import as_json


@pytest.fixture(scope="module")
def recurrent():
    return trained(RecurrentPPO, normalized(), lstm_hidden_size=16)


def assert_plays_as(agent, model, env, encoder, statistics):
    """Through a night, beside the loop that SB3's users write."""
    (seen, info), seat, memory, commands = env.reset(seed=5), agent(), None, []
    while "win_share" not in info:
        shown = statistics.normalize_obs(seen) if statistics else seen
        action, memory = model.predict(shown, memory, deterministic=True)
        asked = as_json(env.unwrapped.view())
        commands.append(seat(*asked, random.Random(0)))
        assert commands[-1] == encoder.command(*asked, action)
        seen, _, _, _, info = env.step(action)
    assert len(set(map(str, commands))) > 1


def night_against(env, seed=None, steps=8):
    if seed is not None:
        env.reset(seed=seed)
    for _ in range(steps):
        env.step(1)
    return env.unwrapped.view().table.history


@pytest.mark.parametrize(
    ("algorithm", "variant", "normalize"),
    [
        (PPO, {"observation": 2, "actions": "pushes"}, False),
        (A2C, {"actions": "switches"}, True),
        (DQN, {}, False),
        (SAC, {"actions": "exact"}, True),
        (RecurrentPPO, {}, True),
    ],
)
def test_it_plays_as_the_model_does_before_and_after_saving(algorithm, variant, normalize):
    statistics = normalized(exchange(**variant)) if normalize else None
    model = trained(algorithm, statistics or exchange(**variant), net_arch=[16])
    if statistics:
        statistics.save("statistics.pkl")
    for agent in (
        agent_of(model, deterministic=True),
        agent_of(reloaded(model), normalize=normalize and "statistics.pkl", deterministic=True),
    ):
        assert_plays_as(agent, model, exchange(**variant), Encoder(**variant), statistics)


@pytest.mark.parametrize(
    ("algorithm", "minigames"), [(MaskablePPO, "normal"), (RecurrentPPO, "learner")]
)
def test_a_night_of_beer_run_goes_as_in_the_models_environment(algorithm, minigames):
    """Forced and typed prompts must pass the model by, or its memory would differ."""
    env = gymnasium.make("nightcap_gym:BeerRun-v1", rounds=8, seat=0, minigames=minigames)
    model, game = trained(algorithm, env, net_arch=[16]), find_game("beer-run/2")
    (seen, info), memory, over = env.reset(options={"seed": "alike"}), None, False
    while not over:
        masks = {"action_masks": info["action_mask"]} if algorithm is MaskablePPO else {}
        action, memory = model.predict(seen, memory, deterministic=True, **masks)
        seen, _, over, _, info = env.step(action)

    named = [agent_of(reloaded(model), normalize=False, deterministic=True), *["normal"] * 3]
    table = contestants(game, named, game.homies)
    levels, homies = [one.level for one in table], {one.level: one.homie for one in table}
    options = {**game.encoding().options, "rounds": 8}
    night = homies_night(game, levels, "alike", homies, options=options)
    env.unwrapped.save_log("night.jsonl")
    assert answers(night) == answers(read_log("night.jsonl"))


def answers(night):
    return {record.prompt: record.command for record in night.records if record.prompt}


def test_it_samples_with_the_models_odds_from_rng_alone():
    model, env = trained(PPO, exchange(), net_arch=[16]), exchange()
    seen, _ = env.reset(seed=0)
    asked, agent, before = as_json(env.unwrapped.view()), agent_of(model), torch.get_rng_state()
    drawn = [agent()(*asked, random.Random(seed)) for seed in range(400)]
    assert torch.equal(torch.get_rng_state(), before)
    torch.manual_seed(1)
    assert [agent()(*asked, random.Random(seed)) for seed in range(20)] == drawn[:20]
    odds = model.policy.get_distribution(torch.tensor(seen[None])).distribution.probs[0].tolist()
    orders = [Encoder().command(*asked, action) for action in range(27)]
    for order in orders:
        chance = sum(odd for odd, other in zip(odds, orders, strict=True) if other == order)
        assert drawn.count(order) / 400 == pytest.approx(chance, abs=0.06)


def test_state_dependent_noise_follows_rng_too():
    model, env = trained(PPO, exchange(actions="exact"), use_sde=True), exchange()
    env.reset(seed=0)
    asked = as_json(env.unwrapped.view())
    drawn = [
        [agent()(*asked, random.Random(seed)) for seed in range(5)]
        for agent in (agent_of(model), agent_of(reloaded(model), normalize=False))
    ]
    assert drawn[0] == drawn[1] != drawn[0][:1] * 5


def test_further_training_leaves_an_agent_as_it_was():
    model = trained(PPO, normalized(), net_arch=[16])
    env = exchange(opponents=[agent_of(model, deterministic=True)])
    before = night_against(env, 0)
    model.learn(20)
    torch.nn.init.normal_(model.policy.action_net.weight)
    assert night_against(env, 0) == before
    assert night_against(exchange(opponents=[agent_of(model, deterministic=True)]), 0) != before


@pytest.mark.parametrize(
    "copied",
    [
        copy.deepcopy,
        lambda env: pickle.loads(pickle.dumps(env)),
        lambda env: pickle.loads(cloudpickle.dumps(env)),
    ],
    ids=["deepcopy", "pickle", "cloudpickle"],
)
def test_a_copied_environment_keeps_its_opponents_memories(recurrent, copied):
    env = exchange(opponents=[agent_of(recurrent)] * 2).unwrapped
    night_against(env, 0, steps=4)
    twin = copied(env)
    assert night_against(twin, steps=4) == night_against(env, steps=4) == night_against(twin, 0)


def test_seats_and_copies_share_the_weights(recurrent):
    agent = agent_of(recurrent)
    assert type(copy.deepcopy(agent())) is agent
    one, three = (len(pickle.dumps(exchange(opponents=[agent] * n).unwrapped)) for n in (1, 3))
    assert three < 1.1 * one


@pytest.mark.parametrize("algorithm", [PPO, DQN])
def test_normalising_is_never_dropped_in_silence(algorithm):
    model = trained(algorithm, normalized(), net_arch=[8])
    with pytest.raises(ValueError, match="trained under VecNormalize"):
        agent_of(model, normalize=False)
    with pytest.raises(ValueError, match="This VecNormalize is new"):
        agent_of(reloaded(model), normalize=normalized())
    parted = [reloaded(model, env=env) for env in (None, exchange(), normalized())]
    model.set_env(DummyVecEnv([exchange]))
    for one in model, *parted:
        with pytest.raises(ValueError, match=r"lost its training .*normalize=FILE.*=False"):
            agent_of(one)


def test_statistics_are_found_under_other_wrappers():
    statistics = normalized()
    model = trained(PPO, VecNormalize(VecMonitor(statistics), norm_obs=False), net_arch=[16])
    agent = agent_of(model, deterministic=True)
    assert_plays_as(agent, model, exchange(), Encoder(), statistics)


def test_statistics_that_are_not_the_models_are_refused(recurrent):
    with pytest.raises(ValueError, match="trained without VecNormalize"):
        agent_of(trained(PPO, exchange()), normalize=recurrent.get_vec_normalize_env())
    with pytest.raises(ValueError, match="not for the model's observations"):
        agent_of(recurrent, normalize=normalized(exchange(observation=2)))
    recurrent.save("model.zip")
    with pytest.raises(ValueError, match="normalize must be a VecNormalize"):
        agent_of(recurrent, normalize="model.zip")


class Rounding(VecNormalize):
    def normalize_obs(self, seen):
        return super().normalize_obs(seen).round()


class Mine(gymnasium.Wrapper):
    pass


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        (lambda: VecFrameStack(DummyVecEnv([exchange]), 2), "frame stack"),
        (lambda: TransformObservation(exchange(), np.negative, None), "TransformObservation"),
        (lambda: TransformAction(exchange(), lambda one: one // 2, None), "TransformAction"),
        (lambda: VecNormalize(normalized()), "normalised twice"),
        (lambda: Rounding(DummyVecEnv([exchange])), "Rounding normalises in a way of its own"),
        (lambda: Mine(exchange()), "behind Mine, so say what it saw"),
    ],
)
def test_a_model_that_trained_behind_a_wrapper_is_refused(env, cause):
    with pytest.raises(ValueError, match=cause):
        agent_of(trained(PPO, env(), net_arch=[8]))


def test_a_wrapper_of_ones_own_can_be_vouched_for():
    model = trained(PPO, Mine(exchange()), net_arch=[16])
    agent = agent_of(model, normalize=False, deterministic=True)
    assert_plays_as(agent, model, exchange(), Encoder(), None)


def test_an_encoder_with_other_spaces_is_refused(recurrent):
    with pytest.raises(ValueError, match=r"actions='pushes'\) has other spaces"):
        agent_of(recurrent, Encoder(actions="pushes"))


def test_a_model_whose_space_names_no_encoder_is_drink_exchanges_or_must_be_told():
    plain, pushes = (trained(PPO, exchange(actions=one)) for one in ("portfolios", "pushes"))
    del plain.observation_space.encoder, pushes.observation_space.encoder
    assert_plays_as(agent_of(plain, deterministic=True), plain, exchange(), Encoder(), None)
    with pytest.raises(ValueError, match="encoder="):
        agent_of(pushes)
    assert agent_of(pushes, Encoder(actions="pushes")).games == ["drink-exchange/1"]


def test_a_game_that_is_not_installed_must_be_given():
    model = trained(MaskablePPO, gymnasium.make("nightcap_gym:Game-v0", game=LiarsDice))
    with pytest.raises(ValueError, match=r"no game 'liars-dice.*encoder="):
        agent_of(model)
    assert agent_of(model, Encoder(LiarsDice)).games == ["liars-dice/1"]
