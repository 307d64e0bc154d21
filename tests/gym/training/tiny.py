"""Runs that take a moment, and tables in mid-game."""

import numpy as np
from msgspec.structs import replace

from nightcap_gym.drink_exchange.kernel.batch import Outputs, TableBatch
from nightcap_gym.drink_exchange.kernel.layout import LEARNER
from nightcap_gym.training.trainer import recipe_for

ROLLOUT = 256


def tiny(**changes):
    small = {
        "steps": 2 * ROLLOUT,
        "rollout": ROLLOUT,
        "batch": 128,
        "actor": (4, 2),
        "critic": (4,),
    }
    return replace(recipe_for("drink-exchange/1"), **small | {"nights": 32} | changes)


def dealt(opponents, sizes):
    """A table of each size, where the learner's seat rotates and the opponents take turns."""
    sizes, rows, seats = np.array(sizes), np.arange(len(sizes)), np.arange(8)
    batch, outputs, learners = (
        TableBatch(len(rows), opponents),
        Outputs.blank(len(rows)),
        rows % sizes,
    )
    seated = (rows[:, None] + seats) % len(opponents)
    seated[(seats >= sizes[:, None]) | (seats == learners[:, None])] = LEARNER
    batch.seat(rows, seated, sizes, learners)
    batch.deal(rows, rows, np.zeros_like(rows))
    batch.begin(rows, outputs)
    return batch, outputs
