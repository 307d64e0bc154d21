"""How large a game may be for an exact figure, and the error for one that has none."""

from nightcap_core.refusal import Illegal

MOST_RUNS = 6_000_000
"""Of the script, to build the graph of a game that hides nothing."""
MOST_HIDDEN_RUNS = 600_000
"""The same with hidden information, where each run must also note what every seat sees."""
MOST_STEPS = 200
MOST_OUTCOMES, MOST_DRAWS = 50_000, 500
"""Of the luck in one step."""
MOST_EDGES = 6_000_000
"""Once positions are told apart by what the players remember."""
MOST_HISTORIES = 100_000_000
"""That a policy which reads the news may have to be asked about."""
MOST_ITERATIONS = 1_000_000


class NotExact(Illegal):
    """There is no exact figure. Its `detail` says why."""

    def __init__(self, why: str) -> None:
        super().__init__("not_exact", why)

    def __reduce__(self) -> tuple[type["NotExact"], tuple[str]]:
        return NotExact, (self.detail,)


def require_within(amount: float, most: int, what: str) -> None:
    if amount > most:
        about = float(f"{min(amount, 1e12):.2g}")
        shown = f"{max(about, most + 1):,.0f}" if about < 1e12 else "a trillion"
        raise NotExact(f"It is too large: {shown} or more {what}, and the limit is {most:,}.")


def require_runs(runs: float, hidden: bool) -> None:
    what = "runs of the script" + " with hidden information" * hidden
    require_within(runs, MOST_HIDDEN_RUNS if hidden else MOST_RUNS, what)


def require_outcomes(count: int) -> None:
    require_within(count, MOST_OUTCOMES, "ways for one step's luck to fall")


def require_steps(count: int) -> None:
    require_within(count, MOST_STEPS, "steps in one game")


def require_edges(count: float) -> None:
    require_within(count, MOST_EDGES, "edges between what the players remember")
