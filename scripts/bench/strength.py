"""The figures of docs/researchers/training.md: a policy's strength, and what a best response wins.

python scripts/bench/strength.py
python scripts/bench/strength.py --responses responses
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from nightcap_core.policy import Floats, Policy
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import HELD_OUT, Opponent, opponent
from nightcap_replays.intervals import interval

SEED = "strength"
"""Nothing was trained or tuned on this arena seed's nights."""
_NIGHTS_AT_ONCE = 1680


class Greedy(Policy):
    def choose(self, observations: Floats, whims: NDArray[np.uint8]) -> NDArray[np.intp]:
        best: NDArray[np.intp] = self.logits(observations).argmax(axis=1)
        return best


def measured(table: Sequence[Opponent], deals: int) -> str:
    """The first entrant's wins, when each deal is played in every rotation of the seats."""
    nights = range(deals * len(table))
    parts = [nights[first : first + _NIGHTS_AT_ONCE] for first in nights[::_NIGHTS_AT_ONCE]]
    shares = np.concatenate([kernel_shares(table, part, SEED)[:, 0] for part in parts])
    return "{:.1%} ({:.1%} to {:.1%})".format(shares.mean(), *interval(shares, len(table)))


def strength(policy: str, deals: int) -> None:
    player, hard = opponent(policy), opponent("hard")
    for seats in range(2, 9):
        print(f"{seats} seats of hard: {measured([player, *[hard] * (seats - 1)], deals)}")
    for name in policy, "hard":
        table = list(map(opponent, [name, *HELD_OUT]))
        print(f"{name} against {', '.join(HELD_OUT)}: {measured(table, deals)}")


def responses(policy: str, deals: int, folder: Path, only: Sequence[str]) -> None:
    # Their seeds differ from `learned`'s, so they train on other nights.
    runs = {
        "hard": ("hard", "--seed", "2"),
        "scratch": (policy, "--seed", "3"),
        "weights": (policy, "--seed", "4", "--start-from", policy),
        "richer": (policy, "--seed", "5", "--actions", "switches"),
    }
    for name in only or runs:
        run, (against, *options) = folder / name, runs[name]
        words = ["--output", str(run), "--against", against, *options]
        words = ["--resume", str(run)] if (run / "checkpoint.safetensors").exists() else words
        command = [sys.executable, "-m", "nightcap_cli", "train", *words]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        trained = Policy.from_bytes((run / "policy.safetensors").read_bytes())
        for play, response in (
            ("sampled", trained),
            ("greedy", Greedy(trained.about, trained.layers)),
        ):
            table = [Opponent("response", response), *[opponent(against)] * 3]
            print(f"{name}, {play}: {measured(table, deals)}", flush=True)


@click.command()
@click.option("--policy", default="learned", show_default=True, help="Or a policy file.")
@click.option("--deals", type=click.IntRange(1), default=10_000, show_default=True)
@click.option(
    "--responses",
    "folder",
    type=click.Path(path_type=Path),
    help="Train or resume the best responses in this folder, and measure those.",
)
@click.option("--only", type=click.Choice(["hard", "scratch", "weights", "richer"]), multiple=True)
def main(policy: str, deals: int, folder: Path | None, only: Sequence[str]) -> None:
    if folder is None:
        strength(policy, deals)
    else:
        responses(policy, deals, folder, only)


if __name__ == "__main__":
    main()
