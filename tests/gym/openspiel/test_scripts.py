"""Every script in OpenSpiel, from nothing but what it declares."""

import random
import re
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import nightcap_core as nc
from nightcap_core.script.sentences import Sentence
from nightcap_gym.envs.rivals import seat_counts
from nightcap_gym.openspiel import HardPolicy
from tests.core.script.tables import EVERY
from tests.gym.openspiel.test_trees import decisions, sampler

every_game = pytest.mark.parametrize("game", EVERY, ids=lambda game: game.id)
OF_EVERY_KIND = ["mia", "tall-tales", "napkin-art", "pub-quiz", "bluff", "court"]


@pytest.fixture(autouse=True)
def _installed(register):
    for game in EVERY:
        register(game.script)


def tree(script, **params):
    return pyspiel.load_game("nightcap_script", {"script": script, **params})


@every_game
def test_openspiels_checker_passes(game):
    small = tree(game.id, players=seat_counts(game)[0])
    pyspiel.random_sim_test(small, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("script", OF_EVERY_KIND)
def test_a_resampled_state_looks_the_same_to_its_player(script):
    for number, state in zip(range(30), decisions(tree(script, players=3), 2), strict=False):
        if number % 4 == 1:
            player = number % 3
            other = state.resample_from_infostate(player, sampler(number))
            assert other.current_player() == state.current_player()
            assert other.information_state_string(player) == state.information_state_string(player)
            assert other.information_state_tensor(player) == state.information_state_tensor(player)


def claimed(first_die, second_die, claim):
    state = tree("mia", players=2, numbers="lives:1").new_initial_state()
    for action in 0, first_die - 1, second_die - 1:
        state.apply_action(action)
    return state.child(state.string_to_action(str(claim)))


def test_in_mia_only_the_roller_knows_the_dice_and_a_lie_that_is_doubted_loses():
    true, lie = claimed(6, 5, 65), claimed(3, 1, 65)
    assert true.information_state_string(1) == lie.information_state_string(1)
    assert true.information_state_tensor(1) == lie.information_state_tensor(1)
    assert true.information_state_string(0) != lie.information_state_string(0)
    doubt = lie.string_to_action("Lift the cup")
    assert (true.child(doubt).returns(), lie.child(doubt).returns()) == ([0.5, -0.5], [-0.5, 0.5])
    draws = sampler(0)
    worlds = Counter(lie.resample_from_infostate(1, draws).history()[1] for _ in range(300))
    assert all(30 < worlds[face] < 70 for face in range(6))


def test_no_state_holds_the_text_of_a_sentence_or_a_label(monkeypatch):
    def course():
        return [
            (one.information_state_string(), one.observation_string(), one.observation_tensor())
            for one in decisions(tree("court", players=2), 0)
        ]

    before = course()
    monkeypatch.setattr(Sentence, "line", property(lambda one: ("Other words",)))
    assert course() == before


def test_luck_decides_a_race_among_those_who_pressed():
    state = tree("bluff", players=3).new_initial_state()
    for action in 0, 5, 0:
        state.apply_action(action)
    assert state.child(1).child(0).current_player() == 1
    assert state.child(0).chance_outcomes() == [(0, 0.5), (1, 0.5)]


def test_a_typed_answer_is_one_of_the_decoys():
    state, tale = (
        tree("tall-tales").new_initial_state(),
        nc.find_game("tall-tales").script.content[7],
    )
    assert len(state.chance_outcomes()) == 150
    state.apply_action(7)
    assert tuple(map(state.action_to_string, state.legal_actions())) == tale.decoys


def test_a_teams_players_each_get_its_whole_win():
    game = tree("pub-quiz", players=5, teams="two-teams", numbers="rounds:1")
    rng, state = random.Random(3), game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    assert state.returns() in ([1, 1, 0, 0, 0], [0, 0, 1, 1, 1])


def test_ismcts_doubts_a_claim_that_is_all_but_sure_to_be_a_lie():
    state, rng = claimed(3, 1, 66), np.random.RandomState(0)
    judge = mcts.RandomRolloutEvaluator(1, rng)
    bot = ismcts.ISMCTSBot(state.get_game(), judge, 1.0, 60, random_state=rng)
    bot.set_resampler(lambda one, seat: one.resample_from_infostate(seat, rng.random))
    assert state.action_to_string(bot.step(state)) == "Lift the cup"


def test_hard_has_odds_only_where_it_has_a_strategy():
    quiz = tree("pub-quiz")
    odds = HardPolicy(quiz).action_probabilities(next(decisions(quiz, 0)))
    assert sorted(odds.values()) == pytest.approx([0.1, 0.1, 0.1, 0.7])
    with pytest.raises(ValueError, match="where it searches"):
        HardPolicy(tree("mia"))


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ("script=chess", "There is no game 'chess'"),
        ("script=drink-exchange", "Drink Exchange is no script"),
        ("players=9", "Mia takes 2 to 8 players, and not 9"),
        ("teams=pairs", "teams must be one of 'alone'"),
        ("numbers=lives:7", "lives cannot be '7'"),
        ("numbers=dice:1", "must be one of 'lives'"),
    ],
)
def test_a_bad_parameter_is_named(params, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        pyspiel.load_game(f"nightcap_script({params})")
