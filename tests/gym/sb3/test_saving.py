from pathlib import Path

import numpy as np
import pytest
import torch
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack

from nightcap_gym.drink_exchange import DrinkExchangeEnv
from nightcap_gym.drink_exchange.opponents import opponent
from nightcap_gym.sb3 import DrinkExchangeVecEnv, policy_of, save_policy
from nightcap_replays import read_log
from tests.gym.sb3.models import exchange, normalized, reloaded, trained
from tests.test_manual import blocks


def probabilities(policy, seen):
    return torch.tensor(policy.logits(seen)).softmax(1).numpy()


def test_it_resets_in_the_same_step_and_matches_the_single_environment():
    envs, single = DrinkExchangeVecEnv(3, reward="worth"), DrinkExchangeEnv(reward="worth")
    envs.seed(10)
    kept, expected, total = [envs.reset()], [single.reset(seed=12)[0]], 0
    for step in range(1, 17):
        seen, rewards, dones, infos = envs.step(np.full(3, step))
        after, reward, over, _, info = single.step(step)
        total += reward
        assert (rewards[2], dones.tolist()) == (np.float32(reward), [over] * 3)
        if over:
            assert (infos[2]["terminal_observation"] == after).all()
            assert infos[2]["win_share"] == info["win_share"]
            assert infos[2]["episode"]["r"] == pytest.approx(total)
            assert not infos[2]["TimeLimit.truncated"]
            after, total = single.reset()[0], 0
        kept.append(seen)
        expected.append(after)
    # Compared only now, since a reused buffer would have changed the earlier ones.
    assert np.array_equal([seen[2] for seen in kept], expected)
    envs.env_method("save_log", "night.jsonl", indices=2)
    assert read_log("night.jsonl").over


@pytest.mark.parametrize(("algorithm", "activation"), [(PPO, torch.nn.Tanh), (A2C, torch.nn.ReLU)])
def test_a_saved_stock_policy_has_torchs_probabilities(algorithm, activation):
    envs = DrinkExchangeVecEnv(8)
    model = algorithm("MlpPolicy", envs, seed=0, policy_kwargs={"activation_fn": activation})
    torch.nn.init.normal_(model.policy.action_net.weight)
    save_policy(model, "mine.safetensors")
    seen = envs.reset()
    expected = model.policy.get_distribution(torch.tensor(seen)).distribution.probs.detach()
    saved = opponent("mine.safetensors").policy
    np.testing.assert_allclose(probabilities(saved, seen), expected, atol=1e-5)


class Doubling(FlattenExtractor):
    def forward(self, observations):
        return 2 * observations


class Colder(ActorCriticPolicy):
    def _get_action_dist_from_latent(self, latent_pi):
        return self.action_dist.proba_distribution(1.05 * self.action_net(latent_pi))


class Mirrored(ActorCriticPolicy):
    def forward(self, obs, deterministic=False):
        return super().forward(-obs, deterministic)


class Renamed(ActorCriticPolicy):
    pass


def halved():
    return TransformObservation(exchange(), lambda seen: seen / 2, None)


REFUSED = {
    "exact": (lambda: trained(PPO, exchange(actions="exact")), "maps Box"),
    "dqn": (lambda: trained(DQN, exchange()), "DQNPolicy"),
    "maskable": (lambda: MaskablePPO("MlpPolicy", exchange()), "MaskableActorCriticPolicy"),
    "recurrent": (lambda: trained(RecurrentPPO, exchange(), lstm_hidden_size=118), "recurrent"),
    "normalized": (lambda: trained(PPO, normalized()), "are normalised"),
    "loaded normalized": (lambda: reloaded(trained(PPO, normalized())), "on normalised"),
    "loaded with env": (lambda: reloaded(trained(PPO, normalized()), env=exchange()), "may have"),
    "stacked": (lambda: trained(PPO, VecFrameStack(DummyVecEnv([exchange]), 2)), "maps Box"),
    "wrapped": (lambda: trained(PPO, halved()), "ObservationWrapper"),
    "loaded wrapped": (lambda: reloaded(trained(PPO, halved())), "A wrapper changed"),
    "extractor": (lambda: trained(PPO, exchange(), features_extractor_class=Doubling), "alone"),
    "distribution": (lambda: trained(PPO, exchange(), Colder), "alone"),
    "forward": (lambda: trained(PPO, exchange(), Mirrored), "alone"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_model_that_no_policy_file_can_hold_is_refused(kind):
    model, cause = REFUSED[kind]
    with pytest.raises(ValueError, match=f"A policy file holds.*agent_of.*{cause}"):
        save_policy(model(), "mine.safetensors")
    assert not Path("mine.safetensors").exists()


def test_what_leaves_the_policy_alone_is_saved():
    model = trained(PPO, normalized(norm_obs=False), Renamed)
    seen, before = exchange().reset(seed=0)[0][None], torch.get_rng_state()
    written = policy_of(model).logits(seen)
    assert torch.equal(torch.get_rng_state(), before)
    assert model.policy.training
    assert np.array_equal(policy_of(reloaded(model)).logits(seen), written)


def test_the_pages_example():
    exec(blocks("docs/researchers/exchange-training.md", "python")[0], {})
    assert opponent("mine.safetensors").policy.about.training["steps"] >= 10_000
