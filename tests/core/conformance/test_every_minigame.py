"""Each phone minigame, in each of its piles, as a night that must pass the whole suite."""

import random
from unittest.mock import patch

import pytest

from nightcap_core import find_game
from nightcap_core.games.beer_run.model.cards import CARDS
from nightcap_core.games.beer_run.model.events import MatchBegan
from nightcap_core.games.beer_run.rules import piles
from nightcap_core.testing.conformance import check_night
from nightcap_core.testing.random_play import random_night

FORMS = [
    (card.id, pile)
    for card in CARDS.values()
    if card.phone
    for pile in (*card.piles, *(["crowd"] if card.crowd else []))
]


@pytest.mark.parametrize(("card", "pile"), FORMS)
def test_a_night_of_one_minigame(card, pile):
    game = find_game("beer-run-party" if pile == "crowd" else "beer-run-mini")
    options = {"rounds": 1, "remote": True} | ({} if pile == "crowd" else {"piles": [pile]})
    with patch.object(piles, "playable", return_value=[CARDS[card]]):
        live = random_night(game, 6, 0, random.Random(card + pile), options)
        night = live[-1]
        assert night.view().table.last.card.id == card
        assert any(isinstance(one, MatchBegan) for r in night.records for one in r.events)
        check_night(live, random.Random(0))
