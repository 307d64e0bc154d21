"""A rulebook's board as one record of tables, and a night as another, for compiled code."""

from collections.abc import Callable
from itertools import combinations, product
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numba import extending, njit

from nightcap_core.games.beer_run import BeerRun
from nightcap_core.games.beer_run.features.board import WAYS
from nightcap_core.games.beer_run.features.position import (
    CARD,
    COLOURS,
    FIELDS,
    ITEMS,
    PROMPTS,
    SITES,
    SPACES,
    Positions,
    site_bits,
)
from nightcap_core.games.beer_run.features.survey import LONGEST_WALK
from nightcap_core.games.beer_run.homies import outlook, tactics
from nightcap_core.games.beer_run.homies.hinted import ACTIONS, HintedEncoding
from nightcap_core.games.beer_run.model.board import Board, colour_of
from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.games.beer_run.rules.sides import by_colour

F = TypeVar("F", bound=Callable[..., Any])
Tables: TypeAlias = Any
Night: TypeAlias = Any

TURN, FORK, SHOP, DISCARD, GAMBLE, RIVAL = range(len(PROMPTS))
TO_ROLL, TO_LAND, TO_END, OVER = range(len(PROMPTS), len(PROMPTS) + 4)
"""The stages at which luck comes next, and so the afterstates, and the end."""
VERBS = "roll", "pass", "gamble", "go", "target", "use", "buy", "discard"
ROLL, PASS, RISK, GO, TARGET, USE, BUY, DROP = range(len(VERBS))
SHOWDOWN, DOUBLE, LOADED_DIE, STOOL_SWAP, STICKY_FINGERS = range(5)
MOVING_DAY, TAXI, TIP_JAR, HAPPY_HOUR, SPILLED_PINT = range(5, len(ITEMS))
ON_BLUE, ON_RED, ON_SHOP, ON_ITEM, ON_DRUNK, ON_COIN, ON_BATTLE = map(
    SPACES.index, ("blue", "red", "shop", "item", "drunk", "coin", "battle")
)
CARD_COINS, CARD_ITEMS, CARD_GAMBLE, CARD_RIVAL, CARD_EACH, CARD_STEPS = range(len(CARD))
FARTHEST_JUMP = 12

NIGHT = np.dtype(
    [
        *FIELDS,
        ("luck", "i8"),
        ("rigged", "i4"),  # From 0 on, what every draw gives.
        ("outcomes", "i4"),  # How many the rigged draws could have had.
        ("player", "i1", TEAMS),
    ],
    align=True,
)


def compilable(function: F) -> F:
    """Callable from compiled code. It stays plain Python for everyone else."""
    return cast(F, cast(Any, extending).register_jitable(error_model="numpy")(function))


def compiled(function: F) -> F:
    """On first use, in about 15 seconds. Numba's cache would miss a change in another module."""
    return cast(F, njit(error_model="numpy")(function))


class Ground:
    """One board of one version of the rules."""

    def __init__(self, game: BeerRun, board: str) -> None:
        self.game, self.board = game, board
        self.encoding = HintedEncoding(game.rulebook, board)
        self.rules = _tables(self.encoding)


def records(nights: Positions) -> Any:
    """With their fields as attributes, also where nothing is compiled."""
    return nights.view(np.recarray)


def _tables(encoding: HintedEncoding) -> Tables:
    rules, survey = encoding.rules, encoding.survey
    layout, spaces, money = rules.board, survey.spaces, (rules.beer_price, rules.win_coins)
    numbers = "start_coins beer_price beers space_coins win_coins stakes hand_limit shop_slots"
    parts: dict[str, Any] = {name: getattr(rules, name) for name in numbers.split()}
    jumps = range(-FARTHEST_JUMP, FARTHEST_JUMP + 1)
    shape = outlook.HORIZON + 2, outlook.PLENTY + 1, int(survey.to_beers[..., 0].max()) + 1
    for name, worth in ("prospect", outlook.prospect), ("after_roll", outlook.after_roll):
        worths = [worth(outlook.Money(*money), *one) for one in np.ndindex(shape)]
        parts[name] = np.reshape(worths, shape)
    taxi = np.zeros(survey.nearest.shape[:2], int)
    for sites in combinations(range(1, SITES + 1), rules.beers):
        taxi[site_bits(sites)] = [layout.before_beer(space, sites) for space in spaces]
    sides = [by_colour(colours)[1] for colours in product(COLOURS, repeat=TEAMS)]
    parts |= {
        "actions": [_parsed(action) for action in ACTIONS],
        "deck": [ITEMS.index(item) for item in rules.items],
        "price": [getattr(rules.items.get(item), "price", 0) for item in ITEMS],
        "amount": [getattr(rules.items.get(item), "amount", 0) for item in ITEMS],
        "keep": [tactics.KEEP[item] for item in ITEMS],
        # Homies are dealt no dares.
        "cards": [[getattr(o, part) for part in CARD] for o in rules.drunk_cards if not o.dare],
        "kind": [SPACES.index(kind) for kind in layout.spaces],
        "colour": [COLOURS.index(colour_of(kind)) for kind in layout.spaces],
        "pay": [outlook.space_pays(rules.space_coins)[kind] for kind in layout.spaces],
        "rest": [layout.twin(n) if "swap" in layout.spaces[n] else n for n in spaces],
        "site_bit": [
            site_bits([layout.sites.index(n) + 1]) if n in layout.sites else 0 for n in spaces
        ],
        "ways": [len(layout.exits(space)) for space in spaces],
        "exits": [(layout.exits(space) * len(WAYS))[: len(WAYS)] for space in spaces],
        "ahead": [[layout.ahead(space, steps) for steps in jumps] for space in spaces],
        "nearest": survey.nearest,
        "to_beer": survey.to_beers[..., 0],
        "taxi": taxi,
        "first_side": [sum(1 << team for team in one[0]) * (len(one) == 2) for one in sides],
        **_walks(layout),
    }
    arrays = {name: np.asarray(part) for name, part in parts.items()}
    kind = np.dtype([(name, one.dtype, one.shape) for name, one in arrays.items()])
    return np.array([tuple(arrays.values())], kind).view(np.recarray)[0]


def _parsed(action: str) -> tuple[int, int, int]:
    """Its verb, its item, and the number at its end."""
    verb, *words = action.split("_")
    number = int(words.pop()) if words and words[-1].isdigit() else 0
    return VERBS.index(verb), ITEMS.index(cast(Any, "_".join(words))) if words else 0, number


def _walks(layout: Board) -> dict[str, Any]:
    """Each walk's way, end, and bits for its spaces and sites, and where each length begins."""
    walks: list[tuple[int, int, int, int]] = []
    first = np.zeros((len(layout.spaces), LONGEST_WALK + 2), int)
    for space in range(len(layout.spaces)):
        for steps in range(1, LONGEST_WALK + 1):
            first[space, steps] = len(walks)
            for walk in layout.walks(space, steps):
                sites = [site + 1 for site, at in enumerate(layout.sites) if at in walk]
                bits = sum(1 << at for at in {*walk}), site_bits(sites)
                walks.append((layout.exits(space).index(walk[0]), walk[-1], *bits))
        first[space, -1] = len(walks)
    return {"walks": walks, "first_walk": first}
