"""The tables that a policy trains at."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS, MIN_SEATS
from nightcap_core.policy import Policy
from nightcap_gym.drink_exchange.episodes import Episodes
from nightcap_gym.drink_exchange.kernel.batch import Batch, Ints
from nightcap_gym.drink_exchange.kernel.layout import LEARNER
from nightcap_gym.drink_exchange.opponents import LEAGUE, Opponent
from nightcap_gym.training.export import fastest
from nightcap_gym.training.recipe import Recipe

_SIZES = np.arange(MIN_SEATS, MAX_SEATS + 1)
_SIZE_SHARES = (0.05, 0.06, 0.74, 0.06, 0.03, 0.03, 0.03)
# Few at a time, since each policy at the tables costs a matrix product of its own.
_PAST_AT_ONCE = 2
_NEWEST = len(LEAGUE)
_HARD = list(LEAGUE).index("hard")
_SEATS = np.arange(MAX_SEATS)


class League(Episodes):
    """Draws a new size and new opponents for every night."""

    def __init__(
        self,
        batch: Batch,
        recipe: Recipe,
        generator: np.random.Generator,
        newest: Policy,
        past: Sequence[Policy],
    ) -> None:
        super().__init__(batch, None)
        self._recipe, self._generator = recipe, generator
        pool = [*past, newest]
        drawn = [pool[index] for index in generator.integers(len(pool), size=_PAST_AT_ONCE)]
        policies = [Opponent("league", fastest(policy)) for policy in (newest, *drawn)]
        batch.opponents = [*map(Opponent, LEAGUE), *policies]

    def seat(self, rows: Ints, turns: Ints) -> None:
        draw, count, shape = self._generator, len(rows), (len(rows), MAX_SEATS)
        sizes: Any = draw.choice(_SIZES, count, p=_SIZE_SHARES)
        sizes[:] = self._recipe.players or sizes
        learners = draw.integers(sizes)
        kinds = draw.choice(len(self._recipe.mix), (count, 1), p=self._recipe.mix)
        past = _NEWEST + 1 + draw.integers(_PAST_AT_ONCE, size=shape)
        anyone = draw.integers(len(self.batch.opponents), size=shape)
        seated = np.choose(kinds, [_NEWEST, past, _HARD, anyone])
        seated[(sizes[:, None] <= _SEATS) | (learners[:, None] == _SEATS)] = LEARNER
        self.batch.seat(rows, seated, sizes, learners)
