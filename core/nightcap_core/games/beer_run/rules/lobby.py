"""What a table is told before the start about the cards that its filters leave."""

from collections.abc import Iterator, Sequence

from nightcap_core import Player

from ..model.cards import PILES
from ..model.components import TEAMS
from ..model.options import AnyOptions, MiniOptions, PartyOptions
from ..model.rulebook import Rulebook
from . import piles


def warnings(rules: Rulebook, options: AnyOptions, seats: Sequence[Player]) -> Iterator[str]:
    if isinstance(options, PartyOptions):
        with_homie = any(seat.homie for seat in seats)
        left, box = (
            piles.playable(rules, None, options, with_homie),
            piles.box(rules, options).values(),
        )
        if out := [card.title for card in box if card not in left]:
            why = "Homies" if with_homie else "remote play"
            yield f"With {why}, these games are left out: {', '.join(out)}."
        return
    with_homie = len(seats) < TEAMS or any(seat.homie for seat in seats)
    for pile in dict.fromkeys(options.piles) if isinstance(options, MiniOptions) else PILES:
        if not piles.playable(rules, pile, options, with_homie):
            when = " when a Homie plays" if piles.playable(rules, pile, options, False) else ""
            stand_in = rules.cards[rules.stand_in].title if rules.stand_in else None
            instead = stand_in or "House games on phones"
            yield f"No {pile} card is left{when}. {instead} will stand in."
    if options.pack and options.pack.card and (with_homie or options.remote):
        why = "in remote play" if options.remote else "when a Homie plays"
        yield f"The pack's minigames need a room full of people, and do not come up {why}."
