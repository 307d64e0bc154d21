"""A learner's night on the core."""

import os
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from nightcap_core import Night, Place, SeatPrompt
from nightcap_core.game import Homies
from nightcap_core.games.drink_exchange import ExchangeTable, Order, Units
from nightcap_core.night.commands import Start
from nightcap_core.night.homies import with_homies
from nightcap_gym.drink_exchange.opponents import Opponent
from nightcap_gym.drink_exchange.settings import GAME
from nightcap_replays import write_log

LEARNER = "learner"

Orders = Sequence[Sequence[Sequence[int]]]
"""By round, seat and drink."""


def homies_of(opponents: Sequence[Opponent]) -> Homies:
    return {opponent.level: opponent.homie for opponent in opponents}


def started(seed: str, seat: int, opponents: Sequence[Opponent], homies: Homies) -> Night:
    levels = [opponent.level for opponent in opponents]
    places = with_homies([Place("Learner", LEARNER)], levels, homies)
    # The whole table turns with the learner, so that every opponent gets every seat too.
    places = places[-seat:] + places[:-seat]
    return Night.open(GAME, LEARNER, places, seed=seed).submit(LEARNER, Start(), homies=homies)


def replayed(seed: str, seat: int, opponents: Sequence[Opponent], orders: Orders) -> Night:
    """The night in which every seat gives the orders that it gave in the kernel."""
    repeat = partial(_repeat, orders)
    homies = {level: replace(one, answer=repeat) for level, one in homies_of(opponents).items()}
    night = started(seed, seat, opponents, homies)
    for given in orders:
        key = night.view(LEARNER).prompts[0].key
        night = night.submit(LEARNER, Order(Units(*given[seat])), prompt=key, homies=homies)
    return night


def save_finished(night: Night, path: str | os.PathLike[str]) -> None:
    if not night.over:
        raise RuntimeError(
            f"The night is in round {night.view().table.round}, and its log would give away the "
            "seed. Save it after the last step, and before the next reset()."
        )
    write_log(night, path)


def _repeat(orders: Orders, table: ExchangeTable, prompt: SeatPrompt, whims: bytes) -> Order:
    return Order(Units(*orders[table.round - 1][prompt.seat]))
