"""Full for a learner: the board's features and actions, with or without the minigames."""

from collections.abc import Mapping, Sequence
from typing import Any

from nightcap_core import Illegal, SeatPrompt

from ..model import commands as c
from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..rulebooks.v1 import V1
from ..rules.view import Seen, board_view
from . import board, picks
from .night import NightEncoding
from .picks import Called

_RIVALS = range(1, TEAMS)
_AT_RIVALS = ("showdown", "stool_swap", "sticky_fingers")
_PLAIN = {c.RollDie: "roll", c.Pass: "pass", c.BuyBeer: "buy_beer", c.Gamble: "gamble"}


class FullEncoding(NightEncoding):
    released_features = (*board.FEATURES, *picks.FEATURES)
    added_features = board.ADDED_FEATURES
    actions: Sequence[str] = (
        *("roll", "pass", "buy_beer", "use_double", "use_taxi", "use_tip_jar"),
        *(f"use_{item}_{rival}" for item in _AT_RIVALS for rival in _RIVALS),
        *(f"use_moving_day_{beer}" for beer in range(1, V1.beers + 1)),
        *(f"use_loaded_die_{face}" for face in board.FACES),
        *(f"{verb}_{item}" for verb in ("buy", "discard") for item in V1.items),
        *picks.ACTIONS,
    )
    _prompts: Sequence[str] = board.PROMPTS
    _first_pick = actions.index("pick_0")
    # Its `legal` and `command` leave picks alone, so playouts may still read scripts directly.
    reading = NightEncoding.reading

    def __init__(self, rules: Rulebook, minigames: bool = True) -> None:
        """Without `minigames`, the learner plays the board alone."""
        if not isinstance(minigames, bool):
            raise Illegal("bad_encoding", f"`minigames` is True or False, not {minigames!r:.40}.")
        require_known_board(rules, self.actions)
        self.kinds = {*self._prompts, *["pick"] * minigames}
        self._scripts = self._scripts if minigames else None
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        super().__init__(rules)

    def legal(self, table: Seen, prompt: SeatPrompt) -> Sequence[int]:
        if prompt.kind in self._prompts:
            return list(self._on_board(table, prompt))
        return super().legal(table, prompt)

    def command(self, table: Seen, prompt: SeatPrompt, action: int) -> Any:
        if prompt.kind == "pick":
            return super().command(table, prompt, action)
        return self._on_board(table, prompt)[action]

    def _before(self, table: Seen, seat: int, kind: str | None) -> bytes:
        return board.of_board(self.rules, table, seat % TEAMS, kind)

    def _added(self, table: Seen, called: Called | None, seat: int) -> bytes:
        return board.of_the_rest(table, called, seat % TEAMS)

    def _on_board(self, table: Seen, prompt: SeatPrompt) -> dict[int, c.Command]:
        team = prompt.seat % TEAMS
        return {self._numbers[action_name(table, team, one)]: one for one in prompt.choices or ()}


class CrawlEncoding(FullEncoding):
    """From rules version 2 on. It adds the crawl to version 1's features and actions."""

    released_features = (*FullEncoding.released_features, *board.CRAWL_FEATURES)
    actions = (
        *FullEncoding.actions,
        *(f"go_{way}" for way in board.WAYS),
        *("gamble", *(f"target_{rival}" for rival in _RIVALS)),
        *(f"{verb}_{item}" for verb in ("use", "buy", "discard") for item in board.CRAWL_ITEMS),
    )
    options: Mapping[str, Any] = {**FullEncoding.options, "board": "crawl"}
    _prompts = (*board.PROMPTS, *board.CRAWL_PROMPTS)

    def _after(self, table: Seen, seat: int, kind: str | None) -> bytes:
        return board.of_crawl(self.rules, table, seat % TEAMS, kind)


def action_name(table: Seen, team: int, choice: Any) -> str:
    kind, space = type(choice), table.teams[team].space
    if kind is c.UseItem:
        item, target = choice.item, choice.target
        if item in _AT_RIVALS:
            target = (target - team) % TEAMS
        elif item == "moving_day":
            seen = board_view(table)
            target = [*board.beers_ahead(seen.layout, space, seen.beers)].index(target) + 1
        return f"use_{item}" if target is None else f"use_{item}_{target}"
    if kind is c.Go:
        return f"go_{board_view(table).layout.exits(space).index(choice.to) + 1}"
    if kind is c.BuyItem:
        return f"buy_{choice.item}"
    if kind is c.Discard:
        return f"discard_{choice.item}"
    return f"target_{(choice.team - team) % TEAMS}" if kind is c.Target else _PLAIN[kind]


def require_known_board(rules: Rulebook, actions: Sequence[str]) -> None:
    """Prices and boards may differ. Each beer, item and way at a fork has an action of its own."""
    if rules.beers != V1.beers:
        raise _no_encoding(f"it has actions for {V1.beers} beers, and not for {rules.beers}")
    for one in rules, rules.on_the_crawl():
        ways = max(map(len, one.board.streets), default=1)
        for action in [f"buy_{item}" for item in one.items] + [f"go_{ways}"] * (ways > 1):
            if action not in actions:
                raise _no_encoding(f"it lacks the action `{action}`")


def _no_encoding(why: str) -> Illegal:
    return Illegal("no_encoding", f"Beer Run's encoding does not fit these rules: {why}.")
