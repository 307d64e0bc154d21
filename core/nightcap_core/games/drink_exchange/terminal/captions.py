"""Drink Exchange's orders and rounds, as a replay tells them."""

from collections.abc import Iterator, Sequence
from operator import add

from msgspec.structs import astuple

from nightcap_core.telling import Caption, Happening, News, listed

from ..rules import messages as m
from ..rules.constants import DRINKS
from ..rules.state import Round
from ..rules.view import ExchangeTable
from ..rules.words import TITLES, hour
from .typed_orders import counted

_LARGE_CHANGE = 0.25


def caption(step: Happening[ExchangeTable]) -> Caption:
    before, after = step.before, step.after
    news: list[News] = []
    if len(after.history) > len(before.history):
        news += _round(before, after.history[-1], step.names)
    for event in step.events:
        if isinstance(event, m.RoundOpened):
            news.append(News(f"On the board at {hour(event.round)}: {TITLES[event.event]}."))
    if isinstance(step.command, m.Order):
        # An order may be filled only in part.
        asked = _trades(step.command.units, "")
        return Caption("orders", f"asks to {asked}" if asked else "sits the round out", news, 0)
    return Caption(news=news)


def standing(before: ExchangeTable, after: ExchangeTable, seat: int, names: Sequence[str]) -> str:
    was, now = _rank(before, seat), _rank(after, seat)
    best = max(one.worth for number, one in enumerate(after.seats) if number != seat)
    rival = next(n for n, one in enumerate(after.seats) if n != seat and one.worth == best)
    if after.seats[seat].worth == best:
        return f"{names[seat]} is level with {names[rival]}."
    if now:
        verb = "trails" if was or not before.history else "falls behind"
    else:
        verb = "overtakes" if was else "leads"
    gap = counted(abs(after.seats[seat].worth - best), "coins")
    return f"{names[seat]} {verb} {names[rival]} by {gap}."


def _rank(table: ExchangeTable, seat: int) -> int:
    return sum(one.worth > table.seats[seat].worth for one in table.seats)


def _round(before: ExchangeTable, past: Round, names: Sequence[str]) -> Iterator[News]:
    """What the market did, and then what that did to each seat, the greatest change first."""
    yield from _market(before, past)
    trades = next(stage for stage in past.stages if isinstance(stage, m.TradesFilled))
    was, now = [one.worth for one in before.seats], past.stages[-1].worth
    for seat in sorted(range(len(was)), key=lambda one: -abs(now[one] - was[one])):
        if was[seat] == now[seat]:
            continue
        stock, fill = astuple(before.seats[seat].stock), trades.fills[seat]
        held = _trades(m.Units(*map(add, stock, astuple(fill))), "").removeprefix("buy ")
        did = _trades(fill, "s")
        if any(old and old + got for old, got in zip(stock, astuple(fill), strict=True)):
            did = f"{did} to hold {held}" if did else f"holds {held}"
        went = (
            f"is worth {counted(now[seat], 'coins')}, {'up' if now[seat] > was[seat] else 'down'}"
        )
        large = abs(now[seat] - was[seat]) > _LARGE_CHANGE * was[seat]
        told = f"{names[seat]} {did or 'sits out'}, and {went} from {was[seat]}."
        yield News(told, 3 if large else 2, (seat,))


def _market(before: ExchangeTable, past: Round) -> Iterator[News]:
    card, gone = f"“{TITLES[past.event]}”", list[str]()
    effects: dict[str, list[str]] = {f"{card} brings": [], "The dice bring": []}
    for stage in past.stages:
        if not isinstance(stage, m.PricesMoved):
            continue
        own = effects[f"{card} brings" if isinstance(stage, m.EventApplied) else "The dice bring"]
        if stage.poured and any(stage.payouts):
            drinks = "every drink" if stage.poured == DRINKS else listed(stage.poured)
            own.append(f"a pour-out on {drinks}")
        own += [f"a sell-out of {drink}" for drink in stage.sold_out]
        own += [f"a spill of {drink}" for drink in stage.spilled]
        gone += [*stage.sold_out, *stage.spilled]
    for cause, own in effects.items():
        if own:
            yield News(f"{cause} {listed(own, len(own))}.", 3)
    prices = zip(DRINKS, astuple(before.prices), astuple(past.stages[-1].prices), strict=True)
    moved = [one for one in prices if one[0] not in gone and one[1] != one[2]]
    most = sorted(moved, key=lambda one: -abs(one[2] - one[1]) / one[1])[:2]
    if told := [f"{drink} from {old} to {counted(new, 'coins')}" for drink, old, new in most]:
        yield News(f"The round of {card} takes {listed(told)}.", 2)


def _trades(units: m.Units, ending: str) -> str:
    amounts = list(zip(DRINKS, astuple(units), strict=True))
    parts = [
        f"{verb}{ending} {listed(drinks, 5)}"
        for verb, sign in (("sell", -1), ("buy", 1))
        if (drinks := [counted(abs(n), drink) for drink, n in amounts if n * sign > 0])
    ]
    return ", ".join(parts)
