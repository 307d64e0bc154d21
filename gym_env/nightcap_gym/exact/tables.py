"""From a game and a player as a user names them, to a script's setting and a subject."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from nightcap_core.game import AnyGame
from nightcap_core.learning.masked_policy import PolicyAnswer
from nightcap_core.playouts import Contestant
from nightcap_core.playouts.lineup import lineup_for
from nightcap_core.playouts.seating import DealsScripts, Part, unchanged
from nightcap_core.refusal import Illegal
from nightcap_core.script.features.observer import Observer, ReadsScenes
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_core.script.homies.levels import LEVELS, searches
from nightcap_core.script.run.runner import Setting
from nightcap_gym.exact.limits import NotExact
from nightcap_gym.exact.subjects import ByStrategy, OnFeatures, OnScenes, Subject
from nightcap_gym.numbers import with_numbers


class Table:
    """A script at one table, with the same player in every seat."""

    def __init__(
        self,
        game: AnyGame,
        player: Contestant,
        players: int,
        options: Mapping[str, Any] | None,
        card: str | None,
        pile: str | None,
        numbers: str,
    ) -> None:
        lineup = lineup_for(game, [player] * players, options, card, pile)
        if card is None and not isinstance(game, ScriptGame):
            raise NotExact(f"{game.title} is no script, and only a script has a graph.")
        if player.is_agent:
            raise NotExact("An agent's odds cannot be worked out.")
        playout = lineup.deal("exact")
        self._seating, self._state, self._player = playout.seating, None, player
        if isinstance(game, ScriptGame) and unchanged(type(game), "beginning"):
            self._dealt = game.setting_at(self._seating.checked_options, players)
        elif isinstance(game, DealsScripts):
            self._state = playout.night().state.table
            match: Any = game.latest_match(self._state)
            self._dealt = match.setting
        else:
            raise NotExact(f"{game.title} changes how its script is played.")
        self.searches = card is None and searches(self._dealt)
        self._whole = replace(self._dealt, sides=lineup.sides)
        try:
            self.setting: Setting = with_numbers(self._whole, numbers)
        except ValueError as error:
            raise Illegal("bad_numbers", str(error)) from None
        if len(self.setting.sides) < 2:
            raise NotExact("There is only one side, so nobody can be exploited.")

    def subject(self) -> Subject:
        answer: Any = self._player.homie.answer
        if type(answer) is PolicyAnswer and isinstance(answer.encoding, ReadsScenes):
            if read := answer.encoding.scene_reader(self._whole):
                return OnScenes(self.setting, answer.policy, read)
            level = LEVELS.get(getattr(answer.stand_in, "script_level", ""))
            parts = level and {0: Part(0, level)}
        else:
            parts = self._seating.parts(self._state, self._dealt)
        if not parts:
            raise NotExact("Its odds cannot be worked out, since it reads more than the script.")
        part = next(iter(parts.values()))
        if part.policy and part.reading:
            observer = getattr(part.policy.encoding, "observer", None)
            if not isinstance(observer, Observer):
                raise NotExact("The policy reads a whole night, and not the script alone.")
            return OnFeatures(self.setting, part.policy.policy, observer)
        if self.searches:
            raise NotExact("The Homies of this script search, so their odds cannot be worked out.")
        return ByStrategy(self.setting, part.level)
