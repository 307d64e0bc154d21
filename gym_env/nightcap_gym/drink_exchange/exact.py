"""Any legal order as five shares in -1..1, the range that continuous policies expect.

A negative share sells that part of the stock. A positive one spends that part of the budget, which
is the coins plus those sales. A share beyond the range is clipped to it.
"""

import math
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core.games.drink_exchange.rules.arithmetic import Out, cut_down
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, DRINKS
from nightcap_core.games.drink_exchange.traders.position import Position
from nightcap_gym.envs.checks import integer, one_of


def exact_units(at: Position, action: object) -> list[int]:
    units = [0] * DRINK_COUNT
    exact_order(at, checked_shares(action), units)
    return units


def exact_order(at: Position, shares: Sequence[float], order: Out) -> None:
    """This also runs compiled."""
    stock, coins, wanted = at.stock[at.seat], at.coins[at.seat], 0.0
    for drink in range(DRINK_COUNT):
        order[drink] = round(min(shares[drink], 0.0) * stock[drink])
        coins -= order[drink] * at.prices[drink]
        wanted += max(shares[drink], 0.0)
    # Purchases beyond the budget shrink alike, or beer would always come first.
    budget = coins / max(1.0, wanted)
    for drink in range(DRINK_COUNT):
        if shares[drink] > 0:
            order[drink] = round(shares[drink] * budget / at.prices[drink])
    cut_down(at.coins[at.seat], stock, at.prices, order)


def exact_action(at: Position, order: object) -> NDArray[np.floating[Any]]:
    """The action that `exact_units` turns into this order."""
    units = _checked_units(at, order)
    budget = _budget(at, units)
    shares = np.array(
        [
            count * price / budget if count > 0 else count / max(held, 1)
            for count, price, held in zip(units, at.prices, at.stock[at.seat], strict=True)
        ]
    )
    # The space's float32 tells single units apart only up to a few million.
    narrow = shares.astype(np.float32)
    return narrow if exact_units(at, narrow) == units else shares


def _budget(at: Position, units: Sequence[int]) -> int:
    sales = sum(-min(count, 0) * price for count, price in zip(units, at.prices, strict=True))
    return at.coins[at.seat] + sales


def checked_shares(action: object) -> list[float]:
    try:
        array = np.asarray(action)
    except ValueError:
        array = np.empty(0)
    if array.shape != (DRINK_COUNT,) or array.dtype.kind not in "iuf":
        raise ValueError(
            f"An exact action must be {DRINK_COUNT} numbers ({', '.join(DRINKS)}), "
            f"not {reprlib.repr(action)}."
        )
    shares: list[float] = array.astype(np.float64).tolist()
    for drink, share in zip(DRINKS, shares, strict=True):
        if not math.isfinite(share):
            raise ValueError(
                f"An exact action's {drink} must be a share from -1 to 1, not {share}. "
                "To order in units, use env.unwrapped.action_for()."
            )
    return [min(max(share, -1.0), 1.0) for share in shares]


def _checked_units(at: Position, order: object) -> list[int]:
    if not isinstance(order, Mapping):
        raise ValueError(
            f"An order must be a dict such as {{'beer': 3}}, not {reprlib.repr(order)}."
        )
    for drink in order:
        one_of("A drink", drink, DRINKS)
    units = []
    for drink, held in zip(DRINKS, at.stock[at.seat], strict=True):
        count = integer(order.get(drink, 0))
        if count is None:
            raise ValueError(
                f"The units of {drink} must be a whole number, not {reprlib.repr(order[drink])}."
            )
        if -count > held:
            raise ValueError(f"You cannot sell {-count} {drink}: you hold {held}.")
        units.append(count)
    cost = sum(max(count, 0) * price for count, price in zip(units, at.prices, strict=True))
    if cost > (budget := _budget(at, units)):
        raise ValueError(
            f"These purchases cost {cost} coins at the prices shown. "
            f"You have {budget}, your sales included."
        )
    return units
