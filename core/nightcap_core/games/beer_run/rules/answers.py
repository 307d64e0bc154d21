"""What follows from the answer to a prompt."""

from typing import Any

from nightcap_core import Illegal, Prompt

from ..model import commands as c
from ..model import events as e
from . import board, contests, items, piles, prizes, scoring
from .referee import Referee

_OPEN_ENDED = {"say": c.Say, "report": c.Report}


def answer(referee: Referee, prompt: Prompt, command: c.Command) -> None:
    _check(prompt, command)
    run = referee.run
    # The prompt follows from the task, so a command that fits the one fits the other.
    task: Any = run.task
    match command:
        case c.Pick() | c.Say():
            contests.answer(referee, task, prompt.seats[0], command)
        case c.RollDie():
            board.roll(referee, task.team)
        case c.Go(to):
            board.walk(referee, task, to)
        case c.Gamble():
            board.gamble(referee, task.team, task.card)
        case c.Target(rival):
            board.target(referee, task.team, task.card, rival)
        case c.UseItem():
            items.use(referee, task.team, command)
        case c.BuyBeer():
            board.buy_beer(referee, task.team)
        case c.BuyItem(item):
            referee.emit(e.ItemBought(task.team, item, run.prices[item]))
        case c.Discard(item):
            referee.emit(e.ItemLost(task.team, item))
        case c.Pass():
            on: Any = prompt.kind
            referee.emit(e.Passed(task.team, on))
            if on == "gamble":
                board.apply_drunk_card(referee, task.team, task.card)
        case c.DareDone():
            referee.emit(e.DareMet(task.team))
            board.apply_drunk_card(referee, task.team, task.card)
        case c.PlayCard(form):
            contests.begin(referee, task, form)
        case c.Redraw():
            piles.draw(referee, task)
        case c.Report():
            contests.report(referee, task, command)
        case c.Caught(coins):
            prizes.award(referee, task, (), caught=coins)
        case c.Confirm():
            _confirm(referee)


def _check(prompt: Prompt, command: c.Command) -> None:
    if prompt.choices is None:
        if not isinstance(command, _OPEN_ENDED[prompt.kind]):
            raise Illegal("wrong_answer", f"That prompt takes a `{prompt.kind}` command.")
    elif command not in prompt.choices:
        raise Illegal("not_a_choice", f"That is not one of the `{prompt.kind}` prompt's choices.")


def _confirm(referee: Referee) -> None:
    run = referee.run
    winners = scoring.winners(run)
    if winners:
        referee.sip([team for team in range(len(run.teams)) if team not in winners], None)
    referee.emit(e.Confirmed(scoring.bonuses(run).gains, winners))
