"""A seat's view of Beer Run as numbers from -1 to 1, and a learner's actions."""

import copy
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import Any, Self, get_args

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from nightcap_core import Ask, Encoding, Illegal, SeatPrompt, Viewer
from nightcap_core.script.features.observer import Reading, ReadsScripts
from nightcap_core.script.features.values import blank, packed
from nightcap_core.script.homies.questions import questions_of
from nightcap_core.script.kit.script import Sides
from nightcap_core.script.run.runner import Runner, Setting

from ..homies.outlook import board_view
from ..model import commands as c
from ..model.board import Space
from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..rulebooks.v1 import V1
from ..rules.view import BeerRunTable, BoardView, TeamView, view
from .scripts import ScriptFeatures

BOARD_PROMPTS = ("turn", "beer", "shop", "discard")
PROMPTS = (*BOARD_PROMPTS, "pick")
MAX_OPTIONS = 16

_FACES = range(1, 7)
_RIVALS = range(1, TEAMS)
TEAM_NAMES = ("own", *(f"rival{n}" for n in _RIVALS))
SPACES: tuple[Space, ...] = get_args(Space)
_CARDS = tuple(sorted(card for card in V1.minigames if not V1.cards[card].people_only))
_FACTS, _NUMBERS_A_FACT = 4, 16
_AT_RIVALS = ("showdown", "stool_swap", "sticky_fingers")

_TEAM_FEATURES = (
    *("coins", "can_buy", "beers", "wins", "distance", "to_beer", "blue", "red", "green"),
    *(f"holds.{item}" for item in V1.items),
)
_MINIGAME_FEATURES = (
    *(f"card.{card}" for card in _CARDS),
    *("partners", "opponents", "options"),
    *(f"fact{n}.{m}" for n in range(1, _FACTS + 1) for m in range(1, _NUMBERS_A_FACT + 1)),
)
FEATURES = (
    *(f"prompt.{kind}" for kind in PROMPTS),
    *("round", "rounds_left", "seat", "steps_left"),
    *(f"beer{n}" for n in range(1, V1.beers + 1)),
    *(f"shop.{item}" for item in V1.items),
    *(f"ahead{face}.{space}" for face in _FACES for space in SPACES),
    *(f"{team}.{feature}" for team in TEAM_NAMES for feature in _TEAM_FEATURES),
    *_MINIGAME_FEATURES,
)

ACTIONS = (
    *("roll", "pass", "buy_beer", "use_double", "use_taxi", "use_tip_jar"),
    *(f"use_{item}_{rival}" for item in _AT_RIVALS for rival in _RIVALS),
    *(f"use_moving_day_{beer}" for beer in range(1, V1.beers + 1)),
    *(f"use_loaded_die_{face}" for face in _FACES),
    *(f"{verb}_{item}" for verb in ("buy", "discard") for item in V1.items),
    *(f"pick_{option}" for option in range(MAX_OPTIONS)),
)

MINI_FEATURES = (
    *("round", "rounds_left", "seat"),
    *(f"{team}.{feature}" for team in TEAM_NAMES for feature in ("wins", "behind", "to_win")),
    *_MINIGAME_FEATURES,
)
MINI_ACTIONS = ACTIONS[-MAX_OPTIONS:]

_NO_PICK = blank(len(_MINIGAME_FEATURES))


class _OnPhones(Encoding[BeerRunTable], ReadsScripts):
    """The night, then the question's facts, then any more of the night, and last the script."""

    # Learners count as people, who would else be dealt games at the table, and games of talk.
    options: Mapping[str, Any] = {
        "remote": True,
        "removed": [card for card in V1.minigames if card not in _CARDS],
    }
    kinds: Collection[str] = ("pick",)
    rules: Rulebook = V1
    night_features: Sequence[str]
    _scripts: ScriptFeatures | None = ScriptFeatures(TEAMS, 270)
    _first_pick = 0

    @property
    def features(self) -> Sequence[str]:  # type: ignore[override]
        return (*self.night_features, *(self._scripts.names if self._scripts else ()))

    def as_released(self) -> Self:
        """For policies that were trained before a script's features were part of it."""
        released = copy.copy(self)
        released._scripts = None
        return released

    def seen(self, view: Callable[[Any, Viewer], BeerRunTable], state: Any, seat: int) -> Any:
        return view(replace(state, last=None), (seat,))

    def observe(
        self, table: BeerRunTable, seat: int, prompt: SeatPrompt | None
    ) -> NDArray[np.float32]:
        kind, minigame = prompt.kind if prompt else None, table.minigame
        picking = _NO_PICK
        if kind == "pick":
            if minigame is None or minigame.scene is None:
                raise LookupError("A pick needs a phone minigame.")
            asked = next(p.ask for p in minigame.scene.yours if p.seat == seat and p.ask)
            picking = _of_card(minigame.card.id, minigame.players, seat) + _of_question(asked)
        parts = [packed(self._before(table, seat, kind)), picking]
        parts.append(packed(self._after(table, seat, kind)))
        if self._scripts and minigame and minigame.scene:
            script = self.rules.minigames[minigame.card.id]
            parts.append(self._scripts.of_view(script, minigame, seat))
        elif self._scripts:
            parts.append(self._scripts.nothing)
        return np.frombuffer(bytearray().join(parts), np.float32)

    def reading(self, state: Any, setting: Setting, seat: int) -> Reading | None:
        if "pick" not in self.kinds:
            return None
        *below, contest = state.tasks
        table = view(replace(state, last=None, tasks=(*below, replace(contest, match=None))), ())
        questions, first = questions_of(setting.script), self._first_pick
        script = self._scripts.of_run(setting, seat) if self._scripts else lambda run: b""
        before, after = (packed(part(table, seat, "pick")) for part in (self._before, self._after))
        before += _of_card(contest.drawn.card, setting.sides, seat)

        def row(run: Runner) -> bytes:
            question = questions.asked(run.asks[seat])
            if (facts := question.features.get(_of_question)) is None:
                facts = question.features[_of_question] = _of_question(question.ask)
            return b"".join([before, facts, after, script(run)])

        def resting(run: Runner) -> bytes:
            parts = [packed(part(table, seat, None)) for part in (self._before, self._after)]
            return _NO_PICK.join(parts) + script(run)

        return Reading(row, resting, lambda asking: _picks(len(asking.options), first), first)

    def legal(self, table: BeerRunTable, prompt: SeatPrompt) -> Sequence[int]:
        picking = prompt.kind == "pick" and "pick" in self.kinds
        return _picks(len(prompt.choices or ()), self._first_pick) if picking else ()

    def command(self, table: BeerRunTable, prompt: SeatPrompt, action: int) -> Any:
        return c.Pick(action - self._first_pick)

    @abstractmethod
    def _before(self, table: BeerRunTable, seat: int, kind: str | None) -> list[float]:
        """`kind` is that of the seat's open prompt."""

    def _after(self, table: BeerRunTable, seat: int, kind: str | None) -> list[float]:
        return []


class FullEncoding(_OnPhones):
    night_features: Sequence[str] = FEATURES
    actions: Sequence[str] = ACTIONS
    board_prompts: Sequence[str] = BOARD_PROMPTS
    _first_pick = ACTIONS.index("pick_0")

    def __init__(self, minigames: bool = True) -> None:
        """Without `minigames`, the learner plays the board alone."""
        if not isinstance(minigames, bool):
            raise Illegal("bad_encoding", f"`minigames` is True or False, not {minigames!r:.40}.")
        self.kinds = {*self.board_prompts, *["pick"] * minigames}
        self._scripts = self._scripts if minigames else None
        self._numbers = {name: number for number, name in enumerate(self.actions)}

    def legal(self, table: BeerRunTable, prompt: SeatPrompt) -> Sequence[int]:
        if prompt.kind in self.board_prompts:
            return list(self._on_board(table, prompt))
        return super().legal(table, prompt)

    def command(self, table: BeerRunTable, prompt: SeatPrompt, action: int) -> Any:
        if prompt.kind == "pick":
            return super().command(table, prompt, action)
        return self._on_board(table, prompt)[action]

    def _before(self, table: BeerRunTable, seat: int, kind: str | None) -> list[float]:
        return _of_board(self.rules, table, seat, kind)

    def _on_board(self, table: BeerRunTable, prompt: SeatPrompt) -> dict[int, c.Command]:
        team = prompt.seat % TEAMS
        return {self._numbers[_name(table, team, one)]: one for one in prompt.choices or ()}


class MiniEncoding(_OnPhones):
    night_features: Sequence[str] = MINI_FEATURES
    actions = MINI_ACTIONS

    def _before(self, table: BeerRunTable, seat: int, kind: str | None) -> list[float]:
        me, most = seat % TEAMS, max(team.wins for team in table.teams)
        left = squashed(table.rounds - table.round, 5) if table.rounds else 1
        values = [squashed(table.round, 10), left, me / (TEAMS - 1)]
        for step in range(TEAMS):
            wins = table.teams[(me + step) % TEAMS].wins
            to_win = squashed(table.to_wins - wins, 2) if table.to_wins else 1
            values += [squashed(wins, 8), squashed(most - wins, 2), to_win]
        return values


class PartyEncoding(MiniEncoding):
    night_features = (
        *("round", "rounds_left", "players", "wins", "behind", "place"),
        *_MINIGAME_FEATURES,
    )
    options: Mapping[str, Any] = {"remote": True}
    _scripts = ScriptFeatures(8, 382)

    def _before(self, table: BeerRunTable, seat: int, kind: str | None) -> list[float]:
        own, most, size = table.teams[seat], max(one.wins for one in table.teams), len(table.teams)
        values = [squashed(table.round, 10), squashed((table.rounds or 0) - table.round, 5)]
        values += [squashed(size, 8), squashed(own.wins, 8), squashed(most - own.wins, 2)]
        return [*values, own.place / size]


def _picks(count: int, first: int) -> range:
    """None if there are more than actions, as there can be in a game for people alone."""
    return range(first, first + count if count <= MAX_OPTIONS else first)


def _name(table: BeerRunTable, team: int, choice: c.Command) -> str:
    match choice:
        case c.UseItem(item, int(rival)) if item in _AT_RIVALS:
            return f"use_{item}_{(rival - team) % TEAMS}"
        case c.UseItem("moving_day", int(site)):
            beers = _beers_ahead(board_view(table), table.teams[team].space)
            return f"use_moving_day_{list(beers).index(site) + 1}"
        case c.UseItem(item, face):
            return f"use_{item}" if face is None else f"use_{item}_{face}"
        case c.BuyItem(item):
            return f"buy_{item}"
        case c.Discard(item):
            return f"discard_{item}"
        case c.Go(space):
            return f"go_{board_view(table).layout.exits(table.teams[team].space).index(space) + 1}"
        case c.Target(rival):
            return f"target_{(rival - team) % TEAMS}"
        case c.Gamble():
            return "gamble"
    return {c.RollDie(): "roll", c.Pass(): "pass", c.BuyBeer(): "buy_beer"}[choice]


def _of_board(rules: Rulebook, table: BeerRunTable, seat: int, kind: str | None) -> list[float]:
    board, me = board_view(table), seat % TEAMS
    layout, space, rounds = board.layout, table.teams[me].space, table.rounds or table.round
    values: list[float] = [kind == one for one in PROMPTS]
    values += [table.round / rounds, squashed(rounds - table.round, 5), me / (TEAMS - 1)]
    values.append(board.steps_left / 12)
    values += [steps / len(layout.spaces) for steps in _beers_ahead(board, space).values()]
    values += [board.shop.count(item) / len(board.shop) for item in V1.items]
    for face in _FACES:
        ahead = layout.spaces[layout.ahead(space, face)]
        values += [ahead == one for one in SPACES]
    for step in range(TEAMS):
        number = (me + step) % TEAMS
        values += _team(rules, board, table.teams[number], number)
    return values


def squashed(count: float, half: float) -> float:
    return count / (abs(count) + half)


def _beers_ahead(board: BoardView, space: int) -> dict[int, int]:
    """The steps to each beer by its site, nearest first."""
    steps = {site: board.layout.steps_to_beer(space, (site,)) for site in board.beers}
    return dict(sorted(steps.items(), key=lambda pair: pair[1]))


def _team(rules: Rulebook, board: BoardView, team: TeamView, number: int) -> list[float]:
    colour = board.colours[number] if number < len(board.colours) else None
    return [
        squashed(team.coins, rules.beer_price),
        team.coins >= rules.beer_price,
        squashed(team.beers, 3),
        squashed(team.wins, 8),
        squashed(team.distance, 50),
        board.layout.steps_to_beer(team.space, board.beers) / len(board.layout.spaces),
        *(colour == one for one in ("blue", "red", "green")),
        *(team.items.count(item) / rules.hand_limit for item in V1.items),
    ]


@lru_cache(1024)
def _of_card(card: str, sides: Sides, seat: int) -> bytes:
    side = next((len(side) for side in sides if seat in side), 0)
    others = [min((side - 1) / 3, 1), min((sum(map(len, sides)) - side) / 3, 1)]
    return packed([*[card == one for one in _CARDS], *others])


def _of_question(asked: Ask) -> bytes:
    values = [min(len(asked.options) / MAX_OPTIONS, 1)]
    for fact in islice(chain(asked.facts.values(), repeat(())), _FACTS):
        values += islice(chain(_numbers(fact), repeat(0)), _NUMBERS_A_FACT)
    return packed(values)


def _numbers(fact: object) -> Iterator[float]:
    if isinstance(fact, bool):
        yield 1 if fact else -1
    elif isinstance(fact, int | float):
        # Shifted by a half, so that a 0 differs from the padding.
        yield squashed(fact + 0.5, 8)
    elif isinstance(fact, Sequence) and not isinstance(fact, str):
        for part in fact:
            yield from _numbers(part)
