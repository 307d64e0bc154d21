"""Fitting a network that shares out the win between a table's seats."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from nightcap_core.learning.networks import Floats, Layer, Seats, logits_of
from nightcap_core.learning.recipe import Recipe
from nightcap_gym.drink_exchange.learning.layers import TORCH, Layers
from nightcap_gym.training.networks import optimizer_of


class Lesson(NamedTuple):
    seen: Seats
    chances: Floats
    """By table and seat."""


class Critic(Layers):
    def __init__(self, layers: Sequence[Layer], recipe: Recipe) -> None:
        super().__init__(layers)
        self.optimizer = optimizer_of(self.parameters(), recipe)

    def fit(
        self, lessons: Sequence[Lesson], rate: float, generator: np.random.Generator, steps: int
    ) -> dict[str, float]:
        """One pass over the lessons. Returns how well they were foreseen."""
        self.optimizer.param_groups[0]["lr"] = rate
        parts = [np.array_split(generator.permutation(len(one.chances)), steps) for one in lessons]
        tables, error = sum(len(one.chances) for one in lessons), 0.0
        for step in zip(*parts, strict=True):
            self.optimizer.zero_grad()
            for (seen, chances), rows in zip(lessons, step, strict=True):
                own, common = map(torch.from_numpy, (seen.own[:, rows], seen.common[rows]))
                guessed = logits_of(self.pairs(), own, common, TORCH).log_softmax(0)
                wanted = torch.tensor(chances[rows].T)
                (-(wanted * guessed).sum() * steps / tables).backward()
                error += (guessed.detach().exp() - wanted).square().sum().item()
            self.optimizer.step()
        targets = np.concatenate([one.chances.ravel() for one in lessons])
        loss = error / len(targets)
        return {"value_loss": loss, "explained_variance": 1 - loss / targets.var()}
