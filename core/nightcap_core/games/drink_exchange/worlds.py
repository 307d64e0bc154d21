"""For an agent, which has a table and no night: a world to search in, from that table alone."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple, replace

from nightcap_core import Malformed, Night, Player, Untimely, strict_json
from nightcap_core.night.resampling import luck_of, world_of
from nightcap_core.night.state import Seat

from .game import DrinkExchange
from .resampling import from_view, known_cards
from .rules.constants import EVENTS, MARKET_CRASH
from .rules.messages import ExchangeOptions
from .rules.settle import check_order
from .rules.view import ExchangeTable

YOU = "you"
_GAME = DrinkExchange()


def resampled_table(
    table: Any, seat: int, seed: int, rivals: str | Sequence[str] = "hard"
) -> Night:
    """As `resampled`, from an `ExchangeTable` or its JSON form. The guest "you" holds `seat`.

    `rivals` is the level of the Homies in the other seats, or one level for each, in seat order.
    """
    seen, luck = _seen_from(table, seat), luck_of(seed)
    options = ExchangeOptions(timer=None)
    state = from_view(_GAME.rulebook, options.timer, seen, luck)
    for order in seen.your_orders:
        check_order(state, seat, order.units)
    return world_of(_GAME, options, YOU, _seats(state.seats, seat, rivals), state, luck)


def _seen_from(given: Any, seat: int) -> ExchangeTable:
    table: ExchangeTable = strict_json.convert(given, ExchangeTable, "table")
    if len(table.history) == _GAME.rulebook.rounds:
        raise Untimely("night_over", "This night is over.")
    if fault := _fault(table, seat):
        raise Malformed("bad_table", f"Bad table: {fault}.")
    # A shared device's table has the secrets of all its seats.
    own = tuple([order for order in table.your_orders if order.seat == seat])
    return replace(table, tip=table.tip if table.tip_holder == seat else None, your_orders=own)


def _fault(table: ExchangeTable, seat: int) -> str | None:
    rules, cards = _GAME.rulebook, known_cards(table)
    if not _GAME.min_seats <= len(table.seats) <= _GAME.max_seats:
        return f"it needs {_GAME.min_seats} to {_GAME.max_seats} seats"
    if seat not in range(len(table.seats)):
        return f"it has {len(table.seats)} seats, counted from 0, and no seat {seat!r}"
    if not table.round == len(table.history) + 1 <= rules.rounds:
        return f"round {table.round} cannot follow a history of {len(table.history)}"
    if len(set(cards)) < len(cards) or cards[0] == EVENTS[MARKET_CRASH]:
        return "no deck deals these events"
    if not all(rules.spilled_at < price < rules.sold_out_at for price in astuple(table.prices)):
        return f"prices run from {rules.spilled_at + 1} to {rules.sold_out_at - 1}"
    if any(min(one.coins, *astuple(one.stock)) < 0 for one in table.seats):
        return "coins and stock cannot be negative"
    return None


def _seats(count: int, seat: int, rivals: str | Sequence[str]) -> list[Seat]:
    levels = [rivals] * (count - 1) if isinstance(rivals, str) else list(rivals)
    if len(levels) != count - 1 or not all(level in _GAME.homies for level in levels):
        raise Malformed(
            "bad_rivals",
            f"`rivals` is one level, or a list of {count - 1}, from: {', '.join(_GAME.homies)}.",
        )
    held: list[str | None] = [*levels[:seat], None, *levels[seat:]]
    return [
        Seat(Player(f"Seat {number}", level), None if level else YOU, number)
        for number, level in enumerate(held)
    ]
