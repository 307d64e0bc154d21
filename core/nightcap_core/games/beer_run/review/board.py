"""The chances on the board.

A network says how many beers each team will yet buy, and how that hangs on its luck. The futures
then give the beers, the bonuses and the coins of many endings, and the rules rank each.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from nightcap_core.learning.networks import Floats, Layer, from_tensors, pooled

from ..model.components import TEAMS
from . import futures, odds
from .odds import Company
from .standing import Standing, arrays

OUTPUTS = 7
MEAN_ROLL = 3.5

_BEER = 2.0**20
"""In a score that coins settle the ties of."""
_INCOME, _INCOME_SPREAD = 1.5, 3.0
"""Coins in a turn, minigames apart."""


class Outlook(NamedTuple):
    """A team buys `beers`, and more for each win and each step above its average.

    The rest is logistic, with the scale `spread`. `strides` are the steps that its items add.
    """

    beers: Any
    by_win: Any
    by_step: Any
    spread: Any
    strides: Any


def outlook(outputs: Sequence[Any], turns: Any) -> Outlook:
    """From the network's outputs, as floats or as tensors. What grows with time is a rate."""
    beers, rate, by_win, by_step, spread, strides, stride_rate = outputs
    return Outlook(
        beers + (0.3 + rate / 10) * turns,
        by_win / 4,
        by_step / 20,
        0.1 * 2**spread * (turns + 0.1) ** 0.5,
        strides + stride_rate * turns / 4,
    )


@lru_cache(4096)
def on_the_board(standing: Standing, bonuses: bool, prize: int, rounds: int) -> Sequence[float]:
    """`prize` is a minigame's coins, and `rounds` are the night's."""
    places = standing.places
    turns = tuple([place.turns for place in places])
    luck, gains = _futures(standing.company, rounds, standing.games, turns, prize)
    outputs = pooled(_layers(), *arrays([standing]))[:, 0].tolist()
    effects, now = [], []
    for place, own in zip(places, outputs, strict=True):
        *buying, strides = outlook(own, place.turns)
        effects.append([0.0] * 5 if place.is_done else [*buying, 1.0])
        distance = place.distance + (round(strides) if place.turns else 0)
        now.append([place.wins, distance, _BEER * place.beers + place.coins])
    bought = np.floor(np.array(effects)[:, None] @ luck)[:, 0].clip(0)
    wins, distance, scores = gains + np.array(now).T[:, :, None]
    scores += (_BEER - standing.price) * bought
    if bonuses:
        scores += _BEER * (wins == wins.max(axis=0))
        scores += _BEER * (distance == distance.max(axis=0))
    return tuple(futures.shares(scores).tolist())


@lru_cache(16)
def _futures(
    company: Company, rounds: int, games: int, turns: tuple[int, ...], prize: int
) -> tuple[Floats, Floats]:
    """By [team, part, future], what an `Outlook` is multiplied by.

    And by [part, team, future], the wins, steps and coins to come.
    """
    wins = futures.board_wins(company, rounds)[games]
    steps = futures.steps(rounds)[turns, range(TEAMS)]
    rounding, *others = futures.even_draws("board", 3, TEAMS, futures.ON_THE_BOARD)
    rest, income = (np.log(one / (1 - one)) for one in others)
    left, rates = np.array(turns)[:, None], np.array(futures.board_rates(company))[:, None]
    luck = [np.ones_like(rest), wins - rates * games, steps - MEAN_ROLL * left, rest, rounding]
    coins = prize * wins + _INCOME * left + _INCOME_SPREAD * np.sqrt(left) * income
    return np.stack(luck, axis=1), np.stack([wins, steps, coins])


@cache
def _layers() -> list[Layer]:
    return from_tensors(odds.weights(), "board.")
