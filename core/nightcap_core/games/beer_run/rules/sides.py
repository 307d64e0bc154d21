"""Who plays with whom. In one-vs-three, the lone team's side comes first."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from nightcap_core import Luck

from ..model.board import Colour
from ..model.cards import Pile
from ..model.components import TEAMS
from ..model.events import Sides
from ..model.rulebook import Rulebook
from .dice import endless

EVERYONE: Sides = tuple((team,) for team in range(TEAMS))


@cache
def by_colour(colours: tuple[Colour, ...]) -> tuple[Pile, Sides]:
    blue, red, green = (
        tuple(team for team, own in enumerate(colours) if own == colour)
        for colour in ("blue", "red", "green")
    )
    more, fewer = sorted((blue, red), key=len, reverse=True)
    if len(more) == 2:
        return "two-vs-two", _in_order(more, fewer + green)
    if len(fewer) == 1:
        if green:
            return "two-vs-two", _in_order(green, blue + red)
        return "one-vs-three", (fewer, more)
    return "free-for-all", EVERYONE


def dice_of(rules: Rulebook, luck: Luck, round: int) -> Iterator[int]:
    """By round, so that skipping a minigame does not roll its sides again."""
    return endless(luck, f"sides/{round - 1}", rules.sides_die)


def by_dice(pile: Pile, dice: Iterator[int], last: Sides | None) -> tuple[Sides, tuple[int, ...]]:
    """The sides, and each team's roll. A tie that matters and a repeat are rolled again."""
    if pile == "free-for-all":
        return EVERYONE, ()
    while True:
        rolls = tuple(islice(dice, TEAMS))
        if (sides := _by_rolls(pile, rolls)) and sides != last:
            return sides, rolls


def _by_rolls(pile: Pile, rolls: tuple[int, ...]) -> Sides | None:
    ranked = sorted(range(TEAMS), key=rolls.__getitem__, reverse=True)
    top = 1 if pile == "one-vs-three" else 2
    if rolls[ranked[top - 1]] == rolls[ranked[top]]:
        return None
    high, low = tuple(sorted(ranked[:top])), tuple(sorted(ranked[top:]))
    if pile == "one-vs-one":
        return high[:1], high[1:]
    return (high, low) if pile == "one-vs-three" or high < low else (low, high)


def _in_order(*sides: tuple[int, ...]) -> Sides:
    return tuple(sorted(tuple(sorted(side)) for side in sides))
