"""Each seat's chance to win a Beer Run, from what everyone can see."""

import math
from collections.abc import Sequence

from nightcap_core import Player

from ..model.options import FullOptions, PartyOptions
from ..model.state import Run
from ..rules import scoring


def chances(run: Run, players: Sequence[Player]) -> list[float]:
    """Partners each have their team's. A party for fun has no winner, and so no chances."""
    by_team = _by_team(run)
    return [by_team[run.team_of(seat)] for seat in range(run.seats)]


def _by_team(run: Run) -> Sequence[float]:
    for_fun = isinstance(run.options, PartyOptions) and run.options.style == "fun"
    if run.winners is not None or for_fun or scoring.is_played_out(run):
        winners = scoring.winners(run) if run.winners is None else run.winners
        return [1 / len(winners) if team in winners else 0.0 for team in range(len(run.teams))]
    left = (scoring.last_round(run) or run.round + 5) - run.round + 1
    full = isinstance(run.options, FullOptions)
    scores = [t.beers + t.coins / 30 if full else t.points / run.seats or t.wins for t in run.teams]
    odds = [math.exp(2.5 * (score - max(scores)) / math.sqrt(left)) for score in scores]
    return [one / sum(odds) for one in odds]
