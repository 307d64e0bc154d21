"""From what a person types, such as "buy 3 beer, sell all wine", to an order, and back."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import astuple

from nightcap_core import Malformed
from nightcap_core.text import quoted

from ..rules.constants import DRINK_COUNT, DRINKS
from ..rules.messages import MAX_UNITS, Order, Units
from ..rules.view import ExchangeTable

_SIGNS = {"buy": 1, "+": 1, "sell": -1, "-": -1}
_ALL = ("all", "max", "everything")
_PASS = (["pass"], ["hold"], ["skip"])
_BREAKS = (",", ";", "and")
# "1.5" and "1,000" stay whole, to be refused rather than read as two numbers.
_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[^\W\d_]+|\S")
_EXAMPLE = "Try: buy 3 beer, sell all wine"


class _Wish(NamedTuple):
    sign: int
    amount: int | None
    """None for as many as possible."""
    drink: int


def parse_order(text: str, table: ExchangeTable, seat: int) -> Order:
    """Whether the order is legal is left to the rules."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("\u2212", "-"))
    if words in _PASS:
        return Order(Units())
    prices, stock = astuple(table.prices), astuple(table.seats[seat].stock)
    wishes = _by_drink(list(_wishes(words)))
    order = [0] * DRINK_COUNT
    for sign, amount, drink in wishes:
        if amount is not None or sign < 0:
            order[drink] = sign * (stock[drink] if amount is None else amount)
    coins = table.seats[seat].coins - sum(map(int.__mul__, order, prices))
    sharing = [drink for sign, amount, drink in wishes if amount is None and sign > 0]
    for done, drink in enumerate(sharing):
        order[drink] = max(coins, 0) // (len(sharing) - done) // prices[drink]
        coins -= order[drink] * prices[drink]
    _require_some(wishes, order)
    return Order(Units(*order))


def order_text(units: Units) -> str:
    amounts = list(zip(DRINKS, astuple(units), strict=True))
    sales = [f"sell {counted(-amount, drink)}" for drink, amount in amounts if amount < 0]
    purchases = [f"buy {counted(amount, drink)}" for drink, amount in amounts if amount > 0]
    return ", ".join(sales + purchases) or "pass"


def counted(units: int, drink: str) -> str:
    return f"{units} {drink.removesuffix('s') if units == 1 else drink}"


def _wishes(words: list[str]) -> Iterator[_Wish]:
    verb, sign = 1, 0
    parts: list[str] = []
    for last, word in pairwise(["", *words, ","]):
        # A verb carries on to the next drink, but in "sell all, max beer" the beer is bought.
        if word == "max" and last != "sell" and not parts:
            verb = 1
        if word in _BREAKS or word in ("buy", "sell"):
            if parts:
                yield from _unfinished(parts, sign or verb)
            verb, sign, parts = _SIGNS.get(word, verb), 0, []
        elif word in _SIGNS:
            sign = _SIGNS[word]
        else:
            parts.append(_understood(word))
            if len(parts) == 2:
                yield _wish(parts, sign or verb)
                sign, parts = 0, []


def _understood(word: str) -> str:
    if word in _ALL:
        return "all"
    if word[0] in "0123456789":
        if not word.isdigit():
            raise _bad(f"{quoted(word)} is no whole number. Write plain digits, such as 12.")
        if len(word) >= len(str(MAX_UNITS)):
            raise _bad(f"{quoted(word)} is more than the bar will ever hold.")
        return word
    meant = [drink for drink in DRINKS if drink.startswith(word) or word == f"{drink}s"]
    if len(meant) > 1:
        raise _bad(f"{quoted(word)} could be {' or '.join(meant)}. Type more of it.")
    if not meant:
        raise _bad(f"{quoted(word)} is no drink or amount. The drinks are {', '.join(DRINKS)}.")
    return meant[0]


def _wish(parts: list[str], sign: int) -> _Wish:
    drinks = [index for index, drink in enumerate(DRINKS) if drink in parts]
    amounts = [part for part in parts if part not in DRINKS]
    if len(amounts) != 1:
        raise _lacking(parts[0])
    return _Wish(sign, None if amounts == ["all"] else int(amounts[0]), drinks[0])


def _unfinished(parts: list[str], sign: int) -> list[_Wish]:
    if parts != ["all"] or sign > 0:
        raise _lacking(parts[0])
    return [_Wish(sign, None, -1)]


def _by_drink(wishes: list[_Wish]) -> list[_Wish]:
    """A bare "sell all" stands for every drink that the order does not name."""
    if not wishes:
        raise _bad(f"An order needs an amount and a drink. {_EXAMPLE}")
    named = [wish for wish in wishes if wish.drink >= 0]
    drinks = [wish.drink for wish in named]
    for drink in drinks:
        if drinks.count(drink) > 1:
            raise _bad(f"The order names {DRINKS[drink]} twice. Give one amount for each drink.")
    if named == wishes:
        return named
    return named + [_Wish(-1, None, drink) for drink in range(DRINK_COUNT) if drink not in drinks]


def _require_some(wishes: list[_Wish], order: list[int]) -> None:
    """An order is final, so one that comes to less than was meant is asked for again."""
    for sign, amount, drink in wishes:
        if amount is None and sign > 0 and not order[drink]:
            raise _bad(f"That leaves no coins for {DRINKS[drink]}. Sell something too, or pass.")
    if not any(order) and any(wish.amount is None for wish in wishes):
        raise _bad("You hold none of that to sell. To sit the round out, type: pass")


def _lacking(part: str) -> Malformed:
    if part in DRINKS:
        return _bad(f"How many {part}? Try: buy 3 {part}, or: max {part}")
    return _bad(f"{quoted(part)} of which drink? {_EXAMPLE}")


def _bad(detail: str) -> Malformed:
    return Malformed("bad_order", detail)
