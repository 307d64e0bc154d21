"""What a place on the board is worth, in beers: the arithmetic of the `hard` Homie."""

import math
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from statistics import fmean
from typing import NamedTuple, Self, get_args

from msgspec import Struct
from msgspec.structs import replace

from ..model.board import Board, Path, Space
from ..model.commands import UseItem
from ..model.components import TEAMS, ItemId
from ..model.rulebook import Rulebook
from ..rules.view import Seen, board_view

_FACES = range(1, 7)
_ONE_DIE = dict.fromkeys(_FACES, 1 / 6)
_TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}

_LONGEST_WALK = max(_TWO_DICE)
_RIVALS = [tuple(rival for rival in range(TEAMS) if rival != team) for team in range(TEAMS)]

HORIZON = 7
"""Turns. Later ones add about as much to one position as to another."""
PLENTY = 80
_GAPS = ((6, 0.5), (12, 0.3), (18, 0.2))
"""Steps from one beer to the next, and how likely they are."""
TIE_BREAK = 0.006
"""A coin that is left at the end."""
SHOWDOWN_ODDS = 0.6
SPILL_ODDS = 0.6


class Money(NamedTuple):
    beer_price: int
    win_coins: int


@cache
def prospect(money: Money, turns: int, coins: int, steps: int) -> float:
    """The beers that a team without items will buy, if the next one is `steps` away."""
    if coins > PLENTY:
        return prospect(money, turns, PLENTY, steps) + (coins - PLENTY) * TIE_BREAK
    if not turns:
        return coins * TIE_BREAK
    return sum(
        chance * after_roll(money, turns - 1, coins, steps - face)
        for face, chance in _ONE_DIE.items()
    )


@cache
def after_roll(money: Money, turns: int, coins: int, steps: int) -> float:
    if steps > 0:
        incomes = (1, 0.55), (1 + money.win_coins, 0.45)
        return sum(
            chance * prospect(money, turns, coins + income, steps) for income, chance in incomes
        )
    bought = int(coins >= money.beer_price)
    left = coins - bought * money.beer_price
    return bought + sum(
        chance * after_roll(money, turns, left, steps + gap) for gap, chance in _GAPS
    )


class _Table(dict[int, Sequence[float]]):
    """`after_roll` by coins and then by steps, which takes far less time to look up."""

    def __init__(self, money: Money, turns: int, most_steps: int) -> None:
        self._worth, self._steps = partial(after_roll, money, turns), range(most_steps + 1)

    def __missing__(self, coins: int) -> Sequence[float]:
        row = self[coins] = array("d", [self._worth(max(coins, 0), one) for one in self._steps])
        return row


_table = cache(_Table)


class _Route(Struct, frozen=True):
    """A walk, how many beers it passes, where it ends, and how far the next beer is from there."""

    walk: Path
    beers: int
    lands_on: Space
    steps: int


@lru_cache(2048)
def _routes(layout: Board, space: int, beers: tuple[int, ...]) -> list[list[_Route]]:
    """By length, every walk from that space."""

    def route(walk: Path) -> _Route:
        kind = layout.spaces[end := walk[-1]]
        rest = layout.twin(end) if kind in ("swap_a", "swap_b") else end
        passed = sum([at in walk for at in layout.spaces_of(beers)])
        return _Route(walk, passed, kind, layout.steps_to_beer(rest, beers))

    return [[], *([*map(route, layout.walks(space, n + 1))] for n in range(_LONGEST_WALK))]


def _lead(counts: list[int], team: int) -> int:
    return counts.pop(team) - max(counts)


def bonus_gain(lead: int, turns: int, spread: float, extra: float) -> float:
    """How much likelier `extra` makes a bonus beer. `spread` is one turn's deviation."""
    scale = 2 * spread * math.sqrt(turns + 0.5)
    return (math.tanh((lead + extra) / scale) - math.tanh(lead / scale)) / 2


@lru_cache(4096)
def _strides(lead: int, turns: int) -> list[float]:
    """By its length, what a walk does for the bonus beer for distance."""
    return [bonus_gain(lead, turns, 1.7, steps - 3.5) for steps in range(_LONGEST_WALK + 1)]


@cache
def space_pays(space_coins: int) -> Mapping[str, int]:
    """What landing on each kind of space is worth, in coins."""
    kinds = dict.fromkeys(get_args(Space), 0)
    return kinds | {"blue": space_coins, "red": -space_coins, "item": 4, "coin": 5}


class Outlook(Struct, frozen=True):
    """The table as team `me` judges it. `turns` are those it has after this round's."""

    rules: Rulebook
    money: Money
    table: Seen
    me: int
    rivals: tuple[int, ...]
    layout: Board
    turns: int
    beers: tuple[int, ...]
    spaces: Sequence[int]
    coins: Sequence[int]
    discount: int
    spills: Sequence[int]
    """The spaces of its rivals' pints."""
    lead: int
    """In distance."""

    @classmethod
    def of(cls, rules: Rulebook, table: Seen, me: int) -> Self:
        board = board_view(table)
        rules = rules.on_the_crawl() if board.layout.streets else rules
        return cls(
            rules,
            Money(rules.beer_price, rules.win_coins),
            table,
            me,
            _RIVALS[me],
            board.layout,
            (table.rounds or table.round) - table.round,
            board.beers,
            [team.space for team in table.teams],
            [team.coins for team in table.teams],
            board.discount,
            [at for at, team in board.spills if team != me] if board.spills else (),
            _lead([team.distance for team in table.teams], me),
        )

    def steps(self, team: int) -> int:
        return self.layout.steps_to_beer(self.spaces[team], self.beers)

    def paid(self, giver: int, taker: int, most: int) -> Self:
        coins, amount = list(self.coins), min(most, self.coins[giver])
        coins[giver] -= amount
        coins[taker] += amount
        return replace(self, coins=coins)

    def moved(self, to: Mapping[int, int]) -> Self:
        return replace(self, spaces=[to.get(n, old) for n, old in enumerate(self.spaces)])

    def spent(self, price: int) -> Self:
        coins = list(self.coins)
        coins[self.me] -= price
        return replace(self, coins=coins)

    def next_turn(self) -> Self:
        return replace(self, turns=self.turns - 1, discount=0)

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
                return replace(self, discount=amount).value()
            case "spilled_pint":
                slips = fmean([self.paid(rival, me, amount).value() for rival in self.rivals])
                return SPILL_ODDS * slips + (1 - SPILL_ODDS) * self.value()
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
                return fmean([after.value() for after in self._beer_moved(target)])
            case "showdown":
                won, lost = self.paid(target, me, amount), self.paid(me, target, amount)
                lead = _lead([team.wins for team in self.table.teams], me)
                bonus = bonus_gain(lead, self.turns, 0.5, 1)
                return SHOWDOWN_ODDS * (won.value() + bonus) + (1 - SHOWDOWN_ODDS) * lost.value()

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
        return space_pays(self.rules.space_coins)[self.layout.spaces[space]]

    def ways(self, steps: int) -> dict[int, float]:
        """By the first step, its own beers on the best walk of that length."""
        routes = _routes(self.layout, self.spaces[self.me], self.beers)[steps]
        exits = self.layout.exits(self.spaces[self.me])
        worths = self._best([[one for one in routes if one.walk[0] == to] for to in exits])
        return dict(zip(exits, worths, strict=True))

    def _best(self, choices: Iterable[Iterable[_Route]]) -> list[float]:
        """For each choice of routes, its own beers on the best one."""
        money, pays = self.money, space_pays(self.rules.space_coins)
        later = _table(money, min(self.turns, HORIZON), len(self.layout.spaces))
        purse, price, spills = self.coins[self.me], money.beer_price - self.discount, self.spills
        bests = []
        for routes in choices:
            best = 0.0
            for route in routes:
                coins = purse
                for at in spills:
                    if at in route.walk:
                        coins = max(coins - self.rules.items["spilled_pint"].amount, 0)
                bought = route.beers and min(route.beers, coins // price)
                coins += pays[route.lands_on] - bought * price
                worth = bought + later[coins][route.steps]
                best = worth if worth > best else best
            bests.append(best)
        return bests

    def _beer_moved(self, site: int) -> list[Self]:
        kept = [other for other in self.beers if other != site]
        free = [new for new in _FACES if new not in self.beers]
        return [replace(self, beers=tuple(sorted([*kept, new]))) for new in free]

    def _rolling(self, totals: Mapping[int, float]) -> float:
        routes = _routes(self.layout, self.spaces[self.me], self.beers)
        bests, bonuses = (
            self._best(map(routes.__getitem__, totals)),
            _strides(self.lead, self.turns),
        )
        own = [totals[n] * (best + bonuses[n]) for n, best in zip(totals, bests, strict=True)]
        return sum(own) - self._threat()

    def _threat(self) -> float:
        """The rivals' beers, where the leader's count most. Some have yet to move this round."""
        money, turns, totals = self.money, min(self.turns, HORIZON), []
        steps = self.layout.steps_from_each(self.beers)
        for rival in self.rivals:
            left, away = turns + (rival > self.me), steps[self.spaces[rival]]
            totals.append(
                self.table.teams[rival].beers + prospect(money, left, self.coins[rival], away)
            )
        best = max(totals)
        return best + math.log(sum([math.exp(total - best) for total in totals]))
