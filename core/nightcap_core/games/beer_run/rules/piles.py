"""Which cards can come up, and drawing one."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Literal, TypeAlias, cast

from nightcap_core import Illegal, Player
from nightcap_core.script.memo import kept
from nightcap_core.text import quoted

from ..model import events as e
from ..model.cards import COIN_TOSS, SUPPLIES, MinigameCard, Pile
from ..model.commands import Form
from ..model.components import FEWEST_PEOPLE, TEAMS
from ..model.options import AnyOptions, PartyOptions
from ..model.rulebook import Rulebook
from ..model.state import Contest, Run
from .referee import Referee

RANDOM = "random"

Slots: TypeAlias = dict[str, Sequence[MinigameCard]]
Company: TypeAlias = Literal["people", "homies", "mixed"]
"""Who is in a minigame: only people; also Homies; or Homies, and enough people without them."""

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
    rules: Rulebook, card: MinigameCard, options: AnyOptions, company: Company
) -> tuple[Form, ...]:
    by_people = company == "people" or (company == "mixed" and card.id in rules.among_people)
    on_phones = card.id in rules.minigames and (by_people or not card.people_only)
    phone: tuple[Form, ...] = ("phone",) if on_phones else ()
    if company != "people" or options.remote:
        return phone
    supplies = SUPPLIES if isinstance(options, PartyOptions) else options.supplies
    return (*phone, "table") if {*card.supplies} <= {*supplies} else phone


def playable(
    rules: Rulebook, pile: Pile | None, options: AnyOptions, company: Company
) -> list[MinigameCard]:
    """A large party has one pile, `None`, and keeps all its cards that can be played at all."""
    crowd = isinstance(options, PartyOptions)
    return [
        card
        for card in box(rules, options).values()
        if (crowd or (pile in card.piles and not _is_filtered_out(card, options)))
        and forms(rules, card, options, company)
    ]


def draw(referee: Referee, contest: Contest) -> None:
    run, options = referee.run, referee.run.options
    company = _company(referee, contest)
    if contest.purpose == "coin":
        card, slot, reshuffled = run.rules.cards[COIN_TOSS], COIN_TOSS, False
    else:
        slots = _pile(run, contest.pile, company)
        used = [slot for pile, slot in run.used if pile == contest.pile]
        fresh = [slot for slot in slots if slot not in used]
        # Even a pile that starts again does not give the same card twice running.
        left = fresh or [slot for slot in slots if slot != used[-1]] or list(slots)
        first, second = referee.luck.words(f"card/{run.draws}", 2)
        slot, reshuffled = left[first % len(left)], not fresh
        card = slots[slot][second % len(slots[slot])]
    possible = forms(run.rules, card, options, company)
    referee.emit(e.CardDrawn(card.id, card.title, slot, possible, reshuffled))
    if company == "mixed":
        sit_out(referee)


def sit_out(referee: Referee) -> None:
    """Takes the Homies' teams out of a card for people that lies open, or puts them back."""
    contest = cast(Contest, referee.run.task)
    if not (contest.drawn and contest.drawn.card in referee.run.rules.among_people):
        return
    if referee.run.crowd:
        return
    out = tuple([team for team in range(TEAMS) if not referee.people(team)])
    if out != contest.sitting_out:
        players = [(referee.player(team),) for team in range(TEAMS) if out and team not in out]
        referee.emit(e.SatOut(out, tuple(players)))


def pick(referee: Referee, contest: Contest, card_id: str) -> None:
    run, company = referee.run, _company(referee, contest)
    if not run.crowd:
        raise Illegal("not_a_party", "Only a large party picks its games. Leave `card` out.")
    cards = {card.id: card for card in playable(run.rules, None, run.options, company)}
    if (card := cards.get(card_id)) is None:
        why = f"This party cannot play {quoted(card_id)}. Choose from: {', '.join(cards)}."
        raise Illegal("no_such_card", why)
    possible = forms(run.rules, card, run.options, company)
    referee.emit(e.CardDrawn(card.id, card.title, card.id, possible, reshuffled=False))


def forms_now(referee: Referee, contest: Contest) -> tuple[Form, ...]:
    if contest.drawn is None:
        return ()
    run, card = referee.run, find_card(referee.run, contest.drawn.card)
    if run.rules.stand_in and card.piles and _is_filtered_out(card, run.options):
        return ()
    return forms(run.rules, card, run.options, _company(referee, contest))


def _is_filtered_out(card: MinigameCard, options: AnyOptions) -> bool:
    if isinstance(options, PartyOptions):
        return False
    return card.id in options.removed or card.complex > options.complex


def among_homies(rules: Rulebook, players: Sequence[Player]) -> Company:
    """For a round's minigame in which a Homie plays."""
    return _beside_homies(rules, sum([not one.homie for one in players]))


def _beside_homies(rules: Rulebook, people: int) -> Company:
    return "mixed" if rules.among_people and people >= FEWEST_PEOPLE else "homies"


def to_pick(run: Run) -> tuple[str, ...]:
    """The cards that a party's host is offered."""
    here = {seat for seat, team in enumerate(run.teams) if team.presence != "away"}
    company = _beside_homies(run.rules, len(here - run.homies)) if here & run.homies else "people"
    return tuple([card.id for card in playable(run.rules, None, run.options, company)])


def _company(referee: Referee, contest: Contest) -> Company:
    run = referee.run
    if contest.purpose == "coin":
        tosser = (contest.sides[0][0] + 1) % len(run.teams)
        if not referee.people(tosser):
            return "homies"
    seats = referee.present() if run.crowd else chain(*contest.line_up)
    still_out = contest.sitting_out and not all(map(referee.people, contest.sitting_out))
    if not (still_out or any(map(referee.is_homie, seats))):
        return "people"
    players = referee.actor.players
    if run.crowd:
        return among_homies(run.rules, [players[seat] for seat in referee.present()])
    # A battle takes all four stakes, so nobody can sit one out.
    return among_homies(run.rules, players) if contest.purpose == "round" else "homies"


def _pile(run: Run, pile: Pile | None, company: Company) -> Slots:
    """Tables that train together have the very same rules and options, night after night."""
    key = id(run.rules), id(run.options), pile, company
    if (found := _piles.get(key)) is None:
        slots = slots_of(run.rules, run.options, pile, company)
        found = kept(_piles, key, (slots, run.rules, run.options), _PILES_KEPT)
    return found[0]


def slots_of(rules: Rulebook, options: AnyOptions, pile: Pile | None, company: Company) -> Slots:
    cards = playable(rules, pile, options, company)
    if not cards and rules.stand_in:
        return {RANDOM: [rules.cards[rules.stand_in]]}
    if not cards:
        return {
            RANDOM: [card for card in rules.cards.values() if card.house and pile in card.piles]
        }
    slots: Slots = {card.id: [card] for card in cards}
    house = [card for card in cards if card.house]
    # On phones alone the piles are thin, so there the house games count one by one.
    if house and company == "people" and not options.remote:
        slots = {slot: one for slot, one in slots.items() if not one[0].house} | {RANDOM: house}
    return slots
