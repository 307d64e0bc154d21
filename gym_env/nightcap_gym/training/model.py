"""One network that learns: sb3-contrib's MaskablePPO, fed with whole nights."""

from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.spaces import Box, Discrete
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.logger import Logger
from torch import Tensor, nn

from nightcap_core.learning.networks import Layer
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.training.learner import PPO_SCALARS
from nightcap_gym.training.networks import optimizer_of
from nightcap_gym.training.self_play import Rollout

_SCALARS = (*PPO_SCALARS, "value_loss", "explained_variance")


class _Spaces(gymnasium.Env[Any, Any]):
    """SB3 sizes its networks by an environment. It steps none: self-play fills its buffer."""

    def __init__(self, policy: Policy) -> None:
        self.observation_space = Box(-1, 1, (policy.inputs,))
        self.action_space = Discrete(policy.outputs)


class _Network(MaskableActorCriticPolicy):
    """SB3's own, without its distribution objects, which cost more than so small a network."""

    entropy_weight, magnet_weight = 0.0, 0.0
    magnet: Policy | None = None

    def log_odds(self, seen: Tensor, legal: Any) -> Tensor:
        return _log_odds(self.action_net(self.mlp_extractor.forward_actor(seen)), legal)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """In the entropy's place it gives the whole bonus, the magnet's part included."""
        odds = self.log_odds(obs, action_masks)
        costs = self.entropy_weight * odds
        if self.magnet is not None:
            pull = _log_odds(torch.from_numpy(self.magnet.logits(obs.numpy())), action_masks)
            costs = costs + self.magnet_weight * (odds - pull)
        # Below this, `exp` is slow and its result counts for nothing.
        bonus = -(odds.clamp(min=-30).exp() * costs).sum(1)
        return self.predict_values(obs), odds.gather(1, actions[:, None])[:, 0], bonus


def _log_odds(logits: Tensor, legal: Any) -> Tensor:
    return logits.masked_fill(legal == 0, -1e4).log_softmax(1)


class Model:
    def __init__(self, policy: Policy, recipe: Recipe) -> None:
        self._recipe = recipe
        self._ppo = MaskablePPO(
            _Network,
            _Spaces(policy),
            n_steps=2,
            batch_size=2,
            n_epochs=recipe.epochs,
            clip_range=recipe.clip,
            normalize_advantage=False,
            ent_coef=1,
            vf_coef=recipe.value_weight,
            max_grad_norm=recipe.max_grad_norm,
            policy_kwargs={
                "net_arch": {
                    "pi": [len(biases) for _, biases in policy.layers[:-1]],
                    "vf": list(recipe.critic),
                },
                "activation_fn": nn.ReLU if policy.about.activation == "relu" else nn.Tanh,
            },
            seed=recipe.seed,
            device="cpu",
        )
        self._ppo.set_logger(Logger(None, []))
        self.network: Any = self._ppo.policy
        self.network.optimizer = optimizer_of(self.network.parameters(), recipe)
        layers = [*self.network.mlp_extractor.policy_net, self.network.action_net]
        self._actor = [layer for layer in layers if isinstance(layer, nn.Linear)]
        for layer, (weights, biases) in zip(self._actor, policy.layers, strict=True):
            layer.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(biases)})

    def layers(self) -> list[Layer]:
        return [
            (layer.weight.numpy(force=True).T.copy(), layer.bias.numpy(force=True).copy())
            for layer in self._actor
        ]

    def take(self, steps: Rollout, seed: int) -> None:
        """Puts the steps into the buffer side by side, as if each were one environment's."""
        ppo, count, td_lambda = self._ppo, len(steps.actions), self._recipe.td_lambda
        ppo.set_random_seed(seed)
        with torch.no_grad():
            values = self.network.predict_values(torch.from_numpy(steps.seen)).flatten()
        # Lambda-returns run back along each seat's own steps, from its share of the win.
        ahead, returns = list(steps.shares), []
        for seat, value in zip(steps.seats[::-1].tolist(), values.tolist()[::-1], strict=True):
            returns.append(ahead[seat])
            ahead[seat] = value + td_lambda * (ahead[seat] - value)
        ppo.rollout_buffer = buffer = MaskableRolloutBuffer(
            1, ppo.observation_space, ppo.action_space, "cpu", n_envs=count
        )
        nothing, log_odds = np.zeros(count), torch.from_numpy(steps.log_odds)
        buffer.add(
            steps.seen, steps.actions, nothing, nothing, values, log_odds, action_masks=steps.legal
        )
        buffer.returns[0] = returns[::-1]
        buffer.advantages = buffer.returns - buffer.values
        # Equal batches, since a last one of a few steps would count as much as any.
        ppo.batch_size = -(-count // max(count // self._recipe.batch, 1))

    def improve(
        self, rate: float, entropy: float, magnet: Policy | None = None, pull: float = 0.0
    ) -> dict[str, float]:
        """`entropy` and the `pull` toward the magnet are in wins for each nat."""
        ppo, network = self._ppo, self.network
        ppo.lr_schedule = lambda _: rate
        network.entropy_weight, network.magnet, network.magnet_weight = entropy, magnet, pull
        ppo.train()
        return {name: ppo.logger.name_to_value[f"train/{name}"] for name in _SCALARS}

    def imitate(self, doubt: float) -> dict[str, float]:
        """`doubt` leaves PPO something to try."""
        ppo, network = self._ppo, self.network
        network.optimizer.param_groups[0]["lr"] = self._recipe.learning_rate
        for _ in range(2 * self._recipe.epochs):
            for batch in ppo.rollout_buffer.get(-(-(ppo.batch_size or 1) // 2)):
                seen, legal = batch.observations, batch.action_masks
                wanted = doubt * legal / legal.sum(1, keepdim=True)
                wanted[torch.arange(len(seen)), batch.actions.long().flatten()] += 1 - doubt
                unlike = -(wanted * network.log_odds(seen, legal)).sum(1).mean()
                missed = (network.predict_values(seen).flatten() - batch.returns).square().mean()
                network.optimizer.zero_grad()
                (unlike + missed).backward()
                network.optimizer.step()
        return {"imitation_loss": unlike.item(), "value_loss": missed.item()}
