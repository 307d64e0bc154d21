"""A learner's night on the core."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from nightcap_core import Night, SeatPrompt
from nightcap_core.game import Homies
from nightcap_core.games.drink_exchange import ExchangeTable, Order, Units
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.drink_exchange.settings import GAME
from nightcap_gym.envs.learner import LEARNER, seated

Orders = Sequence[Sequence[Sequence[int]]]
"""By round, seat and drink."""


def homies_of(opponents: Sequence[Opponent]) -> Homies:
    return {opponent.level: opponent.homie for opponent in opponents}


def started(seed: str, seat: int, opponents: Sequence[Opponent], homies: Homies) -> Night:
    levels = [opponent.level for opponent in opponents]
    return seated(GAME, seed, seat, levels, homies)


def replayed(seed: str, seat: int, opponents: Sequence[Opponent], orders: Orders) -> Night:
    """The night in which every seat gives the orders that it gave in the kernel."""
    repeat = partial(_repeat, orders)
    homies = {level: replace(one, answer=repeat) for level, one in homies_of(opponents).items()}
    night = started(seed, seat, opponents, homies)
    for given in orders:
        key = night.view(LEARNER).prompts[0].key
        night = night.submit(LEARNER, Order(Units(*given[seat])), prompt=key, homies=homies)
    return night


def _repeat(orders: Orders, table: ExchangeTable, prompt: SeatPrompt, whims: bytes) -> Order:
    return Order(Units(*orders[table.round - 1][prompt.seat]))
