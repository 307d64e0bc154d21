"""Worked examples of the forms that Beer Run has had since its rules version 2."""

from tests.core.minigames.rigged import FOUR, LONE, PAIRS, Rigged, alone, cards, text


def options(game, seat):
    return [text(option) for option in game.asks[seat].options]


def drawn(game):
    """Where the last reveal puts each seat, and what it gains."""
    return {move.seat: (move.at, move.gain) for move in game.reveals[-1].moves}


def test_around_the_world_splits_a_pot_and_carries_one_that_nobody_calls():
    tops = [[], cards("7♥"), [], cards("K♣"), [], cards("9♦"), [], cards("2♠")]
    game = Rigged("around-the-world", FOUR, tops=tops).answer("Black")
    assert text(game.asks[1].question).startswith("Ada calls black.")
    assert [spot.label for spot in game.picture.spots] == options(game, 1)
    assert game.answer("Red", "Red", "Black").points == [0, 6, 6, 0]
    assert drawn(game) == {0: (1, 0), 1: (0, 6), 2: (0, 6), 3: (1, 0)}
    assert list(game.asks) == [1]
    game.answer("Lower").answer("Lower", "Lower", "Lower")
    assert game.shown == ["7♥", "K♣", "Pot 24"]
    assert game.answer("Outside").answer("Outside", "Outside", "Inside").points == [0, 6, 6, 24]
    assert game.answer("Spades").answer("Spades", "Spades", "Hearts").points == [4, 10, 6, 28]
    assert game.scores == [0, 2, 1, 3]


def test_around_the_world_deals_no_rank_twice():
    game = Rigged("around-the-world", FOUR).answer("Red").answer("Red", "Red", "Red")
    assert game.shown[0] == "2♣"
    assert list(game.hands.values()) == [["3♣"], ["3♦"], ["3♥"], ["3♠"]]


def test_around_the_world_sizes_a_crowds_pot_and_pays_silence_nothing():
    game = Rigged("around-the-world", alone(5), crowd=True)
    assert game.answer("Black", "Black", "Red", None, None).points == [7, 7, 0, 0, 0]


def test_claps_spends_a_number_for_two_rounds_and_lets_each_player_name_a_target():
    game = Rigged("claps", PAIRS, tops=[[], [0, 2, 3, 1]])
    assert [move.cards for move in game.picture.moves][:2] == [("1", "2", "3"), ("0", "1", "3")]
    assert game.asks[0].open
    assert game.answer("4").answer("3", "1", "2", "3").points == [3, 1]
    assert [move.cards for move in game.picture.moves][:2] == [("0", "1", "2"), ("0", "2", "3")]
    assert list(game.asks) == [2]
    assert game.answer("1").answer("2", "2", "1", "0").points == [3, 4]
    assert list(game.asks) == [3]
    assert options(game.answer("5"), 0) == ["0 claps", "1 clap"]
    assert game.answer("1", "3", "3", "2").points == [4, 7]
    assert list(game.asks) == [1]
    assert options(game.answer("3"), 0) == ["0 claps", "3 claps"]
    assert game.answer("3", "0", "0", "1").points == [7, 7]
    assert game.scores == [1, 0]


def test_fingers_has_all_call_in_turn_and_no_number_twice():
    game = Rigged("fingers", FOUR).answer("Stay", "Stay", "Lift", "Stay").answer("2").answer("3")
    assert options(game, 2) == ["0", "1", "4"]
    assert game.answer("1").answer("4").points == [1, 5, 0, 1]
    assert drawn(game) == {0: (1, 1), 1: (1, 5), 2: (0, 0), 3: (1, 1)}
    assert list(game.answer(*["Lift"] * 4).asks) == [1]


def test_fingers_in_a_crowd_pays_those_who_stay_up_to_the_call_and_else_those_who_lift():
    game = Rigged("fingers", FOUR, tops=[[50, 25]], crowd=True)
    assert game.shown == ["The call is 2"]
    assert game.answer("Stay", "Stay", "Lift", None).points == [3, 3, 0, 0]
    assert game.answer("Stay", "Stay", "Lift", None).points == [3, 3, 3, 0]


def test_dodgeball_scores_hits_catches_and_laps():
    game = Rigged("dodgeball", PAIRS)
    assert game.answer("Throw at Cy", "Throw at Di", "Guard", "Run").points == [3, 2 + 1]
    assert drawn(game) == {0: (2, 0), 1: (3, 3), 2: (2, 2), 3: (None, 1)}
    assert [move.cards for move in game.picture.moves][1:] == [("No ball",), ("●",), ("●", "●")]
    assert [option[:3] for option in options(game, 0)] == ["Run", "Gua"]
    assert [option[:3] for option in options(game, 2)] == ["Run", "Thr", "Thr"]
    assert game.answer("Guard", "Run", "Throw at Ada", "Throw at Ada").points == [3 + 4 + 1, 3]
    # With no ball and no guard, Ada runs unasked.
    assert sorted(game.asks) == [1, 2, 3]
    assert game.answer("Run", "Run", "Run").points == [10, 5]


def test_coin_slide_shoves_a_row_of_coins_over_the_edge():
    # Di's coin stops one short.
    game = Rigged("coin-slide", FOUR, tops=[[[3], [2], [1], [0]]], rolls=[0, 0, 0, 4])
    game.answer("4").answer("4")
    assert options(game, 2) == ["1", "2", "3", "4: shove Bo", "5: shove Ada"]
    assert [spot.label for spot in game.picture.spots] == ["1", "2", "3", "4", "5"]
    game.answer("4")
    assert game.told[-2:] == ["Ada's coin is shoved off the edge.", "Bo's coin is shoved on to 5."]
    assert game.answer("4").points == [0, 5, 4, 3]
    assert drawn(game) == {0: (12, 0), 1: (10, 5), 2: (8, 4), 3: (6, 3)}
    assert list(game.asks) == [1]


def test_coin_slide_has_pairs_take_turns_and_a_falling_coin_shoves_nothing():
    game, order = Rigged("coin-slide", PAIRS, rolls=[0, 5, 4]), []
    for aim in "5513":
        order += game.asks
        game.answer(aim)
    assert order == [3, 1, 2, 0]
    assert game.points == [0 + 3, 5 + 1]


def test_the_coin_toss_names_its_lanes():
    game = Rigged("coin-toss", alone(1), rolls=[0, 0, 1, 1, 1, 2, 2, 3, 4, 4])
    assert game.shown == ["Lane 1: 2", "Lane 2: 3", "Lane 3: 2", "Lane 4: 1", "Lane 5: 2"]


WAR = cards("A♣ K♣ 8♣ 8♦ 8♥  A♦ K♦ 9♣ 9♦ 9♥  Q♣ J♣ 10♣ 10♦ 10♥  Q♦ J♦ Q♥ Q♠ J♥")


def test_unconditional_war_shows_one_worth_for_a_trick_with_points_carried_over():
    game = Rigged("unconditional-war", FOUR, tops=[[4, 3], WAR]).answer("A", "A", "Q", "Q")
    assert game.shown[0] == "Worth 7"
    assert text(game.asks[0].question) == "This trick is worth 7, with 4 carried over. Which card?"
    assert game.picture.spots[0].label == "Worth 7: 3 + 4 carried over"


def test_unconditional_war_shows_a_crowd_no_worth_that_is_wrong_for_some():
    game = Rigged("unconditional-war", alone(6), crowd=True)
    assert game.shown[0] == "Worth 1"
    assert game.answer("8", *[None] * 5).shown == ["Later: 3", "Later: 4", "Later: 5"]


def test_last_orders_cuts_off_only_those_over_the_limit():
    game = Rigged("last-orders", FOUR, rolls=[5, 5, 4, 4, 2, 3, 0, 0, 0, 3])
    assert game.answer("A small", "A large", "Settle", "Settle").points == [13, 0, 7, 2]
    assert "Ada hits 13 exactly, the best tab there is." in game.told
    assert "Bo goes over 13, and is cut off." in game.told


def test_high_roll_keeps_or_replaces_a_die():
    game = Rigged("high-roll", FOUR, rolls=[5, 0, 2, 3, 4, 0])
    assert game.answer("Keep", "Roll", "Keep", "Roll").points == [6, 5, 3, 1]
    assert game.answer(*["Keep"] * 4).scores == [3, 2, 1, 0]


def test_high_roll_counts_a_lone_die_three_times():
    game = Rigged("high-roll", LONE, rolls=[3, 5, 2, 1])
    assert game.answer(*["Keep"] * 4).points == [3 * 4, 6 + 3 + 2]
    assert drawn(game)[0] == (None, 12)


ONE_PAIR = ((0, 4), (1,), (2,), (3,))


def test_guess_who_doubles_those_without_a_partner():
    game = Rigged("guess-who", ONE_PAIR, questions=["Why?", "How?"])
    game.answer("ale", "bun", "cod", "dip", "egg")
    # The answers come up as Ada's, Ed's, Bo's, Cy's and Di's. Only Bo errs: he swaps Ada and Ed.
    game.answer("Ed", "Ed", "Ada", "Ada", "Ada").answer("Bo", "Ada", "Ed", "Ed", "Bo")
    game.answer("Cy", "Cy", "Bo", "Bo", "Cy")
    assert game.points == [(8 + 1) + (8 + 1), 2 * 4, 2 * 8, 2 * 8]


def test_drunkagories_adds_up_partners_and_doubles_the_others():
    game = Rigged("drunkagories", ONE_PAIR, questions=["a planet", "a moon", "a star"])
    game.answer("Mars", "Venus", "Pluto", "venus", "Earth")
    assert game.answer(*["They all"] * 5).points == [3 + 3, 0, 2 * 3, 0]


def test_back_to_back_has_the_bench_guess_what_its_pair_agrees_on():
    game = Rigged("back-to-back", ((0, 1, 4, 5), (2, 3, 6)))
    assert options(game, 4) == ["Ada", "Bo"]
    assert game.answer("Bo", "Bo", "Cy", "Di", "Bo", "Bo", "Cy").points == [2 + 1, 0]
    assert game.answer("Bo", "Bo", "Cy", "Cy", "Bo", "Ada", "Di").points == [3 + 2 + 1, 2 - 1]


def test_the_truth_lies_has_the_tellers_partner_give_a_truth_away_and_the_bench_vote():
    game = Rigged("the-truth-lies", ((0, 4), (1, 2, 3, 5)), questions=["school"])
    assert text(game.asks[0].question).startswith("Write something true about school")
    game.answer("I ski").answer("I knit").answer("I fly").answer(*["“I ski"] * 4)
    assert options(game, 4) == ["“I ski”", "“I knit”"]
    assert game.answer("“I ski").told[-1] == "One truth is given away: “I ski”."
    assert game.answer("“I knit", "“I fly", "“I fly", "“I fly").scores == [1, 3]


def test_the_truth_lies_gives_a_split_vote_to_the_teller():
    game = Rigged("the-truth-lies", ((0,), (1, 2, 3, 5)))
    game.answer("I ski").answer("I knit").answer("I fly").answer(*["“I ski"] * 4)
    teller, voters = game.answer("“I ski", "“I ski", "“I fly", "“I fly").scores
    assert teller > voters
