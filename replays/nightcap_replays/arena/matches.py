"""Nights between Homies, and who wins how many of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from nightcap_core import Illegal, Night, Prompt
from nightcap_core.game import AnyGame, Homies, win_share
from nightcap_core.night.decide import unprompted_move
from nightcap_core.night.homies import with_homies
from nightcap_core.night.state import NightState
from nightcap_core.records.commands import Start
from nightcap_replays.agents.agent import afresh
from nightcap_replays.intervals import interval

_HOST = "arena"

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
    labels: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
) -> Night:
    """A whole night, with a Homie of each level seated in that order.

    A refused answer raises `Illegal`, which names the seed, the round, and the seat's label.
    """
    homies = afresh(homies or game.homies)
    night = Night.open(game, _HOST, with_homies([], levels, homies), seed=seed, options=options)

    def blame(state: NightState, prompt: Prompt) -> str:
        seat = prompt.seats[0]
        # A prompt's turn may count every question.
        number = getattr(game.view(state.table, (seat,)), "round", prompt.turn + 1)
        return (
            f"{(labels or levels)[seat]} failed in round {number} of the night "
            f"with the seed '{seed}', in seat {seat}."
        )

    night = night.moved(unprompted_move(night.state, _HOST, Start(), 0)).played_on(homies, blame)
    if not night.over:
        raise Illegal(
            "stalled", f"The night with the seed '{seed}' has no winners, and no prompt is open."
        )
    return night


def pairing(number: int, seats: int, seed: str) -> tuple[str, list[int]]:
    """The seed of an arena's night, and the entrant in each of its seats."""
    deal, turn = divmod(number, seats)
    return f"arena/{seed}/{deal}", [(seat + turn) % seats for seat in range(seats)]


def arena_night(
    game: AnyGame,
    levels: Sequence[str],
    number: int,
    seed: str,
    homies: Homies | None = None,
    labels: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
) -> tuple[Night, list[float]]:
    """That night of an arena, and each entrant's share of its win."""
    night_seed, entrants = pairing(number, len(levels), seed)
    named = [(labels or levels)[entrant] for entrant in entrants]
    night = homies_night(game, [levels[e] for e in entrants], night_seed, homies, named, options)
    winners = [entrants[seat] for seat in night.view().winners or ()]
    return night, [win_share(e, winners) for e in range(len(levels))]


def win_shares(
    game: AnyGame, levels: Sequence[str], nights: int, seed: str, homies: Homies | None = None
) -> Iterator[list[float]]:
    """For each night, each entrant's share of the win.

    Every deal is played once in each rotation of the seats, so all entrants meet the same luck.
    """
    return (arena_night(game, levels, number, seed, homies)[1] for number in range(nights))


def standings(
    labels: Sequence[str], shares: Shares | Iterable[Sequence[float]], per_deal: int | None = None
) -> list[Entrant]:
    """`shares` are in the order played. A deal has a night for each entrant, or `per_deal`."""
    table = shares if isinstance(shares, np.ndarray) else np.array(list(shares), np.float64)
    return [
        Entrant(label, float(own.mean()), interval(own, per_deal or len(labels)))
        for label, own in zip(labels, table.T, strict=True)
    ]
