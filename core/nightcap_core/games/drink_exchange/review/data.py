"""Finished rounds as a spreadsheet's rows, and as the gym's observations and actions."""

from collections.abc import Iterator, Sequence
from operator import mul, sub
from typing import Any

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from nightcap_core.reviewer import Row

from ..encoding import ExchangeEncoding
from ..pushes import menu_order
from ..rules import messages as m
from ..rules.constants import DRINK_COUNT, DRINKS
from ..rules.view import view
from ..traders.position import Position, position
from ..traders.values import PAIRS
from .chances import win_chances
from .expectation import splits
from .played import Played

_DECIMALS = 4


def rows(rounds: Sequence[Played]) -> Iterator[Row]:
    for played, split in zip(rounds, splits(rounds[-1].after), strict=True):
        before, after, past = played.before, played.after, played.past
        trades = next(stage for stage in past.stages if isinstance(stage, m.TradesFilled))
        chances = win_chances(after, played.players)
        for seat, (player, own) in enumerate(zip(played.traders, split, strict=True)):
            yield {
                "round": played.number,
                "seat": seat,
                "name": player.name,
                "homie": player.homie,
                "autopilot": int(seat in past.autopilot),
                "event": past.event,
                **_per_drink("price", before.prices),
                **_per_drink("order", astuple(past.orders[seat])),
                **_per_drink("fill", astuple(trades.fills[seat])),
                **_per_drink("stock", after.stock[seat]),
                "coins": after.coins[seat],
                "worth": own.after // PAIRS,
                "expected_worth": round(own.expected / PAIRS, _DECIMALS),
                "trading": round(own.trading / PAIRS, _DECIMALS),
                "luck": round(own.luck / PAIRS, _DECIMALS),
                "win_chance": chances[seat],
            }


def _per_drink(what: str, values: Sequence[int]) -> Row:
    return {f"{what}_{drink}": value for drink, value in zip(DRINKS, values, strict=True)}


def samples(rounds: Sequence[Played], encoding: ExchangeEncoding) -> dict[str, NDArray[Any]]:
    turns = [(played, seat) for played in rounds for seat in range(played.before.seats)]
    tables = [(view(played.before, (seat,)), seat) for played, seat in turns]
    orders = [astuple(played.past.orders[seat]) for played, seat in turns]
    closest = [
        _closest(len(encoding.actions), position(*seen), order)
        for seen, order in zip(tables, orders, strict=True)
    ]
    return {
        "observations": np.array([encoding.observe(table, seat, None) for table, seat in tables]),
        "orders": np.array(orders, np.int64),
        "actions": np.array([action for _, action in closest], np.int64),
        "on_menu": np.array([not miss for miss, _ in closest]),
        "round": np.array([played.number for played, _ in turns], np.int64),
        "seat": np.array([seat for _, seat in turns], np.int64),
        "homie": np.array([played.traders[seat].homie or "" for played, seat in turns]),
        "autopilot": np.array([seat in played.past.autopilot for played, seat in turns]),
    }


def _closest(actions: int, at: Position, order: Sequence[int]) -> tuple[int, int]:
    """The fewest coins' worth of units between this order and one of the menu's, and which."""
    misses = []
    for action in range(actions):
        units = [0] * DRINK_COUNT
        menu_order(at, action, units)
        misses.append((sum(map(mul, map(abs, map(sub, units, order)), at.prices)), action))
        if not misses[-1][0]:
            break
    return min(misses)
