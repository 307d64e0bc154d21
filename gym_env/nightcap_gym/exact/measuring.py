"""What the best response takes from a subject."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nightcap_core.game import AnyGame
from nightcap_core.playouts import Contestant
from nightcap_core.script.kit.script import Sides
from nightcap_core.script.run.runner import Setting
from nightcap_gym.exact.beliefs import share_by_beliefs
from nightcap_gym.exact.building import Progress
from nightcap_gym.exact.observing import Observed, checked_graph
from nightcap_gym.exact.response import Response
from nightcap_gym.exact.subjects import Subject
from nightcap_gym.exact.tables import Table
from nightcap_gym.exact.workers import each

_SIDE_BY_SIDE_FROM = 50_000


class Exact(NamedTuple):
    figure: float
    """The response's share of the win above an even one, averaged over the sides."""
    shares: tuple[float, ...]
    """By side, the share that the best response wins there."""
    sides: Sides
    positions: int


def exploitability(
    game: AnyGame,
    subject: Contestant,
    players: int,
    options: Mapping[str, Any] | None = None,
    card: str | None = None,
    pile: str | None = None,
    *,
    numbers: str = "",
    progress: Progress | None = None,
) -> Exact:
    """A response takes one whole side, and the subject has every other seat.

    Raises `NotExact` where there is no exact figure, and another `Refusal` for bad arguments.
    """
    table = Table(game, subject, players, options, card, pile, numbers)
    return measured(table.setting, table.subject(), progress or silent)


def measured(setting: Setting, subject: Subject, progress: Progress) -> Exact:
    graph, trail = checked_graph(setting, subject, progress)

    def share(side: int) -> float:
        others = [seat for seat in range(graph.seats) if seat not in setting.sides[side]]
        observed = {seat: Observed(graph, subject, trail, seat) for seat in others}
        if graph.method.hidden:
            return share_by_beliefs(graph, trail, side, observed)
        return Response(graph, trail, side, observed).share()

    progress("Working out the best response")
    sides = range(len(setting.sides))
    in_forks = graph.positions >= _SIDE_BY_SIDE_FROM and len(sides) == 2
    shares = tuple(each(share, sides) if in_forks else map(share, sides))
    return Exact((sum(shares) - 1) / len(shares), shares, setting.sides, graph.positions)


def silent(_: str) -> None:
    pass
