"""Who is likely to win a minigame, from how each level of Homie has done at its card."""

import math
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations, permutations
from typing import TypeAlias

import safetensors.numpy

from nightcap_core import Player
from nightcap_core.learning.networks import Floats

from ..model.cards import PILES, Pile
from ..model.components import TEAMS
from ..model.events import Sides
from ..model.state import Contest, Run
from ..rules.sides import EVERYONE

LEVELS = ("easy", "normal", "hard", "learned")
"""A person, or any other program, counts as `normal`."""
WEIGHTS = "chances.safetensors"

Company: TypeAlias = tuple[tuple[int, ...], ...]
"""By team, the levels of those who play for it, as places in `LEVELS`."""
Outcomes: TypeAlias = tuple[tuple[float, Sides], ...]
"""Each way that a minigame can end: how likely it is, and the places that are paid."""

_NUMBERS: Mapping[str | None, int] = {level: number for number, level in enumerate(LEVELS)}
_OTHERS = _NUMBERS["normal"]


@cache
def weights() -> Mapping[str, Floats]:
    """Under `PILE/CARD`, each level's strength, and then the edge of a team that plays alone.

    `PILE/` is the same for all its cards together.
    """
    return safetensors.numpy.load(files(__package__).joinpath(WEIGHTS).read_bytes())


def checksum() -> int:
    return zlib.crc32(files(__package__).joinpath(WEIGHTS).read_bytes())


def company_of(run: Run, players: Sequence[Player]) -> Company:
    return _company(tuple([player.homie for player in players]), len(run.teams))


@lru_cache(64)
def _company(homies: tuple[str | None, ...], teams: int) -> Company:
    # A person goes before a Homie.
    members = (homies[team::teams] for team in range(teams))
    return tuple(
        tuple(_NUMBERS.get(one, _OTHERS) for one in own) if own and all(own) else (_OTHERS,)
        for own in members
    )


def strengths(company: Company, key: str) -> list[float]:
    row = weights()[key].tolist()
    return [sum(row[level] for level in own) / len(own) for own in company]


def outcomes(contest: Contest, company: Company) -> Outcomes:
    """Of a minigame between teams, whatever has been played of it."""
    key = f"{contest.pile}/{contest.drawn.card if contest.drawn else ''}"
    if key not in weights():
        key = f"{contest.pile}/"
    # In the room, nothing is known of how hard it is alone.
    on_phones = contest.step == "phone" or (contest.drawn and "phone" in contest.drawn.forms)
    alone = bool(on_phones) and contest.step != "table"
    return _outcomes(key, contest.sides, company, contest.purpose == "battle", alone)


@lru_cache(1024)
def _outcomes(key: str, sides: Sides, company: Company, two_paid: bool, edge: bool) -> Outcomes:
    strength = strengths(company, key)
    odds = {side: math.exp(sum(strength[team] for team in side) / len(side)) for side in sides}
    if edge and len(sides[0]) < len(sides[-1]):
        odds[sides[0]] *= math.exp(weights()[key][len(LEVELS)])
    total = sum(odds.values())
    if two_paid:
        return tuple(
            (odds[first] / total * odds[second] / (total - odds[first]), (first, second))
            for first, second in permutations(sides, 2)
        )
    return tuple(
        (odds[won] / total, (won, *(side for side in sides if side != won))) for won in sides
    )


def line_ups(pile: Pile) -> list[Sides]:
    if pile == "free-for-all":
        return [EVERYONE]
    if pile == "one-vs-one":
        return [*combinations(EVERYONE, 2)]
    firsts = EVERYONE if pile == "one-vs-three" else [(0, team) for team in range(1, TEAMS)]
    return [(side, tuple(team for team in range(TEAMS) if team not in side)) for side in firsts]


@lru_cache(256)
def winners_of(pile: Pile | None, company: Company) -> Mapping[tuple[int, ...], float]:
    """Of a round whose card and sides are still open. Without a pile, the board picks one."""
    shares = dict(zip(PILES, weights()["piles"].tolist(), strict=True)) if not pile else {pile: 1}
    found: dict[tuple[int, ...], float] = {}
    for one, share in shares.items():
        for sides in (every := line_ups(one)):
            for chance, (won, *_) in _outcomes(f"{one}/", sides, company, False, True):
                found[won] = found.get(won, 0) + chance * share / len(every)
    return found
