"""OpenSpiel's own tools with their default arguments, and `nightcap_game`."""

import random
import re

import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import (
    cfr,
    exploitability,
    generate_playthrough,
    mmd_dilated,
    outcome_sampling_mccfr,
)
from open_spiel.python.policy import UniformRandomPolicy

from liars_dice import LiarsDice
from nightcap_gym import game_v0
from nightcap_replays import verify
from tests.gym.openspiel.test_trees import decisions, minigame, sampler

DICE = "nightcap_game(id=liars-dice,players=2)"
DECIDERS = [
    DICE,
    "nightcap_game(id=beer-run,options=rounds:1)",
    "nightcap_game(id=beer-run,players=6,options=rounds:1;board:loop,variant=minigames:false)",
    "nightcap_game(id=beer-run-mini,options=rounds:2;piles:[one-vs-one two-vs-two])",
    "nightcap_game(id=beer-run-party,options=rounds:1)",
]
every_kind = pytest.mark.parametrize(
    "name",
    [
        "nightcap_drink_exchange(players=2)",
        "nightcap_minigame",
        "nightcap_script(script=mia,players=3,numbers=lives:1)",
        *DECIDERS[:2],
    ],
)


@pytest.fixture(autouse=True)
def _installed(register):
    register(LiarsDice)


@every_kind
def test_a_playthrough_reaches_the_end_and_repeats(name):
    text = generate_playthrough.playthrough(name, None, seed=0)
    assert "IsTerminal() = True" in text
    actions = [int(one) for one in re.findall(r"^action: (\d+)$", text, re.MULTILINE)]
    assert generate_playthrough.playthrough(name, actions) == text


@every_kind
def test_the_rl_environment_pays_the_games_sum_at_the_end(name):
    env, rng = rl_environment.Environment(name), random.Random(0)
    env.seed(0)
    step = env.reset()
    while not step.last():
        assert not any(step.rewards or ())
        step = env.step([rng.choice(step.observations["legal_actions"][step.current_player()])])
    assert sum(step.rewards) == pytest.approx(0 if env.num_players == 2 else 1)


def test_mmd_and_cfr_get_closer_to_a_duels_equilibrium():
    game = minigame("last-orders", "one-vs-one", "tabs:1;orders:1;die:2;limit:5;sizes:0 1 3")
    mmd, regrets = mmd_dilated.MMDDilatedEnt(game, alpha=0.05), cfr.CFRSolver(game)
    for _ in range(10):
        mmd.update_sequences()
        regrets.evaluate_and_update_policy()
    at_random = exploitability.exploitability(game, UniformRandomPolicy(game))
    for policy in mmd.get_policies(), regrets.average_policy():
        assert 0 <= exploitability.exploitability(game, policy) < at_random / 2


@pytest.mark.parametrize("name", DECIDERS)
def test_openspiels_checker_passes_a_decider(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


def seeded(name, seed):
    state = pyspiel.load_game(name).new_initial_state()
    for byte in seed.to_bytes(4):
        state.apply_action(byte)
    return state


def test_a_seed_gives_the_environments_night():
    env, state, rng = game_v0.env(game="liars-dice", players=2), seeded(DICE, 255), random.Random(0)
    env.reset(options={"seed": "000000ff"})
    while not state.is_terminal():
        assert env.agent_selection == f"player_{state.current_player()}"
        assert env.last()[0].tolist() == state.observation_tensor()
        env.step(action := rng.choice(state.legal_actions()))
        state.apply_action(action)
    assert state.returns() == [share - 0.5 for share in env.rewards.values()]
    verify(state.node.night)


def test_an_information_state_holds_ones_own_dice_and_past_and_no_other_cup():
    states = [seeded(DICE, seed) for seed in range(60)]
    cups = {(one.information_state_string(0), *one.node.night.state.table.cups) for one in states}
    assert len({known for known, _, _ in cups}) == len({own for _, own, _ in cups}) < len(cups)
    early, late = (states[0].child(bid).child(9) for bid in (1, 2))
    assert early.observation_string(1) == late.observation_string(1)
    assert early.information_state_string(1) != late.information_state_string(1)


def test_sampling_cfr_runs_on_a_decider_and_resampling_is_refused():
    game = pyspiel.load_game(DICE)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    solver.iteration()
    state = next(decisions(game, 0))
    assert sum(solver.average_policy().action_probabilities(state).values()) == pytest.approx(1)
    with pytest.raises(ValueError, match="cannot be resampled"):
        state.resample_from_infostate(0, sampler(0))


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ("id=drink-exchange-table", "has no encoding"),
        ("id=liars-dice,players=7", "takes 2 to 6 players, and not 7"),
        ("options=rounds:many", "Rounds"),
        ("variant=colour:red", "has no variant"),
    ],
)
def test_a_bad_parameter_is_named(params, message):
    with pytest.raises(ValueError, match=message):
        pyspiel.load_game(f"nightcap_game({params})")
