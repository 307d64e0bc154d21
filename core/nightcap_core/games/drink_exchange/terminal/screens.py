"""Drink Exchange as plain text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import astuple

from nightcap_core import SeatPrompt
from nightcap_core.columns import aligned, clipped
from nightcap_core.telling import Caption, Happening
from nightcap_core.terminal import Chart, Terminal
from nightcap_core.text import printable

from ..rules import constants as t
from ..rules import messages as m
from ..rules.rulebook import Rulebook
from ..rules.state import Round
from ..rules.view import ExchangeTable
from ..rules.words import TITLES, hour
from . import captions
from .typed_orders import order_text, parse_order

_NAME_CELLS = 16
_HELP = """\
The highest worth after {rounds} rounds wins: your coins, plus your stock at the last prices.
Everyone orders in secret. The orders move the prices, and are filled at the new ones. \
Then the board's event and two rolls of the dice move them again.
At {sold_out_at} a drink sells out, and pays {sold_out_pays} a unit. \
At {spilled_at} it is spilled, and pays nothing.

  buy 3 beer, sell 2 wine   or, shorter: 3 b -2 w
  max shots                 as many as your coins and your sales pay for
  max beer, max soda        split the coins between them
  sell all wine             all that you hold of it
  sell all, max beer        sell every other drink, and put it all on beer
  pass                      sit the round out"""


class ExchangeTerminal(Terminal[ExchangeTable]):
    shows_next_round = news_has_figures = True

    def __init__(self, rules: Rulebook) -> None:
        self._rules = rules

    def table_lines(self, table: ExchangeTable, names: Sequence[str]) -> list[str]:
        names = short_names(names)
        rows = [
            ["", *t.DRINKS, "coins", "worth"],
            ["Price", *map(str, astuple(table.prices)), "", ""],
        ]
        for name, seat in zip(names, table.seats, strict=True):
            stock = [str(units or ".") for units in astuple(seat.stock)]
            rows.append([name, *stock, str(seat.coins), str(seat.worth)])
        orders = [
            f"{names[own.seat]} ordered: {order_text(own.units)}" for own in table.your_orders
        ]
        return [
            *_board(self._rules, table, names),
            "",
            *aligned(rows, "<" + ">" * (t.DRINK_COUNT + 2)),
            *orders,
        ]

    def news(self, before: ExchangeTable, after: ExchangeTable, names: Sequence[str]) -> list[str]:
        prices, short = _closing_prices(self._rules, after), short_names(names)
        return [
            line
            for index in range(len(before.history), len(after.history))
            for line in _reveal(self._rules, index, after.history[index], prices[index], short)
        ]

    def caption(self, step: Happening[ExchangeTable]) -> Caption:
        return captions.caption(step)

    def standing(
        self, before: ExchangeTable, after: ExchangeTable, seat: int, names: Sequence[str]
    ) -> str:
        return captions.standing(before, after, seat, names)

    def round_name(self, number: int) -> str:
        return hour(number).replace("Midnight", "12 a.m.").replace(" ", "").replace(".", "")

    def question(self, table: ExchangeTable, prompt: SeatPrompt) -> list[str]:
        return [] if table.history else ["Try: buy 3 beer, sell all wine | max shots | pass | help"]

    def help_lines(self) -> list[str]:
        return _HELP.format_map(self._rules._asdict()).splitlines()

    def parse(self, text: str, table: ExchangeTable, prompt: SeatPrompt) -> m.Order:
        return parse_order(text, table, prompt.seat)

    def describe(self, command: Any) -> str:
        if isinstance(command, m.Order):
            return order_text(command.units)
        return super().describe(command)

    def chart(self, table: ExchangeTable) -> Chart:
        series = dict(
            zip(t.DRINKS, zip(*_closing_prices(self._rules, table), strict=True), strict=True)
        )
        return Chart(
            "Prices, hour by hour", series, self._rules.sold_out_at, self._rules.rounds + 1
        )


def short_names(names: Sequence[str]) -> list[str]:
    return [clipped(printable(name), _NAME_CELLS) for name in names]


def _board(rules: Rulebook, table: ExchangeTable, names: Sequence[str]) -> Iterator[str]:
    if len(table.history) == rules.rounds:
        yield "Closing time"
        return
    yield f"Round {table.round} of {rules.rounds}, {table.hour}"
    yield f"On the board: {_card(rules, table.event) if table.event else 'no card yet'}"
    if table.tip is not None:
        yield f"Whisper tip:  next comes {_card(rules, table.tip)}"
    elif table.tip_holder is not None:
        yield f"Whisper tip:  {names[table.tip_holder]} knows what comes next"


def _card(rules: Rulebook, event: t.EventId) -> str:
    moves = rules.moves(event)
    if event == t.EVENTS[t.MARKET_CRASH]:
        effect = "all prices halve"
    elif len(moves) == t.DRINK_COUNT and len({*moves.values()}) == 1:
        effect = f"all {moves['beer']:+}"
    else:
        effect = _signed(moves, moves.values())
    return f"{TITLES[event]} ({effect})"


def _signed(labels: Iterable[str], amounts: Iterable[int]) -> str:
    return ", ".join(f"{label} {n:+}" for label, n in zip(labels, amounts, strict=True) if n)


def _closing_prices(rules: Rulebook, table: ExchangeTable) -> list[tuple[int, ...]]:
    return [
        (rules.start_price,) * t.DRINK_COUNT,
        *(astuple(past.stages[-1].prices) for past in table.history),
    ]


def _reveal(
    rules: Rulebook, index: int, past: Round, prices: Sequence[int], names: Sequence[str]
) -> list[str]:
    rows, notes = [["", *t.DRINKS]], list[str]()
    for stage in past.stages:
        if isinstance(stage, m.TradesFilled):
            continue
        after = astuple(stage.prices)
        gone = {} if isinstance(stage, m.DemandMoved) else _gone(stage)
        moves = [
            gone.get(drink) or (f"{new - old:+} = {new}" if new != old else ".")
            for drink, old, new in zip(t.DRINKS, prices, after, strict=True)
        ]
        rows.append([_stage_title(stage), *moves])
        if not isinstance(stage, m.DemandMoved):
            notes += _payouts(rules, stage, names)
        prices = after
    return [
        f"Round {index + 1}: what happened",
        *aligned(list(_orders(past, names)), "<<"),
        "",
        *aligned(rows, "<" + ">" * t.DRINK_COUNT),
        *notes,
    ]


def _orders(past: Round, names: Sequence[str]) -> Iterator[list[str]]:
    trades = next(stage for stage in past.stages if isinstance(stage, m.TradesFilled))
    for seat, (order, fill) in enumerate(zip(past.orders, trades.fills, strict=True)):
        pairs = zip(t.DRINKS, astuple(order), astuple(fill), strict=True)
        remarks = [f"got {got} {drink}" for drink, wanted, got in pairs if got != wanted]
        remarks += ["autopilot"] if seat in past.autopilot else []
        yield [names[seat], order_text(order) + (f" ({', '.join(remarks)})" if remarks else "")]


def _stage_title(stage: m.DemandMoved | m.EventApplied | m.DiceRolled) -> str:
    if isinstance(stage, m.DemandMoved):
        return "Demand (trades fill here)"
    if isinstance(stage, m.EventApplied):
        return TITLES[stage.event]
    return f"Dice: {stage.roll.drink} {stage.roll.direction.replace('_', '-')} {stage.roll.amount}"


def _gone(stage: m.PricesMoved) -> dict[t.Drink, str]:
    return dict.fromkeys(stage.sold_out, "sold out") | dict.fromkeys(stage.spilled, "spilled")


def _payouts(rules: Rulebook, stage: m.PricesMoved, names: Sequence[str]) -> Iterator[str]:
    paid = _signed(names, stage.payouts) or "nobody held any"
    if stage.poured:
        drinks = "every drink" if stage.poured == t.DRINKS else ", ".join(stage.poured)
        yield f"Pour-out on {drinks}: {paid}"
    if stage.sold_out:
        yield f"Sold out of {', '.join(stage.sold_out)}, at {rules.sold_out_pays} a unit: {paid}"
    if stage.spilled:
        yield f"Spilled {', '.join(stage.spilled)}: every unit held is lost"
