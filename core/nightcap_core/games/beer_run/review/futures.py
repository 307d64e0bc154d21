"""Many ways that the rounds to come could go. They are the same for every night.

Two standings are thus judged by the same futures, and differ by far less than each is off.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Luck

from ..model.cards import Pile
from ..model.components import TEAMS
from . import odds
from .odds import Company

Totals: TypeAlias = NDArray[np.int16]
"""By [rounds, team, future], what so many more rounds bring."""

ON_THE_BOARD, WITHOUT_A_BOARD, IN_A_CROWD = 1024, 4096, 512
"""How many futures there are."""

_LUCK = Luck("futures")
_PARTY_ROUNDS, _SMALL_PARTY, _LARGEST = 10, 8, 99


def shares(scores: NDArray[Any]) -> NDArray[np.float64]:
    """From scores by [team, future], how often each has the best. Those level share a win."""
    best = scores == scores.max(axis=0)
    found: NDArray[np.float64] = best @ (1 / best.sum(axis=0)) / scores.shape[1]
    return found


@lru_cache(16)
def even_draws(purpose: str, *shape: int) -> NDArray[np.float32]:
    """Between 0 and 1, and spread evenly along the last axis."""
    words = np.frombuffer(_LUCK.block(purpose, 2 * math.prod(shape)), "<u2").reshape(shape)
    order = words.argsort(kind="stable").astype(np.float32)
    return (order + np.float32(0.5)) / np.float32(shape[-1])


@lru_cache(8)
def steps(rounds: int) -> Totals:
    return _summed(1 + (6 * even_draws("steps", rounds, TEAMS, ON_THE_BOARD)).astype(np.int16))


@lru_cache(8)
def board_wins(company: Company, rounds: int) -> Totals:
    won = _won(odds.winners_of(None, company), even_draws("wins", rounds, ON_THE_BOARD))
    return _summed(won + _won(_fights(company), even_draws("fights", rounds, ON_THE_BOARD)))


@lru_cache(64)
def board_rates(company: Company) -> tuple[float, ...]:
    """By team, its wins in an average round."""
    every = [*odds.winners_of(None, company).items(), *_fights(company).items()]
    return tuple(sum(chance for won, chance in every if team in won) for team in range(TEAMS))


def _fights(company: Company) -> Mapping[tuple[int, ...], float]:
    """Who wins a round's battle or showdown, which most rounds lack."""
    often = odds.weights()["fights"].item()
    won = odds.winners_of("free-for-all", company)
    return {team: often * chance for team, chance in won.items()} | {(): 1 - often}


@lru_cache(24)
def mini_wins(company: Company, piles: tuple[Pile, ...], rounds: int) -> Totals:
    """`piles` take turns, from the first."""
    drawn = even_draws("wins", rounds, WITHOUT_A_BOARD)
    won = np.empty((rounds, TEAMS, WITHOUT_A_BOARD), np.int16)
    for number, pile in enumerate(piles):
        turns = slice(number, None, len(piles))
        won[turns] = _won(odds.winners_of(pile, company), drawn[turns])
    return _summed(won)


@lru_cache(2)
def party_gains(company: Company, playing: tuple[int, ...], rounds: int, points: bool) -> Totals:
    """Wins, or else a tournament's `points`, of which only those `playing` get any."""
    count = len(playing)
    size = (_SMALL_PARTY, WITHOUT_A_BOARD) if count <= _SMALL_PARTY else (_LARGEST, IN_A_CROWD)
    speeds, ties = even_draws("party", 2, _PARTY_ROUNDS, *size)[:, :, :count]
    strengths = np.array(odds.strengths(company, "party/places" if points else "party/first"))
    # The least of these finishes first, so each wins as often as its odds say.
    times = -np.log(speeds) / np.exp(strengths[playing, None], dtype=np.float32)
    gains = np.zeros((_PARTY_ROUNDS, len(company), size[1]), np.int16)
    if points:
        gains[:, playing] = count - times.argsort(axis=1).argsort(axis=1)
    else:
        first = times == times.min(axis=1, keepdims=True)
        gains[:, playing] = first | (ties < odds.weights()["party/ties"])
    # Whoever comes or goes changes all of this, so later rounds borrow from other futures.
    laps = [np.roll(gains, lap, axis=2) for lap in range(rounds // _PARTY_ROUNDS + 1)]
    return _summed(np.concatenate(laps)[:rounds])


def _won(chances: Mapping[tuple[int, ...], float], drawn: NDArray[np.float32]) -> Totals:
    """From draws by [round, future], whether each team wins that round."""
    members = np.array([[team in won for won in chances] for team in range(TEAMS)], np.int16)
    return members[:, np.cumsum([*chances.values()])[:-1].searchsorted(drawn)].swapaxes(0, 1)


def _summed(by_round: Totals) -> Totals:
    totals = np.zeros((len(by_round) + 1, *by_round.shape[1:]), np.int16)
    np.cumsum(by_round, axis=0, out=totals[1:])
    return totals
