"""What each item can aim at, and what it does."""

from collections.abc import Sequence
from functools import cache
from typing import assert_never

from ..model import events as e
from ..model.commands import UseItem
from ..model.components import ItemId
from . import board, contests
from .referee import Referee


@cache
def uses(team: int, item: ItemId, beers: tuple[int, ...]) -> tuple[UseItem, ...]:
    return tuple(UseItem(item, target) for target in _targets(team, item, beers))


def _targets(team: int, item: ItemId, beers: tuple[int, ...]) -> Sequence[int | None]:
    if item in ("showdown", "stool_swap", "sticky_fingers"):
        return board.rivals(team)
    if item == "loaded_die":
        return range(1, 7)
    return beers if item == "moving_day" else [None]


def use(referee: Referee, team: int, command: UseItem) -> None:
    run, item, target = referee.run, command.item, command.target or 0
    here = run.teams[team].space
    referee.emit(e.ItemUsed(team, item, command.target))
    match item:
        case "showdown":
            contests.call(referee, "showdown", "one-vs-one", ((team,), (target,)))
        case "double":
            board.roll(referee, team, dice=2)
        case "loaded_die":
            referee.emit(e.Rolled(team, (target,)))
        case "stool_swap":
            referee.emit(e.Jumped(team, run.teams[target].space))
            referee.emit(e.Jumped(target, here))
        case "sticky_fingers":
            referee.transfer(target, team, run.rules.items[item].amount)
        case "moving_day":
            board.place_beer(referee, target)
        case "taxi":
            referee.emit(e.Jumped(team, board.board_of(run).before_beer(here, run.beers)))
        case "tip_jar":
            for other in board.rivals(team):
                referee.transfer(other, team, run.rules.items[item].amount)
        case "happy_hour" | "spilled_pint":
            pass  # They take effect on the walk.
        case _:
            assert_never(item)
