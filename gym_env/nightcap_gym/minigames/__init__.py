"""`Minigame-v0`: one of Beer Run's phone minigames alone."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_core.game import AnyGame
from nightcap_core.games.beer_run.features.variants import learnable
from nightcap_core.games.beer_run.one_card import SIDES
from nightcap_core.script.game.terminal import spoken
from nightcap_gym.envs.checks import count_of, flag
from nightcap_gym.envs.task import Task

DEFAULT_VERSION = 2
"""A Gymnasium id keeps its version."""


class CardTask(Task):
    def __init__(
        self,
        card: str = "flip-a-war",
        pile: str | None = None,
        version: int = DEFAULT_VERSION,
        hints: bool = False,
    ) -> None:
        """Without a pile, the card's first."""
        super().__init__(mini(version), {"card": card, "pile": pile, "hints": flag("hints", hints)})
        encoding: Any = self.encoding
        self.card, self.pile = encoding.card, encoding.piles[0]
        self.variant = {name: one for name, one in self.variant.items() if one is not None}

    def seat_counts(self) -> Sequence[int]:
        return [sum(map(len, SIDES[self.pile]))]

    def lines(self, table: Any, names: Sequence[str]) -> Sequence[str]:
        """With what the last step brought, and at the end the minigame, not the night's podium."""
        minigame = table.minigame or table.last
        news = minigame.scene.news[len(minigame.scene.news) - minigame.scene.fresh :]
        title, *rest = super().lines(replace(table, minigame=minigame), names)
        return [title, *[spoken(line, names) for line in news], *rest]


def playable(version: int = DEFAULT_VERSION) -> list[tuple[str, str]]:
    """Every pair of card and pile that can be played under that version of the rules."""
    rules = mini(version).rulebook
    return [(card, pile) for card in learnable(rules) for pile in rules.cards[card].piles]


def mini(version: object) -> AnyGame:
    newest = find_game("beer-run-mini")
    return find_game(f"{newest.id}/{count_of('version', version, newest.version)}")
