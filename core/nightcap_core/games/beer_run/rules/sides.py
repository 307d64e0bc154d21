"""Who plays with whom. In one-vs-three, the lone team's side comes first."""

from collections.abc import Iterator, Sequence

from ..model.board import Colour
from ..model.cards import Pile
from ..model.components import TEAMS
from ..model.events import Sides

EVERYONE: Sides = tuple((team,) for team in range(TEAMS))


def by_colour(colours: Sequence[Colour]) -> tuple[Pile, Sides]:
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


def by_dice(pile: Pile, dice: Iterator[int], last: Sides | None) -> tuple[Sides, tuple[int, ...]]:
    """The sides, and each team's roll. A tie that matters and a repeat are rolled again."""
    if pile == "free-for-all":
        return EVERYONE, ()
    top = 1 if pile == "one-vs-three" else 2
    while True:
        rolls = tuple(next(dice) for _ in range(TEAMS))
        ranked = sorted(range(TEAMS), key=lambda team: -rolls[team])
        high, low = tuple(sorted(ranked[:top])), tuple(sorted(ranked[top:]))
        sides: Sides = {
            "one-vs-three": (high, low),
            "two-vs-two": _in_order(high, low),
            "one-vs-one": tuple((team,) for team in high),
        }[pile]
        if rolls[ranked[top - 1]] != rolls[ranked[top]] and sides != last:
            return sides, rolls


def _in_order(*sides: tuple[int, ...]) -> Sides:
    return tuple(sorted(tuple(sorted(side)) for side in sides))
