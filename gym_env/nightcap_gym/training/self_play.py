"""Many nights side by side, in which a policy meets its rival, itself and its past."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Illegal, find_game
from nightcap_core.game import yardstick
from nightcap_core.learning.encoding import mask_bytes
from nightcap_core.learning.networks import Floats
from nightcap_core.learning.policy import Policy
from nightcap_core.playouts import (
    Contestant,
    Learner,
    Lineup,
    Playout,
    lineup_for,
    seldom_collecting,
    settle,
)
from nightcap_gym.hooks import all_homies
from nightcap_gym.training.checkpoint import Checkpoint, Score
from nightcap_gym.training.learner import Rated
from nightcap_gym.training.tables import Table, Tables

_TABLES = 256
_IDLE_TABLES = 1000
_WILD_STEPS = 2
"""About the mean length of an exploring start."""
_NO_CHOICES = "With these options, a learner has no choices."
_ALL_TAKEN = "Next to no choices are left to learn from. Try a lower --exploring or --pool."


class Rollout(NamedTuple):
    """Each array is by step. A seat's steps are in the order played."""

    seen: Floats
    legal: NDArray[np.bool_]
    actions: NDArray[np.intp]
    log_odds: Floats
    seats: NDArray[np.intp]
    """Whose step it is, as an index of `shares`."""
    shares: list[float]
    """Of the win, for each seat that a network played."""
    nights: int
    score: Score


class _Dealt(NamedTuple):
    playout: Playout
    alone: bool = False
    earlier: Sequence[int] = ()
    """The seats that an earlier policy plays."""
    wild: Sequence[int] = ()
    """Those that play the first `wild_steps` at random. Nobody learns from those steps."""
    wild_steps: int = 0


class SelfPlay:
    def __init__(self, run: Checkpoint) -> None:
        self._recipe = recipe = run.progress.recipe
        self._game = game = find_game(recipe.game)
        # A plug-in's encoding may have changed since the checkpoint.
        game.policy_homie(run.policy)
        encoding, name = game.policy_encoding(run.policy), run.progress.rival_name
        self._learner = Learner(encoding, game.homies[yardstick(game)])
        if run.rivals:
            self._rival = Contestant(name, "policy-1", game.policy_homie(*run.rivals), *run.rivals)
        else:
            self._rival = run.agent or Contestant(name, name, all_homies(game)[name])
        self._options = {**encoding.options, **recipe.options}
        self._tables = Tables(game, recipe, self._options)
        self._lineup = lru_cache(4096)(self._new_lineup)

    @seldom_collecting()
    def rollout(
        self, policy: Policy, luck: np.random.Generator, taught: bool, earlier: Policy | None
    ) -> Rollout:
        """Whole nights, with the recipe's steps at least. If `taught`, actions are the rival's."""
        recipe, dice = self._recipe, random.Random(luck.bytes(16))
        parts: list[tuple[NDArray[Any], ...]] = []
        shares: list[float] = []
        nights, steps, idle, score = 0, 0, 0, Score()
        while steps < recipe.rollout:
            if idle >= _IDLE_TABLES:
                raise Illegal("no_choices", _ALL_TAKEN if steps else _NO_CHOICES)
            # A few nights show how long one is.
            wanted = (
                1.05 * (recipe.rollout - steps) * nights / steps if steps else recipe.rollout / 256
            )
            tables = [
                self._alone(dice, dice.random() < recipe.usual)
                if not number or recipe.against is not None or dice.random() < recipe.alone
                else self._together(dice, earlier is not None)
                for number in range(nights, nights + min(math.ceil(wanted), _TABLES))
            ]
            parts += self._play(tables, policy, luck, len(shares), taught, earlier)
            playouts = [table.playout for table in tables]
            shares += [one.side_share(seat) for one in playouts for seat in one.seating.learners]
            rated = _rated([table for table in tables if table.alone])
            score += Score(len(rated), *rated.sum(0).tolist())
            before, steps = steps, sum(len(part[0]) for part in parts)
            nights, idle = nights + len(tables), 0 if steps > before else idle + len(tables)
        seen, legal, actions, log_odds, seats = map(np.concatenate, zip(*parts, strict=True))
        return Rollout(seen, legal, actions, log_odds, seats, shares, nights, score)

    @seldom_collecting()
    def rate(self, policy: Policy, nights: int, luck: np.random.Generator) -> Rated:
        dice, rated = random.Random(luck.bytes(16)), []
        for left in range(nights, 0, -_TABLES):
            tables = [self._alone(dice, True) for _ in range(min(left, _TABLES))]
            self._play(tables, policy, luck)
            rated.append(_rated(tables))
        shares, chances = np.concatenate(rated).T
        return Rated(shares, float(chances.mean()))

    def _play(
        self,
        tables: Sequence[_Dealt],
        policy: Policy,
        luck: np.random.Generator,
        first: int = 0,
        taught: bool = False,
        earlier: Policy | None = None,
    ) -> list[tuple[NDArray[Any], ...]]:
        """To their ends. Gives a rollout's arrays in parts, with its seats counted from `first`."""
        parts: list[tuple[NDArray[Any], ...]] = []
        playing = []
        for table in tables:
            learners = table.playout.seating.learners
            playing.append((table, {seat: first + n for n, seat in enumerate(learners)}))
            first += len(learners)
            table.playout.play_on()
        settle([table.playout for table in tables])
        while playing := [one for one in playing if one[0].playout.winners is None]:
            asked = [(one, seat, own[seat]) for one, own in playing for seat in one.playout.asked]
            rows = b"".join([one.playout.observe(seat) for one, seat, _ in asked])
            masks = [mask_bytes(policy.outputs, *one.playout.asked[n]) for one, n, _ in asked]
            seen = np.frombuffer(rows, np.float32).reshape(len(asked), -1)
            legal = np.frombuffer(b"".join(masks), np.bool_).reshape(len(asked), -1)
            logits, step = policy.logits(seen), len(parts)
            old = np.array([seat in one.earlier for one, seat, _ in asked])
            early = np.array([step < one.wild_steps for one, _, _ in asked])
            if earlier is not None:
                logits[old] = earlier.logits(seen[old])
            logits[early & [seat in one.wild for one, seat, _ in asked]] = 0
            actions, log_odds = _drawn(logits, legal, luck)
            chosen = iter(actions.tolist())
            for row, (one, seat, _) in enumerate(asked if taught else ()):
                if (lesson := one.playout.action_by(self._rival.homie, seat)) is not None:
                    actions[row] = lesson
            seats, own = np.array([number for _, _, number in asked]), ~(old | early)
            parts.append(tuple([part[own] for part in (seen, legal, actions, log_odds, seats)]))
            playouts = [table.playout for table, _ in playing]
            for playout in playouts:
                playout.play(dict(zip(playout.asked, chosen, strict=False)))
            settle(playouts)
        for table in tables:
            table.playout.close()
        return parts

    def _alone(self, dice: random.Random, usual: bool) -> _Dealt:
        table = self._tables.drawn(dice, usual)
        # A best response takes a whole side, so that no rival's skill helps it.
        side = dice.choice(self._lineup(table, range(table.seats)).sides)
        learners = side if self._recipe.against else (dice.choice(side),)
        return _Dealt(self._deal(dice, table, learners), alone=True)

    def _together(self, dice: random.Random, has_past: bool) -> _Dealt:
        recipe = self._recipe
        table = self._tables.drawn(dice, dice.random() < recipe.usual)
        learners: Sequence[int] = range(table.seats)
        if dice.random() < recipe.mixed:
            learners = tuple([seat for seat in learners if dice.random() < 0.5]) or learners
        playout = self._deal(dice, table, learners)
        earlier = dice.choice(playout.sides) if has_past and dice.random() < recipe.pool else ()
        if dice.random() >= recipe.exploring:
            return _Dealt(playout, earlier=earlier)
        wild = [seat for seat in playout.seating.learners if dice.random() < 0.5]
        steps = math.ceil(dice.expovariate(1 / _WILD_STEPS))
        return _Dealt(playout, False, earlier, wild or [*playout.seating.learners], steps)

    def _deal(self, dice: random.Random, table: Table, learners: Sequence[int]) -> Playout:
        return self._lineup(table, learners).deal(f"training/{dice.getrandbits(63)}")

    def _new_lineup(self, table: Table, learners: Sequence[int]) -> Lineup:
        sitters = [self._learner if n in learners else self._rival for n in range(table.seats)]
        options: dict[str, Any] = self._options | ({"teams": table.teams} if table.teams else {})
        return lineup_for(table.game, sitters, options, table.card, table.pile)


def _drawn(
    logits: Floats, legal: NDArray[np.bool_], luck: np.random.Generator
) -> tuple[NDArray[np.intp], Floats]:
    """An action a row, and the logarithm of its odds."""
    logits = np.where(legal, logits, -np.inf)
    logits -= logits.max(1, keepdims=True)
    edges = np.exp(logits).cumsum(1)
    actions = (edges <= luck.random((len(edges), 1)) * edges[:, -1:]).sum(1)
    return actions, logits[np.arange(len(edges)), actions] - np.log(edges[:, -1])


def _rated(tables: Sequence[_Dealt]) -> NDArray[np.float64]:
    """By night: the learner's share of the win, and its share by chance."""
    playouts = [table.playout for table in tables]
    rows = [(one.side_share(min(one.seating.learners)), 1 / len(one.sides)) for one in playouts]
    return np.array(rows).reshape(-1, 2)
