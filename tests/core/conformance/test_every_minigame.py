"""Each phone minigame, in each of its piles, as a night that must pass the whole suite."""

import random

import pytest
from msgspec.structs import replace

from nightcap_core import find_game
from nightcap_core.games.beer_run import BeerRunMini, BeerRunParty
from nightcap_core.games.beer_run.model.events import MatchBegan
from nightcap_core.testing.conformance import check_night
from nightcap_core.testing.random_play import random_night

RULES = find_game("beer-run-mini").rulebook
FORMS = [
    (card.id, pile)
    for card in RULES.cards.values()
    if card.phone
    for pile in (*card.piles, *(["crowd"] if card.crowd else []))
]


@pytest.mark.parametrize(("card", "pile"), FORMS)
def test_a_night_of_one_minigame(card, pile):
    class OneCard(BeerRunParty if pile == "crowd" else BeerRunMini):
        rulebook = replace(RULES, cards={card: RULES.cards[card]}, party=(card,))

    options = {"rounds": 1, "remote": True}
    options |= {} if pile == "crowd" else {"piles": [pile], "complex": True}
    live = random_night(OneCard(), 6, 0, random.Random(card + pile), options)
    assert live[-1].view().table.last.card.id == card
    assert any(isinstance(one, MatchBegan) for r in live[-1].records for one in r.events)
    check_night(live, random.Random(0))
