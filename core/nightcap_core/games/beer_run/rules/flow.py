"""Everything that happens by itself, up to the next prompt."""

from ..model import events as e
from ..model.components import TEAMS
from ..model.options import FullOptions, MiniOptions
from ..model.state import Contest, TurnEnd, Walk
from . import board, contests, piles, scoring, sides
from .referee import Referee


def play_on(referee: Referee) -> None:
    while referee.run.winners is None:
        match task := referee.run.task:
            case Contest() if task.step == "phone" and task.match:
                if not contests.carry_on(referee, task, task.match):
                    return
            case None:
                _next_up(referee)
            case Walk() if len(board.ways(referee.run, task)) < 2:
                board.walk(referee, task)
            case TurnEnd(team):
                board.end_turn(referee, team)
            case Contest(step="draw"):
                piles.draw(referee, task)
            case Contest(step="intro") if scoring.is_won(referee.run):
                # A correction has decided the night since this minigame was called.
                referee.emit(e.Voided(ends_round=False))
            case Contest(step="intro", drawn=e.CardDrawn(forms=forms)):
                contests.recheck(referee, task, forms)
                return
            case _:
                return


def _next_up(referee: Referee) -> None:
    run, options = referee.run, referee.run.options
    if scoring.is_played_out(run):
        referee.emit(e.ClosingBegan())
    elif run.round_over:
        referee.emit(e.RoundBegan(run.round + 1))
    elif isinstance(options, FullOptions):
        if len(run.colours) < TEAMS:
            referee.emit(e.TurnBegan(len(run.colours)))
        else:
            contests.call(referee, "round", *sides.by_colour(run.colours))
    elif isinstance(options, MiniOptions):
        pile = options.piles[(run.round - 1) % len(options.piles)]
        # By round, so that skipping a minigame does not roll its sides again.
        dice = referee.dice(f"sides/{run.round - 1}", run.rules.sides_die)
        line_up, rolls = sides.by_dice(pile, dice, dict(run.line_ups).get(pile))
        contests.call(referee, "round", pile, line_up, dice=rolls)
    else:
        contests.call(referee, "round", None, tuple((seat,) for seat in referee.present()))
