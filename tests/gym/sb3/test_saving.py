from pathlib import Path

import gymnasium
import msgspec
import numpy as np
import pytest
import torch
from gymnasium.wrappers import TransformObservation
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.torch_layers import FlattenExtractor

from nightcap_core.learning.policy import Policy
from nightcap_gym import Encoder
from nightcap_gym.sb3 import DrinkExchangeVecEnv, policy_of, save_policy
from tests.gym.envs.cases import case
from tests.gym.envs.twins import beside_sync
from tests.gym.sb3.models import exchange, normalized, reloaded, trained
from tests.gym.test_encoder import as_json


def probabilities(policy, seen):
    return torch.tensor(policy.logits(seen)).softmax(1).numpy()


@pytest.mark.parametrize(("algorithm", "activation"), [(PPO, torch.nn.Tanh), (A2C, torch.nn.ReLU)])
def test_a_saved_stock_policy_has_torchs_probabilities(algorithm, activation):
    envs = DrinkExchangeVecEnv(8)
    model = algorithm("MlpPolicy", envs, seed=0, policy_kwargs={"activation_fn": activation})
    torch.nn.init.normal_(model.policy.action_net.weight)
    save_policy(model, "mine.safetensors")
    seen = envs.reset()
    expected = model.policy.get_distribution(torch.tensor(seen)).distribution.probs.detach()
    saved = Policy.from_bytes(Path("mine.safetensors").read_bytes())
    np.testing.assert_allclose(probabilities(saved, seen), expected, atol=1e-5)


@pytest.mark.parametrize("algorithm", [PPO, MaskablePPO])
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("DrinkExchange-v0", {"observation": 2, "actions": "pushes"}),
        ("BeerRun-v1", {"rounds": 4}),
        ("BeerRunMini-v0", {"rounds": 2}),
        ("Minigame-v0", {"card": "flip-a-war"}),
        ("Game-v0", {"game": "mia"}),
    ],
)
def test_a_saved_policy_plays_as_the_model_does_in_its_environment(name, arguments, algorithm):
    """Without masks, a model learns that a masked action stands for the first legal one."""
    env = gymnasium.make(f"nightcap_gym:{name}", **arguments).unwrapped
    model = trained(algorithm, env, net_arch=[16])
    # So sharp that drawing is taking the likeliest.
    for weights in model.policy.action_net.parameters():
        weights.data *= 2000
    save_policy(reloaded(model), "mine.safetensors", normalize=False)
    policy = Policy.from_bytes(Path("mine.safetensors").read_bytes())
    encoder = Encoder(**env.observation_space.encoder)
    homie, (seen, _), over = encoder.game.policy_homie(policy), env.reset(seed=1), False
    while not over:
        masks = {"action_masks": env.action_masks()} if algorithm is MaskablePPO else {}
        action, view = model.predict(seen, deterministic=True, **masks)[0], env.view()
        given = homie.answer(view.table, view.prompts[0], b"\x80" * 64)
        assert msgspec.to_builtins(given) == encoder.command(*as_json(view), action)
        seen, _, over, _, _ = env.step(action)
    rival = gymnasium.make(f"nightcap_gym:{name}", opponents="mine.safetensors", **arguments)
    assert "policy-1" in [seat.homie for seat in rival.reset() and rival.unwrapped.view().seats]


def test_without_masks_a_file_draws_alike_for_many_seats_at_once():
    env = gymnasium.make("nightcap_gym:Minigame-v0")
    save_policy(trained(PPO, env, net_arch=[16]), "mine.safetensors")
    twins = beside_sync(case("Minigame-v0", opponents="mine.safetensors"), 8)
    twins.reset(seed=0)
    twins.play(nights=16)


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
    "exact": (lambda: trained(PPO, exchange(actions="exact")), "actions are Box"),
    "dqn": (lambda: trained(DQN, exchange()), "DQNPolicy"),
    "elu": (lambda: trained(PPO, exchange(), activation_fn=torch.nn.ELU), "another activation"),
    "recurrent": (lambda: trained(RecurrentPPO, exchange(), lstm_hidden_size=118), "recurrent"),
    "normalized": (lambda: trained(PPO, normalized()), "are normalised"),
    "loaded": (lambda: reloaded(trained(PPO, normalized())), "say what it saw"),
    "wrapped": (lambda: trained(PPO, halved()), "behind TransformObservation"),
    "extractor": (lambda: trained(PPO, exchange(), features_extractor_class=Doubling), "alone"),
    "distribution": (lambda: trained(PPO, exchange(), Colder), "alone"),
    "forward": (lambda: trained(PPO, exchange(), Mirrored), "alone"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_model_that_no_policy_file_can_hold_is_refused(kind):
    model, cause = REFUSED[kind]
    with pytest.raises(ValueError, match=cause):
        save_policy(model(), "mine.safetensors")
    assert not Path("mine.safetensors").exists()


def test_what_leaves_the_policy_alone_is_saved():
    model = trained(PPO, normalized(norm_obs=False), Renamed)
    seen, before = exchange().reset(seed=0)[0][None], torch.get_rng_state()
    written = policy_of(model).logits(seen)
    assert torch.equal(torch.get_rng_state(), before)
    assert model.policy.training
    assert np.array_equal(policy_of(reloaded(model), normalize=False).logits(seen), written)
