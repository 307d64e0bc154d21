"""The figures of docs/researchers/openspiel.md, from OpenSpiel's own algorithms.

python scripts/bench/openspiel_figures.py exact     # how exploitable `hard` is, beside CFR+
python scripts/bench/openspiel_figures.py check     # OpenSpiel's checker on every game
"""

import click
import pyspiel
from open_spiel.python.algorithms import cfr, exploitability
from open_spiel.python.policy import UniformRandomPolicy

from nightcap_core.games.drink_exchange.features.action_menus import MENUS
from nightcap_gym.minigames import playable
from nightcap_gym.openspiel import HardPolicy

CUT_DOWN = (
    ("flip-a-war", "cards:1 2 3", 60),
    ("flip-a-war", "cards:1 2 3 4", 0),
    ("last-orders", "tabs:1;orders:1;die:2;limit:5;sizes:0 1 3", 60),
)
"""With the iterations of CFR+, which walks the whole tree twice for each."""


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
def exact() -> None:
    print("| card | `numbers` | random | `hard` | CFR+ |\n|---|---|--:|--:|--:|")
    for card, numbers, iterations in CUT_DOWN:
        params = {"card": card, "pile": "one-vs-one", "numbers": numbers}
        game = pyspiel.load_game("nightcap_minigame", params)
        policies = [UniformRandomPolicy(game), HardPolicy(game)]
        if iterations:
            solver = cfr.CFRPlusSolver(game)
            for _ in range(iterations):
                solver.evaluate_and_update_policy()
            policies.append(solver.average_policy())
        cells = [f"{exploitability.exploitability(game, one):.4f}" for one in policies]
        print(f"| `{card}` | `{numbers}` | {' | '.join([*cells, ''][:3])} |", flush=True)


@main.command()
@click.option("--games", default=20, type=click.IntRange(1, 10**6), help="Of each kind.")
def check(games: int) -> None:
    names = [f"nightcap_minigame(card={card},pile={pile})" for card, pile in playable()]
    names += [f"nightcap_drink_exchange(players={players})" for players in range(2, 9)]
    names += [f"nightcap_drink_exchange(actions={menu})" for menu in MENUS]
    for name in names:
        pyspiel.random_sim_test(pyspiel.load_game(name), games, serialize=True, verbose=False)
        print(f"{name} passes.", flush=True)


if __name__ == "__main__":
    main()
