"""Nights between Homies, and who wins how many of them."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from nightcap_core import Night
from nightcap_core.game import AnyGame, Homies
from nightcap_core.night.commands import Start
from nightcap_core.night.homies import with_homies

_HOST = "arena"
_Z_95 = 1.959964


class Entrant(Struct, frozen=True):
    homie: str
    win_share: float
    interval: tuple[float, float]
    """Wilson's 95% score interval."""


def homies_night(
    game: AnyGame, levels: Sequence[str], seed: str, homies: Homies | None = None
) -> Night:
    """A whole night, with a Homie of each level seated in that order."""
    night = Night.open(game, _HOST, with_homies([], levels, homies or game.homies), seed=seed)
    night = night.submit(_HOST, Start(), homies=homies)
    while not night.over:
        night = night.advance(homies=homies)
    return night


def pairing(number: int, seats: int, seed: str) -> tuple[str, list[int]]:
    """The seed of an arena's night, and the entrant in each of its seats."""
    deal, turn = divmod(number, seats)
    return f"arena/{seed}/{deal}", [(seat + turn) % seats for seat in range(seats)]


def win_shares(
    game: AnyGame, levels: Sequence[str], nights: int, seed: str, homies: Homies | None = None
) -> Iterator[list[float]]:
    """For each night, each entrant's share of the win.

    Every deal is played once in each rotation of the seats, so all entrants meet the same luck.
    """
    seats = len(levels)
    for number in range(nights):
        night_seed, entrants = pairing(number, seats, seed)
        night = homies_night(game, [levels[e] for e in entrants], night_seed, homies)
        winners = [entrants[seat] for seat in night.view().winners or ()]
        yield [1 / len(winners) if entrant in winners else 0.0 for entrant in range(seats)]


def standings(levels: Sequence[str], shares: Iterable[Sequence[float]]) -> list[Entrant]:
    totals, nights = [0.0] * len(levels), 0
    for night in shares:
        totals = [total + share for total, share in zip(totals, night, strict=True)]
        nights += 1
    return [
        Entrant(level, total / nights, _wilson(total / nights, nights))
        for level, total in zip(levels, totals, strict=True)
    ]


def _wilson(share: float, nights: int) -> tuple[float, float]:
    pull = _Z_95**2 / nights
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * max(0.0, share * (1 - share)) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))
