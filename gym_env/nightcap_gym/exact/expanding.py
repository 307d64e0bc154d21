"""The runs of a script that find where one layer's moves lead. Nearly all time is spent here."""

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nightcap_gym.exact import limits
from nightcap_gym.exact.arrays import Ints, Reals
from nightcap_gym.exact.graph import Graph
from nightcap_gym.exact.luck import Tape
from nightcap_gym.exact.replay import History, Method, Move, Replay, key_of_lines, moves_of, stepped


class Found(NamedTuple):
    """By run. `key`, `draws`, `said`, `said_after` and `seen` are hashes."""

    key: Ints
    chance: Reals
    luck: Ints
    ways: Ints
    draws: Ints
    said: Ints
    said_after: Ints
    seen: Ints

    def taken(self, runs: Ints) -> "Found":
        columns: list[Any] = [one[runs] if len(one) else one for one in self]
        return Found(*columns)

    def followed_by(self, more: "Found") -> "Found":
        columns: list[Any] = [*map(np.concatenate, zip(self, more, strict=True))]
        return Found(*columns)


class Runs:
    """What some runs have found, in a shape that is cheap to send to another process."""

    def __init__(self) -> None:
        self.columns: list[array[Any]] = [array(code) for code in "qdiiqqqq"]
        self.tapes: dict[Tape, int] = {}
        self.forms, self.counts = array("q"), array("i")
        self._ended = False

    def run(self, method: Method, history: History, move: Move, luck: Tape) -> Replay:
        # Nobody reads the news of the last step, and one last step is mostly followed by another.
        run = stepped(method, history, move, luck, method.news and not self._ended)
        if method.news and self._ended and run.asks:
            run.close()
            run = stepped(method, history, move, luck, True)
        return self.note(method, run)

    def note(self, method: Method, run: Replay) -> Replay:
        key, chance, luck, ways, draws, said, said_after, seen = self.columns
        dealer, self._ended = run.dealer, not run.asks
        key.append(run.key())
        chance.append(dealer.chance)
        luck.append(self.tapes.setdefault(dealer.luck, len(self.tapes)))
        ways.append(min(run.ways(), limits.MOST_OUTCOMES + 1) if dealer.luck else 1)
        draws.append(run.draws() if dealer.luck else 0)
        if method.news:
            before, after = run.said() if run.asks else ((), ())
            said.append(key_of_lines(before))
            said_after.append(key_of_lines(after))
        if method.hidden:
            seen.extend(run.seen())
        run.close()
        return run


def first_outcomes(graph: Graph, step: int, positions: Iterable[int]) -> Runs:
    """One run for each move, in which every draw takes the first of what it has left."""
    method, runs = graph.method, Runs()
    known: dict[int, list[Move]] = {}
    for position in positions:
        history = graph.history(step, position)
        if history is None:
            runs.forms.append(0)
            runs.counts.append(1)
            runs.run(method, None, {}, ())
            continue
        run = Replay(method, history)
        if (moves := known.get(form := run.form())) is None:
            moves = known[form] = moves_of(run.legal()) if run.asks else []
        runs.forms.append(form)
        runs.counts.append(len(moves))
        if not moves:
            run.close()
            continue
        run.table.heard |= method.news
        run.advance(moves[0], ())
        runs.note(method, run)
        for move in moves[1:]:
            runs.run(method, history, move, ())
    return runs


def all_outcomes(graph: Graph, step: int, moves: Iterable[tuple[int, Move]]) -> Runs:
    """For pairs of position and move."""
    runs, last = Runs(), -1
    for position, move in moves:
        if position != last:
            history, last = graph.history(step, position), position
        wanted: list[Tape] = [()]
        count = 0
        while wanted:
            luck, count = wanted.pop(), count + 1
            wanted += runs.run(graph.method, history, move, luck).dealer.others(len(luck))
            limits.require_outcomes(count + len(wanted))
        runs.counts.append(count)
    return runs


def joined(graph: Graph, parts: Sequence[Runs]) -> tuple[Found, Ints]:
    """With the `counts`. It adds their tapes to the graph's."""
    places = {tape: place for place, tape in enumerate(graph.tapes)}
    found = []
    for part in parts or [Runs()]:
        columns = [np.asarray(column) for column in part.columns]
        own = [places.setdefault(tape, len(places)) for tape in part.tapes]
        columns[2] = np.array(own, np.int32)[columns[2]]
        columns[-1] = columns[-1].reshape(-1, graph.seats)
        found.append([*columns, np.asarray(part.counts)])
    graph.tapes[:] = places
    *columns, counts = map(np.concatenate, zip(*found, strict=True))
    return Found(*columns), counts
