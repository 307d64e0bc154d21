"""Each seat's chance to win a Beer Run, from what everyone can see.

A minigame that has been called counts by each way that it can end, however far it has got.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from nightcap_core import Player

from ..model.evolve import gained
from ..model.options import FullOptions, MiniOptions, PartyOptions
from ..model.state import Contest, Run
from ..rules import prizes, scoring
from . import odds, tallies
from .board import on_the_board
from .odds import Company
from .standing import standing_of


def chances(run: Run, players: Sequence[Player]) -> list[float]:
    """Partners each have their team's. A party for fun has no winner, and so no chances."""
    by_team = _by_team(run, players)
    return [by_team[run.team_of(seat)] for seat in range(run.seats)]


def games_left(run: Run) -> int:
    """The rounds whose minigames have yet to be decided."""
    if run.last_call and not run.finishing:
        return 0
    last = scoring.last_round(run) or run.rules.most_rounds
    return max(last - run.round + (not run.round_over), 0)


def _by_team(run: Run, players: Sequence[Player]) -> Sequence[float]:
    options, task = run.options, run.task
    for_fun = isinstance(options, PartyOptions) and options.style == "fun"
    settled = type(task) is not Contest and scoring.is_played_out(run)
    if run.winners is not None or for_fun or settled:
        winners = scoring.winners(run) if run.winners is None else run.winners
        return [1 / len(winners) if team in winners else 0.0 for team in range(len(run.teams))]
    company = odds.company_of(run, players)
    if isinstance(options, PartyOptions):
        return tallies.at_a_party(run, options, company, players, games_left(run))
    if type(task) is not Contest or task.purpose == "coin":
        return _between_minigames(run, options, company)
    ends_round = task.purpose == "round" and task.step != "correction"
    after = replace(run, tasks=run.tasks[:-1], round_over=run.round_over or ends_round)
    found = [0.0] * len(run.teams)
    for chance, places in odds.outcomes(task, company):
        paid = gained(after, prizes.gains_for(run, task, places))
        then = _between_minigames(paid, options, company)
        found = [so_far + chance * one for so_far, one in zip(found, then, strict=True)]
    return found


def _between_minigames(
    run: Run, options: FullOptions | MiniOptions, company: Company
) -> Sequence[float]:
    if isinstance(options, MiniOptions):
        return tallies.in_mini(run, options, company, games_left(run))
    if not run.beers:
        return [1 / len(run.teams)] * len(run.teams)
    standing = standing_of(run, company, games_left(run))
    return on_the_board(standing, options.bonus_beers, run.rules.win_coins, run.rounds)
