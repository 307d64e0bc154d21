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
    task: Any = run.tasks[-1]
    if type(command) is c.Pick or type(command) is c.Say:
        contests.answer(referee, task, prompt.seats[0], command)
    elif type(command) is c.RollDie:
        board.roll(referee, task.team)
    elif type(command) is c.Go:
        board.walk(referee, task, command.to)
    elif type(command) is c.Gamble:
        board.gamble(referee, task.team, task.card)
    elif type(command) is c.Target:
        board.target(referee, task.team, task.card, command.team)
    elif type(command) is c.UseItem:
        items.use(referee, task.team, command)
    elif type(command) is c.BuyBeer:
        board.buy_beer(referee, task.team)
    elif type(command) is c.BuyItem:
        referee.emit(e.ItemBought(task.team, command.item, run.prices[command.item]))
    elif type(command) is c.Discard:
        referee.emit(e.ItemLost(task.team, command.item))
    elif type(command) is c.Pass:
        on: Any = prompt.kind
        referee.emit(e.Passed(task.team, on))
        if on == "gamble":
            board.apply_drunk_card(referee, task.team, task.card)
    elif type(command) is c.DareDone:
        referee.emit(e.DareMet(task.team))
        board.apply_drunk_card(referee, task.team, task.card)
    elif type(command) is c.PlayCard:
        contests.begin(referee, task, command.form)
    elif type(command) is c.Redraw:
        piles.draw(referee, task)
    elif type(command) is c.Report:
        contests.report(referee, task, command)
    elif type(command) is c.Caught:
        prizes.award(referee, task, (), caught=command.coins)
    elif type(command) is c.Confirm:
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
