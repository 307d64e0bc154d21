"""What the trainer needs of a way to learn. A game may bring its own, by its hook."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nightcap_core.game import AnyGame
from nightcap_core.learning.encoding import Variant
from nightcap_core.learning.networks import Layer
from nightcap_core.learning.policy import Policy
from nightcap_core.learning.recipe import Recipe
from nightcap_core.playouts import Contestant
from nightcap_gym.training.checkpoint import Checkpoint, Progress, Score
from nightcap_gym.training.networks import Networks

PPO_SCALARS = ("approx_kl", "clip_fraction", "entropy_loss")


class Update(NamedTuple):
    steps: int
    nights: int
    actor: Sequence[Layer]
    critic: Sequence[Layer]
    scalars: dict[str, float]
    score: Score = Score()
    """Of the rollout's tables at which the policy met its rivals alone."""


class Rated(NamedTuple):
    shares: NDArray[np.float64]
    """Of the win, by night."""
    chance: float
    per_deal: int = 1
    """So many nights in a row share their luck."""


class Learner(ABC):
    networks: Networks
    ignores: ClassVar[Collection[str]] = ()
    """The settings that it has no use for."""
    curve_nights: ClassVar[int] = 32
    """For a point of the curve, where its updates bring no score."""

    @abstractmethod
    def __init__(self, run: Checkpoint) -> None: ...

    @staticmethod
    def shipped(level: str) -> Policy | None:
        """The policy of a Homie that is one network."""
        return None

    @staticmethod
    def chosen_actions(
        given: str | None, start: Policy | None, rival: Contestant | None
    ) -> str | None:
        """They decide which of a game's learners it is. Raises `ValueError`."""
        return given

    @staticmethod
    @abstractmethod
    def recipe(game: AnyGame, name: str, variant: Variant) -> Recipe:
        """`name` is `quick`, `thorough` or `equilibrium`."""

    @staticmethod
    @abstractmethod
    def first_policy(recipe: Recipe, start: Policy | None) -> Policy:
        """A new one, or `start` as the recipe needs it. Raises `ValueError`."""

    @abstractmethod
    def learn(self, progress: Progress) -> Update:
        """Plays one rollout, and learns from it. Its luck follows from `progress`."""

    @abstractmethod
    def rate(self, policy: Policy, nights: int, luck: np.random.Generator) -> Rated:
        """Against the run's rival alone, at the usual table."""
