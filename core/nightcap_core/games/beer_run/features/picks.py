"""A minigame in any whole night: its card, its sides, and the facts of its open question."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import Any, TypeAlias

from nightcap_core import Ask, Script
from nightcap_core.script.features.values import blank, packed, squashed
from nightcap_core.script.homies.questions import Questions, questions_of
from nightcap_core.script.kit.asking import Asking

from ..model.components import TEAMS
from ..model.events import Sides
from ..model.state import Contest
from ..rulebooks.v1 import V1
from ..rulebooks.v2 import V2
from ..rules.view import MinigameView

Called: TypeAlias = Contest | MinigameView
"""The minigame that has been called, of which only its public parts are read."""

MAX_OPTIONS = 16
ACTIONS = tuple(f"pick_{option}" for option in range(MAX_OPTIONS))
TEAM_NAMES = ("own", *(f"rival{n}" for n in range(1, TEAMS)))
CARDS = tuple(sorted(card for card in V1.minigames if not V1.cards[card].people_only))
_LATER_CARDS = tuple(sorted({*V2.minigames} - {*CARDS}))
_FACTS, _NUMBERS_A_FACT = 4, 16

FEATURES = (
    *(f"card.{card}" for card in CARDS),
    *("partners", "opponents", "options"),
    *(f"fact{n}.{m}" for n in range(1, _FACTS + 1) for m in range(1, _NUMBERS_A_FACT + 1)),
)
LATER_FEATURES = tuple(f"card.{card}" for card in _LATER_CARDS)
SIDES_FEATURES = tuple(f"{team}.side" for team in TEAM_NAMES)
NONE = blank(len(FEATURES))


def legal(count: int, first: int) -> range:
    """None if there are more than actions, as there can be in a game for people alone."""
    return range(first, first + count if count <= MAX_OPTIONS else first)


def from_the_left(team: int) -> list[int]:
    """The teams that `TEAM_NAMES` name."""
    return [*range(team, TEAMS), *range(team)]


@lru_cache(4096)
def of_card(card: str, players: Sides, seat: int) -> bytes:
    side = next((len(side) for side in players if seat in side), 0)
    others = [min((side - 1) / 3, 1), min((sum(map(len, players)) - side) / 3, 1)]
    return packed([*[card == one for one in CARDS], *others])


@lru_cache(256)
def of_later_card(card: str) -> bytes:
    return packed([card == one for one in _LATER_CARDS])


@cache
def of_sides(sides: Sides, team: int) -> bytes:
    """1 for those on its side, -1 for those against it, and 0 for those who sit out."""
    signs = {one: 1 if team in side else -1 for side in sides for one in side}
    return packed([signs.get(one, 0) for one in from_the_left(team)])


def of_ask(asked: Ask) -> bytes:
    rows = [packed([min(len(asked.options) / MAX_OPTIONS, 1)])]
    rows += [_of_fact(fact) for fact in [*asked.facts.values()][:_FACTS]]
    return b"".join(rows) + blank(_NUMBERS_A_FACT * (1 + _FACTS - len(rows)))


def reader(script: Script) -> Callable[[Asking[Any]], bytes]:
    """`of_ask`, straight from a run of that script."""
    return partial(_of_asking, questions_of(script))


def _of_asking(questions: Questions, asking: Asking[Any]) -> bytes:
    question = questions.asked(asking)
    row: bytes | None = question.features.get(of_ask)
    return row or question.features.setdefault(of_ask, of_ask(question.ask))


def _of_fact(fact: object) -> bytes:
    numbers = _numbers([fact], [])[:_NUMBERS_A_FACT]
    return packed(numbers) + blank(_NUMBERS_A_FACT - len(numbers))


def _numbers(parts: Sequence[Any], found: list[float]) -> list[float]:
    for part in parts:
        if type(part) is bool:
            found.append(1 if part else -1)
        elif isinstance(part, (int, float)):
            # Shifted by a half, so that a 0 differs from the padding.
            found.append(squashed(part + 0.5, 8))
        elif isinstance(part, (list, tuple)):
            _numbers(part, found)
    return found
