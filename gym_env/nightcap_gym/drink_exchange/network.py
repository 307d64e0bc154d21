"""A network that treats the five drinks alike, so that what it learns of one holds for all.

Each layer is affine, with weights shared between the drinks. Written out in full it is a plain
multi-layer perceptron, which is what a policy file holds.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import torch
from stable_baselines3.common.distributions import CategoricalDistribution
from stable_baselines3.common.policies import ActorCriticPolicy
from torch import Tensor, nn

from nightcap_core.games.drink_exchange.features.forecast import FORECAST_FEATURES as FEATURES
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, DRINKS

Full: TypeAlias = tuple[Tensor, Tensor]
"""A layer written out: weights as [inputs, outputs], and biases."""

_DRINK = re.compile("|".join(DRINKS))


def _features_of(drink: str | None) -> list[int]:
    named = [None if name.startswith("seen.") else _DRINK.search(name) for name in FEATURES]
    return [number for number, found in enumerate(named) if (found and found[0]) == drink]


_OWN = torch.tensor([_features_of(drink) for drink in DRINKS])
_COMMON = torch.tensor(_features_of(None))
_SORTED = torch.cat([_OWN.flatten(), _COMMON])


def by_drink(observations: Tensor) -> Tensor:
    return observations.index_select(1, _SORTED)


class Gather(nn.Module):
    """From the sorted observation to units by [drink, row, unit]."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.own = nn.Linear(_OWN.shape[1], width, bias=False)
        self.common = nn.Linear(len(_COMMON), width, bias=False)
        self.quirks = nn.Parameter(torch.zeros(DRINK_COUNT, 1, width))

    def forward(self, features: Tensor) -> Tensor:
        own, common = features.split_with_sizes([_OWN.numel(), len(_COMMON)], dim=1)
        own = own.view(-1, *_OWN.shape).transpose(0, 1)
        units = torch.bmm(own, self.own.weight.T.expand(DRINK_COUNT, -1, -1))
        return units.add_(self.common(common)).add_(self.quirks)

    def take(self, weights: Tensor, biases: Tensor) -> None:
        first = weights.view(len(weights), DRINK_COUNT, -1)[:, 0]
        self.own.weight.copy_(first[_OWN[0]].T)
        self.common.weight.copy_(first[_COMMON].T)
        self.quirks.copy_(biases.view(DRINK_COUNT, 1, -1))


class Compare(nn.Module):
    """Each drink's units, from its own and from the mean over all drinks."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.own, self.common = nn.Linear(inputs, width, bias=False), nn.Linear(inputs, width)

    def forward(self, units: Tensor) -> Tensor:
        mixed: Tensor = self.own(units) + self.common(_mean(units))
        return mixed

    def take(self, weights: Tensor, biases: Tensor) -> None:
        blocks = weights.view(DRINK_COUNT, self.own.in_features, DRINK_COUNT, -1)[:, :, 0]
        self.own.weight.copy_((blocks[0] - blocks[1]).T)
        self.common.weight.copy_(blocks[1].T * DRINK_COUNT)
        self.common.bias.copy_(biases[: self.own.out_features])


class Score(nn.Module):
    """An action's logit is the sum of what its drinks score for their parts in it."""

    def __init__(self, inputs: int, menu: Sequence[str]) -> None:
        super().__init__()
        roles: dict[tuple[str, int], int] = {}
        uses = []
        for action, name in enumerate(menu):
            named = _DRINK.findall(name)
            for place, drink in enumerate(named or DRINKS):
                role = roles.setdefault((_DRINK.sub("", name), place if named else 0), len(roles))
                uses.append((DRINKS.index(drink), role, action, 1.0 if named else 1 / DRINK_COUNT))
        self._uses = torch.zeros(DRINK_COUNT, len(roles), len(menu))
        for drink_number, role, action, weight in uses:
            self._uses[drink_number, role, action] = weight
        self.roles = nn.Linear(inputs, len(roles))
        self.quirks = nn.Parameter(torch.zeros(len(menu)))
        nn.init.normal_(self.roles.weight, std=0.01)
        nn.init.zeros_(self.roles.bias)

    def forward(self, units: Tensor) -> Tensor:
        scores = self.roles(units).transpose(0, 1).flatten(1)
        return torch.addmm(self.quirks, scores, self._uses.flatten(0, 1))

    def take(self, weights: Tensor, biases: Tensor) -> None:
        """From a policy whose menu may be shorter. New actions start out rare."""
        known = len(biases)
        uses = self._uses[:, :, :known].transpose(1, 2).flatten(0, 1)
        full = weights.view(DRINK_COUNT, -1, known).transpose(1, 2).flatten(0, 1)
        roles, new = torch.linalg.pinv(uses) @ full, ~uses.any(0)
        roles[new] = roles[~new].mean(0) / 2
        self.roles.weight.copy_(roles)
        self.roles.bias.zero_()
        self.quirks[:known], self.quirks[known:] = biases, biases.mean()


class Draw(CategoricalDistribution):
    """SB3's own, less the checks and the sampler that took a seventh of the training time."""

    def proba_distribution(self, action_logits: Tensor) -> "Draw":
        self._logs = action_logits.log_softmax(1)
        return self

    def log_prob(self, actions: Tensor) -> Tensor:
        return self._logs.gather(1, actions[:, None])[:, 0]

    def entropy(self) -> Tensor:
        return -(self._logs.exp() * self._logs).sum(1)

    def sample(self) -> Tensor:
        odds = self._logs.exp().cumsum(1)
        return torch.searchsorted(odds, torch.rand(len(odds), 1) * odds[:, -1:])[:, 0]

    def mode(self) -> Tensor:
        return self._logs.argmax(1)


def _mean(units: Tensor) -> Tensor:
    # The gradient of `mean` would be divided at five times the size.
    return units.sum(0) / DRINK_COUNT


def tower(widths: Sequence[int]) -> nn.Sequential:
    layers = [Gather(widths[0]), *(Compare(*pair) for pair in pairwise(widths))]
    for layer in layers:
        for name, weights in layer.named_parameters():
            if name.endswith("weight"):
                nn.init.orthogonal_(weights)
    return nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU(inplace=True))))


class Towers(nn.Module):
    def __init__(self, actor: Sequence[int], critic: Sequence[int]) -> None:
        super().__init__()
        self.policy_net, self.value_net = tower(actor), tower(critic[:-1])
        self.summary = nn.Sequential(nn.Linear(critic[-2], critic[-1]), nn.ReLU())
        self.latent_dim_pi, self.latent_dim_vf = actor[-1], critic[-1]

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        features = by_drink(observations)
        return self.policy_net(features), self.summary(_mean(self.value_net(features)))

    def forward_actor(self, observations: Tensor) -> Any:
        return self.policy_net(by_drink(observations))

    def forward_critic(self, observations: Tensor) -> Any:
        return self.summary(_mean(self.value_net(by_drink(observations))))


class DrinksAlikePolicy(ActorCriticPolicy):
    def __init__(self, *args: Any, menu: Sequence[str], **kwargs: Any) -> None:
        kwargs.update(ortho_init=False, activation_fn=nn.ReLU)
        super().__init__(*args, **kwargs)
        self.action_net = Score(self.mlp_extractor.latent_dim_pi, menu)
        self.action_dist = Draw(len(menu))
        self.optimizer = self.optimizer_class(self.parameters(), **self.optimizer_kwargs)

    def _build_mlp_extractor(self) -> None:
        arch: Any = self.net_arch
        self.mlp_extractor = Towers(arch["pi"], arch["vf"])  # type: ignore[assignment]

    def actor_layers(self) -> list[Any]:
        return [*list(self.mlp_extractor.policy_net)[::2], self.action_net]

    @torch.no_grad()
    def written_out(self) -> list[Full]:
        """The actor's full weights and biases, read off each layer's answer to unit inputs."""
        layers, size = [], len(FEATURES)
        for layer in self.actor_layers():
            probe = torch.cat([torch.zeros(1, size), torch.eye(size)])
            if isinstance(layer, Gather):
                probe = by_drink(probe)
            else:
                probe = probe.reshape(size + 1, DRINK_COUNT, -1).transpose(0, 1)
            answer = layer(probe)
            answer = answer.transpose(0, 1).flatten(1) if answer.dim() == 3 else answer
            layers.append((answer[1:] - answer[0], answer[0]))
            size = answer.shape[1]
        return layers
