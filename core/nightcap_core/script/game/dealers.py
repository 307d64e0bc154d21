"""Games that deal a script as a card, whose policies the script's own game takes too."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nightcap_core.learning.encoding import Encoding
from nightcap_core.learning.policy import Policy

from ..kit.script import Script
from .messages import ScriptTable


class CardDealer(ABC):
    @abstractmethod
    def scripts_dealt(self) -> Iterable[Script]: ...

    @abstractmethod
    def script_of(self, variant: Mapping[str, Any]) -> Script | None:
        """What that variant of its encoding plays, if that is one card."""

    @abstractmethod
    def older_encoding(self, policy: Policy) -> Encoding[ScriptTable] | None:
        """For the script's own game, if a card's policy does not read the script's features."""


class CardDealers:
    """The registry imports this package, and so it must say where the games are."""

    games: Callable[[], Mapping[str, object]] = dict

    @classmethod
    def of(cls, rules: str) -> CardDealer | None:
        game = cls.games().get(rules)
        return game if isinstance(game, CardDealer) else None
