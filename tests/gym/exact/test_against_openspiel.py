"""OpenSpiel walks the whole tree, with real decks and nothing merged."""

from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.policy import Policy as SpielPolicy

from nightcap_core.learning.policy import Policy
from nightcap_gym.exact import solve
from nightcap_gym.openspiel import FilePolicy, HardPolicy
from tests.gym.exact.games import erratic, figure, game_of

RELEASED = Path(__file__).parents[2] / "data/released-learned"
FLIP = "flip-a-war", "cards:1 2 3"
ORDERS = "last-orders", "tabs:1;orders:1;die:2;limit:5;sizes:0 1 3"
DODGEBALL = "dodgeball", "rounds:2"


def tree_of(script, numbers):
    return pyspiel.load_game(
        "nightcap_script", {"script": script, "players": 2, "numbers": numbers}
    )


@pytest.mark.parametrize(("script", "numbers"), [FLIP, ORDERS, DODGEBALL])
def test_a_policy(script, numbers):
    tree, policy = tree_of(script, numbers), erratic(script)
    expected = exploitability(tree, FilePolicy(tree, policy))
    assert figure(script, policy, numbers=numbers).figure == pytest.approx(expected, abs=1e-6)


def test_hard():
    script, numbers = DODGEBALL
    expected = exploitability(tree := tree_of(script, numbers), HardPolicy(tree))
    assert figure(script, "hard", numbers=numbers).figure == pytest.approx(expected, abs=1e-6)


class Released(SpielPolicy):
    def __init__(self, tree, script, policy):
        super().__init__(tree, [0, 1])
        self.encoding, self.policy = game_of(script).policy_encoding(policy), policy

    def action_probabilities(self, state, player_id=None):
        node, legal = state.node, state.legal_actions()
        scene = node.stops[-1].in_words.view((node.player,), {})
        seen = self.encoding.scene_reader(node.setting)(scene, node.setting.sides, node.player)
        odds = np.exp(self.policy.logits(seen.astype(float))[legal])
        return dict(zip(legal, odds / odds.sum(), strict=True))


def test_a_released_policy_which_reads_the_news():
    script, numbers = FLIP
    policy = Policy.from_bytes((RELEASED / f"{script}.safetensors").read_bytes())
    expected = exploitability(tree := tree_of(script, numbers), Released(tree, script, policy))
    alone = figure(script, policy, numbers=numbers)
    as_card = figure("beer-run-mini", policy, card=script, numbers=numbers)
    assert [alone.figure, as_card.figure] == pytest.approx([expected] * 2, abs=1e-6)


@pytest.mark.parametrize(
    ("script", "numbers", "method"),
    [(*FLIP, "backward induction"), (*DODGEBALL, "backward induction"), (*ORDERS, "CFR+")],
)
def test_a_solution_over_a_network_that_is_easy_to_read(script, numbers, method):
    solution = solve(game_of(script), 2, numbers=numbers, over=erratic(script), iterations=200)
    policy = Policy.from_bytes(solution.policy.to_bytes())
    left = exploitability(tree := tree_of(script, numbers), FilePolicy(tree, policy))
    assert (solution.method, solution.exact.figure) == (method, pytest.approx(left, abs=1e-6))
    assert left < 0.002
