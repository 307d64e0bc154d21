import pytest

from nightcap_core import Refusal
from nightcap_core.games.beer_run.model import events as e
from tests.core.beer_run.tables import board


def used(item, target=None):
    table = board().given(
        items=[(item, "tip_jar"), (), (), ()], coins=[10, 3, 14, 1], space=[2, 9, 0, 0]
    )
    return table.answer("use_item", item=item, target=target)


def test_one_item_a_turn_and_it_goes_under_the_deck():
    table = used("taxi")
    assert (table.each("items")[0], table.run.deck[-1]) == (("tip_jar",), "taxi")
    with pytest.raises(Refusal, match="not one of"):
        table.answer("use_item", item="tip_jar")


@pytest.mark.parametrize(
    ("rival", "winner", "coins"),
    [(2, 0, [20, 3, 4, 1]), (1, 0, [13, 0, 14, 1]), (1, 1, [0, 13, 14, 1])],
)
def test_a_showdown_takes_up_to_ten_coins_and_counts_as_a_win(rival, winner, coins):
    table = used("showdown", rival)
    assert (table.view.minigame.pile, table.view.minigame.sides) == ("one-vs-one", ((0,), (rival,)))
    table.won_by([winner])
    assert (table.each("coins"), table.each("wins")[winner]) == (coins, 1)
    assert (table.prompt.kind, table.prompt.seats) == ("turn", (0,))


def test_the_double_rolls_two_dice():
    table = used("double")
    dice = table.events(e.Rolled)[0].dice
    assert (len(dice), table.each("space")[0], table.each("distance")[0]) == (
        2,
        2 + sum(dice),
        sum(dice),
    )


def test_the_loaded_die_rolls_what_is_chosen():
    assert used("loaded_die", 4).each("space")[0] == 6
    with pytest.raises(Refusal, match="not one of"):
        used("loaded_die", 7)


def test_the_stool_swap_trades_places():
    assert used("stool_swap", 1).each("space") == [9, 2, 0, 0]
    with pytest.raises(Refusal, match="not one of"):
        used("stool_swap", 0)


def test_sticky_fingers_take_up_to_five():
    assert used("sticky_fingers", 2).each("coins") == [15, 3, 9, 1]
    assert used("sticky_fingers", 1).each("coins") == [13, 0, 14, 1]


def test_moving_day_sends_a_beer_to_a_free_site():
    assert used("moving_day", 2).run.beers in [(1, 3, site) for site in (4, 5, 6)]


def test_the_taxi_stops_just_before_the_next_beer_and_adds_no_distance():
    table = used("taxi")
    assert (table.each("space")[0], table.each("distance")[0]) == (19, 0)


def test_the_tip_jar_takes_up_to_two_from_each():
    assert used("tip_jar").each("coins") == [15, 1, 12, 0]
