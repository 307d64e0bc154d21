import hashlib
import re
from importlib.resources import files

import pytest

from nightcap_core.games.beer_run.model.cards import PILES
from nightcap_core.games.beer_run.rulebooks.v1 import V1
from nightcap_core.games.beer_run.rulebooks.v2 import V2
from nightcap_core.script.homies.levels import has_strategy

NAMED = [card for card in V1.cards.values() if not card.house]
EVERY_CARD = [
    pytest.param(rules, card, id=f"{card.id}/{version}")
    for version, rules in enumerate((V1, V2), 1)
    for card in rules.cards.values()
]


def test_the_piles_hold_42_named_cards_and_9_are_complex():
    assert [sum(pile in card.piles for card in NAMED) for pile in PILES] == [15, 15, 8, 4]
    assert sum(len(card.piles) for card in NAMED if card.complex) == 9


@pytest.mark.parametrize(("rules", "card"), EVERY_CARD)
def test_a_card_has_a_few_lines_for_each_of_its_forms(rules, card):
    assert bool(card.crowd) == (card.id in rules.party)
    assert bool(card.phone) == (card.id in rules.minigames)
    assert bool(card.crowd_table) == bool(card.crowd and card.phone)
    for lines in (card.table, *filter(None, (card.phone, card.crowd, card.crowd_table))):
        assert 3 <= len(lines) <= 4
        assert max(map(len, lines)) <= 120


@pytest.mark.parametrize("rules", [V1, V2], ids=["1", "2"])
def test_homies_play_every_phone_form_that_is_not_for_people_only(rules):
    for card, minigame in rules.minigames.items():
        assert minigame.people_only == rules.cards[card].people_only, card
        assert has_strategy(minigame) or minigame.people_only, card


def test_a_card_with_a_new_script_has_new_words_for_it():
    for card, old in V1.minigames.items():
        if not isinstance(V2.minigames[card], type(old)):
            assert V2.cards[card].phone != V1.cards[card].phone
            assert not V1.cards[card].crowd or V2.cards[card].crowd != V1.cards[card].crowd


def test_a_crowd_in_the_room_is_told_how_to_rank():
    for card in V2.cards.values():
        assert not card.crowd_table or re.search("[Pp]lace|rank", card.crowd_table[-1]), card.id


def test_a_table_form_lists_the_cups_and_water_that_it_mentions():
    for card in (*V1.cards.values(), *V2.cards.values()):
        rules = " ".join(card.table)
        pencilled = card.id == "last-one-standing"
        assert ("cups" in card.supplies) == ("cup" in rules and not pencilled), card.id
        assert card.water == ("water" in rules), card.id


@pytest.mark.parametrize(("pile", "least"), list(zip(PILES, (5, 5, 3, 2), strict=True)))
def test_homies_have_enough_simple_cards_and_a_house_game_that_needs_nothing(pile, least):
    simple = [card for card in V1.cards.values() if pile in card.piles and not card.complex]
    playable = [card for card in simple if card.phone and not card.people_only]
    assert len(playable) >= least
    assert any(card.house and not card.supplies for card in playable)


def test_a_large_party_has_seven_games_on_phones_and_three_in_the_room():
    party = {card.id: bool(card.phone) for card in V1.cards.values() if card.crowd}
    phones = "around-the-world medusa unconditional-war same-same-but-different fingers"
    assert party == dict.fromkeys([*phones.split(), "drunkagories", "alphabet-scramble"], True) | (
        dict.fromkeys(["flip-cup", "airplane-mode", "balance-cup"], False)
    )


def test_the_word_list_is_the_one_that_old_logs_were_judged_by():
    data = files("nightcap_core.script.text")
    listed = (data / "english.txt").read_text(encoding="ascii")
    assert re.fullmatch("([a-z]{3,8}\n)+", listed)
    assert len(listed) < 300_000
    assert hashlib.sha256(listed.encode()).hexdigest()[:16] == "c379e4efa55136e4"
    assert "Kevin Atkinson" in (data / "english-licence.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("The Limes!", "lime", True),
        ("CRÈME brûlée", "cremebrulee", True),
        ("ЛАЙМ", "лайм", True),
        ("…", "", True),
        ("ant", "t", False),
        ("柠檬", "青柠", False),
        ("🍋", "", False),
    ],
)
def test_typed_answers_match_whatever_their_spelling_habits(one, other, same):
    gist = V1.minigames["drunkagories"].spelling.gist
    assert (gist(one) == gist(other)) == same
