"""`DrinkExchange-v0`: its own actions, rewards and infos."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from nightcap_core import SeatPrompt
from nightcap_core.games.drink_exchange import DrinkExchange, Order, Units
from nightcap_core.games.drink_exchange.encoding import OBSERVATIONS
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.games.drink_exchange.rules.arithmetic import worth
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, DRINKS
from nightcap_core.games.drink_exchange.traders.position import position
from nightcap_core.playouts import Contestant, Playout
from nightcap_gym.drink_exchange.exact import checked_shares, exact_action, exact_units
from nightcap_gym.envs.checks import action_array, count_of, flag, one_of, require_within
from nightcap_gym.envs.task import Task

GAME = DrinkExchange()


class ExchangeTask(Task):
    simultaneous, counts = True, ("round", "worth")

    def __init__(
        self,
        actions: str = "portfolios",
        reward: str = "win",
        observation: int = 1,
        full_info: bool = False,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self._exact = one_of("actions", actions, [*MENUS, "exact"]) == "exact"
        self._by_worth = one_of("reward", reward, ("win", "worth")) == "worth"
        self.full_info, self.masked = flag("full_info", full_info), not self._exact
        version = count_of("observation", observation, max(OBSERVATIONS))
        menu = "portfolios" if self._exact else str(actions)
        super().__init__(GAME, {"observation": version, "actions": menu}, options)
        if self._exact:
            self.variant["actions"], self.actions = "exact", DRINKS

    def kernel(self, rivals: Sequence[Contestant], size: int, threads: int) -> Any:
        # Importing Numba takes a second, which the core's users need not wait for.
        from nightcap_gym.drink_exchange.tables import KernelTables

        return KernelTables(self, rivals, size, threads)

    def action_space(self) -> Space[Any]:
        return Box(-1, 1, (DRINK_COUNT,), np.float32) if self._exact else super().action_space()

    def checked(self, action: object) -> Any:
        return checked_shares(action) if self._exact else super().checked(action)

    def checked_batch(self, actions: object, count: int) -> NDArray[Any]:
        if not self._exact:
            return super().checked_batch(actions, count)
        shares = action_array(actions, (count, DRINK_COUNT), "iuf").astype(np.float64, order="C")
        np.clip(shares, -1, 1, out=shares, where=np.isfinite(shares))
        require_within(shares, -1, 1)
        return shares

    def move(self, playout: Playout, seat: int, action: Any) -> Any:
        return self.command(*playout.question(seat), (), action) if self._exact else action

    def command(self, table: Any, prompt: SeatPrompt, legal: Sequence[int], action: Any) -> Any:
        if self._exact:
            return Order(Units(*exact_units(position(table, prompt.seat), action)))
        return super().command(table, prompt, legal, action)

    def mask(self, playout: Playout, seat: int) -> bytes:
        return b"" if self._exact else super().mask(playout, seat)

    def counted(self, playout: Playout, seat: int) -> Sequence[int]:
        state = playout.state
        return state.board.round, worth(state.coins[seat], state.stock[seat], state.prices)

    def reward(self, before: Any, after: Any, share: Any) -> Any:
        return (after[1] - before[1]) / GAME.rulebook.start_coins if self._by_worth else share

    def action_for(self, seat: Callable[[], tuple[int, Any]], units: Any) -> NDArray[Any]:
        if not self._exact:
            return super().action_for(seat, units)
        number, table = seat()
        return exact_action(position(table, number), units)
