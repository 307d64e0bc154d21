"""One minigame alone, as a variant of a Beer Run's encoding."""

import reprlib
from collections.abc import Sequence
from typing import Any

from nightcap_core import Illegal
from nightcap_core.learning.masked_policy import fits
from nightcap_core.learning.policy import Policy
from nightcap_core.script.kit.hidden import Dealer
from nightcap_core.script.kit.script import sides_of
from nightcap_core.script.run.runner import Runner, Setting

from ..model.options import AnyOptions, MiniOptions, PartyOptions
from ..model.rulebook import Rulebook
from ..released_features.cards import layout_of
from ..released_features.encoding import ReleasedEncoding
from .card import CardEncoding


def learnable(rules: Rulebook, crowd: bool = False) -> list[str]:
    return sorted(card for card in rules.minigames if _why_not(rules, card, crowd) is None)


def minigame_encoding(
    rules: Rulebook, kind: type[AnyOptions], card: Any, pile: Any = None, hints: Any = True
) -> CardEncoding:
    """Without a `pile`, it plays all of the card's. Its options, if any, deal no other card."""
    crowd = issubclass(kind, PartyOptions)
    if why := _why_not(rules, card, crowd):
        raise _refused(f"{reprlib.repr(card)} {why}", learnable(rules, crowd))
    piles: Any = (None,) if crowd else rules.cards[card].piles
    if pile is not None:
        if crowd:
            raise Illegal("bad_encoding", "A large party has no piles.")
        if pile not in piles:
            raise _refused(f"{card} is not in the pile {reprlib.repr(pile)}", piles)
        piles = (pile,)
    options: dict[str, Any] = {}
    if kind is MiniOptions and not rules.cards[card].people_only:
        removed = [one for one in rules.minigames if one != card]
        options = {"remote": True, "complex": True, "removed": removed, "piles": piles}
    return CardEncoding(rules.minigames[card], card, piles, options, hints)


def as_trained(
    rules: Rulebook, now: CardEncoding, policy: Policy
) -> CardEncoding | ReleasedEncoding:
    """A file's checksums tell whether it was trained on the released features."""
    if layout_of(rules, now.card, None in now.piles) is None:
        return now
    released = ReleasedEncoding(rules, now.card, now.piles, now.options, now.hints)
    return released if fits(policy, released) else now


def _why_not(rules: Rulebook, card: object, crowd: bool) -> str | None:
    if not (isinstance(card, str) and card in rules.cards):
        return "is no card"
    if crowd and card not in rules.party:
        return "cannot be played here: it is not for a large party"
    if card not in rules.minigames:
        return "cannot be played here: it has no phone form"
    if not (crowd or rules.cards[card].piles):
        return "cannot be played here: it is in no pile"
    script = rules.minigames[card]
    sides = sides_of("alone" if crowd else next(iter(script.teams)), min(script.seats))
    asks = Runner(Setting(script, sides, crowd), Dealer("")).asks
    typed = any(asking.typed for asking in asks.values())
    return "cannot be played here: it takes typed answers" if typed else None


def _refused(why: str, choices: Sequence[str]) -> Illegal:
    return Illegal("bad_encoding", f"{why}. Choose from: {', '.join(choices)}.")
