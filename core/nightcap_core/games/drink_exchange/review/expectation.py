"""Worth split exactly into trading and luck. Amounts are whole `PAIRS`ths of a coin."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules import arithmetic as rule
from ..rules import messages as m
from ..rules.constants import EVENTS, EventId
from ..rules.settle import Books
from ..rules.state import Exchange, evolve, first_state
from ..traders.values import PAIRS, value_over_pairs


class Split(NamedTuple):
    before: int
    expected: int
    after: int

    @property
    def trading(self) -> int:
        return self.expected - self.before

    @property
    def luck(self) -> int:
        return self.after - self.expected


def expected_worth(before: Exchange, event: EventId, orders: Sequence[m.Units]) -> list[int]:
    """By seat. No unit's fate depends on another's, so each drink's mean can be looked up."""
    books = Books(before)
    books.demand(orders)
    books.trades(orders)
    by_drink = value_over_pairs(before.rules)[EVENTS.index(event)]
    values = [by_price[price] for by_price, price in zip(by_drink, books.prices, strict=True)]
    holdings = zip(books.coins, books.stock, strict=True)
    return [rule.worth(PAIRS * coins, stock, values) for coins, stock in holdings]


def splits(state: Exchange) -> Iterator[list[Split]]:
    """By finished round and seat, from the public history alone."""
    books = first_state(state.rules, None, state.seats)
    worth: Sequence[int] = books.coins
    for past in state.history:
        expected, after = expected_worth(books, past.event, past.orders), past.stages[-1].worth
        yield [
            Split(PAIRS * old, mean, PAIRS * new)
            for old, mean, new in zip(worth, expected, after, strict=True)
        ]
        for stage in past.stages:
            books = evolve(books, stage)
        worth = after


def totals(by_round: Sequence[Sequence[Split]], seat: int) -> dict[str, float]:
    """A seat's luck and trading in coins."""
    own = [seats[seat] for seats in by_round]
    luck, trading = sum(one.luck for one in own), sum(one.trading for one in own)
    return {"luck": luck / PAIRS, "trading": trading / PAIRS}
