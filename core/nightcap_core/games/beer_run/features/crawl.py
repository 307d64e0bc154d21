"""Full from rules version 2 on. It adds the crawl to version 1's features and actions."""

from collections.abc import Mapping
from typing import Any

from ..homies.outlook import board_view
from ..model.components import TEAMS, ItemId
from ..rules.view import BeerRunTable, BoardView
from .night import ACTIONS, BOARD_PROMPTS, FEATURES, SPACES, TEAM_NAMES, FullEncoding, squashed

_PROMPTS = ("fork", "gamble", "rival")
_ITEMS: tuple[ItemId, ...] = ("happy_hour", "spilled_pint")
_CARD = ("coins", "items", "gamble", "rival")
_WAYS = range(1, 4)
_WAY = ("to_beer", "spill", *SPACES)


class CrawlEncoding(FullEncoding):
    night_features = (
        *FEATURES,
        *(f"prompt.{kind}" for kind in _PROMPTS),
        *("discount", *(f"drunk_card.{part}" for part in _CARD)),
        *(f"shop.{item}" for item in _ITEMS),
        *(f"{team}.holds.{item}" for team in TEAM_NAMES for item in _ITEMS),
        *(f"way{way}.{part}" for way in _WAYS for part in _WAY),
    )
    actions = (
        *ACTIONS,
        *(f"go_{way}" for way in _WAYS),
        *("gamble", *(f"target_{rival}" for rival in range(1, TEAMS))),
        *(f"{verb}_{item}" for verb in ("use", "buy", "discard") for item in _ITEMS),
    )
    board_prompts = (*BOARD_PROMPTS, *_PROMPTS)
    options: Mapping[str, Any] = {**FullEncoding.options, "board": "crawl"}

    def _after(self, table: BeerRunTable, seat: int, kind: str | None) -> list[float]:
        board = board_view(table)
        teams = [table.teams[(seat + step) % TEAMS] for step in range(TEAMS)]
        values: list[float] = [kind == one for one in _PROMPTS]
        values.append(board.discount / self.rules.beer_price)
        values += [squashed(getattr(board.dare, part, 0), 10) for part in _CARD]
        values += [board.shop.count(item) / len(board.shop) for item in _ITEMS]
        values += [
            team.items.count(item) / self.rules.hand_limit for team in teams for item in _ITEMS
        ]
        ways = board.layout.exits(teams[0].space) if kind == "fork" else ()
        for way in ways:
            values += _way(board, seat % TEAMS, way)
        values += [0] * len(_WAY) * (len(_WAYS) - len(ways))
        return values


def _way(board: BoardView, team: int, first: int) -> list[float]:
    """The steps to a beer, and what the rest of this walk can meet and end on."""
    layout = board.layout
    walks = [(first, *rest) for rest in layout.walks(first, board.steps_left - 1)]
    at_once = first in [layout.sites[site - 1] for site in board.beers]
    steps = 1 + (0 if at_once else layout.steps_to_beer(first, board.beers))
    spills = {space for space, spiller in board.spills if spiller != team}
    ends = {layout.spaces[walk[-1]] for walk in walks}
    slips = all(spills.intersection(walk) for walk in walks)
    return [steps / len(layout.spaces), slips, *(space in ends for space in SPACES)]
