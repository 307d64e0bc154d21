"""When a night is played out, and who has won it."""

from msgspec import Struct

from ..model.events import Gain
from ..model.options import FullOptions, MiniOptions, PartyOptions
from ..model.state import Run


class Bonuses(Struct, frozen=True):
    """The teams that get a bonus beer for each."""

    wins: tuple[int, ...] = ()
    distance: tuple[int, ...] = ()

    @property
    def gains(self) -> tuple[Gain, ...]:
        return tuple(Gain(team, beers=1) for team in self.wins + self.distance)


def goal(run: Run) -> int | None:
    """The number of wins that ends the night. Adding rounds to such a night raises it."""
    options = run.options
    if type(options) is MiniOptions or (
        isinstance(options, PartyOptions) and options.style == "standard"
    ):
        return options.to_wins and options.to_wins + run.extra_rounds
    return None


def last_round(run: Run) -> int | None:
    if run.finishing:
        return run.round
    return None if type(run.options) is MiniOptions and goal(run) else run.rounds


def is_won(run: Run) -> bool:
    wins = goal(run)
    return wins is not None and any(team.wins >= wins for team in run.teams)


def is_played_out(run: Run) -> bool:
    if (run.last_call and not run.finishing) or is_won(run):
        return True
    return run.round_over and run.round >= (last_round(run) or run.rules.most_rounds)


def bonuses(run: Run) -> Bonuses:
    if not (isinstance(run.options, FullOptions) and run.options.bonus_beers):
        return Bonuses()
    return Bonuses(_most([t.wins for t in run.teams]), _most([t.distance for t in run.teams]))


def _most(counts: list[int]) -> tuple[int, ...]:
    return tuple(team for team, count in enumerate(counts) if count == max(counts) > 0)


def places(run: Run, extra: Bonuses) -> list[int]:
    """By team, from 1. Teams that are level share the better place."""
    options, beers = run.options, extra.wins + extra.distance
    if isinstance(options, FullOptions):
        scores = [(t.beers + beers.count(n), t.coins) for n, t in enumerate(run.teams)]
    elif isinstance(options, PartyOptions) and options.style != "standard":
        scores = [(team.points, 0) for team in run.teams]
    else:
        scores = [(team.wins, 0) for team in run.teams]
    place = {score: n for n, score in reversed(list(enumerate(sorted(scores, reverse=True), 1)))}
    return [place[score] for score in scores]


def winners(run: Run) -> tuple[int, ...]:
    if isinstance(run.options, PartyOptions) and run.options.style == "fun":
        return ()
    return tuple(team for team, place in enumerate(places(run, bonuses(run))) if place == 1)
