"""Sentences on who has won a minigame, and on how the night stands."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from nightcap_core.telling import News

from ..model import events as e
from ..rules.view import BeerRunTable, MinigameView
from .phrases import Teams, counted

_BONUSES = {"wins": "winning the most minigames", "distance": "walking farthest"}
_LAST_ROUNDS = 3


def called(event: e.MinigameCalled, title: str, teams: Teams) -> str:
    if event.purpose == "battle":
        return f"Everyone battles at {title}, with {counted(event.stake, 'coins')} each at stake."
    if event.pile and len(event.sides) == 2:
        first, second = (teams.named(*side) for side in event.sides)
        what = "The showdown" if event.purpose == "showdown" else "The minigame"
        return f"{what} is {title}: {first} against {second}."
    return f"The minigame is {title}{', a free-for-all' * bool(event.pile)}."


def decided(event: e.Decided, game: MinigameView | None, teams: Teams) -> News:
    """`game` is that minigame, if the table still shows it."""
    title, gains = event.title, {gain.team: gain for gain in event.gains}
    if not event.places:
        if len(gains) != 1:
            return News(f"Nobody wins {title}.", 2)
        caught = f"catch {counted(event.gains[0].coins, 'coins')} at {title}"
        return News(f"{teams.doing([*gains], caught)}.", 2, teams.seats(gains))
    winners, *others = event.places
    sides, fight = (game.sides, game.purpose) if game else (event.places, "round")
    what = f"win {'' if fight == 'round' else f'the {fight} at '}{title}"
    if len(sides) == 2 and (rivals := [team for team in chain(*sides) if team not in winners]):
        what = (
            f"beat {teams.named(*rivals)} {'' if fight == 'round' else f'in a {fight} '}at {title}"
        )
    clauses = [what + " on a tie-break" * bool(event.tie_break)]
    own = gains.get(winners[0], e.Gain(winners[0]))
    payers = [gain.team for gain in event.gains if gain.coins < 0]
    if own.coins and payers:
        source = f" from {teams.named(*payers)}" * (len(sides) > 2)
        clauses.append(f"take {counted(own.coins, 'coins')}{source}")
    elif own.coins or own.points:
        prize = counted(own.coins, "coins") if own.coins else counted(own.points, "points")
        clauses.append(f"get {prize}{' each' * (len(winners) > 1)}")
    told = teams.doing(winners, *clauses)
    # A loss is as much a team's fortune as a win.
    return News(f"{told}.", 3, teams.seats(chain(winners, *others, *sides)))


def bonuses(table: BeerRunTable, teams: Teams) -> Iterator[News]:
    for kind, why in _BONUSES.items():
        if table.bonuses and (earned := getattr(table.bonuses, kind)):
            told = teams.doing(earned, f"get a bonus beer{' each' * (len(earned) > 1)} for {why}")
            yield News(f"{told}.", 3, teams.seats(range(len(table.teams))))


def race_for_bonuses(
    events: Sequence[e.Event], table: BeerRunTable, teams: Teams
) -> Iterator[News]:
    """Near the end, who has just gone ahead for a bonus beer, or has made sure of one."""
    if table.closing or table.round <= (table.rounds or 0) - _LAST_ROUNDS:
        return
    everyone = teams.seats(range(len(table.teams)))
    for kind, why in _BONUSES.items():
        now = [getattr(team, kind) for team in table.teams]
        was, last_roll = [*now], False
        for event in events:
            if isinstance(event, e.Rolled) and kind == "distance":
                was[event.team] -= sum(event.dice)
                last_roll = (table.round, event.team) == (table.rounds, len(now) - 1)
            for gain in event.gains if isinstance(event, e.Decided) and kind == "wins" else ():
                was[gain.team] -= gain.wins
        ahead = _leaders(now)
        if last_roll or ahead != _leaders(was):
            how = "are sure of" if last_roll else "are now in line for"
            yield News(f"{teams.doing(ahead, f'{how} the bonus beer for {why}')}.", 2, everyone)


def standing(before: BeerRunTable, after: BeerRunTable, team: int, teams: Teams) -> str:
    """Such as `Ada has 3 beers, now ahead of Bo on 2.`"""
    if not after.scores or len(after.teams) < 2:
        return ""
    scores = _scores(after)
    own, best = scores[team], max(one for number, one in enumerate(scores) if number != team)
    rivals = [number for number, one in enumerate(scores) if one == best and number != team]
    led = team < len(before.teams) and _leaders(_scores(before)) == [team]
    if own == best:
        how = "level with"
    else:
        how = f"{'now ' * (not led)}ahead of" if own > best else f"{'now ' * led}behind"
    by_coins = len(own) > 1 and own[0] == best[0]
    held, theirs = (counted(one[0], after.scores[0]) for one in (own, best))
    if by_coins or (len(own) > 1 and not after.bonuses):
        held += f" and {counted(own[1], 'coins')}"
    theirs += f" and {counted(best[1], 'coins')}" if by_coins else ""
    has = teams.doing([team], f"{'end with' if after.bonuses else 'have'} {held}")
    telling = own != best and (by_coins or best[0] > 0)
    return f"{has}, {how} {teams.named(*rivals)}{f' on {theirs}' * telling}."


def final_score(table: BeerRunTable, teams: Teams) -> str:
    return standing(table, table, _leaders(_scores(table))[0], teams) if table.scores else ""


def _scores(table: BeerRunTable) -> list[tuple[int, ...]]:
    """What ranks each team. Bonus beers count from closing time."""
    if table.board is None:
        return [(getattr(team, (*table.scores, "wins")[0]),) for team in table.teams]
    extra = table.bonuses.wins + table.bonuses.distance if table.closing and table.bonuses else ()
    return [(team.beers + extra.count(n), team.coins) for n, team in enumerate(table.teams)]


def _leaders(scores: Sequence[Any]) -> list[int]:
    best = max(scores)
    return [team for team, score in enumerate(scores) if score == best]
