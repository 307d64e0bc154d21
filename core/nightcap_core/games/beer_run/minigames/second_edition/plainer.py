"""Three games that play as in version 1, in plainer words."""

from collections.abc import Sequence

from ..coin_toss import CoinToss
from ..last_orders import LastOrders
from ..unconditional_war import UnconditionalWar


class PlainCoinToss(CoinToss, frozen=True):
    def tiles(self, counts: Sequence[int]) -> list[str]:
        return [f"Lane {lane}: {count}" for lane, count in enumerate(counts, 1)]


class PlainLastOrders(LastOrders, frozen=True):
    def stopped(self, tab: int) -> str:
        if tab == self.limit:
            return f" hits {tab} exactly, the best tab there is."
        return f" goes over {self.limit}, and is cut off."


class PlainWar(UnconditionalWar, frozen=True):
    def now(self, worth: int, pots: Sequence[int]) -> list[str]:
        # Where a crowd's circles play for different pots, only each player's question has theirs.
        return [f"Now {pots[0]}"] if min(pots) == max(pots) else []

    def stake(self, worth: int, pot: int) -> str:
        return f"{pot}, with {pot - worth} carried over" if pot > worth else f"{pot}"
