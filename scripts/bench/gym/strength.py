"""For docs/figures.md: the strength of Drink Exchange's `learned`.

python scripts/bench/gym/strength.py
"""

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


def player(name: str) -> Opponent:
    return opponent(name if name in NAMES else Policy.from_bytes(Path(name).read_bytes()))


def measured(table: Sequence[Opponent], deals: int) -> str:
    """The first entrant's wins, when each deal is played in every rotation of the seats."""
    nights = range(deals * len(table))
    parts = [nights[first : first + _NIGHTS_AT_ONCE] for first in nights[::_NIGHTS_AT_ONCE]]
    shares = np.concatenate([kernel_shares(table, part, SEED)[:, 0] for part in parts])
    return "{:.1%} ({:.1%} to {:.1%})".format(shares.mean(), *interval(shares, len(table)))


@click.command()
@click.option("--policy", default="learned", show_default=True, help="Or a policy file.")
@click.option("--deals", type=click.IntRange(1), default=10_000, show_default=True)
def main(policy: str, deals: int) -> None:
    for rival in YARDSTICK, "hard":
        for seats in range(2, 9):
            table = [player(policy), *[opponent(rival)] * (seats - 1)]
            print(f"{seats - 1} of {rival}: {measured(table, deals)}", flush=True)
    for name in policy, YARDSTICK, "hard":
        table = list(map(player, [name, *HELD_OUT]))
        print(f"{name} against {', '.join(HELD_OUT)}: {measured(table, deals)}")


if __name__ == "__main__":
    main()
