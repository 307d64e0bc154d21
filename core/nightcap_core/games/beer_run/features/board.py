"""The board as one team finds it, in rows of float32. Rows that often come again are kept."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import get_args

from nightcap_core.script.features.values import blank, packed, squashed

from ..model.board import Board, Colour, Space
from ..model.components import TEAMS, ItemId
from ..model.events import Purpose
from ..model.rulebook import Rulebook
from ..rulebooks.v1 import V1
from ..rules.view import BoardView, Seen, board_view
from .picks import SIDES_FEATURES, TEAM_NAMES, Called, from_the_left, of_sides

PROMPTS, CRAWL_PROMPTS = ("turn", "beer", "shop", "discard"), ("fork", "gamble", "rival")
FACES, WAYS = range(1, 7), range(1, 4)
CRAWL_ITEMS: tuple[ItemId, ...] = ("happy_hour", "spilled_pint")

_ITEMS, _PROMPTS = tuple(V1.items), (*PROMPTS, "pick")
_SPACES, _COLOURS, _PURPOSES = get_args(Space), get_args(Colour), get_args(Purpose)
_TEAM = (
    *("coins", "can_buy", "beers", "wins", "distance", "to_beer", *_COLOURS),
    *(f"holds.{item}" for item in _ITEMS),
)
_CARD, _CARD_ADDED = ("coins", "items", "gamble", "rival"), ("each", "steps")
_WAY = ("to_beer", "spill", *_SPACES)
_SPILL, _SPILLS = ("steps", "space", "team"), range(1, 7)

FEATURES = (
    *(f"prompt.{kind}" for kind in _PROMPTS),
    *("round", "rounds_left", "seat", "steps_left"),
    *(f"beer{n}" for n in range(1, V1.beers + 1)),
    *(f"shop.{item}" for item in _ITEMS),
    *(f"ahead{face}.{space}" for face in FACES for space in _SPACES),
    *(f"{team}.{part}" for team in TEAM_NAMES for part in _TEAM),
)
CRAWL_FEATURES = (
    *(f"prompt.{kind}" for kind in CRAWL_PROMPTS),
    *("discount", *(f"drunk_card.{part}" for part in _CARD)),
    *(f"shop.{item}" for item in CRAWL_ITEMS),
    *(f"{team}.holds.{item}" for team in TEAM_NAMES for item in CRAWL_ITEMS),
    *(f"way{way}.{part}" for way in WAYS for part in _WAY),
)
ADDED_FEATURES = (
    *("crawl", *(f"{team}.space" for team in TEAM_NAMES), "stake"),
    *(f"site{site}" for site in FACES),
    *(f"spill{n}.{part}" for n in _SPILLS for part in _SPILL),
    *(f"drunk_card.{part}" for part in _CARD_ADDED),
    *(f"purpose.{purpose}" for purpose in _PURPOSES),
    *SIDES_FEATURES,
)


def of_board(rules: Rulebook, table: Seen, me: int, kind: str | None) -> bytes:
    board, rounds = board_view(table), table.rounds or table.round
    layout, space, price = board.layout, table.teams[me].space, rules.beer_price
    steps, size = layout.steps_from_each(board.beers), len(layout.spaces)
    night = table.round / rounds, squashed(rounds - table.round, 5), me / (TEAMS - 1)
    rows = [
        _marked(_PROMPTS, kind),
        packed([*night, board.steps_left / 12]),
        _of_beers(layout, space, board.beers),
        _counted(_ITEMS, board.shop, len(board.shop)),
        _of_street(layout, space),
    ]
    for number in from_the_left(me):
        team = table.teams[number]
        scores = squashed(team.beers, 3), squashed(team.wins, 8), squashed(team.distance, 50)
        purse = squashed(team.coins, price), team.coins >= price
        rows += (
            packed([*purse, *scores, steps[team.space] / size]),
            _marked(_COLOURS, board.colours[number] if number < len(board.colours) else None),
            _counted(_ITEMS, team.items, rules.hand_limit),
        )
    return b"".join(rows)


def of_crawl(rules: Rulebook, table: Seen, me: int, kind: str | None) -> bytes:
    board, teams = board_view(table), table.teams
    ways = board.layout.exits(teams[me].space) if kind == "fork" else ()
    rows = [
        _marked(CRAWL_PROMPTS, kind),
        packed([board.discount / rules.beer_price]),
        _of_card(board, _CARD),
        _counted(CRAWL_ITEMS, board.shop, len(board.shop)),
        *[_counted(CRAWL_ITEMS, teams[n].items, rules.hand_limit) for n in from_the_left(me)],
        *[_of_way(board, me, way) for way in ways],
        blank(len(_WAY) * (len(WAYS) - len(ways))),
    ]
    return b"".join(rows)


def of_the_rest(table: Seen, called: Called | None, me: int) -> bytes:
    board, teams = board_view(table), table.teams
    spaces = [(teams[n].space + 1) / len(board.layout.spaces) for n in from_the_left(me)]
    rows = [
        packed([bool(board.layout.streets), *spaces, squashed(called.stake, 10) if called else 0]),
        _counted(FACES, board.beers, 1),
        _of_spills(board, teams[me].space, me),
        _of_card(board, _CARD_ADDED),
        _marked(_PURPOSES, called and called.purpose),
        of_sides(called.sides if called else (), me),
    ]
    return b"".join(rows)


def beers_ahead(layout: Board, space: int, beers: tuple[int, ...]) -> dict[int, int]:
    """The steps to each beer by its site, nearest first."""
    steps = {site: layout.steps_to_beer(space, (site,)) for site in beers}
    return dict(sorted(steps.items(), key=lambda pair: pair[1]))


@cache
def _marked(among: Sequence[str], one: str | None) -> bytes:
    return packed([one == other for other in among])


@lru_cache(4096)
def _counted(among: Sequence[object], held: tuple[object, ...], most: int) -> bytes:
    return packed([held.count(one) / most for one in among])


@lru_cache(4096)
def _of_beers(layout: Board, space: int, beers: tuple[int, ...]) -> bytes:
    steps = beers_ahead(layout, space, beers).values()
    return packed([one / len(layout.spaces) for one in steps])


@cache
def _of_street(layout: Board, space: int) -> bytes:
    return b"".join([_marked(_SPACES, layout.spaces[layout.ahead(space, n)]) for n in FACES])


def _of_card(board: BoardView, parts: Sequence[str]) -> bytes:
    if board.dare is None:
        return blank(len(parts))
    return packed([squashed(getattr(board.dare, part), 10) for part in parts])


def _of_way(board: BoardView, team: int, first: int) -> bytes:
    """The steps to a beer, and what the rest of this walk can meet and end on."""
    layout = board.layout
    walks = [(first, *rest) for rest in layout.walks(first, board.steps_left - 1)]
    at_once = first in layout.spaces_of(board.beers)
    steps = 1 + (0 if at_once else layout.steps_to_beer(first, board.beers))
    spills = {space for space, spiller in board.spills if spiller != team}
    ends = {layout.spaces[walk[-1]] for walk in walks}
    slips = all(map(spills.intersection, walks))
    return packed([steps / len(layout.spaces), slips, *map(ends.__contains__, _SPACES)])


def _of_spills(board: BoardView, space: int, me: int) -> bytes:
    """The nearest first. A team is -1 for its own, and else counts from its left."""
    layout, size, values = board.layout, len(board.layout.spaces), list[float]()
    ahead = sorted([(layout.steps_to(space, at), at, team) for at, team in board.spills])
    for steps, at, team in ahead[: len(_SPILLS)]:
        values += steps / size, (at + 1) / size, (team - me) % TEAMS / (TEAMS - 1) or -1
    return packed(values) + blank(len(_SPILLS) * len(_SPILL) - len(values))
