"""What a TV shows must be understood without the news."""

import pytest

from tests.core.minigames.rigged import DUEL, LONE, Rigged, RiggedV1, text


def test_a_reveal_of_21_bump_street_says_the_move_and_the_count():
    game = Rigged("21-bump-street", DUEL).answer("Count to 3").answer("Bump")
    counted, bumped = (text(one.title) for one in game.reveals)
    assert counted.startswith("Ada counts to 3.")
    assert "uses their one bump to skip a turn, so the count stays at 3." in bumped


def test_a_reveal_of_point_n_look_has_no_count_from_before_it():
    (shown,) = Rigged("point-n-look", LONE).answer("Up", "Up", "Left", "Down").reveals
    assert [one.note for one in shown.moves] == ["Caught", "", "", "Points"]
    assert not any(letter.isdigit() for letter in text(shown.title))


def test_each_board_of_last_one_standing_names_its_side():
    game = Rigged("last-one-standing", ((0,), (1, 2)))
    assert game.picture.headings == ((0, " hides"), (1, "'s team hides"))
    game.answer("A1", "A1").answer("A2", "A2")
    assert game.picture.headings == ((0, " fires"), (1, "'s team fires"))
    assert game.answer("A1", "B1").reveals[-1].headings == ((0, " fires"), (1, "'s team fires"))


def test_a_secret_tab_has_no_place_on_the_track():
    assert [one.at for one in Rigged("last-orders", DUEL).picture.moves] == [None, None]


@pytest.mark.parametrize(("vote", "end"), [("“Lie", "the voters win."), ("“Two", "Ada wins.")])
def test_the_truth_lies_says_who_wins(vote, end):
    game = RiggedV1("the-truth-lies", ((0,), (1, 2))).answer("One").answer("Two").answer("Lie")
    assert game.answer("“Lie", "“Lie").answer("“Lie", vote).told[-1].endswith(end)
