"""How well a review's win chances are calibrated. With --fit, it first makes their network anew."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from nightcap_core import Night, Player, find_game
from nightcap_core.game import win_share
from nightcap_core.games.drink_exchange.review import chances
from nightcap_core.games.drink_exchange.rules.constants import MAX_SEATS
from nightcap_core.games.drink_exchange.rules.rulebook import V1
from nightcap_core.games.drink_exchange.rules.state import Exchange
from nightcap_core.night.review import steps_of
from nightcap_replays.arena.matches import homies_night

SIZES = (2, 3, 4, 4, 4, 5, 6, 7, 8)
TOLERANCE = 0.05
UNITS, EPOCHS, BATCH = 32, 30, 1024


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


def examples(count: int) -> list[NDArray[np.float32]]:
    """Standings, levels, wins and who is seated: each by moment and seat."""
    columns: list[list[NDArray[np.float32]]] = [[], [], [], []]
    for night in mixed_nights(count, "fit"):
        levels, won = chances.levels(night.state.players), np.array(shares(night))[:, None]
        for state in moments(night):
            parts = chances.standing(state), levels, won, np.ones_like(won)
            for column, part in zip(columns, parts, strict=True):
                column.append(np.zeros((MAX_SEATS, part.shape[1]), np.float32))
                column[-1][: len(part)] = part
    return list(map(np.array, columns))


def fit(count: int) -> None:
    import safetensors.torch
    import torch
    from torch import nn

    torch.manual_seed(1)
    standings, levels, won, seated = map(torch.from_numpy, examples(count))
    size = standings.shape[2] + levels.shape[2]
    net = nn.ModuleDict(
        {
            "own": nn.Linear(size, UNITS),
            "table": nn.Linear(2 * UNITS, UNITS),
            "score": nn.Linear(UNITS + size, 1, bias=False),
        }
    )
    optimizer = torch.optim.AdamW(net.parameters(), weight_decay=0.02)
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(won)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, len(batches))
    for rows in batches:
        # Levels are hidden for none, some or all of a table's seats, which then stand for people.
        known = torch.rand(len(rows), MAX_SEATS, 1) < 2 * torch.rand(len(rows), 1, 1) - 0.3
        features, here = torch.cat([standings[rows], levels[rows] * known], 2), seated[rows]
        units = net["own"](features).tanh()
        mean = (units * here).sum(1, keepdim=True) / here.sum(1, keepdim=True)
        units = net["table"](torch.cat([units, mean.expand_as(units)], 2)).tanh()
        scores = net["score"](torch.cat([units, features], 2)) - 1e4 * (1 - here)
        optimizer.zero_grad()
        (-(scores.log_softmax(1) * won[rows]).sum() / len(rows)).backward()
        optimizer.step()
        schedule.step()
    weights = Path(chances.__file__).with_name(chances.WEIGHTS)
    weights.write_bytes(safetensors.torch.save(net.state_dict()))


@click.command()
@click.option("--nights", type=click.IntRange(100), default=2000, show_default=True)
@click.option("--fit", "fitting", type=click.IntRange(100), metavar="NIGHTS", help="Such as 30000.")
def main(nights: int, fitting: int | None) -> None:
    if fitting:
        fit(fitting)
    gap = calibration(nights)
    print(f"The widest gap is {100 * gap:.1f} points.")
    sys.exit(bool(gap > TOLERANCE))


if __name__ == "__main__":
    main()
