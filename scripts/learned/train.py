"""Trains `learned` for every script and for Beer Run's boards, and writes the package's files.

python scripts/learned/train.py             # all
python scripts/learned/train.py medusa      # or those named; `boards` are Beer Run's

scripts/bench/gym/responses.py then says what a response takes from each.
"""

import os
import subprocess
import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import claps
import click
import dodgeball
from recipes import recipe_of

from nightcap_core.learning.policy import Policy
from nightcap_core.registry import newest_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_gym.exact.solvers.solving import solve
from nightcap_gym.training.trainer import first_checkpoint, rollouts
from nightcap_replays.files import write_whole

BOARDS = "boards"
GAMES = {
    game.id: game
    for game in newest_games().values()
    if isinstance(game, ScriptGame) and game.script.learned
    if game.script.__module__.startswith("nightcap_core.")
}
PAIRS = {"claps": claps.with_pairs, "dodgeball": dodgeball.with_pairs}
SOLVED = {
    "21-bump-street": [{"players": 2}],
    "coin-slide": [{"players": 2, "iterations": 200}],
    "dodgeball": [{"players": 2, "lean": 0.2}],
    "flip-a-war": [{"players": 2, "lean": 0.3}],
    "point-n-look": [{"players": 4, "lean": 0.1}, {"players": 3, "lean": 0.1}],
}
"""The tables that its book has, beside those of `PAIRS`."""


def learn(runs: Path, name: str) -> str:
    if name == BOARDS:
        subprocess.run([sys.executable, Path(__file__).with_name("board.py")], check=True)
        return name
    game, network = GAMES[name], runs / f"{name}.safetensors"
    if not network.exists():
        (done,) = deque(rollouts(first_checkpoint(recipe_of(game))), maxlen=1)
        write_whole(network, done.policy.to_bytes())
    policy = Policy.from_bytes(network.read_bytes())
    if name in PAIRS:
        policy, figure = PAIRS[name](policy)
        print(f"{name} for two pairs: in its model, the best response takes {figure:.4f}.")
    for table in SOLVED.get(name, ()):
        policy, exact, _ = solve(game, over=policy, **table)
        print(f"{name} for {table['players']}: the best response takes {exact.figure:.4f}.")
    write_whole(Path(str(game.script.learned)), policy.to_bytes())
    return name


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*GAMES, BOARDS]), metavar="[NAME]...")
@click.option("--runs", default="runs/learned", type=Path, help="Keeps what is trained so far.")
@click.option("--jobs", default=os.cpu_count(), type=click.IntRange(1, 64))
def main(names: tuple[str, ...], runs: Path, jobs: int) -> None:
    runs.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs) as pool:
        for name in pool.map(partial(learn, runs), names or [BOARDS, *GAMES]):
            print(f"{name} is written.", flush=True)


if __name__ == "__main__":
    main()
