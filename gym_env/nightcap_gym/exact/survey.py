"""A few thousand random games, which tell in seconds whether a script's graph would fit."""

from collections import Counter
from math import prod
from random import Random

from nightcap_gym.exact import limits
from nightcap_gym.exact.luck import Tape
from nightcap_gym.exact.replay import MergesWrongly, Method, Replay

_FIRST_GAMES, _MOST_STEPS_PLAYED = 64, 30_000
_SURELY_SMALL = 5_000
_DOUBT = 1.5
"""An estimate from the first few games must be this far over the limit."""
_UNDERCOUNT = 2
"""Random play misses rare positions. Large open games have had two to four times their estimate."""


class _Step:
    def __init__(self) -> None:
        self.visits: Counter[int] = Counter()
        self.moves = self.outcomes = 0
        """Summed over the positions that were met."""
        self.edges: dict[tuple[int, Tape, Tape], int] = {}

    def positions(self) -> float:
        """Chao's estimate, from those met once and twice. It errs on the low side."""
        times = Counter(self.visits.values())
        return len(self.visits) + times[1] * (times[1] - 1) / (2 * times[2] + 2)

    def runs(self, hidden: bool) -> float:
        if hidden:
            return self.positions() * self.outcomes / len(self.visits)
        return self.positions() * (1 + self.moves / len(self.visits))


def survey(method: Method) -> list[tuple[float, float]]:
    """For each step, about how many positions it has, and how many runs they take."""
    steps, rng, played, games = list[_Step](), Random(0), 0, _FIRST_GAMES
    while True:
        for _ in range(games):
            played += _play(method, steps, rng)
            if played > _MOST_STEPS_PLAYED:
                break
        found = [(step.positions(), step.runs(method.hidden)) for step in steps]
        runs = sum([own for _, own in found])
        limits.require_runs(runs / _DOUBT, method.hidden)
        met = sum([len(step.visits) for step in steps])
        if played > _MOST_STEPS_PLAYED and not method.hidden:
            limits.require_runs(runs * _UNDERCOUNT, hidden=False)
        if played > _MOST_STEPS_PLAYED or met < played / 8 or runs < _SURELY_SMALL:
            return found
        games *= 2


def _play(method: Method, steps: list[_Step], rng: Random) -> int:
    run = Replay(method, None, rng)
    key, number = run.key(), 0
    limits.require_outcomes(run.ways())
    while legal := run.legal():
        limits.require_steps(number + 1)
        if number == len(steps):
            steps.append(_Step())
        step, move = steps[number], {seat: rng.choice(own) for seat, own in legal.items()}
        run.advance(move, rng)
        ways, moves = run.ways(), prod(map(len, legal.values()))
        limits.require_outcomes(ways)
        limits.require_runs(moves, method.hidden)
        if key not in step.visits:
            step.moves, step.outcomes = step.moves + moves, step.outcomes + moves * ways
        step.visits[key] += 1
        edge, key = (key, (*move.values(),), run.dealer.luck), run.key()
        if step.edges.setdefault(edge, key) != key:
            raise MergesWrongly
        number += 1
    run.close()
    return number + 1
