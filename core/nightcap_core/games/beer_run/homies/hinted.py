"""One board alone for a learner, with what `hard` takes each action to be worth as hints."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nightcap_core import Encoding, Illegal, SeatPrompt
from nightcap_core.learning.networks import Floats
from nightcap_core.script.features.observer import ReadsScripts
from nightcap_core.script.run.runner import Setting

from ..features import picks
from ..features.full import CrawlEncoding, action_name, require_known_board
from ..features.night import NightEncoding
from ..features.position import FIELDS, PROMPTS, Positions, position_of
from ..features.survey import Survey
from ..model import commands as c
from ..model.components import TEAMS
from ..model.rulebook import Rulebook
from ..model.state import Run
from ..rules.view import Seen, board_view, overview
from . import tactics
from .outlook import Outlook

ACTIONS = tuple(one for one in CrawlEncoding.actions if one not in (*picks.ACTIONS, "buy_beer"))
HALF_HINT = 0.25
"""An action that is so many beers behind the best has a hint of one half."""

_NUMBERS = {name: number for number, name in enumerate(ACTIONS)}


class HintedEncoding(Encoding[Any], ReadsScripts):
    """Its stand-in plays the minigames and any other board, and buys every beer."""

    actions, kinds = ACTIONS, PROMPTS

    def __init__(self, rules: Rulebook, board: Any) -> None:
        boards = ["loop", *["crawl"] * bool(rules.crawl)]
        if board not in boards:
            why = f"{reprlib.repr(board)} is no board. Choose from: {', '.join(boards)}."
            raise Illegal("bad_encoding", why)
        require_known_board(rules, ACTIONS)
        self.rules = rules.on_the_crawl() if board == "crawl" else rules
        self.options: Mapping[str, Any] = {**NightEncoding.options, "board": board}
        self.survey = Survey(self.rules)
        names, _ = self.survey.of_choice(np.zeros(1, FIELDS))
        self.features = (*names, *(f"hint.{action}" for action in ACTIONS))

    def seen(self, view: Any, state: Run, seat: int) -> Seen:
        return overview(state)

    def reading(self, state: Run, setting: Setting, seat: int) -> None:
        return None

    def observe(self, table: Seen, seat: int, prompt: SeatPrompt | None) -> Floats:
        if not self.fits(table):
            return np.zeros(len(self.features), np.float32)
        values = np.full((1, len(ACTIONS)), -np.inf)
        if prompt and (legal := self.legal(table, prompt)):
            values[0, legal] = self._values(table, prompt)
        at = position_of(table, seat % TEAMS, prompt.kind if prompt else None)
        seen: Floats = self.observations(at, values)[0]
        return seen

    def observations(self, at: Positions, values: NDArray[Any]) -> Floats:
        """`values` are `hard`'s by action, and -inf for those that are not legal."""
        behind = values.max(axis=1, keepdims=True, initial=-1e9) - values
        hints = HALF_HINT / (HALF_HINT + behind)
        return np.concatenate([self.survey.of_choice(at)[1], hints], axis=1, dtype=np.float32)

    def fits(self, table: Seen) -> bool:
        return table.board is not None and board_view(table).layout == self.rules.board

    def legal(self, table: Seen, prompt: SeatPrompt) -> Sequence[int]:
        if prompt.kind not in PROMPTS or not self.fits(table):
            return ()
        team = prompt.seat % TEAMS
        return [_NUMBERS[action_name(table, team, one)] for one in prompt.choices or ()]

    def command(self, table: Seen, prompt: SeatPrompt, action: int) -> Any:
        return (prompt.choices or ())[self.legal(table, prompt).index(action)]

    def _values(self, table: Seen, prompt: SeatPrompt) -> Sequence[float]:
        at, choices = Outlook.of(self.rules, table, prompt.seat % TEAMS), prompt.choices or ()
        # After the last roll, `hard` counts nothing, and buys no item.
        return tactics.values(at, prompt.kind, choices) or [
            -isinstance(one, c.BuyItem) for one in choices
        ]
