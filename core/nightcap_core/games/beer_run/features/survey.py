"""Features of many positions at once, so that training and play share them."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise, product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nightcap_core.learning.networks import Floats

from ..model.board import Board
from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..rules.sides import by_colour
from .board import WAYS
from .picks import TEAM_NAMES, from_the_left
from .position import CARD, COLOURS, ITEMS, PROMPTS, SITES, SPACES, Positions, site_bits

Part: TypeAlias = tuple[Sequence[str], NDArray[Any]]
"""Names, and their numbers along an array's last axis."""

LONGEST_WALK = 12
_MEAN_ROLL = 3.5
_FROM_THE_LEFT = np.array([from_the_left(team) for team in range(TEAMS)])


class _Scale:
    """A feature for each gap between two marks, which rises from 0 to 1 across it."""

    def __init__(self, name: str, *marks: int) -> None:
        self._names = [f"{name}.{low}_to_{high}" for low, high in pairwise(marks)]
        self._low, every = marks[0], np.arange(marks[0], marks[-1] + 1)[:, None]
        self._rows = np.clip((every - marks[:-1]) / np.diff(marks), 0, 1).astype(np.float32)

    def __call__(self, counts: NDArray[Any]) -> Part:
        return self._names, self._rows.take(counts - self._low, axis=0, mode="clip")


_TURNS = _Scale("turns", 0, 1, 2, 3, 5, 8, 14, 24)
_STEPS = _Scale("steps_left", 0, 1, 2, 3, 4, 5, 6, 8, LONGEST_WALK)
_COINS = _Scale("coins", 0, 5, 9, 10, 14, 17, 19, 20, 25, 30, 40, 60, 120)
_TO_BEER = _Scale("to_beer", 1, 2, 3, 4, 6, 7, 10, 14, 24)
_BEER_LEAD = _Scale("beer_lead", -6, -3, -2, -1, 0, 1, 2, 5)
_WIN_LEAD = _Scale("win_lead", -5, -2, -1, 0, 1, 4)


def marked(name: str, among: Sequence[object], places: NDArray[Any]) -> Part:
    """A place past the last marks nothing."""
    rows = np.eye(len(among) + 1, len(among), dtype=np.float32)
    return [f"{name}.{one}" for one in among], rows.take(places, axis=0, mode="clip")


def plain(**numbers: NDArray[Any]) -> Part:
    return list(numbers), np.stack(list(numbers.values()), axis=-1, dtype=np.float32)


def joined(parts: Sequence[Part]) -> Part:
    names = [name for own, _ in parts for name in own]
    return names, np.concatenate([numbers for _, numbers in parts], axis=-1, dtype=np.float32)


def _rolls_left(at: Positions) -> NDArray[Any]:
    """By team."""
    later = np.arange(TEAMS) - at["me"][:, None]
    left: NDArray[Any] = at["turns"][:, None] + (later + (at["dice"] > 0)[:, None] > 0)
    return left


def lead(counts: NDArray[Any]) -> NDArray[Any]:
    """By team, over the best of the others."""
    one, two, three = (counts[:, _FROM_THE_LEFT[:, rival]] for rival in range(1, TEAMS))
    ahead: NDArray[Any] = counts - np.maximum(np.maximum(one, two), three)
    return ahead


def _bonus_odds(at: Positions) -> tuple[NDArray[Any], NDArray[Any]]:
    """By team, roughly its chances of the bonus beers for wins and for distance."""
    rolls = _rolls_left(at)
    second_die = (at["dice"] == 2)[:, None] & (np.arange(TEAMS) == at["me"][:, None])
    distance = at["distance"] + _MEAN_ROLL * (rolls + second_die)
    by_wins = (lead(at["wins"]) + 0.3) / np.sqrt(at["turns"][:, None] + 1)
    by_distance = (lead(distance) + 0.4) / np.sqrt(rolls @ np.ones((TEAMS, 1)) / TEAMS + 0.02)
    return (1 + np.tanh(1.2 * by_wins - 0.3)) / 2, (1 + np.tanh(0.35 * by_distance - 0.2)) / 2


@cache
def minigame_odds() -> Floats:
    """By the four colours and a team, its chance in the round's minigame, if all sides are level.

    `NO_COLOUR` stands for a turn that is still to come.
    """
    odds = np.zeros((len(COLOURS),) * TEAMS + (TEAMS,), np.float32)
    for places in product(range(len(COLOURS)), repeat=TEAMS):
        odds[places] = 1 / len(by_colour(tuple(COLOURS[place] for place in places))[1])
    for team in range(TEAMS):
        odds = np.concatenate([odds, odds.mean(axis=team, keepdims=True)], axis=team)
    return odds


class Survey:
    """It works out one board's distances once."""

    def __init__(self, rules: Rulebook) -> None:
        layout = rules.board
        self._price, self.spaces = rules.beer_price, range(len(layout.spaces))
        self.to_site = np.array(
            [[layout.steps_to(space, site) for site in layout.sites] for space in self.spaces]
        )
        self.nearest = np.zeros((2**SITES, len(self.spaces), rules.beers), np.intp)
        """By the sites' bits and a space, those sites from 0, the nearest first."""
        for sites in combinations(range(SITES), rules.beers):
            order = self.to_site[:, sites].argsort(axis=1, kind="stable")
            self.nearest[site_bits([site + 1 for site in sites])] = np.array(sites)[order]
        self.to_beers = self.to_site[np.array(self.spaces)[:, None], self.nearest]
        self._ends, self._passes = _ways(layout)
        self._kinds = np.array([[kind == one for one in SPACES] for kind in layout.spaces], "f4")
        self._sites = np.array(layout.sites)

    def of_teams(self, at: Positions) -> Part:
        """By position and team."""
        sites, rows = at["sites"][:, None], np.arange(len(at))
        to_beers, goal = self.to_beers[sites, at["space"]], self.nearest[sites, at["space"], 0]
        for_wins, for_distance = _bonus_odds(at)
        worth = at["beers"] + at["coins"] / (1.5 * self._price) + for_wins + for_distance
        return joined(
            [
                _COINS(at["coins"]),
                _TO_BEER(to_beers[..., 0]),
                _BEER_LEAD(lead(at["beers"])),
                _WIN_LEAD(lead(at["wins"])),
                ([f"holds.{item}" for item in ITEMS], np.minimum(at["held"], 2) / np.float32(2)),
                plain(
                    to_second_beer=to_beers[..., 1] / len(self.spaces),
                    same_beer=goal == goal[rows, at["me"], None],
                    coin_lead=np.tanh(lead(at["coins"]) / 12),
                    wins_bonus=for_wins,
                    distance_bonus=for_distance,
                    standing=np.tanh(lead(worth) / np.sqrt(at["turns"][:, None] + 2)),
                    minigame_odds=minigame_odds()[tuple(at["colour"].T)],
                ),
            ]
        )

    def of_night(self, at: Positions) -> Part:
        beers = at["sites"][:, None] >> np.arange(SITES) & 1
        sites = [f"site{site + 1}" for site in range(SITES)], beers
        return joined([_TURNS(at["turns"]), marked("seat", range(TEAMS), at["me"]), sites])

    def of_choice(self, at: Positions) -> Part:
        """All that the team whose turn it is goes by."""
        rows, me = np.arange(len(at)), at["me"]
        names, teams = self.of_teams(at)
        teams = teams[rows[:, None], _FROM_THE_LEFT[me]].reshape(len(at), -1)
        odds = {}
        for place, colour in enumerate(COLOURS):
            colours = at["colour"].copy()
            colours[rows, me] = place
            odds[f"minigame_odds.{colour}"] = minigame_odds()[(*colours.T, me)]
        return joined(
            [
                marked("prompt", PROMPTS, at["stage"]),
                self.of_night(at),
                _STEPS(at["steps"]),
                marked("space", self.spaces, at["space"][rows, me]),
                plain(discount=at["discount"] / self._price, **odds),
                ([f"drunk_card.{part}" for part in CARD], np.tanh(at["card"] / np.float32(12))),
                ([f"shop.{item}" for item in ITEMS], at["shop"] > 0),
                ([f"{team}.{name}" for team in TEAM_NAMES for name in names], teams),
                self._of_ways(at),
            ]
        )

    def _of_ways(self, at: Positions) -> Part:
        """For each way on from a fork, what the rest of the walk can end on and pass."""
        rows, me, size = np.arange(len(at)), at["me"], len(self.spaces)
        where = at["space"][rows, me], np.minimum(at["steps"], LONGEST_WALK)
        ends, passes = self._ends[where], self._passes[where]
        beers = at["sites"][:, None] >> np.arange(SITES) & 1
        spills = at["spills"][rows[:, None], _FROM_THE_LEFT[me, 1:], :size].max(axis=1) > 0
        closeness = 1 / np.sqrt(self.to_beers[at["sites"], :, 0], dtype=np.float32)
        names, ways = joined(
            [
                (SPACES, np.minimum(ends @ self._kinds, 1)),
                plain(
                    beer=(passes[..., self._sites] & (beers[:, None] > 0)).any(axis=2),
                    spill=(passes & spills[:, None]).any(axis=2),
                    near_beer=(ends * closeness[:, None]).max(axis=2),
                ),
            ]
        )
        return [f"way{way}.{name}" for way in WAYS for name in names], ways.reshape(len(at), -1)


def _ways(layout: Board) -> tuple[Floats, NDArray[np.bool_]]:
    """By a space, the steps left and a way: the spaces that a walk can end on, and step on."""
    size = len(layout.spaces)
    shape = size, LONGEST_WALK + 1, len(WAYS), size
    ends, passes = np.zeros(shape, np.float32), np.zeros(shape, np.bool_)
    for space, steps in product(range(size), range(1, LONGEST_WALK + 1)):
        if len(exits := layout.exits(space)) > 1:
            for walk in layout.walks(space, steps):
                way = space, steps, exits.index(walk[0])
                ends[way][walk[-1]], passes[way][list(walk)] = 1, True
    return ends, passes
