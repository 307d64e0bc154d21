"""The gym's rounds a second, beside OpenSpiel's goofspiel and the released single environment.

    pip install ".[gym]" open_spiel
    python scripts/bench/gym_speed.py [--released DIR]    # DIR is a clone of the released commit

The contestants take many short turns, so that a busy machine slows them alike. Each draws random
actions and gets one seat's observation after every round. Resets take time, and count no rounds.
"""

import argparse
import importlib
import os
import platform
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from nightcap_gym.drink_exchange import PORTFOLIOS

ENV = "nightcap_gym:DrinkExchange-v0"
OPPONENTS = ["hard"] * 3
BATCH = 1024
VECTOR, ON_KERNEL, RELEASED = f"vector, {BATCH:,}", "single, kernel", "single, released"
REQUIRED = {(VECTOR, "goofspiel"): 10, (ON_KERNEL, RELEASED): 7}

Play = Callable[[], int]
"""Plays whole games, and returns their rounds."""


class Turn(NamedTuple):
    by_cpu: float
    by_clock: float


def goofspiel() -> Play:
    game = importlib.import_module("pyspiel").load_game("goofspiel", {"players": 4, "num_cards": 8})
    observer = importlib.import_module("open_spiel.python.observation").make_observation(game)
    choice = random.Random(0).choice

    def play() -> int:
        state, rounds = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.legal_actions()))
            else:
                state.apply_actions([choice(state.legal_actions(player)) for player in range(4)])
                observer.set_from(state, 0)
                rounds += 1
        return rounds

    return play


def single(**engine: str) -> Play:
    arguments: dict[str, Any] = {"opponents": OPPONENTS, **engine}
    env, draw = gymnasium.make(ENV, **arguments), random.Random(0)
    env.reset(seed=0)

    def play() -> int:
        rounds, over = 0, False
        while not over:
            over = env.step(draw.randrange(len(PORTFOLIOS)))[2]
            rounds += 1
        env.reset()
        return rounds

    return play


def vector(size: int, threads: int = 1) -> Play:
    envs: Any = gymnasium.make_vec(ENV, size, opponents=OPPONENTS, threads=threads)
    draw = np.random.default_rng(0)
    envs.reset(seed=0)

    def step() -> bool:
        return bool(envs.step(draw.integers(len(PORTFOLIOS), size=size))[2][0])

    def play() -> int:
        rounds = 1
        while not step():
            rounds += 1
        step()  # This one only resets.
        return rounds * size

    return play


def turn(play: Play, seconds: float) -> Turn:
    rounds, cpu, clock = 0, time.process_time(), time.perf_counter()
    while time.process_time() - cpu < seconds:
        rounds += play()
    return Turn(rounds / (time.process_time() - cpu), rounds / (time.perf_counter() - clock))


@contextmanager
def released(clone: Path) -> Iterator[Callable[[float], Turn]]:
    """Turns of the clone's single environment, which this script plays in another process."""
    folders = os.pathsep.join(str(clone.absolute() / one) for one in ("core", "replays", "gym_env"))
    with subprocess.Popen(
        [sys.executable, "-B", __file__, "serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": folders},
    ) as process:

        def ask(seconds: float) -> Turn:
            print(seconds, file=process.stdin, flush=True)
            if not (answer := process.stdout and process.stdout.readline()):
                raise SystemExit(f"The single environment in {clone} did not run.")
            return Turn(*map(float, answer.split()))

        yield ask


def serve() -> None:
    play = single()
    for seconds in sys.stdin:
        print(*turn(play, float(seconds)), flush=True)


def megabytes(size: int) -> float:
    """The most that the environment holds at once, over its first two nights."""
    tracemalloc.start()
    play = vector(size)
    play()
    play()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--turns", type=int, default=40, help="for each contestant, at least 2")
    parser.add_argument("--seconds", type=float, default=0.1, help="of CPU time in a turn")
    parser.add_argument("--released", type=Path, metavar="DIR", help="a clone to compare with")
    arguments = parser.parse_args()
    if arguments.released and not (arguments.released / "gym_env/nightcap_gym").is_dir():
        parser.error(f"{arguments.released} is no clone of Nightcap")
    if arguments.turns < 2 or not arguments.seconds > 0:
        parser.error("--turns must be 2 or more, and --seconds above 0")
    try:
        baseline = goofspiel()
    except ModuleNotFoundError:
        parser.error("the baseline needs OpenSpiel: pip install open_spiel")
    plays = {
        "goofspiel": baseline,
        VECTOR: vector(BATCH),
        f"vector, {BATCH:,}, 2 threads": vector(BATCH, 2),
        f"vector, {10 * BATCH:,}": vector(10 * BATCH),
        f"vector, {10 * BATCH:,}, 2 threads": vector(10 * BATCH, 2),
        ON_KERNEL: single(engine="kernel"),
        "single, core": single(),
    }
    contestants: dict[str, Callable[[float], Turn]] = {
        name: partial(turn, play) for name, play in plays.items()
    }
    with ExitStack() as stack:
        if arguments.released:
            contestants[RELEASED] = stack.enter_context(released(arguments.released))
        turns: dict[str, list[Turn]] = {name: [] for name in contestants}
        for _ in range(1 + arguments.turns):
            for name, take in contestants.items():
                turns[name].append(take(arguments.seconds))
    # The first turn compiles the kernel, and fills the caches.
    times = report({name: own[1:] for name, own in turns.items()})
    return int(any(times[pair] < least for pair, least in REQUIRED.items() if pair in times))


def report(turns: dict[str, list[Turn]]) -> dict[tuple[str, str], float]:
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores{load}. Medians of rounds:")
    tables = {"goofspiel": list(turns)}
    if RELEASED in turns:
        tables[RELEASED] = [name for name in turns if name.startswith("single")]
    times = {}
    for baseline, names in tables.items():
        print(f"\n{'':26}{'a CPU second':>14}{'a second':>12}   times {baseline} (quartiles)")
        for name in names:
            pairs = zip(turns[name], turns[baseline], strict=True)
            low, median, high = statistics.quantiles([a.by_cpu / b.by_cpu for a, b in pairs])
            by_cpu, by_clock = map(statistics.median, zip(*turns[name], strict=True))
            times[name, baseline], spread = median, f"({low:.3g} to {high:.3g})"
            print(f"{name:26}{by_cpu:>14,.0f}{by_clock:>12,.0f}   {median:.3g} {spread}")
    print()
    for size in BATCH, 10 * BATCH:
        print(f"Peak memory of {size:,} environments: {megabytes(size):.1f} MB")
    return times


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        serve()
    else:
        raise SystemExit(main())
