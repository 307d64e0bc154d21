"""All that decides a training run. It is kept in the run's checkpoint and in its policy."""

from nightcap_core import Message
from nightcap_core.games.drink_exchange.features.factored import FACTORED

USUAL_PLAYERS = 4


class Recipe(Message, frozen=True):
    steps: int | None = 10_000_000
    seconds: float | None = None
    """A run lasts either so many steps or so long."""
    seed: int = 1
    actions: str = FACTORED
    against: str | None = None
    """The one opponent of a best response."""
    hard: float = 0.95
    """Without `against`, the share of the tables where the rivals are `hard` and not the policy."""
    players: int | None = None
    """Without it, 4 for a best response and every size otherwise."""
    start_from: str | None = None
    envs: int = 1024
    """The seats that learn at once."""
    batch: int = 512
    actor: tuple[int, ...] = (48,)
    """Units by residual block, or for a menu by layer."""
    critic: tuple[int, ...] = (32,)
    learning_rate: float = 0.01
    entropy: tuple[float, float] = (0.004, 0.0002)
    """In shares of a win, at the start and at the end."""
    td_lambda: float = 0.5
    retakes: int = 0
    """Each seat draws two pairs of orders a round, and this many more. It plays the first order."""

    @property
    def draws(self) -> int:
        return 2 * (2 + self.retakes)


RECIPES = {
    "quick": Recipe(),
    "thorough": Recipe(
        hard=0.0,
        envs=2048,
        batch=1024,
        actor=(64, 64, 64),
        critic=(48,),
        learning_rate=0.005,
        entropy=(0.005, 0.0003),
    ),
}
