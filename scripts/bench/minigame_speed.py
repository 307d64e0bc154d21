"""Steps a CPU-second of each minigame environment, beside the released `BeerRun-v0`.

python scripts/bench/minigame_speed.py --released DIR    # DIR is a clone of the released commit
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import click
import gymnasium

REQUIRED = 5


def timer(name: str, **arguments: object) -> Callable[[float], float]:
    """Plays whole episodes of random legal actions for so many seconds. Resets count as time."""
    env, rng = gymnasium.make(f"nightcap_gym:{name}", **arguments), Random(0)
    env.reset(seed=0)

    def steps_a_second(seconds: float) -> float:
        steps, start = 0, time.process_time()
        while time.process_time() - start < seconds:
            (_, info), over = env.reset(), False
            while not over:
                _, _, over, _, info = env.step(rng.choice(info["action_mask"].nonzero()[0]))
                steps += 1
        return steps / (time.process_time() - start)

    steps_a_second(0.2)
    return steps_a_second


def serve() -> None:
    baseline = timer("BeerRun-v0", minigames="learner")
    for seconds in sys.stdin:
        print(baseline(float(seconds)), flush=True)


@click.command(help=__doc__)
@click.option("--released", required=True, type=click.Path(True, file_okay=False, path_type=Path))
@click.option("--turns", default=3, type=click.IntRange(1, 100), help="For each environment.")
@click.option("--seconds", default=0.15, type=click.FloatRange(0.01, 60), help="In a turn.")
def main(released: Path, turns: int, seconds: float) -> None:
    from nightcap_gym.minigames import playable

    folders = [str(released.absolute() / part) for part in ("core", "replays", "gym_env")]
    if not all(map(os.path.isdir, folders)):
        raise click.BadParameter("it is no clone of Nightcap.", param_hint="--released")
    timers = {pair: timer("Minigame-v0", card=pair[0], pile=pair[1]) for pair in playable()}
    rates: dict[tuple[str, str], list[tuple[float, float]]] = {pair: [] for pair in timers}
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    with subprocess.Popen(
        [sys.executable, "-B", __file__, "serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    ) as baseline:
        assert baseline.stdin
        assert baseline.stdout
        for _ in range(turns):
            for pair, ours in timers.items():
                print(seconds, file=baseline.stdin, flush=True)
                theirs = float(baseline.stdout.readline())
                rates[pair].append((ours(seconds), theirs))
    ratios = {pair: statistics.median(a / b for a, b in own) for pair, own in rates.items()}
    for pair in sorted(ratios, key=ratios.__getitem__):
        rate = statistics.median(ours for ours, _ in rates[pair])
        print(f"{pair[0]:25}{pair[1]:14}{rate:8,.0f} steps a second{ratios[pair]:7.1f} times")
    base = statistics.median(theirs for own in rates.values() for _, theirs in own)
    median = statistics.median(ratios.values())
    print(
        f"\nThe median is {median:.2f} times the released BeerRun-v0's {base:,.0f} steps a second."
    )
    sys.exit(median < REQUIRED)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main()
