"""How each event changes a Beer Run."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from . import events as e
from .components import TEAMS, ItemId
from .match import Match
from .state import Choice, Closing, Contest, Dare, Result, Run, Task, Team, Turn, TurnEnd, Walk

FEED_LENGTH = 60
CROWD_FEED_LENGTH = 6

_PUBLIC = frozenset(get_args(e.Public))
_STEPS: dict[type, Callable[[Run, Any], Run]] = {}


def evolve(run: Run, event: e.Event) -> Run:
    after = _STEPS[type(event)](run, event)
    if after.tasks is not run.tasks and not _leaves_prompts_open(after, event):
        after = replace(after, asked=run.asked + 1)
    if type(event) not in _PUBLIC:
        return after
    kept = run.feed[1 - (CROWD_FEED_LENGTH if run.crowd else FEED_LENGTH) :]
    return replace(after, feed=(*kept, event), told=run.told + 1)


def _leaves_prompts_open(after: Run, event: e.Event) -> bool:
    if isinstance(event, e.Answered):
        return bool(_match(after).open_answers)
    return isinstance(event, e.Switched)


def _on(*kinds: type) -> Callable[[Callable[[Run, Any], Run]], None]:
    return lambda step: _STEPS.update(dict.fromkeys(kinds, step))


def _team(run: Run, number: int, **changes: Any) -> Run:
    team = replace(run.teams[number], **changes)
    return replace(run, teams=(*run.teams[:number], team, *run.teams[number + 1 :]))


def _gained(run: Run, gains: Iterable[e.Gain]) -> Run:
    teams = list(run.teams)
    for gain in gains:
        team = teams[gain.team]
        teams[gain.team] = replace(
            team,
            coins=team.coins + gain.coins,
            beers=team.beers + gain.beers,
            wins=team.wins + gain.wins,
            points=team.points + gain.points,
        )
    return replace(run, teams=tuple(teams))


def _push(run: Run, task: Task) -> Run:
    return replace(run, tasks=(*run.tasks, task))


def _instead(run: Run, *tasks: Task) -> Run:
    """The top task is done, and these follow from it."""
    return replace(run, tasks=(*run.tasks[:-1], *tasks))


def _amended(run: Run, **changes: Any) -> Run:
    return _instead(run, replace(run.tasks[-1], **changes))


def _contest(run: Run) -> Contest:
    task: Any = run.task
    contest: Contest = task
    return contest


def _match(run: Run) -> Match:
    match: Any = _contest(run).match
    found: Match = match
    return found


def _reopened(run: Run) -> Run:
    """After a correction, whether it is closing time must be decided again."""
    return _instead(run) if isinstance(run.task, Closing) else run


def _without(items: tuple[ItemId, ...], item: ItemId) -> tuple[ItemId, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def _holding(run: Run, team: int, item: ItemId) -> Run:
    items = (*run.teams[team].items, item)
    run = _team(run, team, items=items)
    return _push(run, Choice(team, "discard")) if len(items) > run.rules.hand_limit else run


def _put_under(run: Run, team: int, item: ItemId) -> Run:
    run = _team(run, team, items=_without(run.teams[team].items, item))
    return replace(run, deck=(*run.deck, item))


@_on(e.CardsUnpacked, e.Sipped, e.MovedOn)
def _(run: Run, event: object) -> Run:
    return run


@_on(e.BoardUnpacked)
def _(run: Run, event: e.BoardUnpacked) -> Run:
    return replace(run, board=event.board, prices=event.prices, deck=event.deck)


@_on(e.OptionsChanged)
def _(run: Run, event: e.OptionsChanged) -> Run:
    merged = msgspec.to_builtins(run.options) | event.changes
    return _reopened(replace(run, options=msgspec.convert(merged, type(run.options))))


@_on(e.Joined)
def _(run: Run, event: e.Joined) -> Run:
    return replace(run, seats=run.seats + 1, teams=(*run.teams, Team()) if run.crowd else run.teams)


@_on(e.RoundBegan)
def _(run: Run, event: e.RoundBegan) -> Run:
    return replace(run, round=event.round, round_over=False, colours=())


@_on(e.TurnBegan)
def _(run: Run, event: e.TurnBegan) -> Run:
    return _push(run, Turn(event.team))


@_on(e.Rolled)
def _(run: Run, event: e.Rolled) -> Run:
    team, steps = event.team, sum(event.dice)
    return _instead(_team(run, team, distance=run.teams[team].distance + steps), Walk(team, steps))


@_on(e.Walked)
def _(run: Run, event: e.Walked) -> Run:
    walk: Any = run.task
    return _amended(_team(run, event.team, space=event.to), steps=walk.steps - event.steps)


@_on(e.Jumped)
def _(run: Run, event: e.Jumped) -> Run:
    return _team(run, event.team, space=event.to)


@_on(e.BeerReached, e.ShopEntered)
def _(run: Run, event: e.BeerReached | e.ShopEntered) -> Run:
    choice = Choice(event.team, "beer" if isinstance(event, e.BeerReached) else "shop")
    return _push(run, choice) if event.affordable else run


@_on(e.BeerBought)
def _(run: Run, event: e.BeerBought) -> Run:
    return _instead(_gained(run, [e.Gain(event.team, coins=-event.price, beers=1)]))


@_on(e.BeerPlaced)
def _(run: Run, event: e.BeerPlaced) -> Run:
    beers = sorted({*run.beers, event.rolls[-1]} - {event.away})
    return replace(run, beers=tuple(beers), beers_placed=run.beers_placed + 1)


@_on(e.Passed, e.DareMet)
def _(run: Run, event: object) -> Run:
    return _instead(run)


@_on(e.Landed)
def _(run: Run, event: e.Landed) -> Run:
    return _instead(run, TurnEnd(event.team))


@_on(e.CoinsChanged)
def _(run: Run, event: e.CoinsChanged) -> Run:
    return _gained(run, event.gains)


@_on(e.ItemBought)
def _(run: Run, event: e.ItemBought) -> Run:
    slot, (top, *rest) = run.shop.index(event.item), run.deck[len(run.shop) :]
    refilled = (*run.shop[:slot], top, *run.shop[slot + 1 :], *rest)
    run = _gained(replace(run, deck=refilled), [e.Gain(event.team, coins=-event.price)])
    return _holding(_instead(run), event.team, event.item)


@_on(e.ItemDrawn)
def _(run: Run, event: e.ItemDrawn) -> Run:
    deck = run.shop + run.deck[len(run.shop) + 1 :]
    return _holding(replace(run, deck=deck), event.team, event.item)


@_on(e.ItemUsed)
def _(run: Run, event: e.ItemUsed) -> Run:
    return _amended(_put_under(run, event.team, event.item), item=event.item)


@_on(e.ItemLost)
def _(run: Run, event: e.ItemLost) -> Run:
    run = _put_under(run, event.team, event.item)
    return _instead(run) if isinstance(run.task, Choice) else run


@_on(e.DrunkCardDrawn)
def _(run: Run, event: e.DrunkCardDrawn) -> Run:
    run = replace(run, drunk_used=(*(() if event.reshuffled else run.drunk_used), event.number))
    return _push(run, Dare(event.team, event.card)) if event.card.dare else run


@_on(e.TurnEnded)
def _(run: Run, event: e.TurnEnded) -> Run:
    return _instead(replace(run, colours=(*run.colours, event.colour)))


@_on(e.MinigameCalled)
def _(run: Run, event: e.MinigameCalled) -> Run:
    return _push(run, Contest(event.purpose, event.pile, event.sides, event.players, event.stake))


@_on(e.CardDrawn)
def _(run: Run, event: e.CardDrawn) -> Run:
    contest = _contest(run)
    used = [one for one in run.used if not (event.reshuffled and one[0] == contest.pile)]
    used += [] if contest.purpose == "coin" else [(contest.pile, event.slot)]
    run = replace(run, draws=run.draws + 1, used=tuple(used))
    return _amended(run, step="intro", drawn=event, draws=contest.draws + 1, match=None)


@_on(e.Switched)
def _(run: Run, event: e.Switched) -> Run:
    players = tuple(
        tuple(event.seat if run.team_of(seat) == event.team else seat for seat in side)
        for side in _contest(run).players
    )
    return _amended(_team(run, event.team, swaps=run.teams[event.team].swaps + 1), players=players)


@_on(e.PlayBegan)
def _(run: Run, event: e.PlayBegan) -> Run:
    if event.crowd is None:
        return _amended(run, step=event.form)
    everyone = tuple((seat,) for seat in event.crowd)
    return _amended(run, step=event.form, sides=everyone, players=everyone)


@_on(e.MatchBegan)
def _(run: Run, event: e.MatchBegan) -> Run:
    contest = _contest(run)
    card = contest.drawn.card if contest.drawn else ""
    return _amended(
        run, match=Match(run.rules.minigames[card], contest.players, event.secret, run.crowd)
    )


@_on(e.Answered)
def _(run: Run, event: e.Answered) -> Run:
    return _amended(run, match=_match(run).answered(event.seat, event.answer))


@_on(e.Decided)
def _(run: Run, event: e.Decided) -> Run:
    contest = _contest(run)
    run = _instead(replace(_gained(run, event.gains), last=Result(contest, event)))
    if contest.step == "correction" or contest.purpose == "coin":
        return run
    for team in () if run.crowd else (team for side in contest.sides for team in side):
        run = _team(run, team, swaps=run.teams[team].swaps + 1)
    if contest.purpose != "round":
        return run
    line_ups = tuple((dict(run.line_ups) | {contest.pile: contest.sides}).items())
    return replace(run, round_over=True, line_ups=line_ups)


@_on(e.Voided)
def _(run: Run, event: e.Voided) -> Run:
    return _instead(replace(run, round_over=run.round_over or event.ends_round))


@_on(e.PresenceChanged)
def _(run: Run, event: e.PresenceChanged) -> Run:
    for team in event.teams:
        run = _team(run, team, presence=event.presence)
    return run


@_on(e.TakenBack)
def _(run: Run, event: e.TakenBack) -> Run:
    last: Any = run.last
    run = _reopened(replace(_gained(run, event.gains), last=None))
    spent = list(last.contest.spent or [0] * TEAMS)
    for gain in (*last.decided.gains, *event.gains):
        if gain.coins:
            spent[gain.team] += gain.coins
    return _push(run, replace(last.contest, step="correction", match=None, spent=tuple(spent)))


@_on(e.Adjusted)
def _(run: Run, event: e.Adjusted) -> Run:
    return _reopened(_gained(run, event.gains))


@_on(e.RoundsAdded)
def _(run: Run, event: e.RoundsAdded) -> Run:
    run = _reopened(replace(run, extra_rounds=run.extra_rounds + event.rounds, last_call=False))
    return replace(run, tasks=run.shelved + run.tasks, shelved=()) if run.shelved else run


@_on(e.LastCalled)
def _(run: Run, event: object) -> Run:
    return replace(run, last_call=True, shelved=run.tasks, tasks=())


@_on(e.ClosingBegan)
def _(run: Run, event: object) -> Run:
    return _push(run, Closing())


@_on(e.Confirmed)
def _(run: Run, event: e.Confirmed) -> Run:
    return _instead(replace(_gained(run, event.gains), winners=event.winners))
