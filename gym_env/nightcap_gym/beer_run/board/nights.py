"""A batch of nights on the kernel, played to their ends."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nightcap_core.games.beer_run.features.position import Positions
from nightcap_core.games.beer_run.homies.hinted import ACTIONS
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.learning.policy import Policy
from nightcap_gym.beer_run.board import kernel
from nightcap_gym.beer_run.board import tables as t
from nightcap_gym.beer_run.board.critic import Critic
from nightcap_gym.beer_run.board.rules import MODULUS
from nightcap_gym.beer_run.board.tables import Ground


class Judge(NamedTuple):
    critic: Critic
    trust: float
    """What a beer by `hard`'s count adds, in wins, so that a lost night is played sensibly."""
    noise: float = 0.0
    """The temperature of its draws, in wins."""


class Choices(NamedTuple):
    """A judge's prompts, and by action `hard`'s values and its own."""

    at: Positions
    hints: NDArray[Any]
    values: NDArray[Any]


class Played(NamedTuple):
    shares: NDArray[Any]
    """Of the win, by night and team."""
    trail: Positions
    """By night, as many afterstates as its place in `lengths` says."""
    lengths: NDArray[Any]
    choices: list[Choices]


def play(
    ground: Ground,
    players: NDArray[Any],
    rounds: NDArray[Any] | int,
    luck: np.random.Generator,
    judge: Judge | None = None,
    policy: Policy | None = None,
    bonus_beers: bool = True,
) -> Played:
    """`players` are by night and team. Only with a judge is there a trail."""
    count = len(players)
    nights, spare = np.zeros(count, t.NIGHT), t.records(np.zeros(2, t.NIGHT))
    nights["luck"], nights["turns"] = luck.integers(1, MODULUS, count), np.subtract(rounds, 1)
    nights["player"] = players
    trail = np.empty((count, 3 * TEAMS * np.max(rounds) if judge else 0), t.NIGHT)
    lengths, actions = np.zeros(count, np.intp), np.full(count, -1)
    hints, choices = np.zeros((count, len(ACTIONS))), list[Choices]()
    while True:
        kernel.play_on(
            ground.rules, t.records(nights), actions, hints, t.records(trail), lengths, spare
        )
        if not (open_ := nights["stage"] != t.OVER).any():
            return Played(shares_of(nights, bonus_beers), trail, lengths, choices)
        asked = players[np.arange(count), nights["me"]]
        if judge and len(rows := np.flatnonzero(open_ & (asked == kernel.JUDGE))):
            at = nights.take(rows)
            values = judge.critic.judged(at) + judge.trust * hints[rows]
            actions[rows] = _drawn(values, judge.noise, luck)
            choices.append(Choices(at, hints[rows], values))
        if policy and len(rows := np.flatnonzero(open_ & (asked == kernel.POLICY))):
            logits = policy.logits(ground.encoding.observations(nights.take(rows), hints[rows]))
            actions[rows] = _drawn(np.where(hints[rows] > -np.inf, logits, -np.inf), 1.0, luck)


def one_against_three(one: int, three: int, nights: int) -> NDArray[Any]:
    """The one takes each seat in turn."""
    return np.where(np.arange(nights)[:, None] % TEAMS == np.arange(TEAMS), one, three)


def _drawn(values: NDArray[Any], temperature: float, luck: np.random.Generator) -> NDArray[Any]:
    legal, noisy = values > -np.inf, values.copy()
    noisy[legal] += temperature * luck.gumbel(size=legal.sum())
    chosen: NDArray[Any] = noisy.argmax(axis=1)
    return chosen


def shares_of(nights: Positions, bonus_beers: bool = True) -> NDArray[Any]:
    def most(counts: NDArray[Any]) -> Any:
        return counts == counts.max(axis=1, keepdims=True)

    beers = nights["beers"]
    if bonus_beers:
        beers = beers + most(nights["wins"]) + most(nights["distance"])
    winners = most(np.where(most(beers), nights["coins"], -1))
    shares: NDArray[Any] = winners / winners.sum(axis=1, keepdims=True)
    return shares
