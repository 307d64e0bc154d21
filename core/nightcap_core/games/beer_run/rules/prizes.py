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
    gains = gains_for(run, contest, places, caught)
    referee.emit(e.Decided(title, places, tuple(gains), tie_break))
    counts = contest.step != "correction" or run.rules.exact_corrections
    if counts and len(places) > 1 and run.options.drinks != "off":
        _losers_sip(referee, contest, places)


def gains_for(run: Run, contest: Contest, places: e.Sides, caught: int = 0) -> list[e.Gain]:
    if contest.purpose == "coin":
        gains = [e.Gain(contest.sides[0][0], coins=caught)]
    else:
        gains = _gains(run, contest, places) if places else []
    if contest.spent:
        gains = [_less_spent(run, gain, contest.spent) for gain in gains]
    return gains


def _less_spent(run: Run, gain: e.Gain, spent: tuple[e.Gain, ...]) -> e.Gain:
    """A team that wins again after a take-back is not paid twice."""
    for score in ("coins", "wins", "points")[: None if run.rules.exact_corrections else 1]:
        if (won := getattr(gain, score)) > 0:
            gone = sum([getattr(one, score) for one in spent if one.team == gain.team])
            gain = replace(gain, **{score: max(won - gone, 0)})
    return gain


def _pays(run: Run, contest: Contest, team: int, stake: int) -> int:
    """What it has of the stake, and in a correction no more than it had at first."""
    then = contest.purses[team] if contest.purses and run.rules.exact_corrections else stake
    return min(stake, then, run.teams[team].coins)


def _gains(run: Run, contest: Contest, places: e.Sides) -> list[e.Gain]:
    winners = places[0]
    if isinstance(run.options, PartyOptions):
        return _crowd_gains(run.options, places)
    if contest.purpose == "battle":
        return _battle(run, contest, winners[0], places[1][0])
    if contest.purpose == "showdown":
        loser = places[1][0]
        taken = _pays(run, contest, loser, run.rules.items["showdown"].amount)
        return [e.Gain(winners[0], coins=taken, wins=1), e.Gain(loser, coins=-taken)]
    coins = run.rules.win_coins if isinstance(run.options, FullOptions) else 0
    # A team that had to sit out gets what one that played could expect.
    share = coins // len(contest.sides)
    shares = [e.Gain(team, coins=share) for team in contest.sitting_out if share]
    return [*[e.Gain(team, coins=coins, wins=1) for team in winners], *shares]


def _battle(run: Run, contest: Contest, first: int, second: int) -> list[e.Gain]:
    """Stakes change hands only here, so a void battle has nothing to give back."""
    losers = [team for team in range(len(run.teams)) if team not in (first, second)]
    lost = {team: _pays(run, contest, team, contest.stake) for team in losers}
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


def _losers(run: Run, places: e.Sides) -> list[int]:
    # In a crowd nearly everyone fails to win, so only those who come last have lost.
    return [team for group in (places[1:][-1:] if run.crowd else places[1:]) for team in group]


def _losers_sip(referee: Referee, contest: Contest, places: e.Sides) -> None:
    losers, sipped = _losers(referee.run, places), _losers(referee.run, contest.overturned)
    own_side = next((side for side in contest.sides if losers[0] in side), (losers[0],))
    opponents = min(sum(map(len, places)) - len(own_side), referee.run.rules.most_opponents)
    referee.sip(
        [team for team in losers if team not in sipped], opponents * referee.run.options.sips.lost
    )
