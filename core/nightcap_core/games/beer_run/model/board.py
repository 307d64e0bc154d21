"""A board: its spaces, the one-way streets between them, and the beer sites."""

from functools import cache
from typing import Literal, TypeAlias

from nightcap_core import Message, Words
from nightcap_core.words import Added

Space: TypeAlias = Literal[
    "start", "blue", "red", "shop", "item", "drunk", "swap_a", "swap_b", "coin", "battle"
]
Colour: TypeAlias = Literal["blue", "red", "green"]
Path: TypeAlias = tuple[int, ...]
"""The spaces that a walk steps on, without the one that it starts from."""


class Board(Message, frozen=True, omit_defaults=True, cache_hash=True):
    spaces: tuple[Space, ...]
    sites: tuple[int, ...]
    """The space of each beer site. Sites count from 1, as the die does."""
    streets: Added[tuple[tuple[int, ...], ...]] = ()
    """By space, where it leads, with the main street first. Without them, the board is a loop."""
    cells: Words[tuple[tuple[int, int], ...]] = ()
    """By space, its column and row on the map."""

    def exits(self, space: int) -> tuple[int, ...]:
        return self.streets[space] if self.streets else ((space + 1) % len(self.spaces),)

    def ahead(self, space: int, steps: int) -> int:
        """Along the main street, or back the way that it comes."""
        for _ in range(steps):
            space = self.exits(space)[0]
        for _ in range(-steps):
            space = next(one for one in _main_street_first(self) if space in self.exits(one))
        return space

    def spaces_of(self, sites: tuple[int, ...]) -> tuple[int, ...]:
        return _spaces_of(self, sites)

    def twin(self, swap: int) -> int:
        first = self.spaces.index(kind := self.spaces[swap])
        return self.spaces.index(kind, swap + 1) if first == swap else first

    def walks(self, space: int, steps: int) -> tuple[Path, ...]:
        """Every way to walk that far."""
        return _walks(self, space, steps)

    def steps_to(self, space: int, to: int) -> int:
        """The fewest. To the space itself, they are those of a lap."""
        return len(_shortest(self, space)[to])

    def way_to_beer(self, space: int, beers: tuple[int, ...]) -> Path:
        """The shortest. It is never empty: a team that stands on a beer has had its offer."""
        return min(map(_shortest(self, space).__getitem__, self.spaces_of(beers)), key=len)

    def before_beer(self, space: int, beers: tuple[int, ...]) -> int:
        """Where a taxi stops: one step short of the nearest."""
        return (space, *self.way_to_beer(space, beers))[-2]

    def steps_to_beer(self, space: int, beers: tuple[int, ...]) -> int:
        return _steps_from_each(self, beers)[space]

    def steps_from_each(self, beers: tuple[int, ...]) -> tuple[int, ...]:
        """By space, `steps_to_beer`."""
        return _steps_from_each(self, beers)


@cache
def _main_street_first(board: Board) -> tuple[int, ...]:
    every = range(len(board.spaces))
    return (*(board.ahead(0, far) for far in every), *every)


@cache
def _spaces_of(board: Board, sites: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(board.sites[site - 1] for site in sites)


@cache
def _walks(board: Board, space: int, steps: int) -> tuple[Path, ...]:
    if not steps:
        return ((),)
    return tuple((to, *rest) for to in board.exits(space) for rest in _walks(board, to, steps - 1))


@cache
def _steps_from_each(board: Board, beers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(len(board.way_to_beer(space, beers)) for space in range(len(board.spaces)))


@cache
def _shortest(board: Board, start: int) -> dict[int, Path]:
    found: dict[int, Path] = {}
    waiting: list[Path] = [(to,) for to in board.exits(start)]
    for path in waiting:
        if found.setdefault(path[-1], path) is path:
            waiting += [(*path, to) for to in board.exits(path[-1])]
    return found


def colour_of(space: Space) -> Colour:
    return space if space in ("blue", "red") else "green"
