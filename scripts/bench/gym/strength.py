"""For docs/figures.md: strength, and what adversaries win.

python scripts/bench/gym/strength.py
python scripts/bench/gym/strength.py --responses responses
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from nightcap_core.learning.policy import Policy
from nightcap_gym.drink_exchange.kernel.matches import kernel_shares
from nightcap_gym.drink_exchange.opponents import HELD_OUT, NAMES, Opponent, opponent
from nightcap_replays.intervals import interval

SEED = "strength"
"""Nothing was trained or tuned on this arena seed's nights."""
YARDSTICK = "learned-1"
_NIGHTS_AT_ONCE = 840
_SHARPNESS = 50


def greedy(policy: Policy) -> Policy:
    """With its logits so far apart that it all but always takes its likeliest action."""
    *hidden, (weights, biases) = policy.layers
    return Policy(
        policy.about, [*hidden, (_SHARPNESS * weights, _SHARPNESS * biases)], policy.critic
    )


def player(name: str) -> Opponent:
    return opponent(name if name in NAMES else Policy.from_bytes(Path(name).read_bytes()))


def measured(table: Sequence[Opponent], deals: int) -> str:
    """The first entrant's wins, when each deal is played in every rotation of the seats."""
    nights = range(deals * len(table))
    parts = [nights[first : first + _NIGHTS_AT_ONCE] for first in nights[::_NIGHTS_AT_ONCE]]
    shares = np.concatenate([kernel_shares(table, part, SEED)[:, 0] for part in parts])
    return "{:.1%} ({:.1%} to {:.1%})".format(shares.mean(), *interval(shares, len(table)))


def strength(policy: str, deals: int) -> None:
    for rival in YARDSTICK, "hard":
        for seats in range(2, 9):
            table = [player(policy), *[opponent(rival)] * (seats - 1)]
            print(f"{seats - 1} of {rival}: {measured(table, deals)}", flush=True)
    for name in policy, YARDSTICK, "hard":
        table = list(map(player, [name, *HELD_OUT]))
        print(f"{name} against {', '.join(HELD_OUT)}: {measured(table, deals)}")


def responses(policy: str, deals: int, folder: Path, steps: int, only: Sequence[str]) -> None:
    # Their seeds differ from `learned`'s, so they train on other nights.
    runs = {
        "independent": ["--seed", "2"],
        "scratch": ["--seed", "3", "--against", policy],
        "weights": [
            "--seed",
            "4",
            "--against",
            policy,
            "--start-from",
            "learned" if policy == YARDSTICK else policy,
        ],
    }
    for name in only or runs:
        run = folder / name
        words = ["--output", str(run), "--recipe", "thorough", "--steps", str(steps), *runs[name]]
        words = ["--resume", str(run)] if (run / "checkpoint.safetensors").exists() else words
        command = [sys.executable, "-m", "nightcap_cli", "train", *words]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        trained = Policy.from_bytes((run / "policy.safetensors").read_bytes())
        for play, response in ("sampled", trained), ("greedy", greedy(trained)):
            table = [Opponent("response", response), *[player(policy)] * 3]
            print(f"{name}, {play}: {measured(table, deals)}", flush=True)


@click.command()
@click.option("--policy", default="learned", show_default=True, help="Or a policy file.")
@click.option("--deals", type=click.IntRange(1), default=10_000, show_default=True)
@click.option(
    "--responses",
    "folder",
    type=click.Path(path_type=Path),
    help="Train or resume the adversaries in this folder, and measure those.",
)
@click.option(
    "--steps",
    type=click.IntRange(1),
    default=7_000_000,
    show_default=True,
    help="Of each adversary.",
)
@click.option("--only", type=click.Choice(["independent", "scratch", "weights"]), multiple=True)
def main(policy: str, deals: int, folder: Path | None, steps: int, only: Sequence[str]) -> None:
    if folder is None:
        strength(policy, deals)
    else:
        responses(policy, deals, folder, steps, only)


if __name__ == "__main__":
    main()
