"""Nights between Homies, and who wins how many of them."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from nightcap_core import Night
from nightcap_core.game import AnyGame, Homies
from nightcap_core.playouts import Lineup, settle
from nightcap_replays.agents.contestants import contestants
from nightcap_replays.intervals import interval

Shares: TypeAlias = NDArray[np.float64]
"""By night and entrant, the share of the win."""


class Entrant(Struct, frozen=True):
    homie: str
    win_share: float
    interval: tuple[float, float]


def homies_night(
    game: AnyGame,
    levels: Sequence[str],
    seed: str,
    homies: Homies | None = None,
    options: Mapping[str, Any] | None = None,
) -> Night:
    """A whole night, with a Homie of each level seated in that order."""
    playout = Lineup(game, contestants(game, levels, homies or game.homies), options).deal(seed)
    playout.play_on()
    settle([playout])
    return playout.night()


def pairing(number: int, seats: int, seed: str) -> tuple[str, list[int]]:
    """The seed of an arena's night, and the entrant in each of its seats.

    Every deal is played once in each rotation of the seats, so all entrants meet the same luck.
    """
    deal, turn = divmod(number, seats)
    return f"arena/{seed}/{deal}", [(seat + turn) % seats for seat in range(seats)]


def standings(labels: Sequence[str], shares: Shares, per_deal: int | None = None) -> list[Entrant]:
    """`shares` are in the order played. A deal has a night for each entrant, or `per_deal`."""
    return [
        Entrant(label, float(own.mean()), interval(own, per_deal or len(labels)))
        for label, own in zip(labels, shares.T, strict=True)
    ]
