"""What a lobby says of `learned`. It follows from which files there are, and reads none."""

from collections.abc import Iterable, Sequence
from itertools import chain

from nightcap_core.script.game.learned import is_trained

from ..model.cards import COIN_TOSS, PILES, MinigameCard
from ..model.options import AnyOptions, FullOptions, MiniOptions, PartyOptions
from ..model.rulebook import Rulebook
from ..rules import piles
from ..rules.lobby import listed
from .board import knows_board

_MOST_NAMED = 6


def character(rules: Rulebook, kind: type[AnyOptions]) -> str:
    """It holds under any options."""
    crowd, on_a_board = issubclass(kind, PartyOptions), issubclass(kind, FullOptions)
    widest: AnyOptions = PartyOptions() if crowd else MiniOptions(piles=PILES, complex=True)
    boards = ["loop", *["crawl"] * bool(rules.crawl)] * on_a_board
    practised, others = _split(rules, _dealt(rules, widest), boards)
    if not practised:
        return "Has not practised this game, and plays it like a hard Homie."
    rest = f" Plays {listed(others)} like a hard Homie." if others else ""
    return f"Self-taught: has practised {listed(practised)}.{rest}"


def warnings(rules: Rulebook, options: AnyOptions) -> list[str]:
    """For a table at which it sits."""
    boards = [options.board] if isinstance(options, FullOptions) else []
    practised, others = _split(rules, _dealt(rules, options, with_stand_ins=True), boards)
    if not others:
        return []
    return [f"A learned Homie plays {listed(others) if practised else 'this'} as a hard one does."]


def _dealt(
    rules: Rulebook, options: AnyOptions, with_stand_ins: bool = False
) -> list[MinigameCard]:
    cards: dict[str, MinigameCard] = {}
    every = options.piles if isinstance(options, MiniOptions) else PILES
    for pile in (None,) if isinstance(options, PartyOptions) else every:
        own = piles.playable(rules, pile, options, "homies")
        if with_stand_ins and not own:
            own = [*chain(*piles.slots_of(rules, options, pile, "homies").values())]
        cards |= {card.id: card for card in own if card.id in rules.minigames}
    return sorted(cards.values(), key=lambda card: card.title)


def _split(
    rules: Rulebook, cards: Sequence[MinigameCard], boards: Iterable[str]
) -> tuple[list[str], list[str]]:
    """In words, what it has practised, and what it leaves to `hard`."""
    left = [card.title for card in cards if not is_trained(rules.minigames[card.id])]
    known = len(cards) - len(left)
    practised = ["the minigames" if 2 * known > len(cards) else "some minigames"] * bool(known)
    if len(left) > _MOST_NAMED:
        left = [f"{len(left)} of the {len(cards)} minigames" if known else "the minigames"]
    sorts = {board: knows_board(rules, board) for board in boards}
    for knows, words in (True, practised), (False, left):
        own = [f"the {board}" for board in sorts if sorts[board] == knows]
        words += ["the board"] if own and len(own) == len(sorts) else own
    if any(sorts.values()) and COIN_TOSS in rules.cards:
        left.insert(0, rules.cards[COIN_TOSS].title)  # One team plays it, with no rival to beat.
    return practised, left
