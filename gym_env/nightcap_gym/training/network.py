"""A network that treats the five drinks alike, so that what it learns of one holds for all.

Each layer is affine, with weights shared between the drinks. Written out in full it is a plain
multi-layer perceptron, which is what a policy file holds.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
from stable_baselines3.common.policies import ActorCriticPolicy
from torch import Tensor, nn

from nightcap_core.games.drink_exchange.observation import FEATURES
from nightcap_core.games.drink_exchange.tables import DRINK_COUNT, DRINKS

_DRINK = re.compile("|".join(DRINKS))


def _features_of(drink: str | None) -> list[int]:
    named = [None if name.startswith("seen.") else _DRINK.search(name) for name in FEATURES]
    return [number for number, found in enumerate(named) if (found and found[0]) == drink]


class Gather(nn.Module):
    """From the observation to one row of units for each drink."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self._own = torch.tensor([_features_of(drink) for drink in DRINKS])
        self._common = torch.tensor(_features_of(None))
        self.own = nn.Linear(self._own.shape[1], width, bias=False)
        self.common = nn.Linear(len(self._common), width)
        self.quirks = nn.Parameter(torch.zeros(DRINK_COUNT, 1, width))

    def forward(self, observations: Tensor) -> Tensor:
        features = observations.T.contiguous()
        own, common = features[self._own].transpose(1, 2), features[self._common].T
        mixed: Tensor = self.own(own) + self.common(common) + self.quirks
        return mixed


class Compare(nn.Module):
    """Each drink's units, from its own and from the mean over all drinks."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.own, self.common = nn.Linear(inputs, width, bias=False), nn.Linear(inputs, width)

    def forward(self, units: Tensor) -> Tensor:
        mixed: Tensor = self.own(units) + self.common(units.mean(0))
        return mixed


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
        return torch.einsum("dbr,dra->ba", self.roles(units), self._uses) + self.quirks


def _tower(widths: Sequence[int]) -> nn.Sequential:
    layers = [Gather(widths[0]), *(Compare(*pair) for pair in pairwise(widths))]
    for layer in layers:
        for name, weights in layer.named_parameters():
            if name.endswith("weight"):
                nn.init.orthogonal_(weights)
    return nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU(inplace=True))))


class Towers(nn.Module):
    def __init__(self, actor: Sequence[int], critic: Sequence[int]) -> None:
        super().__init__()
        self.policy_net, self.value_net = _tower(actor), _tower(critic[:-1])
        self.summary = nn.Sequential(nn.Linear(critic[-2], critic[-1]), nn.ReLU())
        self.latent_dim_pi, self.latent_dim_vf = actor[-1], critic[-1]

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        return self.forward_actor(observations), self.forward_critic(observations)

    def forward_actor(self, observations: Tensor) -> Any:
        return self.policy_net(observations)

    def forward_critic(self, observations: Tensor) -> Any:
        return self.summary(self.value_net(observations).mean(0))


class DrinksAlikePolicy(ActorCriticPolicy):
    def __init__(self, *args: Any, menu: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"ortho_init": False, "activation_fn": nn.ReLU})
        self.action_net = Score(self.mlp_extractor.latent_dim_pi, menu)
        self.optimizer = self.optimizer_class(self.parameters(), **self.optimizer_kwargs)

    def _build_mlp_extractor(self) -> None:
        arch: Any = self.net_arch
        self.mlp_extractor = Towers(arch["pi"], arch["vf"])  # type: ignore[assignment]

    def written_out(self) -> list[tuple[Tensor, Tensor]]:
        """The actor's full weights and biases, read off each layer's answer to unit inputs."""
        layers, size = [], len(FEATURES)
        with torch.no_grad():
            for layer in (*list(self.mlp_extractor.policy_net)[::2], self.action_net):
                probe = torch.cat([torch.zeros(1, size), torch.eye(size)])
                if not isinstance(layer, Gather):
                    probe = probe.reshape(size + 1, DRINK_COUNT, -1).transpose(0, 1)
                answer = layer(probe)
                answer = answer.transpose(0, 1).flatten(1) if answer.dim() == 3 else answer
                layers.append((answer[1:] - answer[0], answer[0]))
                size = answer.shape[1]
        return layers
