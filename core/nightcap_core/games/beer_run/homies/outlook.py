"""What a place on the board is worth, in beers: the arithmetic of the `hard` Homie."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple, Self

from ..model.board import Board, Path, Space
from ..model.commands import UseItem
from ..model.components import TEAMS, ItemId
from ..model.rulebook import Rulebook
from ..rules.view import BeerRunTable, BoardView

_FACES = range(1, 7)
_ONE_DIE = dict.fromkeys(_FACES, 1 / 6)
_TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}

_HORIZON = 7
"""Turns. Later ones add about as much to one position as to another."""
_PLENTY = 80
_GAPS = ((6, 0.5), (12, 0.3), (18, 0.2))
"""Steps from one beer to the next, and how likely they are."""
_TIE_BREAK = 0.006
"""A coin that is left at the end."""
_LANDING = {"item": 4, "coin": 5}
_SHOWDOWN_ODDS = 0.6
_SPILL_ODDS = 0.6


class Money(NamedTuple):
    beer_price: int
    win_coins: int


@cache
def prospect(money: Money, turns: int, coins: int, steps: int) -> float:
    """The beers that a team without items will buy, if the next one is `steps` away."""
    if coins > _PLENTY:
        return prospect(money, turns, _PLENTY, steps) + (coins - _PLENTY) * _TIE_BREAK
    if not turns:
        return coins * _TIE_BREAK
    return sum(
        chance * _after_roll(money, turns - 1, coins, steps - face)
        for face, chance in _ONE_DIE.items()
    )


@cache
def _after_roll(money: Money, turns: int, coins: int, steps: int) -> float:
    if steps > 0:
        incomes = (1, 0.55), (1 + money.win_coins, 0.45)
        return sum(
            chance * prospect(money, turns, coins + income, steps) for income, chance in incomes
        )
    bought = int(coins >= money.beer_price)
    left = coins - bought * money.beer_price
    return bought + sum(
        chance * _after_roll(money, turns, left, steps + gap) for gap, chance in _GAPS
    )


class _Route(NamedTuple):
    """All that matters of a walk: what it passes, where it ends, and how far the next beer is."""

    beers: int
    spills: int
    lands_on: Space
    steps: int


def _route(layout: Board, walk: Path, beers: tuple[int, ...], spills: tuple[int, ...]) -> _Route:
    kind = layout.spaces[end := walk[-1]]
    return _Route(
        sum([layout.sites[site - 1] in walk for site in beers]),
        sum([at in walk for at in spills]),
        kind,
        layout.steps_to_beer(layout.twin(end) if kind in ("swap_a", "swap_b") else end, beers),
    )


@lru_cache(8192)
def _routes(
    layout: Board, space: int, steps: int, beers: tuple[int, ...], spills: tuple[int, ...]
) -> tuple[_Route, ...]:
    """One decision weighs the same walks many times, with other coins in hand."""
    return tuple({_route(layout, walk, beers, spills) for walk in layout.walks(space, steps)})


def board_view(table: BeerRunTable) -> BoardView:
    if table.board is None:
        raise LookupError("This version of Beer Run has no board.")
    return table.board


class Outlook(NamedTuple):
    """The table as team `me` judges it. `turns` are those it has after this round's."""

    rules: Rulebook
    table: BeerRunTable
    me: int
    layout: Board
    turns: int
    beers: tuple[int, ...]
    spaces: tuple[int, ...]
    coins: tuple[int, ...]
    discount: int

    @classmethod
    def of(cls, rules: Rulebook, table: BeerRunTable, me: int) -> Self:
        board, turns = board_view(table), (table.rounds or table.round) - table.round
        spaces, coins = zip(*((team.space, team.coins) for team in table.teams), strict=True)
        rules = rules.on_the_crawl() if board.layout.streets else rules
        return cls(
            rules, table, me, board.layout, turns, board.beers, spaces, coins, board.discount
        )

    @property
    def rivals(self) -> list[int]:
        return [team for team in range(TEAMS) if team != self.me]

    @property
    def money(self) -> Money:
        return Money(self.rules.beer_price, self.rules.win_coins)

    def steps(self, team: int) -> int:
        return self.layout.steps_to_beer(self.spaces[team], self.beers)

    def paid(self, giver: int, taker: int, most: int) -> Self:
        coins, amount = list(self.coins), min(most, self.coins[giver])
        coins[giver] -= amount
        coins[taker] += amount
        return self._replace(coins=tuple(coins))

    def moved(self, to: Mapping[int, int]) -> Self:
        return self._replace(spaces=tuple(to.get(n, old) for n, old in enumerate(self.spaces)))

    def spent(self, price: int) -> Self:
        coins = [held - price * (team == self.me) for team, held in enumerate(self.coins)]
        return self._replace(coins=tuple(coins))

    def next_turn(self) -> Self:
        return self._replace(turns=self.turns - 1, discount=0)

    def value(self, use: UseItem | None = None) -> float:
        """Of the turn that is about to be rolled: its own beers, less its rivals'."""
        if use is None:
            return self._rolling(_ONE_DIE)
        me, target, amount = self.me, use.target or 0, self.rules.items[use.item].amount
        match use.item:
            case "double":
                return self._rolling(_TWO_DICE)
            case "loaded_die":
                return self._rolling({target: 1.0})
            case "taxi":
                stop = self.layout.before_beer(self.spaces[me], self.beers)
                return self.moved({me: stop}).value()
            case "happy_hour":
                return self._replace(discount=amount).value()
            case "spilled_pint":
                slips = fmean(self.paid(rival, me, amount).value() for rival in self.rivals)
                return _SPILL_ODDS * slips + (1 - _SPILL_ODDS) * self.value()
            case "stool_swap":
                return self.moved({me: self.spaces[target], target: self.spaces[me]}).value()
            case "sticky_fingers":
                return self.paid(target, me, amount).value()
            case "tip_jar":
                after = self
                for rival in self.rivals:
                    after = after.paid(rival, me, amount)
                return after.value()
            case "moving_day":
                return fmean(after.value() for after in self._beer_moved(target))
            case "showdown":
                won, lost = self.paid(target, me, amount), self.paid(me, target, amount)
                bonus = self._bonus([team.wins for team in self.table.teams], 0.5)(1)
                return _SHOWDOWN_ODDS * (won.value() + bonus) + (1 - _SHOWDOWN_ODDS) * lost.value()

    def uses(self, item: ItemId) -> list[UseItem]:
        targets: Mapping[ItemId, Sequence[int | None]] = {
            "showdown": self.rivals,
            "stool_swap": self.rivals,
            "sticky_fingers": self.rivals,
            "loaded_die": _FACES,
            "moving_day": self.beers,
        }
        return [UseItem(item, target) for target in targets.get(item, [None])]

    def pay(self, space: int) -> int:
        """What landing there is worth, in coins."""
        return self._pays.get(self.layout.spaces[space], 0)

    def after(self, walk: Path) -> float:
        """Its own beers, if it walks this way."""
        return self._best([[_route(self.layout, walk, self.beers, self._spills)]])[0]

    @property
    def _pays(self) -> Mapping[str, int]:
        return {"blue": self.rules.space_coins, "red": -self.rules.space_coins, **_LANDING}

    @property
    def _spills(self) -> tuple[int, ...]:
        return tuple([at for at, team in board_view(self.table).spills if team != self.me])

    def _best(self, choices: Iterable[Iterable[_Route]]) -> list[float]:
        """For each choice of routes, its own beers on the best one."""
        money, turns, pays = self.money, min(self.turns, _HORIZON), self._pays
        purse, price = self.coins[self.me], money.beer_price - self.discount
        spill = self.rules.items.get("spilled_pint")

        def worth(route: _Route) -> float:
            held = max(purse - route.spills * (spill.amount if spill else 0), 0)
            bought = min(route.beers, held // price)
            coins = max(0, held - bought * price + pays.get(route.lands_on, 0))
            return bought + _after_roll(money, turns, coins, route.steps)

        return [max(map(worth, routes)) for routes in choices]

    def _beer_moved(self, site: int) -> Iterator[Self]:
        kept = [other for other in self.beers if other != site]
        return (self._replace(beers=(*kept, new)) for new in _FACES if new not in self.beers)

    def _rolling(self, totals: Mapping[int, float]) -> float:
        bonus = self._bonus([team.distance for team in self.table.teams], 1.7)
        space, spills = self.spaces[self.me], self._spills
        bests = self._best([_routes(self.layout, space, n, self.beers, spills) for n in totals])
        own = [
            chance * (best + bonus(steps - 3.5))
            for (steps, chance), best in zip(totals.items(), bests, strict=True)
        ]
        return sum(own) - self._threat()

    def _bonus(self, counts: Sequence[int], spread: float) -> Callable[[float], float]:
        """How much likelier some extra makes a bonus beer. `spread` is one turn's deviation."""
        lead = counts[self.me] - max([counts[rival] for rival in self.rivals])
        scale = 2 * spread * math.sqrt(self.turns + 0.5)
        return lambda extra: (math.tanh((lead + extra) / scale) - math.tanh(lead / scale)) / 2

    def _threat(self) -> float:
        """The rivals' beers, where the leader's count most. Some have yet to move this round."""
        money, turns = self.money, min(self.turns, _HORIZON)
        totals = [
            self.table.teams[rival].beers
            + prospect(money, turns + (rival > self.me), self.coins[rival], self.steps(rival))
            for rival in self.rivals
        ]
        best = max(totals)
        return best + math.log(sum(math.exp(total - best) for total in totals))
