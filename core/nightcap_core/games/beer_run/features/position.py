"""All that anyone can see of the board, as one record. A batch of them is a NumPy array."""

from collections.abc import Sequence
from typing import Any, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from ..model.board import Colour, Space, colour_of
from ..model.components import TEAMS, ItemId
from ..rules.view import Seen, board_view

Positions: TypeAlias = NDArray[Any]

PROMPTS = ("turn", "fork", "shop", "discard", "gamble", "rival")
_AFTER_LANDING = PROMPTS[2:]
ITEMS: tuple[ItemId, ...] = get_args(ItemId)
SPACES: tuple[Space, ...] = get_args(Space)
COLOURS: tuple[Colour, ...] = get_args(Colour)
CARD = ("coins", "items", "gamble", "rival", "each", "steps")
SITES, MOST_SPACES = 6, 44
NO_COLOUR = len(COLOURS)

FIELDS: list[Any] = [
    ("stage", "i4"),  # A place in `PROMPTS`, or past them if nobody is asked.
    ("turns", "i4"),  # Those that each team has after this round's.
    ("me", "i4"),
    ("dice", "i4"),  # Those that it has yet to roll in this turn.
    ("steps", "i4"),
    ("discount", "i4"),
    ("sites", "i4"),  # A bit for each site with a beer.
    ("card", "i1", len(CARD)),
    ("shop", "i1", len(ITEMS)),
    *((name, "i4", TEAMS) for name in ("space", "coins", "beers", "wins", "distance", "colour")),
    ("held", "i1", (TEAMS, len(ITEMS))),
    ("spills", "i1", (TEAMS, MOST_SPACES)),
]
_POSITION = np.dtype(FIELDS, align=True)


def site_bits(sites: Sequence[int]) -> int:
    return sum(1 << site - 1 for site in sites)


def position_of(table: Seen, me: int, kind: str | None) -> Positions:
    """A batch of one. `kind` is that of the team's prompt."""
    board, positions = board_view(table), np.zeros(1, _POSITION)
    at = positions[0]
    at["stage"] = PROMPTS.index(kind) if kind in PROMPTS else len(PROMPTS)
    at["turns"], at["me"] = (table.rounds or table.round) - table.round, me
    at["dice"], at["steps"] = kind == "turn", board.steps_left
    at["discount"], at["sites"] = board.discount, site_bits(board.beers)
    at["card"] = [getattr(board.dare, part, 0) for part in CARD]
    at["shop"] = [board.shop.count(item) for item in ITEMS]
    for name in "space", "coins", "beers", "wins", "distance":
        at[name] = [getattr(team, name) for team in table.teams]
    at["colour"] = [*map(COLOURS.index, board.colours), *[NO_COLOUR] * TEAMS][:TEAMS]
    if kind in _AFTER_LANDING:
        at["colour"][me] = COLOURS.index(colour_of(board.layout.spaces[table.teams[me].space]))
    at["held"] = [[team.items.count(item) for item in ITEMS] for team in table.teams]
    for space, team in board.spills:
        at["spills"][team, space] += 1
    return positions
