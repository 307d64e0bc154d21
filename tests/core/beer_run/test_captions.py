"""What a replay says of a Beer Run's steps and moments."""

from functools import partial

import pytest

from nightcap_core.reviews.captions import caption_at, captions, told
from nightcap_core.telling import Happening
from tests.core.beer_run.tables import Table, board

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]


def said(table, move):
    """The caption of what `move` does to that table, which need not follow from its log."""
    before = table.run
    move(table)
    game, after, record = table.night.state.game, table.run, table.night.records[-1]
    views = (partial(game.view, run) for run in (before, after))
    step = Happening(record.seat, record.command, record.events, NAMES, after, *views)
    caption = game.terminal.caption(step)
    return [*filter(None, [caption.did]), *(one.text for one in caption.news)]


def answering(kind, **fields):
    return lambda table: table.answer(kind, **fields)


@pytest.mark.parametrize(
    ("space", "words"),
    [
        ("blue", "rolls 1, lands on a blue space and gets 3 coins"),
        ("red", "rolls 1, lands on a red space and loses 3 coins"),
        ("shop", "rolls 1 and lands on the shop"),
    ],
)
def test_a_turn_is_one_sentence(space, words):
    assert said(board(space), lambda table: table.roll(1)) == [words]


@pytest.mark.parametrize(
    ("rival", "words"),
    [(0, " and takes the lead"), (1, " and draws level with the leader"), (2, "")],
)
def test_a_beer_says_what_it_does_to_the_lead(rival, words):
    table = board(sites=(1, 22, 24, 26, 28, 30)).given(coins=[20] * 4, beers=[0, rival, 0, 0])
    assert said(table, lambda table: table.roll(1)) == ["rolls 1 and reaches a beer"]
    assert said(table, answering("buy_beer"))[0] == f"Ada buys a beer for 20 coins{words}."


def test_a_beer_after_the_one_just_bought_is_another():
    table = board(sites=(1, 2, 24, 26, 28, 30)).given(coins=[20] * 4).roll(3)
    bought, *_, then = said(table, answering("buy_beer"))
    assert bought.startswith("Ada buys a beer")
    assert then.startswith("Ada reaches another beer without the coins for it")


def test_a_pair_is_told_in_the_plural_and_coins_from_all_as_one_sum():
    table = board(people=5).given(items=[("tip_jar",), (), (), ()], coins=[0, 1, 5, 0])
    assert said(table, answering("use_item", item="tip_jar")) == [
        "Ada & Ed use Tip Jar and take 3 coins from Bo and Cy."
    ]


def test_a_result_names_the_minigame_the_losers_and_the_prize():
    table = board().given(items=[("showdown",), (), (), ()], coins=[10, 10, 4, 10])
    title = (
        table.answer("use_item", item="showdown", target=2).at_the_table().view.minigame.card.title
    )
    assert said(table, answering("report", places=[[0]])) == [
        "reports the result",
        f"Ada beats Cy in a showdown at {title} and takes 4 coins.",
    ]
    assert said(table, lambda table: table.command("take_back"))[1:] == [
        f"The result of {title} is taken back."
    ]


def test_the_end_says_who_gets_the_bonuses_and_what_settles_a_tie():
    table = board().given(beers=[2, 1, 0, 0], wins=[0, 3, 1, 0], coins=[5, 9, 0, 0])
    assert said(table, lambda table: table.command("last_call"))[-1] == (
        "Bo gets a bonus beer for winning the most minigames."
    )
    assert said(table, answering("confirm"))[-1] == (
        "Bo ends with 2 beers and 9 coins, ahead of Ada on 2 beers and 5 coins."
    )


def test_a_moment_is_the_result_and_the_standing():
    table = Table("beer-run-mini", piles=["free-for-all"])
    since = table.night.seq
    table.on_phones()
    title = table.view.minigame.card.title
    night = table.play_to(lambda table: table.view.last).night
    (winner,) = table.view.last.result.places[0]
    (words,) = told(night, [(since, night.seq, winner)])
    assert words.startswith(f"Guest {winner} wins {title}")
    assert f"Guest {winner} has 1 win, now ahead of" in words


def test_a_partys_host_is_told_moving_on():
    table = Table("beer-run-party", people=5).on_phones()
    missing = len(table.night.state.prompts)
    move = caption_at(table.move_on().night, table.night.seq).move
    assert move == f"Guest 0 moves on, with {missing} answers missing."


@pytest.mark.parametrize("as_shown", ["rudeword", "RUDEWORD"])
def test_an_answer_that_the_host_hid_is_in_no_caption(as_shown):
    table = Table("beer-run-party").command("redraw", card="drunkagories").on_phones()
    for seat, text in enumerate(["rudeword", "apple", "pear", "plum"]):
        table.answer("say", seat, text=text)
    assert "rudeword" in str(captions(table.night))
    assert "rudeword" not in str(captions(table.command("hide", text=as_shown).night)).lower()
