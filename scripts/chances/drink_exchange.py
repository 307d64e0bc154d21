"""Fits Drink Exchange's win chances anew on nights of mixed Homies, and writes their weights."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from nightcap_core import Night, find_game
from nightcap_core.game import win_share
from nightcap_core.games.drink_exchange.review import chances
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.rules.state import Exchange
from nightcap_core.learning.networks import shapes, to_tensors
from nightcap_core.learning.recipe import Recipe
from nightcap_core.night.review import steps_of
from nightcap_gym.drink_exchange.learning.critic import Critic, Lesson
from nightcap_gym.training.networks import fresh
from nightcap_replays.arena.matches import homies_night

SIZES = (2, 3, 4, 4, 4, 5, 6, 7, 8)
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
@click.option("--nights", type=click.IntRange(100), default=12000, show_default=True)
def main(nights: int) -> None:
    fit(nights)


if __name__ == "__main__":
    main()
