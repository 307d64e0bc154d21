"""Playing an arena's batches on a game's kernel, where it has one."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple

from nightcap_core.game import AnyGame, Homies
from nightcap_gym.arena import drink_exchange
from nightcap_replays.arena.batches import Batch, Played, play_on_core
from nightcap_replays.arena.matches import Shares

NIGHTS_ON_KERNEL = 2048


class Kernel(NamedTuple):
    homies: Homies
    """Everyone whom it can seat by name. They play alike on the core."""
    shares: Callable[[Batch], Shares]


_KERNELS = {"drink-exchange/1": Kernel(drink_exchange.HOMIES, drink_exchange.shares)}


def all_homies(game: AnyGame) -> Homies:
    kernel = _KERNELS.get(game.rules)
    return {**(kernel.homies if kernel else {}), **game.homies}


def obstacle(batch: Batch) -> str | None:
    """Why this cannot be played on a kernel."""
    if batch.rules not in _KERNELS:
        return "this game has no kernel"
    if find_spec("numba") is None:
        return "it needs Numba, which comes with the `gym` extra"
    if any(one.is_agent for one in batch.table):
        return "agents play on the core"
    if batch.options:
        return "nights with options are played on the core"
    return "saved nights are played on the core" if batch.keep_logs else None


def play(batch: Batch) -> Played:
    return Played(_KERNELS[batch.rules].shares(batch)) if batch.on_kernel else play_on_core(batch)
