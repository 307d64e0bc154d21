"""Playing an arena's legs on a game's kernel, where it has one."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple

from nightcap_core.game import AnyGame, Homies
from nightcap_gym.arena import drink_exchange
from nightcap_replays.legs import Leg, Played, play_on_core
from nightcap_replays.matches import Shares

NIGHTS_ON_KERNEL = 2048


class Kernel(NamedTuple):
    homies: Homies
    """Everyone whom it can seat by name. They play alike on the core."""
    shares: Callable[[Leg], Shares]


_KERNELS = {"drink-exchange/1": Kernel(drink_exchange.HOMIES, drink_exchange.shares)}


def all_homies(game: AnyGame) -> Homies:
    kernel = _KERNELS.get(game.rules)
    return {**(kernel.homies if kernel else {}), **game.homies}


def obstacle(leg: Leg) -> str | None:
    """Why this cannot be played on a kernel."""
    if leg.rules not in _KERNELS:
        return "this game has no kernel"
    if find_spec("numba") is None:
        return "it needs Numba, which comes with the `gym` extra"
    if any(one.is_function for one in leg.table):
        return "Python functions play on the core"
    return "saved nights are played on the core" if leg.keep_logs else None


def play(leg: Leg) -> Played:
    return Played(_KERNELS[leg.rules].shares(leg)) if leg.on_kernel else play_on_core(leg)
