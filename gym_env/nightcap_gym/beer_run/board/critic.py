"""Each team's chance to win from an afterstate. All teams share its weights."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nightcap_core.games.beer_run.features.position import SPACES, Positions
from nightcap_core.games.beer_run.features.survey import joined, marked, plain
from nightcap_core.games.beer_run.homies.hinted import ACTIONS
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.learning.networks import Floats
from nightcap_gym.beer_run.board import kernel
from nightcap_gym.beer_run.board import tables as t
from nightcap_gym.beer_run.board.tables import Ground

_UNITS = 96
_AT_ONCE = 512
"""Afterstates, whose numbers then stay in the processor's cache."""
_AFTERSTATES_A_PROMPT, _MOST_AFTERSTATES = 16, 2048


class Critic(nn.Module):
    def __init__(self, ground: Ground) -> None:
        super().__init__()
        self._ground = ground
        own, common = self._inputs(np.zeros(1, t.NIGHT))
        self.own = nn.Linear(own.shape[-1], _UNITS)
        self.common = nn.Linear(common.shape[-1], _UNITS)
        self.mixed, self.pooled = nn.Linear(_UNITS, _UNITS), nn.Linear(2 * _UNITS, _UNITS)
        self.last = nn.Linear(_UNITS, 1)

    def forward(self, nights: Positions) -> Tensor:
        """Logits by team. They begin as its last feature, which is a rough guess."""
        own, common = self._inputs(nights)
        units = (self.own(own) + self.common(common)[:, None]).relu_()
        table = torch.cat([units.mean(dim=1), units.amax(dim=1)], dim=1)
        units = (self.mixed(units) + self.pooled(table)[:, None]).relu_()
        logits: Tensor = self.last(units)[..., 0] + 4 * own[..., -1]
        return logits

    @torch.no_grad()
    def chances(self, nights: Positions) -> Floats:
        parts = [self(nights[n : n + _AT_ONCE]) for n in range(0, len(nights), _AT_ONCE)]
        return torch.cat(parts).softmax(dim=1).numpy()

    def judged(self, nights: Positions) -> NDArray[Any]:
        """By prompt and action, the chance of the team that is asked. It is 0 if not legal."""
        found = np.empty(_AFTERSTATES_A_PROMPT * len(nights) + _MOST_AFTERSTATES, t.NIGHT)
        tags = np.empty((len(found), 3), np.intp)
        count = kernel.afterstates(self._ground.rules, t.records(nights), t.records(found), tags)
        found, tags = found[:count], tags[:count]
        own = self.chances(found)[np.arange(count), found["me"]]
        firsts = np.flatnonzero(np.diff(tags, axis=0, prepend=-1).any(axis=1))
        cells, size = tags[firsts, 0] * len(ACTIONS) + tags[firsts, 1], len(nights) * len(ACTIONS)
        totals = np.bincount(cells, np.maximum.reduceat(own, firsts), size)
        means: NDArray[Any] = totals / np.bincount(cells, minlength=size).clip(1)
        return means.reshape(len(nights), -1)

    def _inputs(self, at: Positions) -> tuple[Tensor, Tensor]:
        survey, rules = self._ground.encoding.survey, self._ground.rules
        prospects = np.empty((len(at), TEAMS), np.float32)
        kernel.fill_prospects(rules, t.records(at), prospects)
        names, teams = survey.of_teams(at)
        bonuses = teams[..., names.index("wins_bonus")] + teams[..., names.index("distance_bonus")]
        margin = _centred(at["beers"] + prospects + bonuses) / np.sqrt(at["turns"][:, None] + 1.5)
        order = (np.arange(TEAMS) - at["me"][:, None]) % TEAMS
        kind = np.where(at["stage"] == t.TO_LAND, rules.kind[at["space"][order == 0]], len(SPACES))
        # Only where it is about to be seen: what refills the shop must not judge a purchase.
        shop = (at["shop"] > 0) & (kind == t.ON_SHOP)[:, None]
        _, turn = joined(
            [
                marked("lands_on", SPACES, kind),
                marked("dice", range(3), at["dice"]),
                plain(discount=at["discount"] > 0),
                ((), shop),
            ]
        )
        _, own = joined(
            [
                (names, teams),
                marked("space", survey.spaces, at["space"]),
                marked("order", range(TEAMS), order),
                ((), turn[:, None] * (order == 0)[..., None]),
                plain(
                    rival=at["player"] != kernel.JUDGE,
                    spills=np.asarray(at["spills"].view(np.uint32).any(axis=2)),
                    prospects=_centred(prospects),
                    margin=margin,
                ),
            ]
        )
        return torch.from_numpy(own), torch.from_numpy(survey.of_night(at)[1])


def _centred(by_team: NDArray[Any]) -> NDArray[Any]:
    centred: NDArray[Any] = by_team @ (np.eye(TEAMS) - 1 / TEAMS)
    return centred
