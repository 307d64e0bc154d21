"""What a table is told before the start about the cards that its filters leave."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from nightcap_core import Player

from ..model.cards import PILES, SUPPLIES, Pile
from ..model.components import TEAMS
from ..model.options import AnyOptions, FullOptions, MiniOptions, PartyOptions
from ..model.packs import Pack
from ..model.rulebook import Rulebook
from . import piles

MOST_NAMED = 8


def warnings(rules: Rulebook, options: AnyOptions, seats: Sequence[Player]) -> Iterator[str]:
    if isinstance(options, PartyOptions):
        with_homie = any(seat.homie for seat in seats)
        company = piles.among_homies(rules, seats) if with_homie else "people"
        left, box = (
            piles.playable(rules, None, options, company),
            piles.box(rules, options).values(),
        )
        if out := [card.title for card in box if card not in left]:
            why = "Homies" if with_homie else "remote play"
            yield f"With {why}, these games are left out: {', '.join(out)}."
        if pack := getattr(options, "pack", None):
            yield from _about_a_partys_pack(pack, rules, [card.id for card in left])
        return
    company = _company(rules, seats)
    for pile in dict.fromkeys(options.piles) if isinstance(options, MiniOptions) else PILES:
        if not piles.playable(rules, pile, options, company):
            when = " when a Homie plays" if piles.playable(rules, pile, options, "people") else ""
            stand_in = rules.cards[rules.stand_in].title if rules.stand_in else None
            instead = stand_in or "House games on phones"
            yield f"No {pile} card is left{when}. {instead} will stand in."
    if options.pack:
        yield from _about_pack(options.pack, rules, options, seats)


def _about_a_partys_pack(pack: Pack, rules: Rulebook, left: Sequence[str]) -> Iterator[str]:
    games = dict.fromkeys(one.game for one in pack.question if one.game not in left)
    lost = ["its cards"] * bool(pack.card or pack.drunk)
    if games:
        lost.append(f"its questions for {listed([rules.cards[one].title for one in games])}")
    if lost:
        yield f"At this party, the pack loses {listed(lost)}."


def _about_pack(
    pack: Pack, rules: Rulebook, options: FullOptions | MiniOptions, seats: Sequence[Player]
) -> Iterator[str]:
    """Tries each filter alone, so that a card is named with every cause."""
    cards, asked = pack.cards, dict.fromkeys(one.game for one in pack.question)
    unfiltered = replace(options, supplies=SUPPLIES, complex=True, remote=False, removed=())

    def lost(
        why: str,
        also: Sequence[str] = (),
        among: Sequence[Pile] = PILES,
        company: piles.Company = "people",
        **filters: Any,
    ) -> Iterator[str]:
        tried = replace(unfiltered, **filters)
        left = {card.id for pile in among for card in piles.playable(rules, pile, tried, company)}
        names = [f"“{title}”" for title in [*(c.title for c in cards if c.id not in left), *also]]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more cards"]
        if games := [rules.cards[game].title for game in asked if game not in left]:
            names.append(f"its questions for {listed(games)}")
        if names:
            yield f"{why}, the pack loses {listed(names)}."

    dares = [card.title for card in pack.drunk if card.dare and isinstance(options, FullOptions)]
    if options.remote:
        yield from lost("In remote play", dares, remote=True)
    if (company := _company(rules, seats)) != "people":
        yield from lost("When a Homie plays", dares, company=company)
    for supply in SUPPLIES:
        if supply not in options.supplies:
            yield from lost(f"Without {supply}", supplies=tuple({*SUPPLIES} - {supply}))
    yield from lost("Without complex cards", complex=options.complex)
    yield from lost("Without the removed cards", removed=options.removed)
    if isinstance(options, MiniOptions):
        yield from lost("With only the chosen piles", among=options.piles)
        if pack.drunk:
            yield "Mini has no board, so the pack loses its drunk cards."


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _company(rules: Rulebook, seats: Sequence[Player]) -> piles.Company:
    """A Homie whose partner is a person plays no minigame."""
    manned = {number % TEAMS for number, seat in enumerate(seats) if not seat.homie}
    return "people" if len(manned) == TEAMS else piles.among_homies(rules, seats)
