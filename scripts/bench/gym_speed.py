"""The gym's rounds a second, beside OpenSpiel's goofspiel.

    pip install ".[gym]" open_spiel
    python scripts/bench/gym_speed.py

The contestants take many short turns, so that a busy machine slows them alike. Each draws random
actions and gets one seat's observation after every round. Resets take time, and count no rounds.
"""

import argparse
import importlib
import os
import platform
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from nightcap_gym.drink_exchange import PORTFOLIOS

ENV = "nightcap_gym:DrinkExchange-v0"
OPPONENTS = ["hard"] * 3
BATCH = 1024
REQUIRED = 10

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


def single() -> Play:
    env, draw = gymnasium.make(ENV, opponents=OPPONENTS), random.Random(0)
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
    arguments = parser.parse_args()
    if arguments.turns < 2 or not arguments.seconds > 0:
        parser.error("--turns must be 2 or more, and --seconds above 0")
    try:
        baseline = goofspiel()
    except ModuleNotFoundError:
        parser.error("the baseline needs OpenSpiel: pip install open_spiel")
    headline = f"vector, {BATCH:,}"
    contestants = {
        "goofspiel": baseline,
        headline: vector(BATCH),
        f"vector, {BATCH:,}, 2 threads": vector(BATCH, 2),
        f"vector, {10 * BATCH:,}": vector(10 * BATCH),
        f"vector, {10 * BATCH:,}, 2 threads": vector(10 * BATCH, 2),
        "single": single(),
    }
    for play in contestants.values():
        play()
    turns: dict[str, list[Turn]] = {name: [] for name in contestants}
    for _ in range(arguments.turns):
        for name, play in contestants.items():
            turns[name].append(turn(play, arguments.seconds))
    return 0 if report(turns)[headline] >= REQUIRED else 1


def report(turns: dict[str, list[Turn]]) -> dict[str, float]:
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores{load}. Medians of rounds:\n")
    print(f"{'':26}{'a CPU second':>14}{'a second':>12}   times goofspiel by CPU (quartiles)")
    times = {}
    for name, own in turns.items():
        pairs = zip(own, turns["goofspiel"], strict=True)
        low, times[name], high = statistics.quantiles([a.by_cpu / b.by_cpu for a, b in pairs])
        by_cpu, by_clock = (statistics.median(column) for column in zip(*own, strict=True))
        spread = f"({low:.3g} to {high:.3g})"
        print(f"{name:26}{by_cpu:>14,.0f}{by_clock:>12,.0f}   {times[name]:.3g} {spread}")
    print()
    for size in BATCH, 10 * BATCH:
        print(f"Peak memory of {size:,} environments: {megabytes(size):.1f} MB")
    return times


if __name__ == "__main__":
    raise SystemExit(main())
