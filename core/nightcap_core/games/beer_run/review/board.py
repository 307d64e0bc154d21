"""The chances on the board.

A network says what beers and coins each team will yet get, and how that hangs on its luck. The
futures then give the beers, the bonuses and the coins of many endings, and each has its winners.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from nightcap_core.learning.networks import Floats, Layer, from_tensors, pooled

from ..model.components import TEAMS
from . import futures, odds
from .odds import Company
from .standing import MEAN_ROLL, Standing, arrays

OUTPUTS = 12

_RIVALRY = 1.25
"""Teams take beers and coins from one another, so one's good luck is the others' bad."""
_BEER = 4096
"""In a score whose ties the coins settle."""


class Outlook(NamedTuple):
    """What a team will yet gain, and how much more for each win, step or beer above its average.

    What remains is logistic, with a scale of `spread`. `strides` are the steps that items add.
    """

    beers: Any
    beers_by_win: Any
    beers_by_step: Any
    beers_spread: Any
    coins: Any
    coins_by_win: Any
    coins_by_beer: Any
    coins_spread: Any
    strides: Any


def outlook(out: Sequence[Any], turns: Any, coins: Any) -> Outlook:
    """From the network's outputs, as floats or as tensors. What grows with time is a rate."""
    return Outlook(
        beers=out[0] + (0.3 + out[1] / 10) * turns,
        beers_by_win=out[2] / 4,
        beers_by_step=out[3] / 20,
        beers_spread=0.1 * 2 ** out[4] * (turns + 0.1) ** 0.5,
        coins=10 * out[5] + (out[6] - 1) * coins,
        coins_by_win=5 + 5 * out[7],
        coins_by_beer=10 * out[8] - 10,
        coins_spread=3 * 2 ** out[9],
        strides=out[10] + out[11] * turns / 4,
    )


@lru_cache(4096)
def on_the_board(standing: Standing, bonuses: bool, prize: int, rounds: int) -> Sequence[float]:
    """`prize` is a minigame's coins, and `rounds` are the night's."""
    places, games, company = standing.places, standing.games, standing.company
    outputs = pooled(_layers(), *arrays([standing]))[:, 0].tolist()
    most, factors, by_beer = max([place.beers for place in places]), [], []
    for place, own, rate in zip(places, outputs, futures.board_rates(company), strict=True):
        wins, purse = rate * games, min(place.coins, _BEER // 2)
        to = Outlook(0, 0, 0, 0, prize * wins, prize, 0, 0, 0)
        if not place.is_done:
            to = outlook(own, place.turns, purse)
        beers = to.beers - to.beers_by_win * wins - to.beers_by_step * MEAN_ROLL * place.turns
        coins = purse + to.coins - to.coins_by_win * wins - to.coins_by_beer * to.beers
        score = _BEER * (place.beers - most) + coins
        distance = place.distance + (round(to.strides) if place.turns else 0)
        # Of the parts of `_luck`, in its order.
        factors += [beers, to.beers_by_win, to.beers_by_step, to.beers_spread, 1, 0]
        factors += [score, to.coins_by_win, 0, 0, 0, to.coins_spread]
        factors += [place.wins, 1, 0, 0, 0, 0, distance, 0, 1, 0, 0, 0]
        by_beer.append([_BEER + to.coins_by_beer])
    luck = _luck(company, rounds, games, tuple([place.turns for place in places]))
    ends = (np.array(factors, np.float32).reshape(TEAMS, 4, -1) @ luck).swapaxes(0, 1)
    scores = ends[1] + np.floor(np.maximum(ends[0], 0)) * np.array(by_beer, np.float32)
    if bonuses:
        most_wins, farthest = ends[2:] == ends[2:].max(axis=1, keepdims=True)
        scores += np.add(most_wins, farthest, dtype=np.float32) * _BEER
    return tuple(futures.shares(scores).tolist())


@lru_cache(16)
def _luck(company: Company, rounds: int, games: int, turns: tuple[int, ...]) -> Floats:
    """By [team, part, future]: 1, the wins and the steps to come, and three draws.

    Those are for what remains of the beers, for rounding them, and for what remains of the coins.
    """
    luck = _draws().copy()
    luck[:, 1] = futures.board_wins(company, rounds)[games]
    luck[:, 2] = futures.steps(rounds)[turns, range(TEAMS)]
    return luck


@cache
def _draws() -> Floats:
    beers, rounding, coins = futures.even_draws("board", 3, TEAMS, futures.ON_THE_BOARD)
    beers, coins = (np.log(one / (1 - one)) for one in (beers, coins))
    beers, coins = (
        _RIVALRY * (one - one.mean(axis=0)) + one.mean(axis=0) for one in (beers, coins)
    )
    return np.stack([*[np.ones_like(beers)] * 3, beers, rounding, coins], axis=1)


@cache
def _layers() -> list[Layer]:
    return from_tensors(odds.weights(), "board.")
