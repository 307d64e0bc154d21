"""The way to learn any game with an encoding: imitation at first, and then PPO with masks."""

from collections.abc import Collection
from itertools import pairwise
from typing import Any, ClassVar

import gymnasium
import numpy as np
import torch
from gymnasium.spaces import Box, Discrete
from msgspec.structs import replace
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.logger import Logger
from torch import Tensor, nn

from nightcap_core import find_game
from nightcap_core.game import AnyGame, encoding_of
from nightcap_core.learning.encoding import Variant
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.networks import Layer
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.homies.levels import has_strategy
from nightcap_gym.training.checkpoint import Checkpoint, Progress
from nightcap_gym.training.learner import PPO_SCALARS, Learner, Rated, Update
from nightcap_gym.training.networks import fresh, optimizer_of
from nightcap_gym.training.self_play import Rollout, SelfPlay

_SHORT_GAME = 5
"""In steps for a seat. In a longer game each step counts for less, and so must its exploring."""
_SCALARS = (*PPO_SCALARS, "value_loss", "explained_variance")


class _Spaces(gymnasium.Env[Any, Any]):
    """SB3 sizes its networks by an environment. It steps none: self-play fills its buffer."""

    def __init__(self, policy: Policy) -> None:
        self.observation_space = Box(-1, 1, (policy.inputs,))
        self.action_space = Discrete(policy.outputs)


class _Network(MaskableActorCriticPolicy):
    """SB3's own, without its distribution objects, which cost more than so small a network."""

    def log_odds(self, seen: Tensor, legal: Any) -> Tensor:
        logits: Tensor = self.action_net(self.mlp_extractor.forward_actor(seen))
        return logits.masked_fill(legal == 0, -1e4).log_softmax(1)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        odds = self.log_odds(obs, action_masks)
        # Below this, `exp` is slow and its result counts for nothing.
        entropy = -(odds.clamp(min=-30).exp() * odds).sum(1)
        return self.predict_values(obs), odds.gather(1, actions[:, None])[:, 0], entropy


class MaskedLearner(Learner):
    ignores: ClassVar[Collection[str]] = "actions", "retakes", "extra"

    @staticmethod
    def recipe(game: AnyGame, name: str, variant: Variant) -> Recipe:
        recipe = Recipe(game.rules)
        if isinstance(game, ScriptGame) or "card" in variant:
            # A script's steps are so cheap that new ones teach more than a second pass would.
            recipe = replace(
                recipe, steps=1_200_000, batch=1024, epochs=1, imitation=0.04, alone=0.85
            )
        if name == "thorough":
            longer = {"steps": 3 * (recipe.steps or 0), "imitation": recipe.imitation / 3}
            recipe = replace(recipe, alone=0.3, entropy=(0.08, 0.02), **longer)
        if isinstance(game, ScriptGame) and not has_strategy(game.rulebook):
            # Its Homies search, and one move of `hard` costs as much as hundreds of the policy's.
            recipe = replace(recipe, sparring="easy", alone=0.05, mixed=0.0, imitation=0.0)
        return recipe

    @staticmethod
    def first_policy(recipe: Recipe, start: Policy | None) -> Policy:
        game = find_game(recipe.game)
        if start is not None:
            # It goes on with the features that it knows, which may be an earlier release's.
            about = replace(
                start.about, rules=game.rules, variant=recipe.variant, training={}, unmasked=False
            )
            game.policy_homie(policy := Policy(about, start.layers))
            return policy
        encoding = encoding_of(game, recipe.variant)
        about = about_for(game.rules, recipe.variant, encoding)
        sizes = len(encoding.features), *recipe.actor, len(encoding.actions)
        return Policy(about, fresh(list(pairwise(sizes)), np.random.default_rng(recipe.seed)))

    def __init__(self, run: Checkpoint) -> None:
        self._recipe, self._about = recipe, about = run.progress.recipe, run.policy.about
        self._tables = SelfPlay(run)
        self._model = MaskablePPO(
            _Network,
            _Spaces(run.policy),
            n_steps=2,
            batch_size=2,
            n_epochs=recipe.epochs,
            clip_range=recipe.clip,
            normalize_advantage=False,
            vf_coef=recipe.value_weight,
            max_grad_norm=recipe.max_grad_norm,
            policy_kwargs={
                "net_arch": {
                    "pi": [len(biases) for _, biases in run.policy.layers[:-1]],
                    "vf": list(recipe.critic),
                },
                "activation_fn": nn.ReLU if about.activation == "relu" else nn.Tanh,
            },
            seed=recipe.seed,
            device="cpu",
        )
        self._model.set_logger(Logger(None, []))
        self._network: Any = self._model.policy
        self._network.optimizer = optimizer_of(self._network.parameters(), recipe)
        self.networks = {"policy": self._network}
        layers = [*self._network.mlp_extractor.policy_net, self._network.action_net]
        self._actor = [layer for layer in layers if isinstance(layer, nn.Linear)]
        for layer, (weights, biases) in zip(self._actor, run.policy.layers, strict=True):
            layer.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(biases)})

    def learn(self, progress: Progress) -> Update:
        recipe, model = self._recipe, self._model
        luck = np.random.default_rng([recipe.seed, progress.steps])
        model.set_random_seed(int(luck.integers(2**32)))
        rollout = self._tables.rollout(
            Policy(self._about, self._layers()), luck, progress.imitating
        )
        model.rollout_buffer = self._buffer(rollout)
        steps = len(rollout.actions)
        exploring = min(_SHORT_GAME * len(rollout.shares) / steps, 1)
        # Equal batches, since a last one of a few steps would count as much as any.
        model.batch_size = -(-steps // max(steps // recipe.batch, 1))
        if progress.imitating:
            scalars = self._imitate(exploring * recipe.doubt)
        else:
            model.lr_schedule = lambda _: progress.rate
            model.ent_coef = exploring * progress.entropy
            model.train()
            scalars = {name: model.logger.name_to_value[f"train/{name}"] for name in _SCALARS}
        return Update(steps, rollout.nights, self._layers(), (), scalars, rollout.score)

    def rate(self, policy: Policy, nights: int, luck: np.random.Generator) -> Rated:
        return self._tables.rate(policy, nights, luck)

    def _buffer(self, rollout: Rollout) -> MaskableRolloutBuffer:
        """All steps side by side, as if each were one environment's."""
        model, steps, td_lambda = self._model, len(rollout.actions), self._recipe.td_lambda
        with torch.no_grad():
            values = self._network.predict_values(torch.from_numpy(rollout.seen)).flatten()
        # Lambda-returns run back along each seat's own steps, from its share of the win.
        ahead, returns = list(rollout.shares), []
        for seat, value in zip(rollout.seats[::-1].tolist(), values.tolist()[::-1], strict=True):
            returns.append(ahead[seat])
            ahead[seat] = value + td_lambda * (ahead[seat] - value)
        buffer = MaskableRolloutBuffer(
            1, model.observation_space, model.action_space, "cpu", n_envs=steps
        )
        nothing, log_odds = np.zeros(steps), torch.from_numpy(rollout.log_odds)
        buffer.add(
            rollout.seen,
            rollout.actions,
            nothing,
            nothing,
            values,
            log_odds,
            action_masks=rollout.legal,
        )
        buffer.returns[0] = returns[::-1]
        buffer.advantages = buffer.returns - buffer.values
        return buffer

    def _imitate(self, doubt: float) -> dict[str, float]:
        """`doubt` leaves PPO something to try."""
        model, network = self._model, self._network
        network.optimizer.param_groups[0]["lr"] = self._recipe.learning_rate
        for _ in range(2 * self._recipe.epochs):
            for batch in model.rollout_buffer.get(-(-(model.batch_size or 1) // 2)):
                seen, legal = batch.observations, batch.action_masks
                wanted = doubt * legal / legal.sum(1, keepdim=True)
                wanted[torch.arange(len(seen)), batch.actions.long().flatten()] += 1 - doubt
                unlike = -(wanted * network.log_odds(seen, legal)).sum(1).mean()
                missed = (network.predict_values(seen).flatten() - batch.returns).square().mean()
                network.optimizer.zero_grad()
                (unlike + missed).backward()
                network.optimizer.step()
        return {"imitation_loss": unlike.item(), "value_loss": missed.item()}

    def _layers(self) -> list[Layer]:
        return [
            (layer.weight.numpy(force=True).T.copy(), layer.bias.numpy(force=True).copy())
            for layer in self._actor
        ]
