"""One minigame alone, as a variant of a Beer Run's encoding."""

import reprlib
from collections.abc import Mapping
from typing import Any

from nightcap_core import Illegal

from ..model.options import AnyOptions, MiniOptions, PartyOptions
from ..model.rulebook import Rulebook
from .hints import HintedEncoding
from .layouts import Layout, layout_of
from .minigame import MinigameEncoding


def learnable(rules: Rulebook, crowd: bool = False) -> dict[str, Layout]:
    cards = rules.party if crowd else rules.minigames
    layouts = {card: layout_of(rules.minigames.get(card), crowd) for card in cards}
    return {card: layout for card, layout in sorted(layouts.items()) if layout}


def minigame_encoding(
    rules: Rulebook, kind: type[AnyOptions], card: Any, pile: Any = None, hints: Any = True
) -> MinigameEncoding:
    """Without a `pile`, it plays all of the card's. Its options, if any, deal no other card."""
    crowd = kind is PartyOptions
    layouts = learnable(rules, crowd)
    if not (isinstance(card, str) and card in layouts):
        raise _refused(f"{reprlib.repr(card)} {_why_not(rules, card, crowd)}", layouts)
    piles: Any = (None,) if crowd else rules.cards[card].piles
    if pile is not None:
        if crowd:
            raise Illegal("bad_encoding", "A large party has no piles.")
        if pile not in piles:
            raise _refused(f"{card} is not in the pile {reprlib.repr(pile)}", piles)
        piles = (pile,)
    if not isinstance(hints, bool):
        raise Illegal("bad_encoding", f"`hints` is True or False, not {reprlib.repr(hints)}.")
    options: dict[str, Any] = {}
    if kind is MiniOptions and not rules.cards[card].people_only:
        removed = [one for one in rules.minigames if one != card]
        options = {"remote": True, "complex": True, "removed": removed, "piles": piles}
    plain = card, piles, layouts[card], options
    return HintedEncoding(*plain, rules.minigames[card]) if hints else MinigameEncoding(*plain)


def _why_not(rules: Rulebook, card: object, crowd: bool) -> str:
    if not (isinstance(card, str) and card in rules.cards):
        return "is no card"
    if crowd and card not in rules.party:
        return "cannot be played here: it is not for a large party"
    if card not in rules.minigames:
        return "cannot be played here: it has no phone form"
    if not (crowd or rules.cards[card].piles):
        return "cannot be played here: it is in no pile"
    return "cannot be played here: it takes typed answers"


def _refused(why: str, choices: Mapping[str, Any]) -> Illegal:
    return Illegal("bad_encoding", f"{why}. Choose from: {', '.join(choices)}.")
