"""Which cards can come up, and drawing one."""

from collections.abc import Sequence

from ..model import events as e
from ..model.cards import CARDS, COIN_TOSS, SUPPLIES, MinigameCard, Pile
from ..model.commands import Form
from ..model.options import AnyOptions, PartyOptions
from ..model.state import Contest
from .referee import Referee

RANDOM = "random"


def box(options: AnyOptions) -> dict[str, MinigameCard]:
    if isinstance(options, PartyOptions):
        return {card.id: card for card in CARDS.values() if card.crowd}
    return CARDS | {card.id: card for card in options.pack.cards} if options.pack else CARDS


def find_card(options: AnyOptions, card_id: str) -> MinigameCard:
    return CARDS.get(card_id) or box(options)[card_id]


def forms(card: MinigameCard, options: AnyOptions, with_homie: bool) -> tuple[Form, ...]:
    supplies = SUPPLIES if isinstance(options, PartyOptions) else options.supplies
    possible: dict[Form, bool] = {
        "phone": bool(card.phone) and not (with_homie and card.people_only),
        "table": not (with_homie or options.remote) and {*card.supplies} <= {*supplies},
    }
    return tuple(form for form, is_possible in possible.items() if is_possible)


def playable(pile: Pile | None, options: AnyOptions, with_homie: bool) -> list[MinigameCard]:
    """A large party has one pile, `None`, and keeps all its cards that can be played at all."""
    cards = [card for card in box(options).values() if forms(card, options, with_homie)]
    if isinstance(options, PartyOptions):
        return cards
    return [
        card
        for card in cards
        if pile in card.piles and card.id not in options.removed and options.complex >= card.complex
    ]


def draw(referee: Referee, contest: Contest) -> None:
    run, options = referee.run, referee.run.options
    with_homie = _with_homie(referee, contest)
    if contest.purpose == "coin":
        card, slot, reshuffled = COIN_TOSS, COIN_TOSS.id, False
    else:
        slots = _slots(contest.pile, options, with_homie)
        used = [slot for pile, slot in run.used if pile == contest.pile]
        fresh = [slot for slot in slots if slot not in used]
        # Even a pile that starts again does not give the same card twice running.
        left = fresh or [slot for slot in slots if slot != used[-1]] or list(slots)
        first, second = referee.luck.words(f"card/{run.draws}", 2)
        slot, reshuffled = left[first % len(left)], not fresh
        card = slots[slot][second % len(slots[slot])]
    referee.emit(
        e.CardDrawn(card.id, card.title, slot, forms(card, options, with_homie), reshuffled)
    )


def forms_now(referee: Referee, contest: Contest) -> tuple[Form, ...]:
    if contest.drawn is None:
        return ()
    options = referee.run.options
    return forms(find_card(options, contest.drawn.card), options, _with_homie(referee, contest))


def _with_homie(referee: Referee, contest: Contest) -> bool:
    run = referee.run
    if contest.purpose == "coin":
        tosser = (contest.sides[0][0] + 1) % len(run.teams)
        if not referee.people(tosser):
            return True
    seats = referee.present() if run.crowd else [seat for side in contest.players for seat in side]
    return any(map(referee.is_homie, seats))


def _slots(
    pile: Pile | None, options: AnyOptions, with_homie: bool
) -> dict[str, Sequence[MinigameCard]]:
    cards = playable(pile, options, with_homie)
    if not cards:
        return {RANDOM: [card for card in CARDS.values() if card.house and pile in card.piles]}
    slots: dict[str, Sequence[MinigameCard]] = {card.id: [card] for card in cards}
    house = [card for card in cards if card.house]
    # On phones alone the piles are thin, so there the house games count one by one.
    if house and not (with_homie or options.remote):
        slots = {slot: one for slot, one in slots.items() if not one[0].house} | {RANDOM: house}
    return slots
