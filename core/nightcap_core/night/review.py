"""Looking back on a finished night, whatever its game."""

from itertools import pairwise
from typing import Any

from nightcap_core.messages import Player
from nightcap_core.night.night import Night
from nightcap_core.night.played import why_unplayed
from nightcap_core.night.state import NightState
from nightcap_core.records.commands import AS_PLAYED
from nightcap_core.refusal import Forbidden, Illegal
from nightcap_core.reviewer import Reviewer, Step


def require_over(night: Night) -> None:
    if not night.over:
        raise Forbidden("not_over", "Reviews, forks and data wait until a night is over.")


def require_played(night: Night) -> None:
    require_over(night)
    if why := why_unplayed(night.state, night.history):
        raise Illegal("not_played", why)


def reviewer_of(night: Night) -> Reviewer[Any]:
    require_over(night)
    game = night.state.game
    reviewer = game.reviewer
    if reviewer is None:
        raise Illegal("no_review", f"{game.title} has no such figures.")
    require_played(night)
    return reviewer


def steps_of(night: Night) -> list[Step[Any]]:
    states = pairwise(step.state for step in night.steps())
    return [
        Step(new.table, players_behind(new)) for old, new in states if new.table is not old.table
    ]


def players_behind(state: NightState) -> tuple[Player, ...]:
    """In a fork, a Homie that copies or repeats stands for whoever held its seat in the parent."""
    players, fork = [seat.player for seat in state.seats], state.opened.fork
    if fork is not None:
        copying = not any(seat.passed_on for seat in state.seats)
        for seat, level in enumerate(fork.parent.homies[: len(players)]):
            if copying or players[seat].homie == AS_PLAYED:
                players[seat] = Player(players[seat].name, level)
    return tuple(players)
