"""Drink Exchange's encodings: any version of the observation, with any menu of actions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Encoding, Illegal, SeatPrompt

from . import forecast
from .features import by_drink
from .features import observation as plain
from .pushes import MENUS, menu_order
from .rules.constants import DRINK_COUNT
from .rules.messages import Order
from .rules.view import ExchangeTable, made_legal
from .traders.position import position

OBSERVATIONS = {
    plain.OBSERVATION_VERSION: (plain.FEATURES, plain.observation),
    forecast.FORECAST_VERSION: (forecast.FORECAST_FEATURES, forecast.forecast_observation),
    by_drink.BY_DRINK_VERSION: (by_drink.BY_DRINK_FEATURES, by_drink.by_drink_observation),
}


class ExchangeEncoding(Encoding[ExchangeTable]):
    def __init__(self, observation: int = 1, actions: str = "portfolios") -> None:
        if observation not in OBSERVATIONS or actions not in MENUS:
            raise Illegal(
                "bad_encoding",
                f"Drink Exchange has the observations {', '.join(map(str, OBSERVATIONS))}, and "
                f"the actions {', '.join(map(repr, MENUS))}; not {observation!r} with {actions!r}.",
            )
        (self.features, self._observe), self.actions = OBSERVATIONS[observation], MENUS[actions]

    def observe(
        self, table: ExchangeTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        return self._observe(position(table, seat))

    def legal(self, table: ExchangeTable, prompt: SeatPrompt) -> Sequence[int]:
        return range(len(self.actions))

    def command(self, table: ExchangeTable, prompt: SeatPrompt, action: int) -> Order:
        order = [0] * DRINK_COUNT
        menu_order(position(table, prompt.seat), action, order)
        return made_legal(table, prompt.seat, order)
