"""Building a script's graph, and holding it to real games before anyone trusts it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, TypeVar

import numpy as np

from nightcap_core.script.run.runner import Setting
from nightcap_core.script.sentences import frozen
from nightcap_gym.exact import limits
from nightcap_gym.exact.arrays import Ints, as_met, edges_of, spread
from nightcap_gym.exact.expanding import Found, all_outcomes, first_outcomes, joined
from nightcap_gym.exact.graph import Edge, Form, Graph, Layer
from nightcap_gym.exact.replay import (
    HidesSomething,
    MergesWrongly,
    Merging,
    Method,
    Move,
    Replay,
    key_of_lines,
    moves_of,
    stepped,
)
from nightcap_gym.exact.survey import survey
from nightcap_gym.exact.workers import each, spans

T = TypeVar("T")
Progress: TypeAlias = Callable[[str], None]

SHARING_FROM = 20_000
"""In a layer with so many outcomes, moves whose first outcome is the same share a fan."""
_SHARED_FANS_TRIED = 500
_RUNS_A_PART = 8_000
_FEWEST_STEPS_WALKED, _MOST_STEPS_WALKED = 30_000, 120_000

_latest: list[Graph] = []


def graph_of(setting: Setting, news: bool, progress: Progress, merging: Merging) -> Graph:
    """The latest one is kept, since a solution is measured on the graph that it was found on."""
    had = _latest[0].method if _latest else None
    if not (had and had.setting == setting and had.news >= news and had.merging >= merging):
        _latest.clear()
        _latest.append(_built(Method(setting, merging, news=news), progress))
    return _latest[0]


def steps_to_walk(graph: Graph) -> int:
    edges = sum([len(layer.fan) + len(layer.to) for layer in graph.layers])
    steps = min(max(4 * edges, _FEWEST_STEPS_WALKED), _MOST_STEPS_WALKED)
    return steps // 4 if graph.method.hidden else steps


def _built(method: Method, progress: Progress) -> Graph:
    while True:
        try:
            return _Builder(method, progress).build()
        except HidesSomething:
            method = method._replace(hidden=True)
        except MergesWrongly:
            if method.merging == Merging.HISTORY:
                raise limits.NotExact(
                    "It goes differently with the same answers and the same luck. "
                    "`nightcap check` may tell why."
                ) from None
            method = method._replace(merging=Merging(method.merging + 1))
        except limits.NotExact as error:
            if not method.merging:
                raise
            raise limits.NotExact(
                f"{error.detail} Few of its positions can be merged, since it goes by something "
                "that is not on the table, and that `table.depends_on` does not name."
            ) from None


class _Builder:
    def __init__(self, method: Method, progress: Progress) -> None:
        self._graph, self._method, self._progress = Graph(method), method, progress
        self._expected = [(1.0, 1.0), *survey(method)]
        self._keys: list[Ints] = [np.zeros(1, np.int64)]
        self._forms, self._news = {0: 0}, {0: 0}
        self._runs = 0

    def build(self) -> Graph:
        while len(self._keys[-1]):
            limits.require_steps(len(self._graph.layers) - 1)
            self._add_layer(len(self._graph.layers), len(self._keys[-1]))
        self._progress("Checking the graph against real games")
        for path in self._graph.walks(steps_to_walk(self._graph)):
            self._walk(path)
        return self._graph

    def _add_layer(self, step: int, positions: int) -> None:
        graph = self._graph
        size = max(int(_RUNS_A_PART / self._forecast(step, positions)), 1)
        parts = spans(positions, size)
        job = lambda part: first_outcomes(graph, step, range(part.start, part.stop))  # noqa: E731
        found = []
        for runs in self._told(
            each(job, parts), len(parts), f"Step {step}: {positions:,} positions"
        ):
            found.append(runs)
            self._spend(len(runs.columns[0]))
        forms = np.concatenate([np.asarray(runs.forms) for runs in found])
        firsts, counts = joined(graph, found)
        del found
        forms = _numbered(forms, self._forms, lambda at: self._add_form(step, at))
        moves = edges_of(counts)
        owner = np.repeat(np.arange(positions, dtype=np.int32), counts)

        def asked(chosen: Ints) -> list[tuple[int, Move]]:
            at = owner[chosen]
            columns = at.tolist(), forms[at].tolist(), (chosen - moves[at]).tolist()
            return [(one, graph.forms[n].moves[k]) for one, n, k in zip(*columns, strict=True)]

        leaders, fan, sizes, outcomes = self._fans(step, firsts, asked)
        by = np.repeat(leaders, sizes)

        def add_news(move: int, luck: int, half: int) -> None:
            ((position, picks),) = asked(np.array([move]))
            history = graph.history(step, position)
            graph.news.append(
                stepped(self._method, history, picks, graph.tapes[luck], True).said()[half]
            )

        said = _numbered(firsts.said, self._news, lambda at: add_news(at, firsts.luck.item(at), 0))
        said_after = _numbered(
            outcomes.said_after, self._news, lambda at: add_news(by[at], outcomes.luck.item(at), 1)
        )
        met, to = as_met(outcomes.key)
        rest = outcomes.chance, outcomes.luck, outcomes.seen, said, said_after
        graph.layers.append(Layer(forms, moves, fan, edges_of(sizes), to, *rest))
        graph.arrivals.append(np.stack([owner[by[met]], by[met], met], 1).astype(np.int32))
        self._keys.append(outcomes.key[met])

    def _forecast(self, step: int, positions: int) -> float:
        """Refuses a graph that is heading over the limit. Gives the runs for each position."""
        if step >= len(self._expected):
            return 1
        expected, runs = self._expected[step]
        # The survey misses rare positions, and in later steps no fewer than in this one.
        later = sum([runs for _, runs in self._expected[step:]]) * min(positions / expected, 4)
        limits.require_runs(self._runs + later, self._method.hidden)
        return max(runs / expected, 1)

    def _spend(self, runs: int) -> None:
        self._runs += runs
        limits.require_runs(self._runs, self._method.hidden)

    def _told(self, results: Iterator[T], count: int, what: str) -> Iterator[T]:
        for number, result in enumerate(results, 1):
            self._progress(f"{what}, {number / count:.0%}")
            yield result

    def _add_form(self, step: int, position: int) -> None:
        run = Replay(self._method, self._graph.history(step, position))
        legal = run.legal()
        aloud = {int(who): frozen(one.options) for who, one in run.asks.items() if not one.secret}
        form = Form(legal, moves_of(legal), aloud) if legal else Form({}, [], {}, run.shares())
        self._graph.forms.append(form)

    def _fans(
        self, step: int, firsts: Found, asked: Callable[[Ints], Sequence[tuple[int, Move]]]
    ) -> tuple[Ints, Ints, Ints, Found]:
        """By fan, a move that has it; by move, its fan; by fan, its size; and their outcomes."""

        def outcomes_of(moves: Ints) -> tuple[Found, Ints]:
            runs = int(firsts.ways[moves].sum())
            self._spend(runs)
            parts = spans(len(moves), max(_RUNS_A_PART * len(moves) // max(runs, 1), 1))
            found = each(lambda part: all_outcomes(self._graph, step, asked(moves[part])), parts)
            return joined(self._graph, [*self._told(found, len(parts), f"Step {step}: its luck")])

        every = np.arange(len(firsts.key), dtype=np.int32)
        lucky = firsts.ways > 1
        alike = [firsts.key, firsts.draws, firsts.luck, *firsts.seen.T]
        alike = [one for one in (*alike, firsts.said_after) if len(one)] or [every]
        leaders, fan = as_met(*alike)
        shared = not self._method.hidden and firsts.ways.sum() >= SHARING_FROM
        if shared and len(tried := np.flatnonzero(lucky & (leaders[fan] != every))):
            tried = np.random.default_rng(0).permutation(tried)[:_SHARED_FANS_TRIED]
            (own, _), (theirs, _) = outcomes_of(tried), outcomes_of(leaders[fan[tried]])
            own, theirs = own._replace(said=every), theirs._replace(said=every)
            shared = all(map(np.array_equal, own, theirs))
        if not shared:
            leaders, fan = as_met(*alike, every * lucky + lucky)
        drawn, counts = outcomes_of(leaders[lucky[leaders]])
        # A move with one outcome needs no second run.
        plain = firsts.taken(leaders[~lucky[leaders]])
        both = drawn.followed_by(plain)
        counts = np.concatenate([counts, np.ones(len(plain.key), np.int32)])
        order = np.argsort(np.argsort(~lucky[leaders], kind="stable"))
        return leaders, fan, counts[order], both.taken(spread(edges_of(counts), order)[1])

    def _walk(self, path: Sequence[Edge]) -> None:
        """Plays that game, by a history that the graph was not built from."""
        graph = self._graph
        run = Replay(self._method, None, graph.tape(0, path[0]))
        for step, edge in enumerate(path):
            layer, luck = graph.layers[step], graph.tape(step, edge)
            if step:
                run.advance(graph.move(step, edge), luck)
            to = layer.to.item(edge.outcome)
            found = [run.key(), run.dealer.luck, run.dealer.chance, self._forms.get(run.form())]
            held = [self._keys[step + 1].item(to), luck, layer.chance.item(edge.outcome)]
            held.append(graph.layers[step + 1].form.item(to))
            if self._method.hidden:
                found += run.seen()
                held += layer.seen[edge.outcome].tolist()
            if self._method.news and run.asks:
                found += [self._news.get(key_of_lines(lines)) for lines in run.said()]
                held += layer.said.item(edge.move), layer.said_after.item(edge.outcome)
            if found != held:
                raise MergesWrongly
        run.close()


def _numbered(keys: Ints, numbers: dict[int, int], add: Callable[[int], None]) -> Ints:
    """Each key's number. `add` is told where each new key first stands."""
    firsts, which = as_met(keys)
    for at in firsts.tolist():
        if keys.item(at) not in numbers:
            numbers[keys.item(at)] = len(numbers)
            add(at)
    return np.array([numbers[key] for key in keys[firsts].tolist()], np.int32)[which]
