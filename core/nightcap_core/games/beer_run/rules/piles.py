"""Which cards can come up, and drawing one."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from nightcap_core import Illegal
from nightcap_core.script.memo import kept
from nightcap_core.text import quoted

from ..model import events as e
from ..model.cards import COIN_TOSS, SUPPLIES, MinigameCard, Pile
from ..model.commands import Form
from ..model.options import AnyOptions, PartyOptions
from ..model.rulebook import Rulebook
from ..model.state import Contest, Run
from .referee import Referee

RANDOM = "random"

Slots: TypeAlias = dict[str, Sequence[MinigameCard]]

_PILES_KEPT = 256
_piles: dict[object, tuple[Slots, Rulebook, AnyOptions]] = {}
"""Each holds on to the objects whose ids are in its key."""


def box(rules: Rulebook, options: AnyOptions) -> Mapping[str, MinigameCard]:
    if isinstance(options, PartyOptions):
        return {card: rules.cards[card] for card in rules.party}
    own = options.pack.cards if options.pack else ()
    return {**rules.cards, **{card.id: card for card in own}} if own else rules.cards


def find_card(run: Run, card_id: str) -> MinigameCard:
    return run.rules.cards.get(card_id) or box(run.rules, run.options)[card_id]


def forms(
    rules: Rulebook, card: MinigameCard, options: AnyOptions, with_homie: bool
) -> tuple[Form, ...]:
    on_phones = card.id in rules.minigames and not (with_homie and card.people_only)
    phone: tuple[Form, ...] = ("phone",) if on_phones else ()
    if with_homie or options.remote:
        return phone
    supplies = SUPPLIES if isinstance(options, PartyOptions) else options.supplies
    return (*phone, "table") if {*card.supplies} <= {*supplies} else phone


def playable(
    rules: Rulebook, pile: Pile | None, options: AnyOptions, with_homie: bool
) -> list[MinigameCard]:
    """A large party has one pile, `None`, and keeps all its cards that can be played at all."""
    crowd = isinstance(options, PartyOptions)
    return [
        card
        for card in box(rules, options).values()
        if (crowd or (pile in card.piles and not _is_filtered_out(card, options)))
        and forms(rules, card, options, with_homie)
    ]


def draw(referee: Referee, contest: Contest) -> None:
    run, options = referee.run, referee.run.options
    with_homie = _with_homie(referee, contest)
    if contest.purpose == "coin":
        card, slot, reshuffled = run.rules.cards[COIN_TOSS], COIN_TOSS, False
    else:
        slots = _pile(run, contest.pile, with_homie)
        used = [slot for pile, slot in run.used if pile == contest.pile]
        fresh = [slot for slot in slots if slot not in used]
        # Even a pile that starts again does not give the same card twice running.
        left = fresh or [slot for slot in slots if slot != used[-1]] or list(slots)
        first, second = referee.luck.words(f"card/{run.draws}", 2)
        slot, reshuffled = left[first % len(left)], not fresh
        card = slots[slot][second % len(slots[slot])]
    possible = forms(run.rules, card, options, with_homie)
    referee.emit(e.CardDrawn(card.id, card.title, slot, possible, reshuffled))


def pick(referee: Referee, contest: Contest, card_id: str) -> None:
    run, with_homie = referee.run, _with_homie(referee, contest)
    if not run.crowd:
        raise Illegal("not_a_party", "Only a large party picks its games. Leave `card` out.")
    cards = {card.id: card for card in playable(run.rules, None, run.options, with_homie)}
    if (card := cards.get(card_id)) is None:
        why = f"This party cannot play {quoted(card_id)}. Choose from: {', '.join(cards)}."
        raise Illegal("no_such_card", why)
    possible = forms(run.rules, card, run.options, with_homie)
    referee.emit(e.CardDrawn(card.id, card.title, card.id, possible, reshuffled=False))


def forms_now(referee: Referee, contest: Contest) -> tuple[Form, ...]:
    if contest.drawn is None:
        return ()
    run, card = referee.run, find_card(referee.run, contest.drawn.card)
    if run.rules.stand_in and card.piles and _is_filtered_out(card, run.options):
        return ()
    return forms(run.rules, card, run.options, _with_homie(referee, contest))


def _is_filtered_out(card: MinigameCard, options: AnyOptions) -> bool:
    if isinstance(options, PartyOptions):
        return False
    return card.id in options.removed or card.complex > options.complex


def _with_homie(referee: Referee, contest: Contest) -> bool:
    run = referee.run
    if contest.purpose == "coin":
        tosser = (contest.sides[0][0] + 1) % len(run.teams)
        if not referee.people(tosser):
            return True
    seats = referee.present() if run.crowd else chain(*contest.line_up)
    return any(map(referee.is_homie, seats))


def _pile(run: Run, pile: Pile | None, with_homie: bool) -> Slots:
    """Tables that train together have the very same rules and options, night after night."""
    key = id(run.rules), id(run.options), pile, with_homie
    if (found := _piles.get(key)) is None:
        slots = _slots(run.rules, run.options, pile, with_homie)
        found = kept(_piles, key, (slots, run.rules, run.options), _PILES_KEPT)
    return found[0]


def _slots(rules: Rulebook, options: AnyOptions, pile: Pile | None, with_homie: bool) -> Slots:
    cards = playable(rules, pile, options, with_homie)
    if not cards and rules.stand_in:
        return {RANDOM: [rules.cards[rules.stand_in]]}
    if not cards:
        return {
            RANDOM: [card for card in rules.cards.values() if card.house and pile in card.piles]
        }
    slots: Slots = {card.id: [card] for card in cards}
    house = [card for card in cards if card.house]
    # On phones alone the piles are thin, so there the house games count one by one.
    if house and not (with_homie or options.remote):
        slots = {slot: one for slot, one in slots.items() if not one[0].house} | {RANDOM: house}
    return slots
