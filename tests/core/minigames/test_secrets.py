"""What a seat may conclude in a minigame, and what it may not.

That no screen shows a secret is tested for every script, in tests/core/script/test_secrets.py.
"""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

import nightcap_core as nc
from tests.core.minigames.rigged import FOUR, LONE, Rigged
from tests.core.script.tables import NAMES, Table, begun, random_game, text


def worlds(game, state, seat, count):
    return [game.resample(state, seat, nc.Luck(f"{n}")).match for n in range(count)]


def known(match, seat):
    return match.view([seat]).yours[0].known


def test_a_clue_leaves_each_brim_that_fits_it_as_likely():
    game = nc.find_game("drunken-tension")
    state = begun(game, 2)
    safe = known(state.match, 0)["safe"]
    brims = Counter(24 + world.draws[0][0] for world in worlds(game, state, 0, 400))
    assert {*brims} == {*range(safe, safe + 8)} & {*range(24, 36)}
    each = 400 / len(brims)
    assert sum((count - each) ** 2 / each for count in brims.values()) < 24.3  # p = 0.001 or less


def test_a_challenge_tells_whether_a_hand_holds_the_rank_and_not_which_card():
    verdicts = set()
    for seed in range(8):
        table = Table("drunk-pyramid", 2, f"{seed}")
        rank = table.scene().known["pyramid"][0][:-1]
        table.answer("Ada", "Claim a match").answer("Bo", "Pass").answer("Bo", "Challenge Ada")
        true = any("shows a match" in line for line in table.news)
        state = table.night.state
        hands = [known(world, 0)["hand"] for world in worlds(state.game, state.table, 1, 12)]
        assert {any(card[:-1] == rank for card in hand) for hand in hands} == {true}
        assert len({frozenset(hand) for hand in hands}) > 5
        verdicts.add(true)
    assert verdicts == {False, True}


def test_a_rival_who_orders_on_has_each_tab_under_the_limit_with_its_true_odds():
    for seed in range(20):
        table = Table("last-orders", 3, f"{seed}").answer("Ada", "Settle up")
        for name in "Bo", "Cy":
            table.answer(name, "A large one: adds 1 to 6")
        if table.asked == ["Bo", "Cy"]:
            break
    state, three_dice = table.night.state, product(range(1, 7), repeat=3)
    ways = Counter(sum(dice) for dice in three_dice if sum(dice) < 13)
    tabs = Counter(known(world, 1)["tab"] for world in worlds(state.game, state.table, 0, 480))
    assert {*tabs} <= {*ways}
    expected = {tab: 480 * count / ways.total() for tab, count in ways.items()}
    assert sum((tabs[tab] - due) ** 2 / due for tab, due in expected.items()) < 27.9  # p = 0.001


def test_a_world_is_found_where_seven_rivals_hit_the_limit_exactly():
    game = nc.find_game("last-orders")
    # Everyone has a tab of 7, and all but the first add 6.
    draws = (*[[2], [3]] * 8, [0], *[[5]] * 7)
    match = replace(begun(game, 8).match, draws=draws)
    for seat in range(8):
        match = match.answered(seat, 2)
    world = match.resampled(0, nc.Luck(""))
    assert [known(world, seat)["tab"] for seat in range(8)] == [8, *[13] * 7]


def test_a_world_looks_the_same_where_nobody_typed_in_time():
    table = Table("guess-who", 3).time_out()
    assert nc.resampled(table.night, 0, 0).seat_view(0).table == table.night.seat_view(0).table


def test_a_world_is_found_where_eight_gave_the_same_answer():
    table = Table("guess-who", 8, rounds=1)
    for name in NAMES[:8]:
        table.answer(name, "")
    while table.asked:
        table.answer(table.asked[0], table.options(table.asked[0])[0])
    over = table.night.state.table.match
    assert over.resampled(0, nc.Luck(""), over.questions).view([0]) == over.view([0])


def test_a_world_is_found_for_a_crowd_of_99_with_cards_in_hand():
    game = nc.find_game("unconditional-war")
    state = random_game(game, 99, 0)[2 * 99]
    assert worlds(game, state, 0, 1)[0].view([0]) == state.match.view([0])


@pytest.mark.parametrize("card", ["drunkagories", "guess-who"])
def test_nothing_tells_the_others_who_wrote_what(card):
    one = Rigged(card, FOUR, questions=["a moon"] * 3).answer("Io", "Titan", "Luna", "Rhea")
    other = Rigged(card, FOUR, questions=["a moon"] * 3, tops=[[1, 0]])
    other.answer("Titan", "Io", "Luna", "Rhea")
    assert one.view.yours[2:] == other.view.yours[2:]
    assert (one.told, one.picture, one.view.asked) == (other.told, other.picture, other.view.asked)


def test_the_truth_that_is_given_away_leaves_either_other_claim_as_the_lie():
    one = Rigged("the-truth-lies", LONE).answer("I ski").answer("I knit").answer("I fly")
    other = Rigged("the-truth-lies", LONE, tops=[[0, 2, 1]])
    other.answer("I ski").answer("I fly").answer("I knit")
    for game in one, other:
        game.answer("“I knit", "“I fly", "“I fly")
        assert [text(option) for option in game.asks[1].options] == ["“I knit”", "“I fly”"]
    assert one.view == other.view
