import hashlib
import re
from importlib.resources import files
from pathlib import Path

import pytest

from nightcap_core.games.beer_run.minigames import MINIGAMES
from nightcap_core.games.beer_run.minigames.kit import typed
from nightcap_core.games.beer_run.model.cards import CARDS, PILES

NAMED = [card for card in CARDS.values() if not card.house]


def test_the_piles_hold_42_named_cards_and_9_are_complex():
    assert [sum(pile in card.piles for card in NAMED) for pile in PILES] == [15, 15, 8, 4]
    assert sum(len(card.piles) for card in NAMED if card.complex) == 9


@pytest.mark.parametrize("card", CARDS.values(), ids=list(CARDS))
def test_a_card_is_named_for_its_title_and_reads_in_a_few_lines(card):
    assert card.id == re.sub("[^a-z0-9]+", "-", card.title.lower())
    assert bool(card.phone) == (card.id in MINIGAMES)
    for lines in (card.table, *filter(None, (card.phone, card.crowd))):
        assert 3 <= len(lines) <= 4
        assert max(map(len, lines)) <= 120


@pytest.mark.parametrize("card", MINIGAMES)
def test_homies_play_every_phone_form_that_is_not_for_people_only(card):
    assert (MINIGAMES[card].strategy is None) == CARDS[card].people_only


def test_a_table_form_lists_the_cups_and_water_that_it_mentions():
    for card in CARDS.values():
        rules = " ".join(card.table)
        pencilled = card.id == "last-one-standing"
        assert ("cups" in card.supplies) == ("cup" in rules and not pencilled), card.id
        assert card.water == ("water" in rules), card.id


@pytest.mark.parametrize(("pile", "least"), list(zip(PILES, (5, 5, 3, 2), strict=True)))
def test_homies_have_enough_simple_cards_and_a_house_game_that_needs_nothing(pile, least):
    simple = [card for card in CARDS.values() if pile in card.piles and not card.complex]
    playable = [card for card in simple if card.phone and not card.people_only]
    assert len(playable) >= least
    assert any(card.house and not card.supplies for card in playable)


def test_a_large_party_has_seven_games_on_phones_and_three_in_the_room():
    party = {card.id: bool(card.phone) for card in CARDS.values() if card.crowd}
    phones = "around-the-world medusa unconditional-war same-same-but-different fingers"
    assert party == dict.fromkeys([*phones.split(), "drunkagories", "alphabet-scramble"], True) | (
        dict.fromkeys(["flip-cup", "airplane-mode", "balance-cup"], False)
    )


@pytest.mark.parametrize("pile", PILES)
def test_the_docs_list_every_card_in_its_piles(pile):
    page = (Path(__file__).parents[4] / "docs/beer-run-minigames.md").read_text(encoding="utf-8")
    (row,) = [line for line in page.splitlines() if line.startswith(f"| {pile} |")]
    assert [
        card.id for card in CARDS.values() if pile in card.piles and card.title not in row
    ] == []


def test_the_word_list_is_the_one_that_old_logs_were_judged_by():
    data = files("nightcap_core.games.beer_run") / "data"
    listed = (data / "words.txt").read_text(encoding="ascii")
    assert re.fullmatch("([a-z]{3,8}\n)+", listed)
    assert len(listed) < 300_000
    assert hashlib.sha256(listed.encode()).hexdigest()[:16] == "c379e4efa55136e4"
    assert "Kevin Atkinson" in (data / "words-licence.txt").read_text(encoding="utf-8")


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
    assert (typed.gist(one) == typed.gist(other)) == same
