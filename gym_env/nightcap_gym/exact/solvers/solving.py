"""A script's solution, as a policy with a book."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from nightcap_core.game import AnyGame, encoding_of
from nightcap_core.learning.book import Book
from nightcap_core.learning.masked_policy import about_for
from nightcap_core.learning.policy import Policy
from nightcap_core.playouts import Contestant
from nightcap_core.refusal import Illegal
from nightcap_core.script.features.layout import is_an_answer
from nightcap_core.script.homies.levels import LEVELS
from nightcap_gym.exact import limits
from nightcap_gym.exact.building import Progress
from nightcap_gym.exact.measuring import Exact, measured, silent
from nightcap_gym.exact.observing import checked_graph
from nightcap_gym.exact.solvers.induction import Induction
from nightcap_gym.exact.solvers.pages import merged
from nightcap_gym.exact.solvers.regrets import Regrets
from nightcap_gym.exact.subjects import ByStrategy, OnFeatures, require_room
from nightcap_gym.exact.tables import Table

ITERATIONS = 500
_LARGE_BOOK, _NO_LOSS = 20_000, 1e-3


class Solution(NamedTuple):
    policy: Policy
    exact: Exact
    """Of that very policy, with its odds rounded as its file has them."""
    method: str


def solve(
    game: AnyGame,
    players: int,
    options: Mapping[str, Any] | None = None,
    card: str | None = None,
    pile: str | None = None,
    *,
    numbers: str = "",
    over: Policy | None = None,
    lean: float = 0,
    iterations: int = ITERATIONS,
    progress: Progress | None = None,
) -> Solution:
    """The network of `over` plays wherever the book does not. Without one, that is random play.
    A book that it has already is added to.

    Raises `NotExact` for a game that cannot be solved, and another `Refusal` for bad arguments.
    """
    if not 0 <= lean <= 1:
        raise Illegal("bad_lean", f"The lean is from 0 to 1, not {lean}.")
    if not 1 <= iterations <= limits.MOST_ITERATIONS:
        raise Illegal("bad_iterations", f"Give 1 to {limits.MOST_ITERATIONS:,} iterations.")
    progress, where = progress or silent, (players, options, card, pile, numbers)
    # A game without a graph should be told so, and not that it lacks an encoding.
    Table(game, Contestant("", game.autopilot, game.homies[game.autopilot]), *where)
    network = Policy(over.about, over.layers) if over else random_play(game, card)
    table = Table(game, Contestant("", "policy-1", game.policy_homie(network)), *where)
    if not isinstance(subject := table.subject(), OnFeatures):
        raise Illegal("bad_policy", "A book needs a policy that reads this script's own features.")
    if lean and table.searches:
        raise Illegal("bad_lean", "There are no odds to lean against, since `hard` searches here.")
    graph, trail = checked_graph(table.setting, subject, progress)
    require_room(max([graph.options(n)[1].max() for n in range(graph.seats)]), network.outputs)
    told: dict[str, Any] = {"players": players} | ({"numbers": numbers} if numbers else {})
    method, old = graph.method, over.book if over else None
    on_the_table = len(table.setting.sides) == 2 and not (method.hidden or method.merging)
    read = [not (on_the_table and is_an_answer(name)) for name in subject.observer.features]
    columns = old.columns if old else np.array(read, np.uint8)
    if on_the_table:
        rival = ByStrategy(table.setting, LEVELS["hard"]) if lean else None
        induction = Induction(graph, subject, columns, rival, lean)
        book = induction.book(progress)
        if book and not old and len(book.keys) > _LARGE_BOOK:
            # Where it makes no difference who sits where, half the book will do.
            columns = columns * (np.array(subject.observer.features) != "place")
            shared = Induction(graph, subject, columns, rival, lean)
            smaller = shared.book(progress)
            book = smaller if sum(shared.sure) > sum(induction.sure) - _NO_LOSS else book
        told |= {"method": "backward induction", "lean": lean}
    elif lean:
        raise Illegal("bad_lean", "A solution can lean only where two sides have all on the table.")
    else:
        book = Regrets(graph, trail, subject, columns).book(iterations, progress)
        told |= {"method": "CFR+", "iterations": iterations}
    policy = with_book(network, merged(book, old), told)
    exact = measured(table.setting, OnFeatures(table.setting, policy, subject.observer), progress)
    return Solution(policy, exact, told["method"])


def with_book(policy: Policy, book: Book | None, told: Mapping[str, Any]) -> Policy:
    """`told` says how it was made."""
    before = policy.about.training.get("solved")
    solved = [*(before if isinstance(before, list) else ()), told]
    about = replace(policy.about, training=policy.about.training | {"solved": solved})
    return Policy(about, policy.layers, book=book)


def random_play(game: AnyGame, card: str | None = None) -> Policy:
    variant: dict[str, Any] = {"card": card} if card else {}
    encoding = encoding_of(game, variant)
    weights = np.zeros((len(encoding.features), len(encoding.actions)), np.float32)
    return Policy(about_for(game.rules, variant, encoding), [(weights, weights[0])])
