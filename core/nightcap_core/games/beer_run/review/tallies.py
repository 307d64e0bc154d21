"""The chances in Mini and at a large party, where only minigames count."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nightcap_core import Player

from ..model.cards import Pile
from ..model.options import MiniOptions, PartyOptions
from ..model.state import Contest, Run
from ..rules import scoring
from . import futures
from .odds import Company


def in_mini(run: Run, options: MiniOptions, company: Company, left: int) -> Sequence[float]:
    """With `left` minigames to come, none of which has been called."""
    wins, goal = tuple([team.wins for team in run.teams]), scoring.goal(run)
    turn = (run.round - (not run.round_over)) % len(options.piles)
    piles = options.piles[turn:] + options.piles[:turn]
    # Every round has a winner, so by then somebody has reached the goal.
    most = min(len(wins) * goal, run.rules.most_rounds) if goal else run.rounds
    return _in_mini(wins, goal, min(left, most), company, piles, most)


@lru_cache(1024)
def _in_mini(
    wins: tuple[int, ...],
    goal: int | None,
    left: int,
    company: Company,
    piles: tuple[Pile, ...],
    most: int,
) -> Sequence[float]:
    return _shares(wins, goal, futures.mini_wins(company, piles, most)[: left + 1], company)


def at_a_party(
    run: Run, options: PartyOptions, company: Company, players: Sequence[Player], left: int
) -> Sequence[float]:
    left += sum([type(task) is Contest and task.step == "correction" for task in run.tasks])
    playing = tuple(
        [
            seat
            for seat, (team, player) in enumerate(zip(run.teams, players, strict=False))
            if team.presence == "here" and (seat in run.homies or not player.homie)
        ]
        or range(run.seats)
    )
    scores = tuple([t.wins if options.style == "standard" else t.points for t in run.teams])
    # A host's own rules are taken to pay each game's winner what a game has paid so far.
    prize = max(sum(scores) / max(run.round - 1, 1), 1) if options.style == "custom" else 1
    future = company, playing, max(run.rounds, left), options.style == "tournament"
    return _at_a_party(scores, scoring.goal(run), left, prize, future)


@lru_cache(256)
def _at_a_party(
    scores: tuple[int, ...],
    goal: int | None,
    left: int,
    prize: float,
    future: tuple[Company, tuple[int, ...], int, bool],
) -> Sequence[float]:
    company, playing, *_ = future
    totals = futures.party_gains(*future)[: left + 1]
    kinds = [own if seat in playing else () for seat, own in enumerate(company)]
    return _shares(scores, goal, totals, kinds, prize)


def _shares(
    scores: Sequence[int],
    goal: int | None,
    totals: futures.Totals,
    kinds: Sequence[tuple[int, ...]],
    prize: float = 1,
) -> Sequence[float]:
    now = np.array(scores)[:, None]
    gains = _at_the_goal(totals, (goal - now).clip(0).astype(np.int16)) if goal else totals[-1]
    found = futures.shares(now + prize * gains)
    # Teams that are alike get the very same chance.
    numbers: dict[object, int] = {}
    alike = [numbers.setdefault(key, len(numbers)) for key in zip(scores, kinds, strict=True)]
    return tuple((np.bincount(alike, found) / np.bincount(alike))[alike].tolist())


def _at_the_goal(totals: futures.Totals, needs: futures.Totals) -> futures.Totals:
    """By [team, future], the wins when the first team has what it needs, or the rounds run out."""
    rounds = np.zeros(totals.shape[-1], np.intp)
    for so_far in totals[:-1]:
        going_on = (so_far < needs).all(axis=0)
        if not going_on.any():
            break
        rounds += going_on
    return totals[rounds, :, np.arange(len(rounds))].T
