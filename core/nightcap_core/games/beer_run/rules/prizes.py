"""What a minigame's places are worth."""

from msgspec.structs import replace

from ..model import events as e
from ..model.options import FullOptions, PartyOptions
from ..model.state import Contest, Run
from .referee import Referee


def award(
    referee: Referee,
    contest: Contest,
    places: e.Sides,
    *,
    caught: int = 0,
    tie_break: tuple[tuple[int, int], ...] = (),
) -> None:
    run, title = referee.run, contest.drawn.title if contest.drawn else ""
    if contest.purpose == "coin":
        gains = [e.Gain(contest.sides[0][0], coins=caught)]
    else:
        gains = _gains(run, contest, places) if places else []
    gains = [_less_spent(gain, contest.spent) for gain in gains]
    referee.emit(e.Decided(title, places, tuple(gains), tie_break))
    if len(places) > 1 and contest.step != "correction":
        _losers_sip(referee, contest, places)


def _less_spent(gain: e.Gain, spent: tuple[int, ...]) -> e.Gain:
    """A team that wins again after a take-back is not paid twice."""
    if gain.coins <= 0 or not spent:
        return gain
    return replace(gain, coins=max(gain.coins - spent[gain.team], 0))


def _gains(run: Run, contest: Contest, places: e.Sides) -> list[e.Gain]:
    winners = places[0]
    if isinstance(run.options, PartyOptions):
        return _crowd_gains(run.options, places)
    if contest.purpose == "battle":
        return _battle(run, contest.stake, winners[0], places[1][0])
    if contest.purpose == "showdown":
        loser = places[1][0]
        taken = min(run.rules.items["showdown"].amount, run.teams[loser].coins)
        return [e.Gain(winners[0], coins=taken, wins=1), e.Gain(loser, coins=-taken)]
    coins = run.rules.win_coins if isinstance(run.options, FullOptions) else 0
    return [e.Gain(team, coins=coins, wins=1) for team in winners]


def _battle(run: Run, stake: int, first: int, second: int) -> list[e.Gain]:
    """Stakes change hands only here, so a void battle has nothing to give back."""
    lost = {
        n: min(stake, team.coins) for n, team in enumerate(run.teams) if n not in (first, second)
    }
    pot = e.Gain(first, coins=sum(lost.values()), wins=1)
    return [pot, *(e.Gain(team, coins=-coins) for team, coins in lost.items())]


def _crowd_gains(options: PartyOptions, places: e.Sides) -> list[e.Gain]:
    if options.style == "standard":
        return [e.Gain(seat, wins=1) for seat in places[0]]
    gains: list[e.Gain] = []
    players = sum(map(len, places))
    for group in places if options.style == "tournament" else ():
        points, wins = players - len(gains), int(not gains)
        gains += [e.Gain(seat, wins=wins, points=points) for seat in group]
    return gains


def _losers_sip(referee: Referee, contest: Contest, places: e.Sides) -> None:
    # In a crowd nearly everyone fails to win, so only those who come last have lost.
    losers = (
        places[-1] if referee.run.crowd else tuple(team for group in places[1:] for team in group)
    )
    own_side = next((side for side in contest.sides if losers[0] in side), (losers[0],))
    opponents = min(sum(map(len, places)) - len(own_side), referee.run.rules.most_opponents)
    referee.sip(losers, opponents * referee.run.options.sips.lost)
