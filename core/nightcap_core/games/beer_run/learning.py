"""Which encodings a Beer Run has, and which policies it takes."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nightcap_core import Encoding, Illegal, Script
from nightcap_core.game_parts import Learning, encoding_of
from nightcap_core.learning.masked_policy import fits
from nightcap_core.learning.policy import Policy
from nightcap_core.registry import all_games
from nightcap_core.script.game.dealers import CardDealer
from nightcap_core.script.game.learned import is_trained, shipped_policy
from nightcap_core.script.game.messages import ScriptTable

from .features.card import CardEncoding
from .features.night import NightEncoding
from .features.variants import as_trained, minigame_encoding
from .homies.board import knows_board, shipped
from .homies.hinted import HintedEncoding
from .model.cards import PILES
from .model.options import FullOptions, PartyOptions
from .model.rulebook import Rulebook
from .released_features.cards import reads_alike
from .released_features.encoding import ReleasedAlone, ReleasedEncoding
from .rulebooks.v1 import V1
from .rulebooks.v2 import V2
from .rulebooks.v3 import V3
from .rules.view import BeerRunTable

_RULEBOOKS = {"1": V1, "2": V2, "3": V3}
_ALIKE_TO_LEARNERS = {"2", "3"}


class ForLearners(Learning[BeerRunTable], CardDealer):
    rulebook: Rulebook
    options_type: type[Any]
    _night_encoding: Callable[..., NightEncoding]

    def encoding(self, **variant: Any) -> Encoding[BeerRunTable]:
        if "card" in variant:
            return minigame_encoding(self.rulebook, self.options_type, **variant)
        if "board" in variant and issubclass(self.options_type, FullOptions):
            return HintedEncoding(self.rulebook, **variant)
        released = variant.pop("released", False)
        if not isinstance(released, bool):
            raise Illegal("bad_encoding", f"`released` is True or False, not {released!r:.40}.")
        of_night = self._night_encoding(self.rulebook, **variant)
        return of_night.as_released() if released else of_night

    def policy_encoding(self, policy: Policy) -> Encoding[BeerRunTable]:
        about = policy.about
        if card := self._card_that_is(about.rules):
            hints = about.variant.get("hints", True)
            if self.rulebook.cards[card].piles or card in self.rulebook.party:
                return self.encoding(card=card, hints=hints)
            # A house card, which is dealt in place of any other.
            return CardEncoding(self.rulebook.minigames[card], card, PILES, {}, hints is not False)
        now = encoding_of(self, about.variant)
        if isinstance(now, NightEncoding):
            return now if fits(policy, now) else now.as_released()
        return as_trained(self.rulebook, now, policy) if isinstance(now, CardEncoding) else now

    def learned_policy(self, variant: Mapping[str, Any]) -> Policy | None:
        if isinstance(board := variant.get("board"), str) and knows_board(self.rulebook, board):
            policy, _ = shipped(board)
            return policy if self.takes_policy(policy.about.rules, variant) else None
        script = self.script_of(variant)
        return shipped_policy(type(script)) if script and is_trained(script) else None

    def scripts_dealt(self) -> Iterable[Script]:
        return self.rulebook.minigames.values()

    def script_of(self, variant: Mapping[str, Any]) -> Script | None:
        card = variant.get("card")
        return self.rulebook.minigames.get(card) if isinstance(card, str) else None

    def older_encoding(self, policy: Policy) -> Encoding[ScriptTable] | None:
        own = self.policy_encoding(policy)
        return ReleasedAlone(own) if isinstance(own, ReleasedEncoding) else None

    def _card_that_is(self, rules: str) -> str | None:
        """The card whose script is that very game of its own."""
        card, crowd = rules.partition("/")[0], issubclass(self.options_type, PartyOptions)
        script = self.rulebook.minigames.get(card)
        if script is None or (crowd and card not in self.rulebook.party):
            return None
        same = any(game.rules == rules and game.rulebook == script for game in all_games())
        return card if same else None

    def takes_policy(self, rules: str, variant: Mapping[str, Any]) -> bool:
        """A minigame's policy plays wherever its script is played by as many sides."""
        game, _, version = rules.partition("/")
        crowd = issubclass(self.options_type, PartyOptions)
        alike = ["beer-run-party"] if crowd else ["beer-run", "beer-run-mini"]
        if game not in alike or version not in _RULEBOOKS:
            return rules == self.rules or self._card_that_is(rules) is not None
        if "card" in variant:
            return reads_alike(_RULEBOOKS[version], self.rulebook, variant["card"], crowd)
        versions = {version, str(self.version)}
        return game == self.id and (len(versions) == 1 or versions <= _ALIKE_TO_LEARNERS)
