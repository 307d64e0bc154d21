"""A rollout: one night at each of many tables, with every order that is drawn judged."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray

from nightcap_core import Message
from nightcap_core.games.drink_exchange.features.by_drink import BY_DRINK_VERSION
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, MAX_SEATS, MIN_SEATS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.traders.position import Ints
from nightcap_core.games.drink_exchange.traders.values import ROLL_COUNT
from nightcap_core.learning.networks import Floats, Layer
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.drink_exchange.kernel.batch import TableBatch
from nightcap_gym.drink_exchange.kernel.layout import LEARNER
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.learning.actor import Actor, Tried
from nightcap_gym.drink_exchange.learning.judge import Judge
from nightcap_gym.drink_exchange.opponents import Opponent, opponent
from nightcap_gym.training.checkpoint import Checkpoint
from nightcap_gym.training.learner import Rated

USUAL_PLAYERS = 4
_SIZES = np.arange(MIN_SEATS, MAX_SEATS + 1)
_STEP_BITS = 40


class Extra(Message, frozen=True):
    """The settings that only this learner has."""

    critic_steps: Annotated[int, Meta(ge=1, le=1000)] = 6
    """Gradients for each rollout."""
    thrift: Annotated[float, Meta(ge=0, le=1)] = 0.015
    """What doubling its worth is to a seat, in wins. It keeps a seat that cannot win, or cannot
    lose, from trading at random."""
    rolls: Annotated[int, Meta(ge=1, le=ROLL_COUNT)] = 3
    """The spreads of the dice over which the last round is counted."""
    sizes: Annotated[
        tuple[Annotated[float, Meta(gt=0, le=1000)], ...],
        Meta(min_length=len(_SIZES), max_length=len(_SIZES)),
    ] = (0.08, 0.06, 0.79, 0.025, 0.015, 0.015, 0.015)
    """How often a table has 2 to 8 seats."""


class Rollout:
    def __init__(
        self,
        recipe: Recipe,
        extra: Extra,
        rival: Opponent,
        critic: Sequence[Layer],
        steps: int,
        generator: np.random.Generator,
    ) -> None:
        """No two runs or rollouts share a night, and an arena's seeds are spelled otherwise."""
        self._draws, self._generator = 2 * (2 + recipe.retakes), generator
        first = (recipe.seed << _STEP_BITS) + steps
        self.batch, self.learners = batch, _ = dealt(recipe, extra, rival, first, generator)
        rows, seats = np.nonzero(self.learners)
        self._seats = rows, seats
        spreads = generator.permutation(ROLL_COUNT)[: extra.rolls].tolist()
        self.judge = Judge(batch, self.learners, critic, spreads, extra.thrift)

    def play(self, actor: Actor, rounds: int = V1.rounds) -> Tried:
        played = []
        for _ in range(rounds):
            seen = torch.from_numpy(self.batch.observe(*self._seats, BY_DRINK_VERSION))
            with torch.no_grad():
                odds = actor.odds(seen)
            parts = odds.draw(self._draws, self._generator)
            played.append((seen, parts, odds.log_probs(parts), self.step(parts.numpy().T)))
        seens, all_parts, log_probs, values = zip(*played, strict=True)
        return Tried(
            torch.cat(seens), torch.cat(all_parts, 1), torch.cat(log_probs), np.concatenate(values)
        )

    def step(self, parts: Ints) -> Floats:
        """Plays the first draw of parts by [draw, seat, part]. Returns values by seat and draw."""
        batch, orders = self.batch, np.empty((*parts.shape[:2], DRINK_COUNT), np.int64)
        for draw, out in zip(parts, orders, strict=True):
            batch.write(*self._seats, draw, out)
        batch.write(*self._seats, parts[0])
        self.judge.remember()
        batch.play(batch.everyone)
        return self.judge.values(orders).T


def rival_of(run: Checkpoint) -> Opponent:
    return opponent(run.rivals[0] if run.rivals else run.progress.rival)


def rated(
    recipe: Recipe, rival: Opponent, policy: Policy, nights: int, luck: np.random.Generator
) -> Rated:
    players = recipe.players or USUAL_PLAYERS
    entrants = [opponent(policy), *[rival] * (players - 1)]
    shares = kernel_shares(entrants, range(nights), f"rating/{luck.integers(2**63)}")
    return Rated(shares[:, 0], 1 / players, per_deal=players)


def dealt(
    recipe: Recipe, extra: Extra, rival: Opponent, first: int, generator: np.random.Generator
) -> tuple[TableBatch, NDArray[np.bool_]]:
    """Nights that have begun, with the seeds from `first` on, and which of their seats learn."""
    sizes, learners = _seating(recipe, extra, generator)
    batch, absent = TableBatch(len(sizes), [rival]), np.arange(MAX_SEATS) >= sizes[:, None]
    batch.seat(batch.everyone, np.where(learners | absent, LEARNER, 0), sizes, 0)
    batch.deal(batch.everyone, first + batch.everyone, np.zeros_like(batch.everyone))
    batch.begin(batch.everyone)
    return batch, learners


def _seating(
    recipe: Recipe, extra: Extra, generator: np.random.Generator
) -> tuple[Ints, NDArray[np.bool_]]:
    """The tables' sizes, and which of their seats learn."""
    count = -(-recipe.rollout // V1.rounds)
    sizes = generator.choice(_SIZES, count, p=np.divide(extra.sizes, sum(extra.sizes)))
    sizes[:] = recipe.players or (USUAL_PLAYERS if recipe.against else sizes)
    alone = generator.random(count) < (1 if recipe.against else recipe.alone)
    seats = np.arange(MAX_SEATS)
    learners = np.where(
        alone[:, None], seats == generator.integers(sizes)[:, None], seats < sizes[:, None]
    )
    learners &= learners.cumsum().reshape(learners.shape) <= count
    used = learners.any(axis=1)
    return sizes[used], learners[used]
