"""How well a review's win chances are calibrated. With --fit, it first makes their network anew."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from nightcap_core import Night, Player, find_game
from nightcap_core.game import win_share
from nightcap_core.games.drink_exchange.review import chances
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.rules.state import Exchange
from nightcap_core.learning.networks import shapes, to_tensors
from nightcap_core.night.review import steps_of
from nightcap_replays.arena.matches import homies_night

SIZES = (2, 3, 4, 4, 4, 5, 6, 7, 8)
TOLERANCE = 0.05
UNITS, EPOCHS, BATCH, RATE = 16, 8, 1024, 0.005


def mixed_nights(count: int, purpose: str) -> Iterator[Night]:
    """Each table draws its size, its own leaning among the levels, and then each seat's level."""
    rng, game = random.Random(purpose), find_game("drink-exchange/1")
    for number in range(count):
        leaning = [rng.expovariate(1) for _ in chances.LEVELS]
        levels = rng.choices(chances.LEVELS, leaning, k=rng.choice(SIZES))
        yield homies_night(game, levels, f"{purpose}/{number}")


def moments(night: Night) -> list[Exchange]:
    """At the start, and after each round but the last, when nothing is left to guess."""
    by_round = {len(step.table.history): step.table for step in reversed(steps_of(night))}
    return [by_round[done] for done in range(V1.rounds)]


def shares(night: Night) -> list[float]:
    winners = night.view().winners
    return [win_share(seat, winners) for seat in range(len(night.state.seats))]


def tenths(said: NDArray[np.float64], won: NDArray[np.float64]) -> list[tuple[int, float, float]]:
    """For each tenth of the scale: how many chances fell in it, their mean, and the wins."""
    tenth = np.minimum((10 * said).astype(int), 9)
    within = [tenth == number for number in range(10)]
    return [(int(rows.sum()), said[rows].mean(), won[rows].mean()) for rows in within]


def calibration(count: int) -> float:
    """Prints the table, and returns the widest gap."""
    said: dict[str, list[float]] = {"levels known": [], "all taken for people": []}
    won: list[float] = []
    for night in mixed_nights(count, "calibration"):
        known = night.state.players
        people = [Player(player.name, None) for player in known]
        for state in moments(night)[1:]:
            won += shares(night)
            for column, players in zip(said.values(), (known, people), strict=True):
                column += chances.win_chances(state, players)
    gaps = []
    for title, column in said.items():
        brier = np.mean(np.square(np.subtract(column, won)))
        print(f"{title}: Brier score {brier:.4f}")
        for number, (size, mean, wins) in enumerate(tenths(np.array(column), np.array(won))):
            print(f"  from {number / 10:.0%}: {size:,} chances, said {mean:.1%}, won {wins:.1%}")
            gaps.append(abs(mean - wins))
    return max(gaps)


def examples(count: int) -> list[list[NDArray[np.float32]]]:
    """For each size of table: standings, levels and wins, each by seat and moment."""
    by_size = defaultdict(list)
    for night in mixed_nights(count, "fit"):
        levels, won = chances.levels(night.state.players), shares(night)
        by_size[len(won)] += [(chances.standing(state), levels, won) for state in moments(night)]
    return [
        [np.stack(part, axis=1, dtype=np.float32) for part in zip(*rows, strict=True)]
        for rows in by_size.values()
    ]


def fit(count: int) -> None:
    from nightcap_core.learning.recipe import Recipe
    from nightcap_gym.drink_exchange.learning.critic import Critic, Lesson
    from nightcap_gym.training.networks import fresh

    draw, tables = np.random.default_rng(1), examples(count)
    size = tables[0][0].shape[2] + len(chances.LEVELS)
    network = Critic(fresh(shapes(size, 3, 1, [UNITS]), draw), Recipe("drink-exchange/1"))
    for epoch in range(EPOCHS):
        lessons = []
        for standings, levels, won in tables:
            # Levels are hidden for none, some or all of a table's seats, which stand for people.
            known = draw.random(won.shape) < 2 * draw.random(won.shape[1]) - 0.3
            features = np.concatenate([standings, levels * known[..., None]], axis=2)
            lessons.append(Lesson(chances.seats_of(features), won.T))
        network.fit(lessons, RATE * (1 - epoch / EPOCHS) ** 2, draw, count * V1.rounds // BATCH + 1)
    weights = Path(chances.__file__).with_name(chances.WEIGHTS)
    weights.write_bytes(safetensors.numpy.save(to_tensors(network.arrays())))


@click.command()
@click.option("--nights", type=click.IntRange(100), default=2000, show_default=True)
@click.option("--fit", "fitting", type=click.IntRange(100), metavar="NIGHTS", help="Such as 12000.")
def main(nights: int, fitting: int | None) -> None:
    if fitting:
        fit(fitting)
    gap = calibration(nights)
    print(f"The widest gap is {100 * gap:.1f} points.")
    sys.exit(bool(gap > TOLERANCE))


if __name__ == "__main__":
    main()
