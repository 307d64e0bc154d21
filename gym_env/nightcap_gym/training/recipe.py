"""All that decides a training run. It is kept in the run's checkpoint and in its policy."""

from nightcap_core import Message

USUAL_PLAYERS = 4


class Recipe(Message, frozen=True):
    steps: int | None = 10_000_000
    seconds: float | None = None
    """A run lasts either so many steps or so long."""
    seed: int = 1
    actions: str = "pushes"
    against: str | None = None
    """The one opponent of a best response. Without it, the league."""
    players: int | None = None
    """Without it, 4 for a best response and every size for the league."""
    start_from: str | None = None
    envs: int = 2048
    batch: int = 1024
    epochs: int = 1
    actor: tuple[int, ...] = (64, 64)
    """Units for each drink, by layer."""
    critic: tuple[int, ...] = (48, 48, 64)
    learning_rate: float = 8e-3
    entropy: tuple[float, float] = (0.2, 0.004)
    """At the start and at the end."""
    gae_lambda: float = 0.7
    hindsight: float = 0.2
    """How much of the next round's advantage is added to an order's edge."""
    retakes: int = 1
    """How often each round is played again with other luck, to take the luck out of its reward."""
    mix: tuple[float, float, float, float] = (0.24, 0.04, 0.55, 0.17)
    """The league's tables: of the newest version, of past ones, of `hard`, and of anyone."""
