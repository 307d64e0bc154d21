"""`DrinkExchange-v0`: its own actions, rewards and infos."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from nightcap_core import SeatPrompt
from nightcap_core.games.drink_exchange import DrinkExchange, Order, Units
from nightcap_core.games.drink_exchange.encoding import OBSERVATIONS
from nightcap_core.games.drink_exchange.features.by_drink import BOUND, BY_DRINK_VERSION
from nightcap_core.games.drink_exchange.features.factored import FACTORED
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.games.drink_exchange.rules.arithmetic import worth
from nightcap_core.games.drink_exchange.rules.constants import DRINK_COUNT, DRINKS
from nightcap_core.games.drink_exchange.traders.position import position
from nightcap_core.playouts import Contestant, Playout
from nightcap_gym.drink_exchange.exact import checked_shares, exact_action, exact_units
from nightcap_gym.drink_exchange.parts import (
    FIRST_OPTIONS,
    OPTIONS,
    Parts,
    PartsEncoding,
    checked_parts,
)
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
        kind = one_of("actions", actions, [*MENUS, FACTORED, "exact"])
        self._exact, self._factored = kind == "exact", kind == FACTORED
        self._by_worth = one_of("reward", reward, ("win", "worth")) == "worth"
        self.full_info, self.masked = flag("full_info", full_info), not self._exact
        version = count_of("observation", observation, max(OBSERVATIONS))
        self._bound = BOUND if version == BY_DRINK_VERSION else 1
        menu = str(kind) if kind in MENUS else "portfolios"
        super().__init__(GAME, {"observation": version, "actions": menu}, options)
        self.variant["actions"] = str(kind)
        if self._factored:
            self.encoding = PartsEncoding(version)
        self.actions = DRINKS if self._exact else self.encoding.actions

    def kernel(self, rivals: Sequence[Contestant], size: int, threads: int) -> Any:
        # Importing Numba takes a second, which the core's users need not wait for.
        from nightcap_gym.drink_exchange.tables import KernelTables

        return KernelTables(self, rivals, size, threads)

    def observation_space(self) -> Space[Any]:
        return self._widened(super().observation_space())

    def state_space(self, players: int) -> Space[Any]:
        return self._widened(super().state_space(players))

    def _widened(self, space: Any) -> Space[Any]:
        wide = Box(-self._bound, self._bound, space.shape, np.float32)
        vars(wide).update({name: one for name, one in vars(space).items() if name == "encoder"})
        return wide

    def action_space(self) -> Space[Any]:
        if self._exact:
            return Box(-1, 1, (DRINK_COUNT,), np.float32)
        return Parts(OPTIONS) if self._factored else super().action_space()

    def checked(self, action: object) -> Any:
        if self._exact:
            return checked_shares(action)
        return checked_parts(action).tolist() if self._factored else super().checked(action)

    def checked_batch(self, actions: object, count: int) -> NDArray[Any]:
        if self._factored:
            return checked_parts(actions, count)
        if not self._exact:
            return super().checked_batch(actions, count)
        shares = action_array(actions, (count, DRINK_COUNT), "iuf").astype(np.float64, order="C")
        np.clip(shares, -1, 1, out=shares, where=np.isfinite(shares))
        require_within(shares, -1, 1)
        return shares

    def move(self, playout: Playout, seat: int, action: Any) -> Any:
        return self.command(*playout.question(seat), (), action) if type(action) is list else action

    def command(self, table: Any, prompt: SeatPrompt, legal: Sequence[int], action: Any) -> Any:
        if self._exact:
            return Order(Units(*exact_units(position(table, prompt.seat), action)))
        return self.encoding.command(table, prompt, action)

    def mask(self, playout: Playout, seat: int) -> bytes:
        if self._factored and seat not in playout.asked:
            return self.mask_of(FIRST_OPTIONS.tolist()).tobytes()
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
