import pytest

from nightcap_core import Homie, find_game
from nightcap_core.games.beer_run import BeerRun
from nightcap_core.games.beer_run.homies.outlook import Money, prospect
from nightcap_core.games.beer_run.model import commands as c
from nightcap_replays.arena import rate
from nightcap_replays.arena.matches import homies_night
from tests.core.beer_run.tables import board

THINKERS = pytest.mark.parametrize("level", ["normal", "hard"])


def holding(*items, coins=(25, 10, 10, 10), space=(0, 0, 0, 0), spaces=(), **options):
    """The first team's turn, with beers on spaces 20, 22 and 24."""
    table = board(*spaces, **options)
    return table.given(items=[items, (), (), ()], coins=list(coins), space=list(space))


def choice(level, table, whim=0):
    view = table.night.seat_view(0)
    return BeerRun().homies[level].answer(view.table, view.prompts[0], bytes([whim] * 16))


def at_the_shop(coins, **options):
    deck = ("moving_day", "taxi", "showdown", "double")
    return holding(coins=(coins, 0, 0, 0), spaces=["shop"], **options).given(deck=deck).roll(1)


@pytest.mark.parametrize(("level", "passes"), [("easy", 16), ("normal", 0), ("hard", 0)])
def test_only_easy_walks_past_a_beer(level, passes):
    table = holding(space=(19, 0, 0, 0)).roll(1)
    answers = [choice(level, table, whim) for whim in range(64)]
    assert (answers.count(c.Pass()), answers.count(c.BuyBeer())) == (passes, 64 - passes)


def test_easy_buys_whatever_it_can_afford():
    bought = {choice("easy", at_the_shop(10), whim).item for whim in range(16)}
    assert bought == {"moving_day", "taxi", "showdown"}


def test_normal_shops_only_with_what_it_has_beyond_a_beer():
    assert choice("normal", at_the_shop(21)) == c.Pass()
    assert choice("normal", at_the_shop(40)) == c.BuyItem("taxi")


@THINKERS
def test_nothing_is_bought_in_the_last_round(level):
    assert choice(level, at_the_shop(40, rounds=1)) == c.Pass()


def test_hard_buys_a_taxi_to_a_beer_that_it_could_not_walk_to():
    assert choice("hard", at_the_shop(30, rounds=2)) == c.BuyItem("taxi")


@THINKERS
def test_a_taxi_is_kept_until_the_beer_can_be_paid_for(level):
    assert choice(level, holding("taxi", coins=(2, 10, 10, 10))) == c.RollDie()
    assert choice(level, holding("taxi", coins=(45, 10, 10, 10))) == c.UseItem("taxi")


@THINKERS
def test_a_stool_swap_aims_at_the_team_before_a_beer(level):
    table = holding("stool_swap", coins=(45, 30, 30, 30), space=(0, 2, 19, 30))
    assert choice(level, table) == c.UseItem("stool_swap", 2)


def test_normal_robs_the_richest_and_hard_the_team_that_is_about_to_buy():
    table = holding("sticky_fingers", coins=(10, 35, 21, 0), space=(0, 0, 19, 0), rounds=1)
    assert choice("normal", table) == c.UseItem("sticky_fingers", 1)
    assert choice("hard", table) == c.UseItem("sticky_fingers", 2)


def test_hard_moves_the_beer_that_a_rival_is_about_to_buy():
    table = holding("moving_day", coins=(0, 20, 0, 0), space=(0, 23, 0, 0), rounds=1)
    assert choice("hard", table) == c.UseItem("moving_day", 3)


def test_hard_loads_the_die_for_the_space_that_pays():
    table = holding("loaded_die", spaces=["red"] * 4 + ["coin", "red"], rounds=1)
    table.given(distance=[0, 50, 0, 0])
    assert choice("hard", table) == c.UseItem("loaded_die", 5)


@THINKERS
def test_a_full_hand_gives_up_its_weakest_item(level):
    table = holding("taxi", "moving_day", "taxi", coins=(45, 0, 0, 0), spaces=["item"])
    table.given(deck=("double",) * 3 + ("taxi",)).roll(1)
    assert choice(level, table) == c.Discard("moving_day")


def test_the_prospect_of_a_last_roll_is_its_chance_of_reaching_the_beer():
    beers = [
        prospect(Money(20, 10), 1, 20, steps) - prospect(Money(20, 10), 1, 20, 7)
        for steps in (1, 4, 8)
    ]
    assert beers == pytest.approx([0.88, 0.44, 0])  # less the 20 coins' worth as a tie-break
    assert prospect(Money(20, 10), 1, 19, 1) == pytest.approx(prospect(Money(20, 10), 1, 19, 7))


def test_the_homies_have_names_of_their_own():
    games = map(find_game, ["beer-run", "drink-exchange"])
    names = [name for game in games for homie in game.homies.values() for name in homie.names]
    assert len(set(names)) == len(names)


def test_hard_beats_three_easy():
    assert rate("beer-run", ["hard", "easy", "easy", "easy"], 40, "test")[0].win_share >= 0.4


@pytest.mark.parametrize(
    ("rules", "seats", "options"),
    [
        ("beer-run/3", 4, {"rounds": 4}),
        ("beer-run-mini/1", 4, {"rounds": 25, "complex": True}),
        ("beer-run-mini/3", 8, {"rounds": 25, "complex": True}),
        ("beer-run-party/3", 9, {"style": "fun"}),
    ],
)
def test_at_a_glance_a_homie_plays_as_with_its_whole_view(rules, seats, options):
    game = find_game(rules)
    hard = game.homies["hard"]
    whole = Homie(lambda *question: hard.answer(*question))
    nights = [
        homies_night(game, ["own"] * seats, "1", {"own": homie}, options=options)
        for homie in (Homie(hard.answer), whole)
    ]
    assert nights[0].records == nights[1].records
    assert nights[0].view().table == nights[1].view().table
