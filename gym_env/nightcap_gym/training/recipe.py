"""All that decides a training run. It is kept in the run's checkpoint and in its policy."""

from nightcap_core.game import Message


class Recipe(Message, frozen=True):
    steps: int = 10_000_000
    seed: int = 1
    actions: str = "portfolios"
    against: str | None = None
    """The one opponent of a best response. Without it, the league."""
    players: int | None = None
    """Without it, 4 for a best response and every size for the league."""
    start_from: str | None = None
    envs: int = 2048
    batch: int = 2048
    epochs: int = 2
    actor: tuple[int, ...] = (48, 48)
    """Units for each drink, by layer."""
    critic: tuple[int, ...] = (48, 48, 64)
    learning_rate: float = 2e-3
    entropy: tuple[float, float] = (0.03, 0.003)
    """At the start and at the end."""
    gae_lambda: float = 0.6
    mix: tuple[float, float, float, float] = (0.45, 0.15, 0.25, 0.15)
    """The league's tables: of the newest version, of past ones, of `hard`, and of anyone."""
