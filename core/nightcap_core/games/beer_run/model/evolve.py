"""How each event changes a Beer Run.

Here and in the rules, `type(x) is` stands for `match`, whose class patterns take ten times as long.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar, cast, get_args

import msgspec
from msgspec.structs import replace

from nightcap_core.script.run.match import Match
from nightcap_core.script.run.runner import Setting

from . import events as e
from .components import ItemId
from .hiding import ANY_MATCH, hiding, is_on_show, secrets_so_far
from .state import Choice, Closing, Contest, Dare, Result, Run, Task, Team, Turn, TurnEnd, Walk

T = TypeVar("T")

FEED_LENGTH = 60
CROWD_FEED_LENGTH = 6

_PUBLIC = frozenset(get_args(e.Public))
_ASK_NOTHING_NEW = frozenset({e.Switched, e.AnswerHidden, e.Answered})


def evolve(run: Run, event: e.Event) -> Run:
    return told(changed(run, event), (event,))


def changed(run: Run, event: e.Event) -> Run:
    """All but the feed, which no rule reads."""
    after = (
        (run.board and _on_the_board(run, event))
        or _in_a_minigame(run, event)
        or _in_the_night(run, event)
    )
    if after.tasks is run.tasks or type(event) in _ASK_NOTHING_NEW:
        return after
    return replace(after, asked=run.asked + 1)


def told(run: Run, events: Sequence[e.Event]) -> Run:
    """With the public ones in its feed."""
    public = tuple([event for event in events if type(event) in _PUBLIC])
    if not public:
        return run
    feed = (run.feed + public)[-(CROWD_FEED_LENGTH if run.crowd else FEED_LENGTH) :]
    return replace(run, feed=feed, told=run.told + len(public))


def _answered(run: Run, event: e.Answered) -> Run:
    """The other players' prompts stay open until the step is over."""
    *below, contest = cast(Any, run.tasks)
    match = contest.match.answered(event.seat, event.answer)
    tasks = (*below, replace(contest, match=match))
    return replace(run, tasks=tasks, asked=run.asked + (not match.open_answers))


def _team(run: Run, number: int, **changes: Any) -> Run:
    teams = list(run.teams)
    teams[number] = replace(teams[number], **changes)
    return replace(run, teams=tuple(teams))


def gained(run: Run, gains: Iterable[e.Gain]) -> Run:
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


def _swapped(run: Run, numbers: Iterable[int]) -> Run:
    teams = list(run.teams)
    for number in numbers:
        teams[number] = replace(teams[number], swaps=teams[number].swaps + 1)
    return replace(run, teams=tuple(teams))


def _push(run: Run, task: Task) -> Run:
    return replace(run, tasks=(*run.tasks, task))


def _instead(run: Run, *tasks: Task) -> Run:
    """The top task is done, and these follow from it."""
    return replace(run, tasks=run.tasks[:-1] + tasks)


def _amended(run: Run, **changes: Any) -> Run:
    return _instead(run, replace(run.tasks[-1], **changes))


def _contest(run: Run) -> Contest:
    return cast(Contest, run.tasks[-1])


def _reopened(run: Run) -> Run:
    """After a correction, whether it is closing time must be decided again."""
    return _instead(run) if isinstance(run.task, Closing) else run


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


def _holding(run: Run, team: int, item: ItemId) -> Run:
    items = (*run.teams[team].items, item)
    run = _team(run, team, items=items)
    return _push(run, Choice(team, "discard")) if len(items) > run.rules.hand_limit else run


def _put_under(run: Run, team: int, item: ItemId) -> Run:
    run = _team(run, team, items=_without(run.teams[team].items, item))
    return replace(run, deck=(*run.deck, item), put_under=run.put_under + 1)


def _in_the_night(run: Run, event: e.Event) -> Run:
    if type(event) is e.RoundBegan:
        return replace(run, round=event.round, round_over=False, colours=())
    match event:
        case e.CardsUnpacked() | e.Sipped() | e.MovedOn():
            return run
        case e.BoardUnpacked(board, prices, deck):
            return replace(run, board=board, prices=prices, deck=deck)
        case e.Joined():
            teams = (*run.teams, Team()) if run.crowd else run.teams
            return replace(run, seats=run.seats + 1, teams=teams)
        case e.PresenceChanged(numbers, presence):
            for team in numbers:
                run = _team(run, team, presence=presence)
            return run
        case e.OptionsChanged(changes):
            merged = msgspec.to_builtins(run.options) | changes
            return _reopened(replace(run, options=msgspec.convert(merged, type(run.options))))
        case e.Adjusted(gains):
            return _reopened(gained(run, gains))
        case e.RoundsAdded(rounds):
            run = replace(run, last_call=False, finishing=False)
            run = _reopened(replace(run, extra_rounds=run.extra_rounds + rounds))
            return replace(run, tasks=run.shelved + run.tasks, shelved=()) if run.shelved else run
        case e.LastCalled(after_round=True):
            return replace(run, last_call=True, finishing=True)
        case e.LastCalled():
            return replace(run, last_call=True, shelved=run.tasks, tasks=())
        case e.ClosingBegan():
            return _push(run, Closing())
        case e.Confirmed(gains, winners):
            return _instead(replace(gained(run, gains), winners=winners))
    raise TypeError(f"Beer Run has no event {type(event).__name__}.")


def _on_the_board(run: Run, event: e.Event) -> Run | None:
    if type(event) is e.Walked:
        left = Walk(event.team, cast(Walk, run.tasks[-1]).steps - event.steps)
        return _instead(_team(run, event.team, space=event.to), left)
    if type(event) is e.TurnBegan:
        return _push(run, Turn(event.team))
    if type(event) is e.Rolled:
        team, steps = event.team, sum(event.dice)
        run = _team(run, team, distance=run.teams[team].distance + steps)
        return _instead(run, Walk(team, steps))
    if type(event) is e.Landed:
        return _instead(run, TurnEnd(event.team))
    if type(event) is e.TurnEnded:
        return _instead(replace(run, colours=(*run.colours, event.colour), discount=0))
    if type(event) is e.CoinsChanged:
        return gained(run, event.gains)
    if type(event) is e.Jumped:
        return _team(run, event.team, space=event.to)
    if type(event) is e.Slipped:
        return replace(run, spills=_without(run.spills, (run.teams[event.team].space, event.on)))
    if type(event) is e.BeerReached:
        return _push(run, Choice(event.team, "beer")) if event.affordable else run
    if type(event) is e.ShopEntered:
        return _push(run, Choice(event.team, "shop")) if event.affordable else run
    if type(event) in (e.Passed, e.DareMet, e.Gambled, e.Targeted):
        return _instead(run)
    if type(event) is e.BeerBought:
        return _instead(gained(run, [e.Gain(event.team, coins=-event.price, beers=1)]))
    if type(event) is e.BeerPlaced:
        beers = sorted({*run.beers, event.rolls[-1]} - {event.away})
        return replace(run, beers=tuple(beers), beers_placed=run.beers_placed + 1)
    if type(event) is e.ItemBought:
        return _item_bought(run, event)
    if type(event) is e.ItemDrawn:
        run = replace(run, deck=run.shop + run.deck[len(run.shop) + 1 :])
        return _holding(run, event.team, event.item)
    if type(event) is e.ItemUsed:
        return _item_used(run, event.team, event.item)
    if type(event) is e.ItemLost:
        run = _put_under(run, event.team, event.item)
        return _instead(run) if type(run.task) is Choice else run
    if type(event) is e.DrunkCardDrawn:
        run = replace(run, drunk_used=(*(() if event.reshuffled else run.drunk_used), event.number))
        return _push(run, Dare(event.team, event.card)) if event.card.asks else run
    return None


def _item_bought(run: Run, event: e.ItemBought) -> Run:
    shop, team = run.shop, event.team
    slot, (top, *rest) = shop.index(event.item), run.deck[len(shop) :]
    run = replace(run, deck=(*shop[:slot], top, *shop[slot + 1 :], *rest))
    return _holding(_instead(gained(run, [e.Gain(team, coins=-event.price)])), team, event.item)


def _item_used(run: Run, team: int, item: ItemId) -> Run:
    if item == "happy_hour":
        run = replace(run, discount=run.rules.items[item].amount)
    elif item == "spilled_pint":
        run = replace(run, spills=(*run.spills, (run.teams[team].space, team)))
    return _amended(_put_under(run, team, item), item=item)


def _in_a_minigame(run: Run, event: e.Event) -> Run | None:
    if type(event) is e.Answered:
        return _answered(run, event)
    if type(event) is e.MinigameCalled:
        contest = Contest(event.purpose, event.pile, event.sides, event.players, event.stake)
        return _push(run, contest)
    if type(event) is e.CardDrawn:
        return _card_drawn(run, event)
    if type(event) is e.PlayBegan:
        if event.crowd is None:
            return _amended(run, step=event.form)
        everyone = tuple([(seat,) for seat in event.crowd])
        return _amended(run, step=event.form, sides=everyone, players=everyone)
    if type(event) is e.MatchBegan:
        contest = _contest(run)
        card = contest.drawn.card if contest.drawn else ""
        script = run.rules.script(card, bool(contest.sitting_out))
        setting = Setting(script, contest.players, run.crowd)
        run = replace(run, begun=(*run.begun, event.secret))
        return _amended(run, match=Match(setting, event.secret, watched=False))
    if type(event) is e.Decided:
        return _decided(run, event)
    if type(event) is e.Switched:
        players = tuple(
            tuple(event.seat if run.team_of(seat) == event.team else seat for seat in side)
            for side in _contest(run).players
        )
        return _amended(_swapped(run, [event.team]), players=players)
    if type(event) is e.SatOut:
        return _instead(run, _sat_out(run, event))
    if type(event) is e.PartnersJoined:
        return _amended(run, players=event.players)
    if type(event) is e.QuestionsDealt:
        match = replace(cast(Match, _contest(run).match), questions=event.questions)
        return _amended(replace(run, heard=run.heard + event.questions), match=match)
    if type(event) is e.AnswerHidden:
        secrets = secrets_so_far(run) if is_on_show(run, event.text) else [ANY_MATCH]
        return hiding(run, (*run.hidden, *((secret, event.text) for secret in secrets)))
    if type(event) is e.Voided:
        return _instead(replace(run, round_over=run.round_over or event.ends_round))
    if type(event) is e.TakenBack:
        return _taken_back(run, event)
    return None


def _sat_out(run: Run, event: e.SatOut) -> Contest:
    contest = _contest(run).as_called
    if not event.teams:
        return contest
    sides = tuple([(run.team_of(seat),) for (seat,) in event.players])
    called = contest.sides, contest.players
    return replace(
        contest, sides=sides, players=event.players, sitting_out=event.teams, called=called
    )


def _card_drawn(run: Run, event: e.CardDrawn) -> Run:
    contest, used = _contest(run).as_called, run.used
    if event.reshuffled:
        used = tuple([one for one in used if one[0] != contest.pile])
    if contest.purpose != "coin":
        used += ((contest.pile, event.slot),)
    draws, players = contest.draws + 1, contest.line_up
    contest = replace(contest, step="intro", drawn=event, draws=draws, match=None, players=players)
    return _instead(replace(run, draws=run.draws + 1, used=used), contest)


def _decided(run: Run, event: e.Decided) -> Run:
    contest = _contest(run)
    if run.board and not contest.purses:
        contest = replace(contest, purses=tuple([team.coins for team in run.teams]))
    earlier = () if run.crowd else _still_last(run, contest)
    run = _instead(replace(gained(run, event.gains), last=Result(contest, event), earlier=earlier))
    if contest.step == "correction" or contest.purpose == "coin":
        return run
    if not run.crowd:
        run = _swapped(run, chain(*contest.sides))
    if contest.purpose != "round":
        return run
    line_ups = tuple((dict(run.line_ups) | {contest.pile: contest.as_called.sides}).items())
    return replace(run, round_over=True, line_ups=line_ups)


def _still_last(run: Run, contest: Contest) -> tuple[Result, ...]:
    """The results of the teams that have not played since, nor in this contest."""
    played, kept = {*chain(*contest.sides)}, list[Result]()
    for result in filter(None, (run.last, *reversed(run.earlier))):
        if teams := {*chain(*result.contest.sides)} - played:
            played |= teams
            kept.insert(0, result)
    return tuple(kept)


def _taken_back(run: Run, event: e.TakenBack) -> Run:
    last = cast(Result, run.last)
    run = _reopened(replace(gained(run, event.gains), last=None))
    spent = (*last.contest.spent, *last.decided.gains, *event.gains)
    again = replace(last.contest, step="correction", match=None, spent=spent)
    return _push(run, replace(again, overturned=last.decided.places))
