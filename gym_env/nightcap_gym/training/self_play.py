"""Playing a rollout: many tables in step, with the policy in some seats and a rival in the rest."""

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
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_gym.envs.rivals import seat_counts, usual_seats
from nightcap_gym.hooks import all_homies
from nightcap_gym.training.checkpoint import Checkpoint, Score
from nightcap_gym.training.learner import Rated

_TABLES = 256
_IDLE_TABLES = 1000
_MOST_SEATS = 12
"""Unless the recipe names more. Larger tables are slow, and teach little that these don't."""


class Rollout(NamedTuple):
    """Each array is by step. A seat's steps are in the order played."""

    seen: Floats
    legal: NDArray[np.bool_]
    actions: NDArray[np.intp]
    log_odds: Floats
    seats: NDArray[np.intp]
    """Whose step it is, as an index of `shares`."""
    shares: list[float]
    """Of the win, for each seat that learned."""
    nights: int
    score: Score


class _Table(NamedTuple):
    seats: int
    teams: str | None = None
    pile: str | None = None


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
        self._card: Any = recipe.variant.get("card")
        self._usual, self._others = self._tables()
        self._lineup = lru_cache(4096)(self._new_lineup)

    @seldom_collecting()
    def rollout(self, policy: Policy, luck: np.random.Generator, taught: bool) -> Rollout:
        """Whole nights, with the recipe's steps at least. If `taught`, actions are the rival's."""
        recipe, dice = self._recipe, random.Random(luck.bytes(16))
        parts: list[tuple[NDArray[Any], ...]] = []
        shares: list[float] = []
        nights, steps, score = 0, 0, Score()
        while steps < recipe.rollout:
            if nights >= _IDLE_TABLES and not steps:
                raise Illegal("no_choices", "With these options, a learner has no choices.")
            # A few nights show how long one is.
            wanted = (
                1.05 * (recipe.rollout - steps) * nights / steps if steps else recipe.rollout / 256
            )
            alone = [
                not number or recipe.against is not None or dice.random() < recipe.alone
                for number in range(nights, nights + min(math.ceil(wanted), _TABLES))
            ]
            playouts = [self._dealt(dice, one, dice.random() < 0.5) for one in alone]
            parts += self._play(playouts, policy, luck, len(shares), taught)
            shares += [one.side_share(seat) for one in playouts for seat in one.seating.learners]
            rated = _rated([playout for playout, one in zip(playouts, alone, strict=True) if one])
            score += Score(len(rated), *rated.sum(0).tolist())
            nights, steps = nights + len(playouts), sum(len(part[0]) for part in parts)
        seen, legal, actions, log_odds, seats = map(np.concatenate, zip(*parts, strict=True))
        return Rollout(seen, legal, actions, log_odds, seats, shares, nights, score)

    @seldom_collecting()
    def rate(self, policy: Policy, nights: int, luck: np.random.Generator) -> Rated:
        dice, rated = random.Random(luck.bytes(16)), []
        for left in range(nights, 0, -_TABLES):
            playouts = [self._dealt(dice, True, True) for _ in range(min(left, _TABLES))]
            self._play(playouts, policy, luck)
            rated.append(_rated(playouts))
        shares, chances = np.concatenate(rated).T
        return Rated(shares, float(chances.mean()))

    def _play(
        self,
        playouts: Sequence[Playout],
        policy: Policy,
        luck: np.random.Generator,
        first: int = 0,
        taught: bool = False,
    ) -> list[tuple[NDArray[Any], ...]]:
        """To their ends. Gives a rollout's arrays in parts, with its seats counted from `first`."""
        parts: list[tuple[NDArray[Any], ...]] = []
        playing = []
        for playout in playouts:
            learners = playout.seating.learners
            playing.append((playout, {seat: first + n for n, seat in enumerate(learners)}))
            first += len(learners)
            playout.play_on()
        settle(playouts)
        while playing := [one for one in playing if one[0].winners is None]:
            asked = [(one, seat, numbers[seat]) for one, numbers in playing for seat in one.asked]
            rows = b"".join([one.observe(seat) for one, seat, _ in asked])
            masks = [mask_bytes(policy.outputs, *one.asked[seat]) for one, seat, _ in asked]
            seen = np.frombuffer(rows, np.float32).reshape(len(asked), -1)
            legal = np.frombuffer(b"".join(masks), np.bool_).reshape(len(asked), -1)
            actions, log_odds = _drawn(policy.logits(seen), legal, luck)
            chosen = iter(actions.tolist())
            for row, (one, seat, _) in enumerate(asked if taught else ()):
                if (lesson := one.action_by(self._rival.homie, seat)) is not None:
                    actions[row] = lesson
            parts.append((seen, legal, actions, log_odds, np.array([n for _, _, n in asked])))
            for playout, _ in playing:
                playout.play(dict(zip(playout.asked, chosen, strict=False)))
            settle([one for one, _ in playing])
        for playout in playouts:
            playout.close()
        return parts

    def _dealt(self, dice: random.Random, alone: bool, usual: bool) -> Playout:
        table = dice.choice(self._usual if usual else dice.choice(self._others))
        learners: Sequence[int] = range(table.seats)
        if alone:
            # A best response takes a whole side, so that no rival's skill helps it.
            side = dice.choice(self._lineup(table, learners).sides)
            learners = side if self._recipe.against else (dice.choice(side),)
        elif dice.random() < self._recipe.mixed:
            learners = tuple([seat for seat in learners if dice.random() < 0.5]) or learners
        return self._lineup(table, learners).deal(f"training/{dice.getrandbits(63)}")

    def _new_lineup(self, table: _Table, learners: Sequence[int]) -> Lineup:
        sitters = [self._learner if n in learners else self._rival for n in range(table.seats)]
        options = self._options | ({"teams": table.teams} if table.teams else {})
        return lineup_for(self._game, sitters, options, self._card, table.pile)

    def _tables(self) -> tuple[list[_Table], list[list[_Table]]]:
        """The usual ones, and by line-up those that half of the nights are played at."""
        game: Any = self._game
        recipe, options = self._recipe, self._options
        seats = recipe.players or usual_seats(game, options)
        usual = [_Table(seats)]
        if self._card:
            usual = [
                _Table(sum(map(len, sides)) if sides else seats, None, pile)
                for pile, sides in game.card_tables(self._card).items()
                if recipe.variant.get("pile") in (None, pile)
            ]
        # Where a decider's Homies fill the table, further seats only share a team.
        one_size = game.homies_fill_in and not isinstance(game, ScriptGame)
        if recipe.players or recipe.against or one_size:
            return usual, [usual]
        free = (
            isinstance(game, ScriptGame) and len(game.script.teams) > 1 and "teams" not in options
        )
        others = []
        for teams in game.script.teams if free else [None]:
            counts = seat_counts(game, options | ({"teams": teams} if teams else {}))
            counts = [count for count in counts if count <= _MOST_SEATS] or counts[:1]
            others.append([_Table(count, teams) for count in counts])
        return usual, others


def _drawn(
    logits: Floats, legal: NDArray[np.bool_], luck: np.random.Generator
) -> tuple[NDArray[np.intp], Floats]:
    """An action a row, and the logarithm of its odds."""
    logits = np.where(legal, logits, -np.inf)
    logits -= logits.max(1, keepdims=True)
    edges = np.exp(logits).cumsum(1)
    actions = (edges <= luck.random((len(edges), 1)) * edges[:, -1:]).sum(1)
    return actions, logits[np.arange(len(edges)), actions] - np.log(edges[:, -1])


def _rated(playouts: Sequence[Playout]) -> NDArray[np.float64]:
    """By night: the learner's share of the win, and its share by chance."""
    rows = [(one.side_share(min(one.seating.learners)), 1 / len(one.sides)) for one in playouts]
    return np.array(rows).reshape(-1, 2)
