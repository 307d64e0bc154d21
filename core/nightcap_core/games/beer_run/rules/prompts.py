"""Who must answer what."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, permutations
from typing import Any

from nightcap_core import Actor, Prompt
from nightcap_core.script.run.views import Asked

from ..model import commands as c
from ..model.cards import COIN_TOSS
from ..model.components import TEAMS
from ..model.state import Choice, Contest, Dare, Run, Task, Turn, TurnEnd, Walk
from . import board, items

_ROLL = (c.RollDie(),)


def prompts(run: Run) -> list[Prompt]:
    task = run.task
    if type(task) is Contest and task.match:
        asks = task.match.scene.asks
        return [_to_player(run, seat, asks[seat]) for seat in task.match.awaited]
    return [] if task is None or type(task) is TurnEnd else [_asked_for(run, task)]


def prompt_of(run: Run, actor: Actor) -> Prompt:
    """The open one that `actor` answers, without working out a whole crowd's."""
    task = run.tasks[-1]
    if type(task) is Contest and task.match:
        seat = task.match.awaited[0] if actor.seat is None else actor.seat
        return _to_player(run, seat, task.match.scene.asks[seat])
    return _asked_for(run, task)


def _asked_for(run: Run, task: Task) -> Prompt:
    if type(task) is Turn:
        choices: tuple[Any, ...] = _ROLL
        if not task.item and (held := run.teams[task.team].items):
            for item in dict.fromkeys(held):
                choices += items.uses(task.team, item, run.beers)
        return _to_team(run, task.team, "turn", choices)
    if type(task) is Walk:
        return _to_team(run, task.team, "fork", tuple(map(c.Go, board.ways(run, task))))
    if type(task) is Choice:
        return _to_team(run, task.team, task.kind, tuple(_choices(run, task)))
    if type(task) is Contest and task.step == "intro":
        return _intro(run, task)
    match task:
        case Dare(team, card) if card.asks == "gamble":
            return _to_team(run, team, "gamble", (c.Gamble(), c.Pass()))
        case Dare(team, card) if card.asks == "rival":
            return _to_team(run, team, "rival", tuple(map(c.Target, board.rivals(team))))
        case Dare(team):
            return _prompt(run, run.members(team), "dare", [c.DareDone(), c.Pass()])
        case Contest():
            for_host = run.crowd or task.step == "correction"
            return _prompt(run, range(run.seats), "report", _reports(run, task), for_host=for_host)
    return _prompt(run, range(run.seats), "confirm", [c.Confirm()], for_host=True)


def _prompt(
    run: Run,
    seats: Sequence[int],
    kind: str,
    choices: Sequence[Any] | None,
    seconds: int | None = None,
    *,
    for_host: bool = False,
) -> Prompt:
    listed = None if choices is None else tuple(choices)
    return Prompt(f"{kind}-{run.asked}", tuple(seats), kind, run.asked, seconds, listed, for_host)


def _to_team(run: Run, team: int, kind: str, choices: tuple[Any, ...]) -> Prompt:
    turn, seconds = run.asked, run.options.timer
    return Prompt(f"{kind}-{turn}", run.members(team), kind, turn, seconds, choices)


def _choices(run: Run, task: Choice) -> list[Any]:
    """Worked out afresh, since the host can change a team's coins while it thinks."""
    team = run.teams[task.team]
    if task.kind == "discard":
        return [c.Discard(item) for item in dict.fromkeys(team.items)]
    if task.kind == "beer":
        return [c.BuyBeer(), c.Pass()] if team.coins >= run.beer_price else [c.Pass()]
    affordable = [item for item in dict.fromkeys(run.shop) if run.prices[item] <= team.coins]
    return [*map(c.BuyItem, affordable), c.Pass()]


def _intro(run: Run, contest: Contest) -> Prompt:
    choices: list[Any] = [*map(c.PlayCard, contest.drawn.forms)] if contest.drawn else []
    if contest.purpose != "coin" and contest.draws <= run.rules.redraws:
        choices.append(c.Redraw())
    if run.crowd:
        return _prompt(run, range(run.seats), "intro", choices, for_host=True)
    teams = chain(*contest.sides)
    seats = sorted(chain(*map(run.members, teams)) if run.has_pairs else teams)
    return _prompt(run, seats, "intro", choices, run.options.timer)


def _reports(run: Run, contest: Contest) -> list[Any] | None:
    if run.crowd:
        return None
    if contest.purpose == "coin":
        toss: Any = run.rules.minigames[COIN_TOSS]
        return [c.Caught(coins) for coins in range(toss.coins + 1)]
    if contest.purpose == "battle":
        return [c.Report(((one,), (other,))) for one, other in permutations(range(TEAMS), 2)]
    return [c.Report((side,)) for side in contest.sides]


def _to_player(run: Run, seat: int, asked: Asked) -> Prompt:
    if asked.asking.kind == "sketch":
        raise TypeError("A card of Beer Run cannot ask for a drawing: only a game of its own can.")
    seconds, options = run.options.timer, len(asked.labels)
    if seconds and not options:
        seconds = seconds * run.rules.typing_factor + run.rules.typing_grace
    return _question(run.asked, seat, options, seconds)


@lru_cache(1024)
def _question(turn: int, seat: int, options: int, seconds: int | None) -> Prompt:
    """Each is needed again after every answer of its step."""
    kind = "pick" if options else "say"
    return Prompt(f"{kind}-{turn}-{seat}", (seat,), kind, turn, seconds, _picks(options))


@cache
def _picks(options: int) -> tuple[c.Pick, ...] | None:
    return tuple(map(c.Pick, range(options))) or None
