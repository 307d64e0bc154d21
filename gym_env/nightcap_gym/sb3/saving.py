"""Stable-Baselines3's models as policy files: the very policy that was trained, or none."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from gymnasium.spaces import Discrete
from msgspec.structs import replace
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from torch import nn

from nightcap_core import Refusal
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.networks import Layer
from nightcap_core.learning.policy import MASKED, Policy
from nightcap_gym.encoder import Encoder
from nightcap_gym.hooks import hook
from nightcap_gym.sb3.inputs import Normalize, inputs_of
from nightcap_replays.files import write_whole

_ROUNDING = 1e-4
"""How far float32 may move a log-probability, for each unit that the logits spread."""


def save_policy(
    model: BaseAlgorithm,
    path: str | os.PathLike[str],
    training: Mapping[str, Any] | None = None,
    *,
    encoder: Encoder | None = None,
    normalize: Normalize = None,
) -> None:
    write_whole(path, policy_of(model, training, encoder=encoder, normalize=normalize).to_bytes())


def policy_of(
    model: BaseAlgorithm,
    training: Mapping[str, Any] | None = None,
    *,
    encoder: Encoder | None = None,
    normalize: Normalize = None,
) -> Policy:
    """A copy of the model's actor. `encoder` and `normalize` are as for `agent_of`."""
    encoder, statistics = inputs_of(model, encoder, normalize)
    notes = dict(training or {"algorithm": type(model).__name__, "steps": model.num_timesteps})
    try:
        # VecNormalize also clips, so its statistics cannot be folded into the first layer.
        if statistics is not None:
            raise ValueError("This one's observations are normalised.")
        policy = _written_out(model.policy, encoder, notes)
        _compare(policy, model)
        encoder.game.policy_homie(policy)
    except (ValueError, Refusal) as error:
        raise ValueError(
            "A policy file holds a PPO, MaskablePPO or A2C MlpPolicy with ReLU or Tanh and "
            f"discrete actions. nightcap_gym.sb3.agent_of() seats other models. {error}"
        ) from None
    return policy


def _written_out(network: nn.Module, encoder: Encoder, notes: dict[str, Any]) -> Policy:
    if not isinstance(network, ActorCriticPolicy | MaskableActorCriticPolicy):
        raise ValueError(f"This is a {type(network).__name__}.")
    if network.activation_fn not in (nn.ReLU, nn.Tanh):
        raise ValueError("This one has another activation.")
    if not isinstance(network.action_space, Discrete):
        raise ValueError(f"This one's actions are {network.action_space}.")
    game, variant = encoder.game, encoder.variant
    own = hook(game, "about")
    about = own(variant) if own else about_for(game.rules, variant, encoder.encoding)
    about = replace(
        about,
        activation="relu" if network.activation_fn is nn.ReLU else "tanh",
        training=notes,
        unmasked=about.format == MASKED and isinstance(network, ActorCriticPolicy),
    )
    hidden = getattr(network.mlp_extractor, "policy_net", nn.Module()).modules()
    linear = [one for one in (*hidden, network.action_net) if isinstance(one, nn.Linear)]
    return Policy(about, [_arrays(one) for one in linear])


def _arrays(layer: nn.Linear) -> Layer:
    biases = torch.zeros(layer.out_features) if layer.bias is None else layer.bias
    return layer.weight.numpy(force=True).T.copy(), biases.numpy(force=True).copy()


@torch.no_grad()
def _compare(policy: Policy, model: BaseAlgorithm) -> None:
    """Asks the model in each way that SB3 does, since a subclass may have changed any one."""
    network: Any = model.policy
    shape, was_training = (64, *(model.observation_space.shape or ())), network.training
    seen = np.random.default_rng(0).uniform(-1, 1, shape).astype(np.float32)
    try:
        predicted, memory = model.predict(seen, deterministic=True)
        if memory is not None:
            raise ValueError("This one is recurrent.")
        rows = network.obs_to_tensor(seen)[0]
        chosen, _, chosen_logs = network(rows, deterministic=True)
        logs = network.get_distribution(rows).distribution.logits
    finally:
        network.set_training_mode(was_training)
    written = torch.from_numpy(policy.logits(seen)).log_softmax(1).numpy()
    each = np.arange(len(seen))
    errors = (
        written - logs.numpy(force=True),
        written[each, chosen.numpy(force=True)] - chosen_logs.numpy(force=True),
        written[each, predicted] - written.max(1),
    )
    if not all(np.abs(error).max() <= _ROUNDING * (1 + np.ptp(written)) for error in errors):
        raise ValueError("This one's layers alone do not give its probabilities.")
