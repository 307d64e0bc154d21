"""Everything that happens by itself, up to the next prompt."""

from ..model import events as e
from ..model.components import TEAMS
from ..model.options import FullOptions, MiniOptions
from ..model.state import Contest, TurnEnd, Walk
from . import board, contests, piles, scoring, sides
from .referee import Referee


def play_on(referee: Referee) -> None:
    """Ends every command."""
    while (run := referee.run).winners is None:
        task = run.tasks[-1] if run.tasks else None
        if task is None:
            _next_up(referee)
        elif type(task) is Walk:
            if len(ways := board.ways(run, task)) > 1:
                break
            board.walk(referee, task, *ways)
        elif type(task) is TurnEnd:
            board.end_turn(referee, task.team)
        elif type(task) is not Contest or not _carry_on(referee, task):
            break
    referee.tell()


def _carry_on(referee: Referee, contest: Contest) -> bool:
    """False if the minigame waits for an answer."""
    if contest.step == "phone" and contest.match:
        return contests.carry_on(referee, contest, contest.match)
    if contest.step == "draw":
        piles.draw(referee, contest)
        return True
    if contest.step == "intro" and scoring.is_won(referee.run):
        # A correction has decided the night since this minigame was called.
        referee.emit(e.Voided(ends_round=False))
        return True
    if contest.step == "intro" and contest.drawn:
        contests.recheck(referee, contest, contest.drawn.forms)
    return False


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
        dice = sides.dice_of(run.rules, referee.luck, run.round)
        line_up, rolls = sides.by_dice(pile, dice, dict(run.line_ups).get(pile))
        contests.call(referee, "round", pile, line_up, dice=rolls)
    else:
        contests.call(referee, "round", None, tuple((seat,) for seat in referee.present()))
