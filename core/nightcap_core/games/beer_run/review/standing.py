"""What the model of the board knows of a night, and the features that its network reads."""

from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from nightcap_core.learning.networks import Floats

from ..model.board import Board
from ..model.components import TEAMS, DrunkCard, ItemId
from ..model.state import Choice, Contest, Dare, Run, Turn, Walk
from ..rules.board import board_of
from . import futures
from .odds import LEVELS, Company

MEAN_ROLL = 3.5

_ITEMS: tuple[ItemId, ...] = get_args(ItemId)
_FACES = range(1, 7)
_CATCH = 5
"""Of the coins that are tossed."""
_WORTH = {"blue": 3, "red": -3, "item": 4, "coin": _CATCH, "drunk": 3, "shop": 1}
"""Roughly, in coins, for the network to correct."""
_PLENTY = 160


class Place(Struct, frozen=True, gc=False):
    """A team's. `turns` are the rolls that it has to come."""

    beers: int
    coins: int
    wins: int
    distance: int
    space: int
    items: tuple[ItemId, ...]
    turns: int
    steps: int = 0
    """That it has yet to walk."""
    choice: str = ""
    """`beer`, `shop` or `discard`, or `roll` if it has used this turn's item."""
    discount: int = 0
    promised: int = 0
    """The beers that it has reached, or can on this walk. They count as bought."""

    @property
    def is_done(self) -> bool:
        return not (self.turns or self.steps or self.choice == "beer")


class Standing(Struct, frozen=True):
    places: tuple[Place, ...]
    games: int
    """The rounds' minigames that have yet to be called."""
    board: Board
    beers: tuple[int, ...]
    spills: tuple[tuple[int, int], ...]
    price: int
    company: Company


def standing_of(run: Run, company: Company, games: int) -> Standing:
    """Coins that a card or a toss is about to give count at what they come to on average."""
    moved, steps, choice, extra = len(run.colours), 0, "", [0] * TEAMS
    # Between two turns and after the last, no team is on the move.
    mover, rolled = None, False
    for task in run.tasks:
        if type(task) is Turn:
            mover, choice = task.team, "roll" if task.item else ""
        elif type(task) is Contest:
            extra[task.sides[0][0]] += _CATCH * (task.purpose == "coin")
        elif hasattr(task, "team"):
            mover, rolled = task.team, True
            if type(task) is Walk:
                steps = task.steps
            elif type(task) is Choice:
                choice = task.kind
            elif type(task) is Dare:
                extra = _with_card(extra, task.team, task.card)
    later = max(games - (not run.round_over), 0)
    places = [
        Place(
            team.beers,
            max(team.coins + extra[number], 0),
            team.wins,
            team.distance,
            team.space,
            team.items,
            later + (games > later and number >= moved + rolled),
            *((steps, choice, run.discount) if number == mover else ()),
        )
        for number, team in enumerate(run.teams)
    ]
    board, price = board_of(run), run.rules.beer_price
    # Only `easy` walks past a beer, and the network knows how often.
    if mover is not None and LEVELS[company[mover][0]] != "easy":
        own = places[mover]
        offers = (choice == "beer") + (board.steps_to_beer(own.space, run.beers) <= steps)
        if buys := min(offers, own.coins // run.beer_price):
            coins = own.coins - buys * run.beer_price
            places[mover] = replace(own, beers=own.beers + buys, coins=coins, promised=buys)
    return Standing(tuple(places), games, board, run.beers, run.spills, price, company)


def _with_card(extra: Sequence[int], team: int, card: DrunkCard) -> list[int]:
    gain = max(card.gamble // 2, card.coins) if card.gamble else card.coins + card.rival
    loss = round(card.rival / (TEAMS - 1))
    return [coins + (gain if number == team else -loss) for number, coins in enumerate(extra)]


def features(standing: Standing) -> list[list[float]]:
    """By team."""
    board, beers, spills = standing.board, standing.beers, standing.spills
    rates = futures.board_rates(standing.company)
    ways = [_way(board, beers, place.space, place.steps) for place in standing.places]
    # How far each is from its beer, less the rolls to come: an earlier turn is a head start.
    starts = [
        away - place.steps - MEAN_ROLL * (place.turns - team / TEAMS)
        for team, (place, (_, away, _)) in enumerate(zip(standing.places, ways, strict=True))
    ]
    thirsty = [
        team
        for team, place in enumerate(standing.places)
        if place.promised or (place.turns and place.coins >= standing.price)
    ]
    rows = []
    for team, (place, (site, away, ahead)) in enumerate(zip(standing.places, ways, strict=True)):
        price, coins = standing.price - place.discount, min(place.coins, _PLENTY)
        offers = (place.choice == "beer") + (away <= place.steps)
        buys = min(offers - place.promised, coins // price)
        spare = coins - buys * price
        # Whoever can pay, and gets to the same beer sooner, takes it away.
        racers = [starts[one] for one in thirsty if one != team and ways[one][0] == site]
        rows.append(
            [
                *_time(place.turns, standing.games),
                *_purse(spare, price),
                *ahead,
                *_hand(place.items, place.choice, standing.company[team][0]),
                buys,
                place.promised,
                place.discount / 10,
                rates[team],
                (spare >= price) * ahead[0],
                max(min(starts[team] - min(racers) + 4, 8), 0) / 8 if racers else 0,
                sum([1 if owner == team else -0.5 for _, owner in spills]) if spills else 0,
            ]
        )
    return rows


def common(standing: Standing) -> list[float]:
    return [bool(standing.board.streets)]


@cache
def _time(turns: int, games: int) -> tuple[float, ...]:
    few = [turns == count for count in range(4)]
    return *few, 2 / (1 + turns), np.log1p(turns).item() / 3, games - turns


@cache
def _purse(coins: int, price: int) -> tuple[float, ...]:
    enough = [coins >= price + more for more in (-10, -3, 0, 3, 5, price)]
    return *enough, min(coins / price, 1), min(coins / price, 3) / 2, coins / 80


@lru_cache(2048)
def _hand(items: Sequence[ItemId], choice: str, level: int) -> tuple[float, ...]:
    choices = [choice == kind for kind in ("beer", "shop", "discard", "roll")]
    return *map(items.count, _ITEMS), *choices, *(level == one for one in range(len(LEVELS)))


@lru_cache(4096)
def _way(
    board: Board, beers: tuple[int, ...], space: int, steps: int
) -> tuple[int, int, tuple[float, ...]]:
    """The nearest beer's space, the steps to it, and what lies ahead once `steps` are walked."""
    way = board.way_to_beer(space, beers)
    walks = board.walks(space, steps)
    if len(way) <= steps:
        walks = tuple(walk for walk in walks if way[-1] in walk)
    ends = [walk[-1] for walk in walks] if steps else [space]
    pays = [_WORTH.get(board.spaces[end], 0) for end in ends] if steps else [0]
    swaps = [steps and board.spaces[end] in ("swap_a", "swap_b") for end in ends]
    rests = [board.twin(end) if swap else end for end, swap in zip(ends, swaps, strict=True)]
    aways = [board.steps_to_beer(rest, beers) for rest in rests]
    away, rest = min(zip(aways, rests, strict=True))
    nearest = board.way_to_beer(rest, beers)[-1]
    others = [one for one in beers if board.sites[one - 1] != nearest]
    after = board.steps_to_beer(nearest, tuple(others))
    best = [
        max(_WORTH.get(board.spaces[walk[-1]], 0) for walk in board.walks(rest, face))
        for face in _FACES
    ]
    ahead = (
        max(7 - away, 0) / 6,
        max(13 - away, 0) / 12,
        max(7 - away - after, 0) / 3,
        away / 10,
        fmean(aways) / 10,
        after / 10,
        fmean(best) / 3,
        max(pays) / 4,
        fmean(pays) / 4,
        max(pay / 4 - away / 10 for pay, away in zip(pays, aways, strict=True)),
        len(walks) > 1,
        bool(steps),
    )
    return way[-1], len(way), ahead


def arrays(standings: Sequence[Standing]) -> tuple[Floats, Floats]:
    """As a pooled network takes them: by [team, standing, feature], and by [standing, feature]."""
    own = np.array([features(one) for one in standings], np.float32).swapaxes(0, 1)
    return own, np.array([common(one) for one in standings], np.float32)
