"""Which rulebooks the encodings' features and the trained policies are laid out for."""

from collections.abc import Sequence

from nightcap_core import Illegal

from ..model.rulebook import Rulebook
from ..rulebooks.v1 import V1
from ..rulebooks.v2 import V2


def require_known_board(rules: Rulebook, actions: Sequence[str]) -> None:
    """Prices and boards may differ. Each beer, item and way at a fork has an action of its own."""
    if rules.beers != V1.beers:
        raise _no_encoding(f"it has actions for {V1.beers} beers, and not for {rules.beers}")
    for one in rules, rules.on_the_crawl():
        ways = max(map(len, one.board.streets), default=1)
        for action in [f"buy_{item}" for item in one.items] + [f"go_{ways}"] * (ways > 1):
            if action not in actions:
                raise _no_encoding(f"it lacks the action `{action}`")


def require_known_script(rules: Rulebook, card: str) -> None:
    if rules.minigames[card] not in (V1.minigames.get(card), V2.minigames.get(card)):
        raise _no_encoding(f"its features have room only for Nightcap's own script of {card}")


def _no_encoding(why: str) -> Illegal:
    return Illegal("no_encoding", f"Beer Run's encoding does not fit these rules: {why}.")
