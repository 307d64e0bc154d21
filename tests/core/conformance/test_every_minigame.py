"""Each phone minigame, in each of its piles, as a night that must pass the whole suite."""

import random
from unittest.mock import patch

import pytest

from nightcap_core import find_game
from nightcap_core.games.beer_run.model.cards import CARDS
from nightcap_core.games.beer_run.model.events import MatchBegan
from nightcap_core.games.beer_run.rules import piles
from tests.core.conformance import secrecy
from tests.core.conformance import test_every_game as suite
from tests.core.conformance.random_play import random_night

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
        suite.test_random_play_ends_with_its_winners_and_its_seed(night)
        suite.test_rebuilding_gives_the_live_state_at_every_record(live, night)
        suite.test_the_night_verifies_as_a_log_file_finished_or_not(live)
        suite.test_views_have_the_declared_shape_and_name_no_guest(live)
        suite.test_no_prompt_key_is_used_twice(night)
        suite.test_every_choice_and_the_autopilot_are_accepted(live)
        secrecy.check_the_seeds_future(night, random.Random(0))
        secrecy.check_open_answers(night, random.Random(0))
