"""The recipe's exact exploitability, on minigames cut down until CFR+ solves them.

python scripts/learned/exact.py
"""

from pathlib import Path
from typing import Any

import click
import numpy as np
import pyspiel
from lessons import recipe_of, trained
from msgspec.structs import replace
from open_spiel.python.algorithms import cfr
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.policy import Policy as SpielPolicy
from open_spiel.python.policy import UniformRandomPolicy

from nightcap_core import Script, register
from nightcap_core.game import AnyGame
from nightcap_core.games.beer_run.game import BeerRunMini2
from nightcap_core.learning.policy import Policy
from nightcap_gym.openspiel import HardPolicy

CUT_DOWN = (
    ("flip-a-war", "cards:1 2 3", 60),
    ("flip-a-war", "cards:1 2 3 4", 0),
    ("last-orders", "tabs:1;orders:1;die:2;limit:5;sizes:0 1 3", 60),
)
"""With the iterations of CFR+, which walks the whole tree twice for each."""
PILE = "one-vs-one"


class Trained(SpielPolicy):
    def __init__(self, game: Any, encoding: Any, policy: Policy) -> None:
        super().__init__(game, [0, 1])
        self._observer, self._policy = encoding.observer, policy

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        seat, legal = state.current_player(), state.legal_actions()
        seen = self._observer.observe(state.node.position(seat))
        logits = self._policy.logits(seen.astype(np.float64))[legal]
        odds = np.exp(logits - logits.max())
        return dict(zip(legal, odds / odds.sum(), strict=True))


def mini_with(name: str, card: str, minigame: Script) -> AnyGame:
    whole = BeerRunMini2.rulebook

    class CutDown(BeerRunMini2):
        id, rulebook = name, replace(whole, minigames={**whole.minigames, card: minigame})

    return register(CutDown)


@click.command(help=__doc__)
@click.option("--runs", default="runs/exact", type=Path, help="Keeps what is trained so far.")
def main(runs: Path) -> None:
    print("| card | `numbers` | random | `hard` | trained | CFR+ |\n|---|---|--:|--:|--:|--:|")
    for number, (card, numbers, iterations) in enumerate(CUT_DOWN):
        tree = pyspiel.load_game(
            "nightcap_minigame", {"card": card, "pile": PILE, "numbers": numbers}
        )
        game = mini_with(f"cut-{number}", card, tree.new_initial_state().node.setting.script)
        recipe = recipe_of(game, {"card": card, "pile": PILE})
        policy = trained(runs / f"{game.id}.safetensors", recipe)
        own = Trained(tree, game.policy_encoding(policy), policy)
        policies = [UniformRandomPolicy(tree), HardPolicy(tree), own]
        if iterations:
            solver = cfr.CFRPlusSolver(tree)
            for _ in range(iterations):
                solver.evaluate_and_update_policy()
            policies.append(solver.average_policy())
        cells = [f"{exploitability(tree, one):.4f}" for one in policies]
        print(f"| `{card}` | `{numbers}` | {' | '.join([*cells, ''][:4])} |", flush=True)


if __name__ == "__main__":
    main()
